//! The WebAssembly half of the npm package and of the static board. It passes JSON both ways, and
//! holds no rule of the game.

mod engine;
mod host;
mod protocol;

use std::sync::LazyLock;

use shisan::unstable::{self, Page};
use shisan::{Engine, Size};
use wasm_bindgen::prelude::*;

/// A module never gives memory back, and a phone's browser has little.
const PAGE_MEMORY: usize = 64 << 20;

static PAGE: LazyLock<Page> = LazyLock::new(|| {
    Page::new(|| {
        let mut engine = Engine::new();
        engine.set_memory(PAGE_MEMORY);
        engine
    })
});

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| host::note_panic(&panic.to_string())));
}

/// Turns an error into an exception that names its causes.
fn throwing<T>(work: impl FnOnce() -> anyhow::Result<T>) -> Result<T, JsError> {
    work().map_err(|error| JsError::new(&format!("{error:#}")))
}

/// Sends the host the lines that answer one of the page's questions.
#[wasm_bindgen]
pub fn answer(route: &str, body: Vec<u8>) {
    PAGE.answer(route, body, &host::stop(), |line| host::send(&String::from_utf8_lossy(line)));
}

/// The labels of a list of moves such as `H8 i9`.
#[wasm_bindgen(js_name = readMoves)]
pub fn read_moves(text: &str, width: usize, height: usize) -> Result<Vec<String>, JsError> {
    throwing(|| {
        let size = Size::new(width, height)?;
        Ok(unstable::read_moves(text, size)?.into_iter().map(|point| size.label(point)).collect())
    })
}

/// The labels of the points where the side to move may play.
#[wasm_bindgen(js_name = legalMoves)]
pub fn legal_moves(position: &str) -> Result<Vec<String>, JsError> {
    throwing(|| {
        let position = unstable::position_of_json(position)?;
        let label = |point| position.size().label(point);
        Ok(unstable::legal_moves(&position).into_iter().map(label).collect())
    })
}

/// The games of a file. The rule and the size apply where it names none.
#[wasm_bindgen(js_name = readGames)]
pub fn read_games(
    file: &[u8],
    rule: &str,
    width: usize,
    height: usize,
    encoding: Option<String>,
) -> Result<String, JsError> {
    throwing(|| {
        unstable::games_of_file(file, rule.parse()?, Size::new(width, height)?, encoding.as_deref())
    })
}

/// Games as a file. What the format has no place for is sent to the host.
#[wasm_bindgen(js_name = writeGames)]
pub fn write_games(
    games: &str,
    format: &str,
    encoding: Option<String>,
) -> Result<Vec<u8>, JsError> {
    let (bytes, warning) =
        throwing(|| unstable::file_of_games(games, format, encoding.as_deref()))?;
    warning.iter().for_each(|warning| host::send(warning));
    Ok(bytes)
}

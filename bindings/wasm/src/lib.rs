//! The WebAssembly half of the npm package and of the static board. It passes JSON both ways, and
//! holds no rule of the game.

mod engine;
mod host;
mod protocol;
mod records;

use std::sync::LazyLock;

use shisan::internal::{Page, position_from_json};
use shisan::{Engine, Point, Size, record};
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

/// Any error, as an exception that names its causes.
pub struct Exception(anyhow::Error);

type Result<T> = std::result::Result<T, Exception>;

impl<E: Into<anyhow::Error>> From<E> for Exception {
    fn from(error: E) -> Exception {
        Exception(error.into())
    }
}

impl From<Exception> for JsValue {
    fn from(Exception(error): Exception) -> JsValue {
        JsError::new(&format!("{error:#}")).into()
    }
}

/// Sends the host the lines that answer one of the page's questions.
#[wasm_bindgen]
pub fn answer(route: &str, body: Vec<u8>) {
    PAGE.answer(route, body, &host::stop(), |line| host::send(&String::from_utf8_lossy(line)));
}

/// The labels of a list of moves such as `H8 i9 pass`.
#[wasm_bindgen(js_name = readMoves)]
pub fn read_moves(text: &str, width: usize, height: usize) -> Result<Vec<String>> {
    let size = Size::new(width, height)?;
    Ok(size.move_labels(record::parse_moves(text, size)?))
}

/// The label of the point in column `x` and row `y`, from the top left.
#[wasm_bindgen]
pub fn label(x: u8, y: u8, width: usize, height: usize) -> Result<String> {
    Ok(Size::new(width, height)?.label(Point::new(x, y)))
}

/// The column and the row of a label.
#[wasm_bindgen]
pub fn coordinates(label: &str, width: usize, height: usize) -> Result<Vec<u8>> {
    let Point { x, y } = Size::new(width, height)?.parse_label(label)?;
    Ok(vec![x, y])
}

/// The labels of the points where the side to move may play.
#[wasm_bindgen(js_name = legalMoves)]
pub fn legal_moves(position: &str) -> Result<Vec<String>> {
    let position = position_from_json(position)?;
    Ok(position.size().labels(&position.legal_moves()))
}

//! Files of games. A game goes to JavaScript and back as a JSON text of its own.

use anyhow::{Context, anyhow};
use shisan::Size;
use shisan::internal::{record_from_json, record_to_json};
use shisan::record::{self, Defaults, Encoding, Format, Writer};
use wasm_bindgen::prelude::*;

use crate::{Result, host};

/// The rule and the size apply where the file names none. With `skip_bad`, the fault of a bad game
/// is sent to the host.
#[wasm_bindgen(js_name = readGames)]
pub fn read_games(
    file: &[u8],
    rule: &str,
    width: usize,
    height: usize,
    encoding: Option<String>,
    skip_bad: bool,
) -> Result<Vec<String>> {
    let defaults = Defaults { rule: rule.parse()?, size: Size::new(width, height)? };
    let mut source = record::open(file, encoding.as_deref().map(str::parse).transpose()?)?;
    let (mut warning, mut games) = (source.warning(), source.games(defaults));
    let (mut texts, mut is_empty) = (Vec::new(), true);
    while let Some(game) = games.next() {
        is_empty = false;
        let text = game.map_err(Into::into).and_then(|game| {
            let warnings = Vec::from_iter(warning.take().into_iter().chain(games.take_warnings()));
            record_to_json(&game, &warnings)
        });
        match text {
            Err(error) if skip_bad => host::send(&format!("{error:#}")),
            text => texts.push(text?),
        }
    }
    if is_empty { Err(anyhow!("there is no game in it").into()) } else { Ok(texts) }
}

/// What the format has no place for is sent to the host.
#[wasm_bindgen(js_name = writeGames)]
pub fn write_games(games: Vec<String>, format: &str, encoding: Option<String>) -> Result<Vec<u8>> {
    let format: Format = format.parse()?;
    let encoding: Option<Encoding> = encoding.as_deref().map(str::parse).transpose()?;
    encoding.map_or(Ok(()), |encoding| format.check_encoding(encoding))?;
    let (mut writer, mut bytes) = (Writer::new(format, encoding), Vec::new());
    for (game, number) in games.iter().zip(1..) {
        let text = record_from_json(game).and_then(|game| Ok(writer.write(&game)?));
        bytes.extend(text.with_context(|| format!("game {number}"))?.bytes());
    }
    bytes.extend(writer.end()?);
    writer.warning().iter().for_each(|warning| host::send(warning));
    Ok(bytes)
}

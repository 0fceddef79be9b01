//! The games in a match's `games.sgf`, however an editor has laid them out since.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(super) const DAMAGED: &str = "the game is damaged";
/// Far more than a game on the largest board takes.
const MAX_GAME_BYTES: usize = 1 << 20;
const GAME_START: &[u8] = b"(;FF[";
/// Besides white space: the zeros of a power cut, Ctrl-Z, and the bytes of a BOM.
const FILLERS: &[u8] = b"\0\x1a\xef\xbb\xbf";

/// The file in UTF-8 if it was saved as UTF-16, and else as it is.
pub(super) fn decoded(file: &File) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file)
}

/// Gives `visit` each whole game from the [decoded] byte `start` on, and returns where the last
/// of them ends, with its line end. What follows is blank, or a last write that was torn.
pub(super) fn for_each_game(
    mut file: &File,
    start: u64,
    mut visit: impl FnMut(&[u8]) -> Result<()>,
) -> Result<u64> {
    file.seek(SeekFrom::Start(start))?;
    let (mut game, mut nesting) = (Vec::new(), Nesting::default());
    let (mut end, mut line, mut first_line, mut previous) = (start, 1, 1, 0);
    for (byte, offset) in BufReader::new(decoded(file)).bytes().zip(start..) {
        let byte = byte?;
        let is_line_end = matches!(byte, b'\r' | b'\n');
        line += u64::from(is_line_end && (previous, byte) != (b'\r', b'\n'));
        previous = byte;
        if game.is_empty() {
            first_line = line;
            end += u64::from(is_line_end && end == offset);
            if byte.is_ascii_whitespace() || FILLERS.contains(&byte) {
                continue;
            }
            ensure!(byte == b'(', "line {line}: {DAMAGED}");
        }
        game.extend((byte != 0).then_some(byte));
        ensure!(game.len() <= MAX_GAME_BYTES, "line {first_line}: {DAMAGED}");
        if nesting.is_closed_by(byte) {
            visit(&game).with_context(|| format!("line {first_line}"))?;
            game.clear();
            end = offset + 1;
        }
    }
    if !is_start_of_one_game(game.trim_ascii_end()) {
        bail!("line {first_line}: {DAMAGED}");
    }
    Ok(end)
}

/// Whether the runner can have written this much of a game, on its one line.
fn is_start_of_one_game(bytes: &[u8]) -> bool {
    bytes.iter().zip(GAME_START).all(|(a, b)| a == b)
        && !bytes.iter().any(|byte| matches!(byte, b'\r' | b'\n'))
        && !bytes.windows(GAME_START.len()).skip(1).any(|window| window == GAME_START)
}

#[derive(Default)]
struct Nesting {
    depth: usize,
    is_in_value: bool,
    is_escaped: bool,
}

impl Nesting {
    fn is_closed_by(&mut self, byte: u8) -> bool {
        match (self.is_in_value, byte) {
            _ if std::mem::take(&mut self.is_escaped) => {}
            (true, b'\\') => self.is_escaped = true,
            (true, b']') | (false, b'[') => self.is_in_value = !self.is_in_value,
            (false, b'(') => self.depth += 1,
            (false, b')') => self.depth -= 1,
            _ => {}
        }
        self.depth == 0
    }
}

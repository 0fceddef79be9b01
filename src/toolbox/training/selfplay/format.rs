//! The formats that self-play writes, and what a file of one holds.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::game::{Rule, Size};
use crate::study::record::selfplay::{Reader, SelfplayGame, compact};
use crate::study::record::{self, Defaults};

/// How many of a file's last games are looked at.
const SAMPLE: usize = 200;
const MAX_LINE_BYTES: usize = 1 << 20;

/// How self-play games are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Binary, four bytes a position
    Compact,
    /// One SGF game a line, with scores as comments
    Sgf,
    /// One JSON object a line
    Jsonl,
}

impl Format {
    /// The format that a file's name asks for.
    pub(crate) fn of(path: &Path) -> Format {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "sgf" => Format::Sgf,
            Some(extension) if extension == "jsonl" => Format::Jsonl,
            _ => Format::Compact,
        }
    }

    pub(super) fn header(self) -> &'static [u8] {
        if self == Format::Compact { compact::HEADER } else { b"" }
    }

    pub(super) fn encode(self, game: &SelfplayGame) -> Result<Vec<u8>> {
        let format = match self {
            Format::Compact => return Ok(compact::encode(game)),
            Format::Sgf => record::Format::Sgf,
            Format::Jsonl => record::Format::Jsonl,
        };
        Ok(record::Writer::new(format, None).write(&game.record()?)?.into_bytes())
    }

    /// The last line of a text is torn if it starts as a game does, and is none.
    pub(super) fn contents(self, file: &File) -> Result<Contents> {
        let (start, finish) = match self {
            Format::Compact => return compact_contents(file),
            Format::Sgf => ("(;FF[4]GM[4]CA[UTF-8]SZ[", b")"),
            Format::Jsonl => ("{\"version\":1,\"rule\":", b"}"),
        };
        let (mut lines, mut games) = (last_lines(file)?, VecDeque::new());
        let read = |line: &[u8]| {
            let defaults = Defaults { rule: Rule::Freestyle, size: Size::square(15).ok()? };
            let record = record::open(line, None).ok()?.games(defaults).next()?.ok()?;
            SelfplayGame::of(&record).filter(|_| line.trim_ascii_end().ends_with(finish))
        };
        if let Some((line, _)) = lines.last.back()
            && read(line).is_none()
            && line.iter().zip(start.bytes()).all(|(own, due)| *own == due)
            && !line.trim_ascii_end().ends_with(b")")
        {
            lines.last.pop_back();
            lines.count -= 1;
        }
        for (line, _) in &lines.last {
            games.push_back(read(line).context("it has a line that is no self-play game")?);
        }
        let end = lines.last.back().map_or(0, |&(_, end)| end);
        Ok(Contents { games: lines.count, end, last: games })
    }
}

/// A file's whole games.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) games: u64,
    /// Where the last of them ends. What follows is blank, or a torn write.
    pub(super) end: u64,
    pub(super) last: VecDeque<SelfplayGame>,
}

fn push_sample<T>(sample: &mut VecDeque<T>, item: T) {
    if sample.len() == SAMPLE {
        sample.pop_front();
    }
    sample.push_back(item);
}

fn compact_contents(file: &File) -> Result<Contents> {
    let (mut reader, mut contents) = (Reader::new(BufReader::new(file)), Contents::default());
    while let Some(game) = reader.next() {
        push_sample(&mut contents.last, game?);
        (contents.games, contents.end) = (contents.games + 1, reader.end());
    }
    Ok(contents)
}

/// The lines that are not blank, with any line ends, and without the zeros of a power cut.
#[derive(Default)]
struct Lines {
    count: u64,
    /// Each with where it ends, after its line end.
    last: VecDeque<(Vec<u8>, u64)>,
}

fn last_lines(file: &File) -> Result<Lines> {
    let (mut lines, mut line, mut end) = (Lines::default(), Vec::new(), 0);
    let bytes = BufReader::new(file).bytes().map(|byte| byte.map(Some)).chain([Ok(None)]);
    for (byte, offset) in bytes.zip(0..) {
        match byte? {
            Some(0) => {}
            Some(byte) if byte != b'\n' && byte != b'\r' => {
                let follows_zeros = end < offset && !line.is_empty();
                ensure!(line.len() < MAX_LINE_BYTES && !follows_zeros, "it is not text in UTF-8");
                line.push(byte);
                end = offset + 1;
            }
            ending => {
                if !line.trim_ascii().is_empty() {
                    lines.count += 1;
                    push_sample(&mut lines.last, (std::mem::take(&mut line), end));
                }
                line.clear();
                if let Some((_, end)) = lines.last.back_mut().filter(|(_, end)| *end == offset) {
                    *end += u64::from(ending.is_some());
                }
            }
        }
    }
    Ok(lines)
}

//! The file that self-play writes, and takes up again after an interruption.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::files::append::{open_locked, whole_lines, whole_record};
use crate::record::selfplay::{Reader, SelfplayGame, compact};
use crate::{files, record};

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

    fn header(self) -> &'static [u8] {
        if self == Format::Compact { compact::HEADER } else { b"" }
    }

    fn encode(self, game: &SelfplayGame) -> Result<Vec<u8>> {
        let format = match self {
            Format::Compact => return Ok(compact::encode(game)),
            Format::Sgf => record::Format::Sgf,
            Format::Jsonl => record::Format::Jsonl,
        };
        Ok(record::Writer::new(format).write(&game.record()?)?.into_bytes())
    }

    /// How many whole games a file holds, and where the last of them ends.
    fn measure(self, file: &File) -> Result<(u64, u64)> {
        if self == Format::Compact {
            let mut reader = Reader::new(BufReader::new(file));
            let games = reader.by_ref().try_fold(0, |games, game| game.map(|_| games + 1))?;
            return Ok((games, if games == 0 { 0 } else { reader.end() }));
        }
        whole_lines(file)
            .try_fold((0, 0), |(games, end), line| Ok((games + 1, end + line?.len() as u64)))
    }
}

pub(super) struct Output {
    file: File,
    format: Format,
}

impl Output {
    /// Opens the file for more games, and says how many it holds.
    ///
    /// Games are repeatable, so a file belongs to this run if its last game is the one that
    /// `replay` gives for that place. That tests every setting, and the evaluation too.
    pub(super) fn open(
        path: &Path,
        format: Format,
        replay: impl FnOnce(u64) -> Result<Option<SelfplayGame>>,
    ) -> Result<(Output, u64)> {
        let is_stream = files::is_stream(path);
        let mut file = if is_stream { files::open_stream(path)? } else { open_locked(path)? };
        let mut games = 0;
        if !is_stream && file.metadata()?.len() > 0 {
            let refusal = "it exists and is not from this run; remove it, or give another --out";
            let end;
            (games, end) = format.measure(&file).map_err(|error| error.context(refusal))?;
            let last =
                replay(games.saturating_sub(1))?.map(|game| format.encode(&game)).transpose()?;
            ensure!(
                games == 0 || last.is_some(),
                "it already holds {games} games, more than this run has"
            );
            let matches = match last {
                Some(last) if games > 0 => {
                    read_at(&file, end.saturating_sub(last.len() as u64), last.len())? == last
                }
                first => {
                    let start = [format.header(), &first.unwrap_or_default()].concat();
                    start.starts_with(&read_at(&file, 0, start.len() + 1)?)
                }
            };
            ensure!(matches, refusal);
            file.set_len(end)?;
            file.seek(SeekFrom::End(0))?;
        }
        if games == 0 {
            file.write_all(format.header())?;
        }
        Ok((Output { file, format }, games))
    }

    /// Stores a game with one write, so that readers and a later run find it whole.
    pub(super) fn append(&mut self, game: &SelfplayGame) -> Result<()> {
        Ok(whole_record(&mut self.file, &self.format.encode(game)?)?)
    }
}

fn read_at(mut file: &File, offset: u64, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

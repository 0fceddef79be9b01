//! Where in a file a reader is, and what it has to warn of.

use std::fmt::Display;

use anyhow::Result;

use super::Record;

/// Gives the games of a file one at a time. After a bad one it goes on if it can.
pub(super) type Parser<'a> = Box<dyn FnMut(&mut Log) -> Option<Result<Record>> + 'a>;

/// More than a caller shows. One game could otherwise give millions.
const MAX_WARNINGS: usize = 200;

#[derive(Default)]
pub(super) struct Log {
    /// The number of the game being read, from 1.
    pub(super) game: usize,
    /// In a list, where a game is known by its line.
    pub(super) line: Option<usize>,
    pub(super) warnings: Vec<String>,
}

impl Log {
    pub(super) fn place(&self) -> String {
        self.line.map_or_else(|| format!("game {}", self.game), |line| format!("line {line}"))
    }

    /// Warns of something in the game being read.
    pub(super) fn warn(&mut self, text: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(format!("{}: {text}", self.place()));
        }
    }
}

/// The parser of a format that holds one game.
pub(super) fn single<'a>(read: impl FnOnce(&mut Log) -> Result<Record> + 'a) -> Parser<'a> {
    let mut read = Some(read);
    Box::new(move |log| Some(read.take()?(log)))
}

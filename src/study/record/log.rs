//! Where in a file a reader is, and what it has to warn of.

use std::fmt::Display;

use anyhow::Result;

use super::Record;
use crate::study::problem::{AtGame, AtLine, Cause};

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
    pub(super) warnings: Vec<anyhow::Error>,
}

impl Log {
    /// An error in the game being read.
    pub(super) fn placed(&self, error: anyhow::Error) -> anyhow::Error {
        match self.line {
            Some(line) => error.context(AtLine(line)),
            None => error.context(AtGame(self.game)),
        }
    }

    /// Warns of something in the game being read that was guessed at or left out.
    pub(super) fn warn(&mut self, text: impl Display) {
        self.warn_of(Cause::Repaired, text);
    }

    pub(super) fn warn_of(&mut self, cause: Cause, text: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(self.placed(cause.saying(text)));
        }
    }
}

pub(super) fn cut_off() -> anyhow::Error {
    Cause::CutOff.saying("it is cut off")
}

/// The parser of a format that holds one game.
pub(super) fn single<'a>(read: impl FnOnce(&mut Log) -> Result<Record> + 'a) -> Parser<'a> {
    let mut read = Some(read);
    Box::new(move |log| Some(read.take()?(log)))
}

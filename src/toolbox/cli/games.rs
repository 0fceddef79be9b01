//! The games that a command works through, and what it says of those that it cannot use.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use super::options::{EncodingOption, warn_of_decoding};
use super::paths::{input_name, open_input};
use crate::error::ErrorKind;
use crate::game::{GameError, Point};
use crate::study::record::{self, Defaults, Format, Games, Record, Source};

/// The most warnings, and the most errors, that are printed for one file.
const MAX_MESSAGES: usize = 100;

/// A file of games, or standard input.
pub(super) struct Input {
    name: String,
    pub(super) source: Source<'static>,
}

impl Input {
    pub(super) fn open(path: &Path, encoding: EncodingOption) -> Result<Input> {
        Input::of(input_name(path), open_input(path)?, encoding)
    }

    pub(super) fn of(
        name: String,
        bytes: impl Read + 'static,
        encoding: EncodingOption,
    ) -> Result<Input> {
        let source = record::open(bytes, encoding.encoding).with_context(|| name.clone())?;
        source.decoding().into_iter().for_each(|decoding| warn_of_decoding(&name, decoding));
        Ok(Input { name, source })
    }

    pub(super) fn format(&self) -> Option<Format> {
        self.source.format()
    }

    pub(super) fn read(&mut self, defaults: Defaults) -> Reading<'_> {
        let is_list = self.format() == Some(Format::Pos);
        let games = Some(self.source.games(defaults));
        let mut reading = Reading { name: &self.name, games, is_list, ..Reading::default() };
        reading.read_ahead();
        reading
    }

    pub(super) fn openings(&mut self, defaults: Defaults) -> Result<Vec<Vec<Point>>> {
        let mut games = self.source.games(defaults);
        let openings = games.openings().with_context(|| self.name.clone());
        Reading { name: &self.name, games: Some(games), ..Reading::default() }.print_warnings();
        openings
    }
}

/// Goes through the games, and past the bad ones.
#[derive(Default)]
pub(super) struct Reading<'a> {
    name: &'a str,
    /// `None` for moves from the command line.
    games: Option<Games<'a>>,
    is_list: bool,
    /// The next game, and its place. It tells a collection from a game alone.
    ahead: Option<(Result<Record, crate::Error>, String)>,
    count: usize,
    bad: usize,
    warnings: usize,
    /// The fault of a game that is alone, and so the command's own.
    failure: Option<Error>,
}

impl Reading<'_> {
    pub(super) fn of(record: Record) -> Reading<'static> {
        Reading { ahead: Some((Ok(record), String::new())), ..Reading::default() }
    }

    fn read_ahead(&mut self) {
        self.ahead = self.games.as_mut().and_then(|games| Some((games.next()?, games.place())));
        self.print_warnings();
    }

    fn print_warnings(&mut self) {
        for warning in self.games.as_mut().map(Games::take_warnings).unwrap_or_default() {
            self.print("warning", self.warnings, warning);
            self.warnings += 1;
        }
    }

    fn print(&self, kind: &str, earlier: usize, text: impl Display) {
        let _ = match earlier {
            ..MAX_MESSAGES => writeln!(io::stderr(), "{kind}: {}: {text:#}", self.name),
            MAX_MESSAGES => {
                writeln!(io::stderr(), "{kind}: {}: further {kind}s are not shown", self.name)
            }
            _ => Ok(()),
        };
    }

    /// Whether the input holds more than one game.
    pub(super) fn is_collection(&self) -> bool {
        self.count > 1 || self.ahead.is_some()
    }

    /// The number of the latest game, from 1.
    pub(super) fn number(&self) -> usize {
        self.count
    }

    /// Passes over the first `count` games, sound or not. Another must follow them.
    pub(super) fn skip(&mut self, count: usize) -> Result<()> {
        while self.count < count && self.ahead.take().is_some() {
            self.count += 1;
            self.read_ahead();
        }
        let Reading { name, count: found, .. } = self;
        ensure!(count == 0 || self.ahead.is_some(), "{name} ends with game {found}");
        Ok(())
    }

    /// What `prepare` makes of the next game that is sound, and that it accepts.
    pub(super) fn next<T>(&mut self, mut prepare: impl FnMut(Record) -> Result<T>) -> Option<T> {
        loop {
            let (record, place) = self.ahead.take()?;
            self.count += 1;
            self.read_ahead();
            let error = match record.map(&mut prepare) {
                Ok(Ok(prepared)) => return Some(prepared),
                Ok(Err(error)) if self.is_collection() => error.context(place),
                Err(error)
                    if self.is_list && error.kind() == ErrorKind::Game(GameError::OffBoard) =>
                {
                    anyhow!("{error:#} (a list's board is set by --size)")
                }
                Ok(Err(error)) => error,
                Err(error) => error.into(),
            };
            if self.is_collection() {
                self.print("error", self.bad, error);
            } else {
                self.failure = Some(error);
            }
            self.bad += 1;
        }
    }

    /// All the games, of which there is at least one. A bad one is an error.
    pub(super) fn all(mut self) -> Result<Vec<Record>> {
        let records = Vec::from_iter(std::iter::from_fn(|| self.next(Ok)));
        self.finish().map(|()| records)
    }

    /// Whether every game of the input has been used.
    pub(super) fn is_whole(&self) -> bool {
        self.bad == 0 && self.ahead.is_none()
    }

    /// Fails if there was no game, or a bad one.
    pub(super) fn finish(self) -> Result<()> {
        let Reading { name, count, bad, .. } = self;
        match self.failure {
            Some(error) if self.games.is_some() => Err(error.context(name.to_owned())),
            Some(error) => Err(error),
            None if bad > 0 => bail!("{name}: {bad} of {count} games had to be left out"),
            None => {
                ensure!(count > 0 || self.ahead.is_some(), "{name}: there is no game in it");
                Ok(())
            }
        }
    }
}

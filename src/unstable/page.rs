//! The page's questions, and its JSON for positions and games, where there is no server.

use std::io;

use anyhow::{Context, Result, ensure};

use super::{Record, Writer};
use crate::engine::Engine;
use crate::game::{Position, Rule, Size};
use crate::questions::{Answerer, Download, Question, Reply, Setting, whole_game};
use crate::search::Stop;

/// Answers as `shisan play` does below `/api/`.
pub struct Page(Answerer);

impl Page {
    /// `new_engine` makes the engine of each search.
    pub fn new(new_engine: fn() -> Engine) -> Page {
        Page(Answerer::new(Box::new(new_engine)))
    }

    /// Gives `send` each line of the answer.
    pub fn answer(&self, route: &str, body: Vec<u8>, stop: &Stop, send: fn(&[u8])) {
        let write = |line: &[u8]| -> io::Result<()> {
            send(line);
            Ok(())
        };
        let (reply, largest) = (Reply { write: &write, stop }, Question::largest(route));
        let answer = || {
            ensure!(body.len() <= largest, "it is over the limit of {} MiB", largest >> 20);
            let question = Question::read(route, body)?.context("there is no such question")?;
            self.0.answer(question, &reply)
        };
        reply.end(answer());
    }
}

/// A signal for a caller that has no thread to raise one with: the search asks `is_raised` often.
pub fn stop_when(is_raised: fn() -> bool) -> Stop {
    Stop::when(is_raised)
}

/// Judges a position as the page writes it.
pub fn position_of_json(json: &str) -> Result<Position> {
    serde_json::from_str::<Setting>(json)?.judge()
}

/// A list of all the games of a file, each with its tree, its warnings and its code page. The
/// other arguments are those of [`read_records`](super::read_records).
pub fn games_of_file(
    bytes: &[u8],
    rule: Rule,
    size: Size,
    encoding: Option<&str>,
) -> Result<String> {
    let (mut games, mut fault) = (Vec::new(), Ok(()));
    super::read_records(bytes, rule, size, encoding, |record, warnings| {
        let game = record.and_then(|record| {
            let code_page = record.inner.code_page.map(|encoding| encoding.to_string());
            let mut game = whole_game(record.rule(), record.inner, warnings)?;
            game["codePage"] = code_page.into();
            Ok(game)
        });
        fault = game.map(|game| games.push(game.to_string()));
        fault.is_ok()
    })?;
    fault.map(|()| format!("[{}]", games.join(",")))
}

/// Such a list as a file, and a warning of what `format` has no place for.
pub fn file_of_games(
    json: &str,
    format: &str,
    encoding: Option<&str>,
) -> Result<(Vec<u8>, Option<String>)> {
    let mut writer = Writer::new(format, encoding)?;
    for (index, game) in serde_json::from_str::<Vec<Download>>(json)?.into_iter().enumerate() {
        let added = game.record().and_then(|game| writer.add(&Record::new(game, Rule::Freestyle)));
        added.with_context(|| format!("game {}", index + 1))?;
    }
    writer.finish()
}

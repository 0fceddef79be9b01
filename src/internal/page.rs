//! The page's questions, and its JSON for positions and games, where there is no server.

use std::io;

use anyhow::{Context, Result, ensure};

use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::game::Position;
use crate::study::record::Record;
use crate::study::requests::{Answerer, Download, Question, Reply, Setting};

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

/// Judges a position as the page writes it.
pub fn position_from_json(json: &str) -> Result<Position> {
    serde_json::from_str::<Setting>(json)?.judge()
}

/// The record that [`record_to_json`](super::record_to_json) wrote, as it has been changed since.
pub fn record_from_json(json: &str) -> Result<Record> {
    serde_json::from_str::<Download>(json)?.record()
}

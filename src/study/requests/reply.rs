//! An answer in progress.

use std::io;

use serde::Serialize;

use crate::engine::search::Stop;
use crate::study::problem::Problem;

/// The last line of an answer.
#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum End {
    Done { done: bool },
    Failed { error: String, problem: Problem },
}

pub(crate) struct Reply<'a> {
    pub(crate) write: &'a (dyn Fn(&[u8]) -> io::Result<()> + Sync),
    /// Raised when the client has gone.
    pub(crate) stop: &'a Stop,
}

impl Reply<'_> {
    /// Sends a line of JSON.
    pub(crate) fn send(&self, line: impl Serialize) {
        let line = serde_json::to_string(&line).expect("an answer has only texts as keys") + "\n";
        if (self.write)(line.as_bytes()).is_err() {
            self.stop.raise();
        }
    }

    /// Sends the last line.
    pub(crate) fn end(&self, result: anyhow::Result<()>) {
        self.send(match result.map_err(|error| Problem::of(&error)) {
            Ok(()) => End::Done { done: true },
            Err(problem) => End::Failed { error: problem.text.clone(), problem },
        });
    }
}

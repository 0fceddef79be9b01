//! An answer in progress.

use std::fmt::Display;
use std::io;

use serde_json::json;

use crate::engine::search::Stop;

pub(crate) struct Reply<'a> {
    pub(crate) write: &'a (dyn Fn(&[u8]) -> io::Result<()> + Sync),
    /// Raised when the client has gone.
    pub(crate) stop: &'a Stop,
}

impl Reply<'_> {
    /// Sends a line of JSON.
    pub(crate) fn send(&self, line: impl Display) {
        if (self.write)(format!("{line}\n").as_bytes()).is_err() {
            self.stop.raise();
        }
    }

    /// Sends the last line.
    pub(crate) fn end(&self, result: anyhow::Result<()>) {
        self.send(match result {
            Ok(()) => json!({ "done": true }),
            Err(error) => json!({ "error": format!("{error:#}") }),
        });
    }
}

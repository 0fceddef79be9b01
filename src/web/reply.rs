//! An answer in progress.

use std::io;

use serde_json::Value;

use crate::search::Stop;

pub(super) struct Reply<'a> {
    pub(super) write: &'a dyn Fn(&[u8]) -> io::Result<()>,
    /// Raised when the client has gone.
    pub(super) stop: &'a Stop,
}

impl Reply<'_> {
    pub(super) fn send(&self, line: Value) {
        if (self.write)(format!("{line}\n").as_bytes()).is_err() {
            self.stop.raise();
        }
    }
}

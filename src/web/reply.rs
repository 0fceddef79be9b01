//! An answer in progress.

use std::fmt::Display;
use std::io;

use crate::search::Stop;

pub(super) struct Reply<'a> {
    pub(super) write: &'a dyn Fn(&[u8]) -> io::Result<()>,
    /// Raised when the client has gone.
    pub(super) stop: &'a Stop,
}

impl Reply<'_> {
    /// Sends a line of JSON.
    pub(super) fn send(&self, line: impl Display) {
        if (self.write)(format!("{line}\n").as_bytes()).is_err() {
            self.stop.raise();
        }
    }
}

//! The tournament build has no book.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};

use crate::engine::search::Limits;
use crate::game::{Point, Position};
use crate::protocol::command::DatabaseRequest;
use crate::protocol::session::Session;

#[derive(Default)]
pub(in crate::protocol) struct Library {}

impl Library {
    pub(in crate::protocol) fn open(_: &Path) -> Result<Library> {
        bail!("this build has no book")
    }
}

impl<W: Write> Session<W> {
    pub(in crate::protocol::session) fn book_move(
        &mut self,
        _: &Position,
        _: &mut Limits,
    ) -> Option<Point> {
        None
    }

    pub(in crate::protocol::session) fn attach_book(&mut self) {}

    pub(in crate::protocol::session) fn database(
        &mut self,
        request: &DatabaseRequest,
    ) -> Result<()> {
        self.decline(request);
        Ok(())
    }
}

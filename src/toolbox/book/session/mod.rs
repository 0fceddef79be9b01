//! The book of a protocol session, and playing from it.

mod database;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::choice::checked_move;
use super::{Advisor, Book, Companion, NetworkId, SharedBook, is_database_name};
use crate::engine::search::Limits;
use crate::engine::{Engine, OpeningBook};
use crate::game::{Point, Position};
use crate::protocol::book::{DatabaseCommand, SessionBook};

/// Under Yixin-Board, which passes no `--book`. It is made when there is something to keep.
const USUAL_FILE: &str = "shisan.book";
const LEAST_KEPT_NODES: u64 = 10_000;

/// The session's book, once it has one.
#[derive(Default)]
pub(crate) struct SessionFile {
    book: Option<Arc<SharedBook>>,
    /// The `.db` that the book stands for.
    companion: Option<Companion>,
    /// The last position that was asked about. `BOARD` does not keep the order of the moves.
    line: Option<Position>,
    network: Option<NetworkId>,
}

impl SessionFile {
    fn open_or_create(path: &Path) -> Result<SessionFile> {
        if is_database_name(path) || Companion::is_database_file(path) {
            let (companion, book) = Companion::open(path)?;
            return Ok(SessionFile::of(book, Some(companion)));
        }
        Ok(SessionFile::of(Book::open_or_create(path)?, None))
    }

    fn of(book: Book, companion: Option<Companion>) -> SessionFile {
        let warn = |error| drop(writeln!(std::io::stderr(), "warning: {error}"));
        let book = Some(Arc::new(SharedBook::new(book, LEAST_KEPT_NODES, warn)));
        SessionFile { book, companion, line: None, network: None }
    }

    fn book(&mut self) -> Result<Arc<SharedBook>> {
        if self.book.is_none() {
            *self = SessionFile::open_or_create(USUAL_FILE.as_ref())?;
        }
        Ok(self.book.clone().expect("it has just been opened"))
    }
}

/// A new `.db` must exist, or Yixin-Board's dialog could not offer it the next time.
impl Drop for SessionFile {
    fn drop(&mut self) {
        if let Some((companion, book)) = self.companion.as_mut().zip(self.book.as_ref())
            && !companion.path.exists()
            && let Err(error) = companion.save(&book.lock())
        {
            let _ = writeln!(std::io::stderr(), "warning: {error}");
        }
    }
}

impl SessionBook for SessionFile {
    fn open(&mut self, path: &Path) -> Result<()> {
        *self = if Companion::is_database_file(path) {
            SessionFile::open_or_create(path)?
        } else {
            SessionFile::of(Book::open(path)?, None)
        };
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.book.is_some()
    }

    fn choose(
        &self,
        engine: &mut Engine,
        position: &Position,
        limits: &mut Limits,
        only_prescribed: bool,
    ) -> Result<Option<Point>> {
        let page = self.book.as_ref().map(|book| book.lock().page(position)).transpose()?;
        Ok(page.and_then(|page| checked_move(engine, position, &page, limits, only_prescribed)))
    }

    fn advisor(&mut self, engine: &Engine) -> Result<Arc<dyn OpeningBook>> {
        let book = self.book()?;
        let network = *self.network.get_or_insert_with(|| NetworkId::of(engine.network()));
        Ok(Arc::new(Advisor { book, network, line: self.line.clone() }))
    }

    fn database(&mut self, command: &mut DatabaseCommand) -> Result<()> {
        self.carry_out(command)
    }
}

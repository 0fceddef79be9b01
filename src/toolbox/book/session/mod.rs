//! The book of a protocol session, and playing from it.

mod database;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::{Advisor, Book, Companion, NetworkId, Page, SharedBook};
use crate::engine::balance::search_after;
use crate::engine::search::{Limits, Stop};
use crate::engine::{Engine, OpeningBook};
use crate::game::{Point, Position, Score};
use crate::protocol::book::{DatabaseCommand, SessionBook};

/// Under Yixin-Board, which passes no `--book`. It is made when there is something to keep.
const USUAL_FILE: &str = "shisan.book";
/// For each look at whether the book's advice can be followed.
const CHECK_NODES: u64 = 2000;
/// A move that only another's word speaks for is not played if that look puts it this far below
/// the best, and its player not clearly ahead.
const IMPLAUSIBLE: i32 = 300;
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
        if Companion::is_due(path) {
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
            && !companion.exists()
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

/// The page's choice, unless a short search finds a win or finds fault with it.
fn checked_move(
    engine: &mut Engine,
    position: &Position,
    page: &Page,
    limits: &mut Limits,
    only_prescribed: bool,
) -> Option<Point> {
    limits.excluded.extend(page.banned());
    let choice = if only_prescribed { page.prescribed() } else { page.choice() };
    if choice.is_none() && page.avoided().next().is_none() {
        return None;
    }
    let check = Limits { nodes: Some(CHECK_NODES), ..Limits::default() };
    let mut best_without = |excluded: &[Point]| {
        let check = Limits { excluded: excluded.to_vec(), ..check.clone() };
        Some(engine.search(position, &check, &Stop::default(), |_| {}).ok()?.score())
    };
    let best = best_without(&limits.excluded).filter(|best| !best.is_win())?;
    // The moves that the book takes for lost are excluded, unless all others lose at once.
    let excluded = Vec::from_iter(limits.excluded.iter().copied().chain(page.avoided()));
    if excluded.len() > limits.excluded.len()
        && best_without(&excluded).is_some_and(|score| !score.is_loss())
    {
        limits.excluded = excluded;
    }
    let choice = choice?;
    let point = choice.points.into_iter().find(|point| !limits.excluded.contains(point))?;
    let score = search_after(engine, position, &[point], &check, &Stop::default()).ok()?.score();
    let is_implausible = best.above(score) > IMPLAUSIBLE && score.above(Score::DRAW) < IMPLAUSIBLE;
    let is_refused = score.is_loss() || (choice.is_unchecked && is_implausible);
    (!is_refused).then_some(point)
}

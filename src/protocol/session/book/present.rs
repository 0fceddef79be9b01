//! The session's book, and playing from it.

#[path = "database.rs"]
mod database;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::engine::OpeningBook;
use crate::engine::balance::search_after;
use crate::engine::search::{Limits, Stop};
use crate::game::{Point, Position, Score};
use crate::protocol::session::Session;
use crate::toolbox::book::{Advisor, Book, Companion, NetworkId, Page, SharedBook};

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
pub(in crate::protocol) struct Library {
    book: Option<Arc<SharedBook>>,
    /// The `.db` that the book stands for.
    companion: Option<Companion>,
    /// The last position that was asked about. `BOARD` does not keep the order of the moves.
    line: Option<Box<Position>>,
    network: Option<NetworkId>,
}

impl Library {
    pub(in crate::protocol) fn open(path: &Path) -> Result<Library> {
        if Companion::is_database_file(path) {
            return Library::open_or_create(path);
        }
        Ok(Library::of(Book::open(path)?, None))
    }

    fn open_or_create(path: &Path) -> Result<Library> {
        if Companion::is_due(path) {
            let (companion, book) = Companion::open(path)?;
            return Ok(Library::of(book, Some(companion)));
        }
        Ok(Library::of(Book::open_or_create(path)?, None))
    }

    fn of(book: Book, companion: Option<Companion>) -> Library {
        let warn = |error| drop(writeln!(std::io::stderr(), "warning: {error}"));
        let book = Some(Arc::new(SharedBook::new(book, LEAST_KEPT_NODES, warn)));
        Library { book, companion, line: None, network: None }
    }

    fn book(&mut self) -> Result<Arc<SharedBook>> {
        if self.book.is_none() {
            *self = Library::open_or_create(USUAL_FILE.as_ref())?;
        }
        Ok(self.book.clone().expect("it has just been opened"))
    }
}

/// A new `.db` must exist, or Yixin-Board's dialog could not offer it the next time.
impl Drop for Library {
    fn drop(&mut self) {
        if let Some((companion, book)) = self.companion.as_mut().zip(self.book.as_ref())
            && !companion.exists()
            && let Err(error) = companion.save(&book.lock())
        {
            let _ = writeln!(std::io::stderr(), "warning: {error}");
        }
    }
}

impl<W: Write> Session<W> {
    /// The book's move, if it has a good one. The moves that it warns of join `limits.excluded`.
    pub(in crate::protocol::session) fn book_move(
        &mut self,
        position: &Position,
        limits: &mut Limits,
    ) -> Option<Point> {
        let is_wanted =
            self.settings.uses_database != Some(false) && limits.strength >= Limits::FULL_STRENGTH;
        let page = self.library.book.as_ref().filter(|_| is_wanted)?.lock().page(position);
        let page = page
            .inspect_err(|error| self.replies.message(format_args!("the book failed: {error}")))
            .ok()?;
        limits.excluded.extend(page.banned());
        // There the user asks for a search, and sees the book on the board.
        let choice = if self.settings.yixin { page.prescribed() } else { page.choice() };
        if choice.is_none() && page.avoided().next().is_none() {
            return None;
        }
        let best = self.glance(position, &limits.excluded)?;
        if best.is_win() {
            return None;
        }
        self.avoid_losses(position, &page, limits);
        let choice = choice?;
        let point = choice.points.into_iter().find(|point| !limits.excluded.contains(point))?;
        let check = Limits { nodes: Some(CHECK_NODES), ..Limits::default() };
        let after = search_after(&mut self.engine, position, &[point], &check, &Stop::default());
        let score = after.ok()?.score();
        let is_implausible =
            best.above(score) > IMPLAUSIBLE && score.above(Score::DRAW) < IMPLAUSIBLE;
        let is_refused = score.is_loss() || (choice.is_unchecked && is_implausible);
        (!is_refused).then_some(point)
    }

    /// Excludes the moves that the book takes for lost, unless all others lose at once.
    fn avoid_losses(&mut self, position: &Position, page: &Page, limits: &mut Limits) {
        let excluded = Vec::from_iter(limits.excluded.iter().copied().chain(page.avoided()));
        if excluded.len() > limits.excluded.len()
            && self.glance(position, &excluded).is_some_and(|score| !score.is_loss())
        {
            limits.excluded = excluded;
        }
    }

    fn glance(&mut self, position: &Position, excluded: &[Point]) -> Option<Score> {
        let (nodes, excluded) = (Some(CHECK_NODES), excluded.to_vec());
        let check = Limits { nodes, excluded, ..Limits::default() };
        Some(self.engine.search(position, &check, &Stop::default(), |_| {}).ok()?.score())
    }

    /// Lets Yixin-Board's analysis add to the book. A tournament's games leave it as it is.
    pub(in crate::protocol::session) fn attach_book(&mut self) {
        let is_kept = self.settings.yixin
            && self.settings.uses_database == Some(true)
            && !self.settings.is_read_only;
        let book = is_kept.then(|| self.library.book()).transpose().unwrap_or_else(|error| {
            self.replies.message(format_args!("{error:#}"));
            None
        });
        let advisor = book.map(|book| {
            let Library { network, line, .. } = &mut self.library;
            let network = *network.get_or_insert_with(|| NetworkId::of(self.engine.network()));
            Arc::new(Advisor { book, network, line: line.as_deref().cloned() })
                as Arc<dyn OpeningBook>
        });
        self.engine.set_book(advisor);
    }
}

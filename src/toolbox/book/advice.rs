//! A book beside an engine: it keeps what searches find, and lends what it knows better.

use std::sync::{Arc, Mutex, MutexGuard};

use super::entry::entered_code;
use super::graph::{is_legal, is_plain};
use super::key::{Diagram, Key, key_of};
use super::proving::ending;
use super::store::Store;
use super::{Book, BookError, Evaluation, Facts, NetworkId, Result, Source};
use crate::engine::search::{Limits, Line, Report};
use crate::engine::{Engine, OpeningBook};
use crate::game::{Position, Score, Twins};
use crate::study::mutex::lock;

/// A search, as the book takes it.
pub(super) struct Search<'a> {
    pub(super) position: &'a Position,
    pub(super) limits: &'a Limits,
    pub(super) report: &'a Report,
    pub(super) network: NetworkId,
}

impl Search<'_> {
    /// The search returns a foul, or an excluded move, only if there is no other.
    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.report.lines.iter().filter(|line| {
            !self.limits.excluded.contains(&line.moves[0]) && is_legal(self.position, line.moves[0])
        })
    }

    /// The most that a move which is neither excluded nor among the lines is worth.
    pub(super) fn rest(&self) -> Score {
        let last = self.lines().nth(self.limits.lines.max(1) - 1);
        last.map_or(Score::loss_in(1), |line| line.score)
    }

    fn evaluation(&self, score: Score, nodes: u64) -> Evaluation {
        let (network, depth) = (Some(self.network), self.report.depth);
        Evaluation { network, depth, nodes, ..Evaluation::new(score, Source::Search) }
    }
}

impl Store<'_> {
    /// Stores the lines of a search as moves, and returns the keys to [back up](Store::back_up).
    pub(super) fn remember(self, search: &Search) -> Result<Vec<Key>> {
        let Search { position, limits, report, .. } = *search;
        let (mut changed, diagram) = (self.enter_line(position, true)?, Diagram::of(position));
        let (key, share) = (diagram.key(), report.nodes / report.lines.len() as u64);
        let mut entry = self.entry(&key)?;
        for Line { score, moves } in search.lines() {
            let after = position.after(moves[0])?;
            let evaluation =
                ending(&after).unwrap_or(search.evaluation(*score, share).after_move());
            let child = key_of(&after);
            self.update(&child, |child| child.analysis_mut().learn(evaluation))?;
            entry.enter(&key, entered_code(&diagram, Some(moves[0])))?;
            changed.push(child);
        }
        let twins = Twins::on_board(position);
        let mut unseen = Vec::from_iter(limits.excluded.iter().copied().filter(|&point| {
            twins.of(point).all(|twin| limits.excluded.contains(&twin)) && is_legal(position, point)
        }));
        if unseen.is_empty() {
            entry.analysis_mut().learn(search.evaluation(report.score(), report.nodes));
        } else {
            for child in self.children(position)? {
                let has_score = child.entry.analysis().value().is_some();
                unseen.retain(|&point| !(has_score && twins.first(point) == child.point));
            }
        }
        if unseen.is_empty() && !search.rest().is_win() {
            entry.analysis_mut().learn_rest(search.evaluation(search.rest(), report.nodes));
        }
        self.put(&key, &mut entry)?;
        changed.push(key);
        Ok(changed)
    }
}

/// A book that several engines and threads share.
pub(crate) struct SharedBook {
    book: Mutex<Book>,
    /// A shorter search is not worth keeping.
    least_nodes: u64,
    /// Hears of what goes wrong beside a search, which itself goes on.
    on_error: fn(BookError),
}

impl SharedBook {
    pub(crate) fn new(book: Book, least_nodes: u64, on_error: fn(BookError)) -> SharedBook {
        SharedBook { book: Mutex::new(book), least_nodes, on_error }
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Book> {
        lock(&self.book)
    }
}

/// What one engine has of a shared book.
pub(crate) struct Advisor {
    pub(crate) book: Arc<SharedBook>,
    /// The engine's.
    pub(crate) network: NetworkId,
    /// The moves that led to a position, for an engine that is only given its stones.
    pub(crate) line: Option<Position>,
}

impl Advisor {
    fn try_consult(
        &self,
        position: &Position,
        limits: &Limits,
        report: &Report,
    ) -> Result<Vec<Line>> {
        let book = self.book.lock();
        let is_kept = report.nodes >= self.book.least_nodes
            && (report.depth > 0 || report.score().is_forced())
            && is_plain(position)
            && !book.is_read_only();
        if is_kept {
            let key = key_of(position);
            let line = self.line.as_ref().filter(|line| key_of(line) == key);
            let search = Search { position, limits, report, network: self.network };
            book.write(|store| {
                let new = line.map_or(Ok(Vec::new()), |line| store.enter_line(line, true))?;
                store.back_up(new.into_iter().chain(store.remember(&search)?))
            })?;
        }
        let mut lines = report.lines.clone();
        for next in book.page(position)?.moves {
            let Some(Evaluation { score, depth, .. }) = next.of(Facts::value) else { continue };
            if !score.is_forced() && depth < report.depth {
                continue;
            }
            let mut own = lines.iter_mut().filter(|line| next.twins.contains(&line.moves[0]));
            if let Some(first) = own.next() {
                let unforced = own.chain([first]).filter(|line| !line.score.is_forced());
                unforced.for_each(|line| line.score = score);
            } else if let Some(&point) = next.twins.iter().find(|at| !limits.excluded.contains(at))
                && !report.score().is_loss()
            {
                let point = if limits.excluded.contains(&next.point) { point } else { next.point };
                lines.push(Line { score, moves: vec![point] });
            }
        }
        lines.sort_by_key(|line| -line.score);
        lines.truncate(report.lines.len());
        // That every move of this search loses does not show that the others do.
        let is_false_loss = Score::is_loss(lines[0].score) && !report.score().is_loss();
        Ok(if is_false_loss { report.lines.clone() } else { lines })
    }
}

impl Engine {
    /// Makes each search at full strength store its result in `book`, and take the book's scores
    /// where they are deeper. If the book fails, `on_error` is told and the search goes on without it.
    ///
    /// ```
    /// use shisan::book::Book;
    /// use shisan::{Engine, Limits, Stop};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let (path, position) = (folder.path().join("my.book"), "h8i9".parse()?);
    /// let (mut engine, mut limits) = (Engine::new(), Limits::default());
    /// limits.nodes = Some(5000);
    /// engine.use_book(Book::open_or_create(&path)?, |error| eprintln!("{error}"));
    /// let best = engine.search(&position, &limits, &Stop::default(), |_| {})?.best_move();
    /// assert!(Book::open(&path)?.page(&position)?.moves[0].twins.contains(&best));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn use_book(&mut self, book: Book, on_error: fn(BookError)) {
        let (book, network) =
            (Arc::new(SharedBook::new(book, 0, on_error)), NetworkId::of(self.network()));
        self.set_book(Some(Arc::new(Advisor { book, network, line: None })));
    }
}

impl OpeningBook for Advisor {
    fn consult(&self, position: &Position, limits: &Limits, report: &Report) -> Vec<Line> {
        self.try_consult(position, limits, report)
            .map_err(self.book.on_error)
            .unwrap_or_else(|()| report.lines.clone())
    }
}

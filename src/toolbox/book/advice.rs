//! A book beside an engine: it keeps what searches find, and lends what it knows better.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::entry::entered_code;
use super::graph::{is_legal, is_plain};
use super::key::{Diagram, Key};
use super::page::BookMove;
use super::proving::ending;
use super::store::Store;
use super::{Book, BookError, Evaluation, Facts, NetworkId, Page, Result, Source};
use crate::engine::balance::with_stones;
use crate::engine::search::{Limits, Line, Report};
use crate::engine::{Engine, OpeningBook};
use crate::game::{Point, Position, Score, Twins};

/// A move that scores this much below its position is not the one that gave it its score.
const SLACK: i32 = 60;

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
        let mut entry = self.get(&key)?.unwrap_or_default();
        for Line { score, moves } in search.lines() {
            let after = with_stones(position, &moves[..1])?;
            let evaluation =
                ending(&after).unwrap_or(search.evaluation(*score, share).after_move());
            let child = Diagram::of(&after).key();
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

/// The book's move.
pub(crate) struct Choice {
    /// The points that stand for it.
    pub(crate) points: Vec<Point>,
    /// Whether only another's word, or a search that did not compare it with other moves, speaks
    /// for its score.
    pub(crate) is_unchecked: bool,
}

impl Page {
    /// The move that is marked to be played always.
    pub(crate) fn prescribed(&self) -> Option<Choice> {
        let next = self.moves.iter().find(|next| next.mark() == Some('!'))?;
        Some(Choice { points: Vec::from_iter(next.twins.clone()), is_unchecked: false })
    }

    /// The move to play from the book, if it has one that it thinks well of.
    pub(crate) fn choice(&self) -> Option<Choice> {
        let own = self.facts.as_ref().and_then(Facts::value).map(|value| value.score);
        let is_sound = |next: &&BookMove| {
            let Some(facts) = next.facts.as_ref().filter(|_| !next.is_avoided()) else {
                return false;
            };
            let [wins, draws, losses] = facts.results();
            match (facts.evaluation(), next.rank) {
                (Some(shown), _) if shown.score.is_forced() => shown.score.is_win(),
                (_, Some(score)) => own.is_none_or(|own| own.above(score) <= SLACK),
                _ if own.is_some() || facts.entry.notes().is_waypoint => false,
                _ => losses == 0 || wins > 0 || draws > 0,
            }
        };
        // Two games that were never played keep a move with few of its own from looking sure.
        let share = |next: &&BookMove| {
            let results = next.facts.as_ref().map_or([0; 3], Facts::results);
            let [wins, draws, losses] = results.map(u64::from);
            Reverse(1000 * (2 * wins + draws + 1) / (wins + draws + losses + 2))
        };
        let sound = || self.moves.iter().filter(is_sound);
        let scored = sound().find(|next| next.of(Facts::evaluation).is_some());
        let best = scored.or_else(|| sound().min_by_key(share)).map(|next| {
            let is_unchecked = next.of(Facts::evaluation).is_some_and(|shown| {
                let is_ours = matches!(shown.source, Source::Search | Source::Solver);
                !(is_ours && (shown.score.is_win() || self.rest().is_some()))
            });
            Choice { points: Vec::from_iter(next.twins.clone()), is_unchecked }
        });
        self.prescribed().or(best)
    }

    /// The points that are marked never to be played.
    pub(crate) fn banned(&self) -> impl Iterator<Item = Point> {
        let banned = self.moves.iter().filter(|next| next.mark() == Some('x'));
        banned.flat_map(|next| next.twins.iter().copied())
    }

    /// Those, and the points that are known or claimed to lose.
    pub(crate) fn avoided(&self) -> impl Iterator<Item = Point> {
        self.moves.iter().filter(|next| next.is_avoided()).flat_map(|next| next.twins.clone())
    }
}

impl BookMove {
    fn mark(&self) -> Option<char> {
        self.facts.as_ref()?.mark()
    }

    fn is_avoided(&self) -> bool {
        let mut scores = [Facts::value, Facts::claim].into_iter().filter_map(|read| self.of(read));
        self.mark() == Some('x') || scores.any(|known| known.score.is_loss())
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
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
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
            let key = Diagram::of(position).key();
            let line = self.line.as_ref().filter(|line| Diagram::of(line).key() == key);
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

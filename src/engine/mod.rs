//! What plays the game: the board, the network, the search, the levels and the play of openings.
//!
//! [`Engine`] is the one facade that the protocol, the toolbox and the library's users search through.

pub(crate) mod balance;
pub(crate) mod board;
pub(crate) mod memory;
pub(crate) mod nnue;
pub(crate) mod opener;
pub(crate) mod search;
pub(crate) mod stack;
pub(crate) mod strength;

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use self::nnue::{Network, Simd};
use self::search::{Event, Limits, Line, Report, Searcher, Setup, Stop};
use crate::game::{GameError, Position, Score};

const DEFAULT_MEMORY: usize = 256 << 20;
/// The program, its tables and its network.
const FIXED_MEMORY: usize = 12 << 20;
/// A board, a stack, move lists, and the caches of policies and of lines.
const MEMORY_PER_THREAD: usize = 2 << 20;

/// The engine's view of an opening book.
pub(crate) trait OpeningBook: Send + Sync + RefUnwindSafe {
    /// Takes note of a finished search, and returns its lines as improved by what is known better.
    fn consult(&self, position: &Position, limits: &Limits, report: &Report) -> Vec<Line>;
}

/// A gomoku engine. It remembers what it has searched, and shares nothing with other engines.
///
/// ```
/// use shisan::{Engine, Limits, Point, Position, Rule, Size, Stop};
///
/// let mut position = Position::new(Rule::Freestyle, Size::square(15)?);
/// position.play(Point::new(7, 7))?;
/// let mut limits = Limits::default();
/// limits.nodes = Some(10_000);
///
/// let report = Engine::new().search(&position, &limits, &Stop::default(), |report| {
///     println!("depth {} score {}", report.depth, report.score());
/// })?;
/// position.play(report.best_move())?;
/// # Ok::<(), shisan::GameError>(())
/// ```
pub struct Engine {
    searcher: Searcher,
    network: Network,
    simd: Simd,
    memory: usize,
    max_table_bytes: usize,
    threads: usize,
    book: Option<Arc<dyn OpeningBook>>,
}

impl Engine {
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;

    /// An engine with one thread and a memory limit of 256 MiB.
    pub fn new() -> Engine {
        Engine::with_network(Network::embedded())
    }

    /// As [`Engine::new`], with another network than the built-in one.
    pub fn with_network(network: Network) -> Engine {
        Engine {
            searcher: Searcher::default(),
            network,
            simd: Simd::widest(),
            memory: DEFAULT_MEMORY,
            max_table_bytes: usize::MAX,
            threads: 1,
            book: None,
        }
    }

    /// Limits the memory of a process that holds this engine alone. About 12 MiB are needed
    /// whatever the limit; the hash table takes as much of the rest as a search can fill.
    pub fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }

    pub(crate) fn set_max_table_bytes(&mut self, bytes: usize) {
        self.max_table_bytes = bytes;
    }

    /// Sets how many threads search, from 1 to [`Engine::MAX_THREADS`], as memory allows.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, Engine::MAX_THREADS);
    }

    pub(crate) fn set_book(&mut self, book: Option<Arc<dyn OpeningBook>>) {
        self.book = book;
    }

    #[cfg(feature = "toolbox")]
    pub(crate) fn set_simd(&mut self, simd: Simd) {
        self.simd = simd;
    }

    /// The network that it plays with.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// How many threads it has been given.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.searcher = Searcher::default();
    }

    /// Searches until a limit, a forced result or `stop` ends it, and returns the move to play.
    /// `on_report` is called after each depth, and last with the report that is returned.
    ///
    /// There is a move even if no time is given, and it is a foul only if every move is. If a five
    /// was [set up](Position::set_up), the scores only tell whose it is, and claim no forced result.
    ///
    /// # Errors
    ///
    /// [`GameError::GameOver`], if the position has an [outcome](Position::outcome).
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        mut on_report: impl FnMut(&Report),
    ) -> Result<Report, GameError> {
        self.search_with_events(position, limits, stop, &mut |event| {
            if let Event::Report(report) = event {
                on_report(report);
            }
        })
    }

    /// As [`search`](Engine::search), but it also tells which move it is at.
    pub(crate) fn search_with_events(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Report, GameError> {
        if position.outcome().is_some() {
            return Err(GameError::GameOver);
        }
        let Some((_, winner)) = position.standing_five() else {
            let report = self.think(position, limits, stop, on_event);
            let book = self.book.as_ref().filter(|_| limits.strength >= Limits::FULL_STRENGTH);
            return Ok(match book.map(|book| book.consult(position, limits, &report)) {
                Some(lines) if lines != report.lines => {
                    let report = Report { lines, ..report };
                    on_event(Event::Report(&report));
                    report
                }
                _ => report,
            });
        };
        let score = Score::estimate(if winner == position.to_move() { i32::MAX } else { i32::MIN });
        let disclaim = |mut report: Report| {
            report.lines.iter_mut().for_each(|line| line.score = score);
            report
        };
        Ok(disclaim(self.think(position, limits, stop, &mut |event| match event {
            Event::Report(report) => on_event(Event::Report(&disclaim(report.clone()))),
            other => on_event(other),
        })))
    }

    fn think(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        on_event: &mut dyn FnMut(Event),
    ) -> Report {
        let spare = self.memory.saturating_sub(FIXED_MEMORY);
        let threads = memory::affordable_threads(self.threads.min(spare / 2 / MEMORY_PER_THREAD));
        // The allocator may hold on to a smaller table that this one replaces.
        let table_bytes = spare.saturating_sub(threads * MEMORY_PER_THREAD) / 8 * 7;
        let table_bytes = table_bytes.min(self.max_table_bytes).min(memory::room_beside(threads));
        let setup = Setup { network: self.network.clone(), simd: self.simd, threads, table_bytes };
        if limits.strength >= Limits::FULL_STRENGTH || limits.lines > 1 {
            return self.searcher.search(position, limits, stop, &setup, on_event);
        }
        // A level starts afresh on one thread, so that nothing but its limits sets its strength.
        let setup = Setup { threads: 1, ..setup };
        let report = strength::play(position, limits, |position, limits| {
            Searcher::default().search(position, limits, stop, &setup, &mut |_| {})
        });
        on_event(Event::Report(&report));
        report
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

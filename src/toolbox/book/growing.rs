//! A book that deepens itself, by drop-out expansion (Lincke, "Strategies for the automatic
//! construction of opening books", 2000).
//!
//! A position's distance from best play is a fixed cost for each move that leads to it, plus what those
//! moves give away. The nearest position that has moves left to score is searched next. All that
//! steers this is in the book, so a later run goes on where one stopped.

use std::collections::HashMap;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use super::advice::Search;
use super::analysis::{Frontier, MOVE_COST};
use super::evaluation::NODES_SLACK;
use super::graph::is_plain;
use super::key::{Key, key_of};
use super::proving::{Finding, ending, prove};
use super::{BookError, NetworkId, Result, SharedBook, Variant};
use crate::engine::Engine;
use crate::engine::search::{Limits, Stop};
use crate::game::{GameError, Point, Position, Score, Twins};
use crate::study::mutex::lock;
use crate::study::solver::{Budget, Resources};

/// The moves that one search scores.
const LINES: usize = 3;
/// The solver is asked once a position looks this one-sided.
const DECISIVE: i32 = 400;
const PAUSE: Duration = Duration::from_millis(20);
/// A search that ends this near the deadline may have been ended by it.
const LAST_MOMENT: Duration = Duration::from_millis(300);

pub(crate) struct Grower<'a> {
    pub(crate) book: &'a SharedBook,
    pub(crate) root: &'a Position,
    /// For each position.
    pub(crate) nodes: u64,
    pub(crate) deadline: Option<Instant>,
    pub(crate) stop: &'a Stop,
}

/// The positions that jobs are searching, and how many of those lie below each other one.
#[derive(Default)]
struct Traffic {
    searched: Vec<Key>,
    below: HashMap<Key, i32>,
}

enum Next {
    /// The way from the root to a position, and the moves that need no search there.
    Search(Vec<Position>, Vec<Point>),
    Wait,
    Done,
}

impl Grower<'_> {
    pub(crate) const USUAL_NODES: u64 = 200_000;

    /// Grows with a job for each engine, until it is stopped or the root is decided. `on_stored` is
    /// called after each position.
    pub(crate) fn run(&self, engines: &mut [Engine], on_stored: impl FnMut() + Send) -> Result<()> {
        if ending(self.root).is_some() || !is_plain(self.root) {
            return Err(GameError::GameOver.into());
        }
        self.book.lock().require_writable()?;
        let (traffic, on_stored) = (Mutex::new(Traffic::default()), Mutex::new(on_stored));
        let work = |engine: &mut Engine| {
            let traffic = || lock(&traffic);
            let network = NetworkId::of(engine.network());
            while !self.is_over() {
                let next = self.choose(&mut traffic())?;
                match next {
                    Next::Search(path, known) => {
                        let is_stored =
                            self.expand(engine, network, &path[path.len() - 1], known)?;
                        traffic().note(&path, -1);
                        if is_stored {
                            lock(&on_stored)();
                        }
                    }
                    Next::Wait => thread::sleep(PAUSE),
                    Next::Done => break,
                }
            }
            Ok::<_, BookError>(())
        };
        thread::scope(|scope| {
            let spawn = |engine| {
                let job = || work(engine).inspect_err(|_| self.stop.raise());
                crate::engine::stack::thread_with_large_stack().spawn_scoped(scope, job)
            };
            let jobs: Result<Vec<_>, _> = engines.iter_mut().map(spawn).collect();
            let jobs = jobs.inspect_err(|_| self.stop.raise())?;
            jobs.into_iter().try_for_each(|job| {
                job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    fn is_over(&self) -> bool {
        self.stop.is_raised() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn choose(&self, traffic: &mut Traffic) -> Result<Next> {
        let (book, mut path) = (self.book.lock(), vec![self.root.clone()]);
        loop {
            let position = &path[path.len() - 1];
            let key = key_of(position);
            let (entry, children) =
                book.read(|store| Ok((store.entry(&key)?, store.children(position)?)))?;
            let (analysis, is_taken) = (entry.analysis(), traffic.searched.contains(&key));
            let moves = Vec::from_iter(children.iter().map(|next| next.entry.analysis().as_move()));
            let is_shallow = |frontier: Frontier| {
                frontier.nodes.saturating_mul(NODES_SLACK) <= self.nodes && !analysis.is_decided()
            };
            let is_fresh = analysis.frontier.is_none_or(is_shallow);
            let crowd = |index: usize| traffic.below.get(&children[index].key).unwrap_or(&0);
            let ways = analysis.ways(&moves).filter(|&(way, _)| way.is_some() || !is_taken);
            let again = (analysis.frontier.is_some() && is_fresh && !is_taken).then_some((None, 0));
            let cost = |&(way, distance): &(Option<usize>, i32)| {
                distance + way.map_or(0, |index| MOVE_COST * crowd(index))
            };
            match again.or(ways.min_by_key(cost)).map(|(way, _)| way) {
                Some(Some(index)) => {
                    let next = position.after(children[index].point)?;
                    let Some(result) = ending(&next) else {
                        path.push(next);
                        continue;
                    };
                    book.write(|store| store.back_up(store.record_proof(&next, result, None)?))?;
                }
                Some(None) => {
                    traffic.note(&path, 1);
                    let scored = children
                        .iter()
                        .filter(|next| !is_fresh && next.entry.analysis().value().is_some());
                    return Ok(Next::Search(path, scored.map(|next| next.point).collect()));
                }
                None if is_taken => return Ok(Next::Wait),
                None if path.len() == 1 => return Ok(Next::Done),
                // Another program is changing the book, and has yet to pass the news up.
                None => book.write(|store| store.back_up([key]))?,
            }
            path.truncate(1);
        }
    }

    /// Scores more moves of a position, and tells whether the search got far enough for that.
    fn expand(
        &self,
        engine: &mut Engine,
        network: NetworkId,
        position: &Position,
        known: Vec<Point>,
    ) -> Result<bool> {
        let mut excluded = Twins::on_board(position).repeats();
        excluded.extend(&known);
        let (nodes, turn) = (Some(self.nodes), self.time_left());
        let limits = Limits { nodes, turn, lines: LINES, excluded, ..Limits::default() };
        let report = engine.search(position, &limits, self.stop, |_| {})?;
        let is_short =
            report.nodes < self.nodes && !report.lines.iter().all(|line| line.score.is_forced());
        if report.depth == 0 || (is_short && self.stop.is_raised()) {
            return Ok(false);
        }
        let is_cut_short = is_short && self.time_left().is_some_and(|left| left < LAST_MOMENT);
        let search = Search { position, limits: &limits, report: &report, network };
        let frontier = Frontier {
            score: search.rest(),
            nodes: if is_cut_short { report.nodes } else { self.nodes },
        };
        // That the moves which were left over lose says nothing of the position.
        let lead = report.score().above(Score::DRAW);
        let finding = (lead >= DECISIVE || (lead <= -DECISIVE && known.is_empty())).then(|| {
            let (is_cancelled, network) = (&|| self.is_over(), engine.network());
            let budget = Budget::nodes(self.nodes);
            prove(position, report.score(), Resources { budget, is_cancelled, network })
        });
        self.book.lock().write(|store| {
            store.offer_variant(Variant::of(position))?;
            let mut changed = store.remember(&search)?;
            if let Some(Finding::Proven(result, first)) = finding {
                changed.extend(store.record_proof(position, result, first)?);
            }
            store.update(&key_of(position), |entry| {
                let old = &mut entry.analysis_mut().frontier;
                *old = Some(match *old {
                    Some(old) if !known.is_empty() => Frontier { score: frontier.score, ..old },
                    _ => frontier,
                });
            })?;
            store.back_up(changed)
        })?;
        Ok(true)
    }
}

impl Traffic {
    fn note(&mut self, path: &[Position], change: i32) {
        let keys: Vec<Key> = path.iter().map(key_of).collect();
        keys.iter().for_each(|key| *self.below.entry(key.clone()).or_default() += change);
        self.below.retain(|_, count| *count > 0);
        self.searched.extend(keys.last().cloned());
        self.searched.retain(|key| change > 0 || Some(key) != keys.last());
    }
}

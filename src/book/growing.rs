//! A book that deepens itself, by drop-out expansion (Lincke, "Strategies for the automatic
//! construction of opening books", 2000).
//!
//! A position's distance from best play is a toll for each move that leads to it, plus what those
//! moves give away. The nearest position that has moves left to score is searched next. All that
//! steers this is in the book, so a later run goes on where one stopped.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::entry::Growth;
use super::key::{Diagram, Key};
use super::{Analysis, Book, Move, Page, Shelf};
use crate::balance::with_stones;
use crate::engine::Engine;
use crate::game::{Point, Position, Score, Twins};
use crate::search::{Limits, Stop};
use crate::solver::{self, Budget, Means};

/// The moves that one search scores.
const LINES: usize = 3;
/// In points of score. A smaller toll makes the book deeper and narrower.
const TOLL: i32 = 40;
/// The distance of what needs no more work.
const SETTLED: i32 = i32::MAX / 4;
/// The solver is asked once a position looks this one-sided.
const DECISIVE: i32 = 400;
const PAUSE: Duration = Duration::from_millis(20);

pub(crate) struct Grower<'a> {
    pub(crate) shelf: &'a Shelf,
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
    /// The way from the root to a position, and the moves that it has scores for.
    Search(Vec<Position>, Vec<Point>),
    Wait,
    Done,
}

impl Grower<'_> {
    pub(crate) const USUAL_NODES: u64 = 200_000;

    /// Grows with a job for each engine, until it is stopped or the root is decided. `on_stored` is
    /// called after each position.
    pub(crate) fn run(
        &self,
        engines: &mut [Engine],
        on_stored: impl FnMut(&Page) + Send,
    ) -> Result<()> {
        let (traffic, on_stored) = (Mutex::new(Traffic::default()), Mutex::new(on_stored));
        let work = |engine: &mut Engine| {
            let traffic = || traffic.lock().unwrap_or_else(PoisonError::into_inner);
            while !self.is_over() {
                let next = self.choose(&mut traffic())?;
                match next {
                    Next::Search(path, known) => {
                        self.expand(engine, &path, known)?;
                        traffic().note(&path, -1);
                        let page = self.shelf.book().page(self.root)?;
                        on_stored.lock().unwrap_or_else(PoisonError::into_inner)(&page);
                    }
                    Next::Wait => thread::sleep(PAUSE),
                    Next::Done => break,
                }
            }
            anyhow::Ok(())
        };
        thread::scope(|scope| {
            let spawn = |engine| {
                let job = || work(engine).inspect_err(|_| self.stop.raise());
                crate::stack::thread_with_large_stack().spawn_scoped(scope, job)
            };
            let jobs = engines
                .iter_mut()
                .map(spawn)
                .collect::<Result<Vec<_>, _>>()
                .inspect_err(|_| self.stop.raise())?;
            jobs.into_iter().try_for_each(|job| {
                job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    fn is_over(&self) -> bool {
        self.stop.is_raised() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn choose(&self, traffic: &mut Traffic) -> Result<Next> {
        let (book, mut path) = (self.shelf.book(), vec![self.root.clone()]);
        loop {
            let position = &path[path.len() - 1];
            let (page, key) = (book.page(position)?, Diagram::of(position).key());
            let is_taken = traffic.searched.contains(&key);
            let crowd = |point| {
                let key = Diagram::of(position).peek(point, position.to_move(), Diagram::key);
                TOLL * traffic.below.get(&key).unwrap_or(&0)
            };
            let ways = page.ways().into_iter().filter(|&(way, _)| way.is_some() || !is_taken);
            let way = ways.min_by_key(|&(way, distance)| distance + way.map_or(0, crowd));
            match way.map(|(way, _)| way) {
                Some(Some(point)) => match with_stones(position, &[point]) {
                    Ok(next) if next.outcome().is_none() => path.push(next),
                    ended => {
                        book.settle(position, point, ended.ok())?;
                        path.truncate(1);
                    }
                },
                Some(None) => {
                    traffic.note(&path, 1);
                    let scored = page
                        .moves
                        .iter()
                        .filter(|next| page.growth().is_some() && next.score().is_some());
                    return Ok(Next::Search(path, scored.map(|next| next.point).collect()));
                }
                None if is_taken => return Ok(Next::Wait),
                None if path.len() == 1 => return Ok(Next::Done),
                // It was settled by another way into it.
                None => {
                    book.write(|| book.pass_up(&path))?;
                    path.truncate(1);
                }
            }
        }
    }

    /// Scores more moves of the last position of `path`, and passes the news up.
    fn expand(&self, engine: &mut Engine, path: &[Position], known: Vec<Point>) -> Result<()> {
        let position = &path[path.len() - 1];
        let mut excluded = Twins::on_board(position).repeats();
        excluded.extend(&known);
        let time = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let limits = Limits {
            nodes: Some(self.nodes),
            turn: time,
            lines: LINES,
            excluded,
            ..Limits::default()
        };
        let mut report = engine.search(position, &limits, self.stop, |_| {})?;
        let is_cut_short =
            report.nodes < self.nodes && !report.lines.iter().all(|line| line.score.is_forced());
        if report.depth == 0 || (is_cut_short && self.stop.is_raised()) {
            return Ok(());
        }
        let proof = self.prove(engine, position, report.score());
        // The search returns an excluded move only if there is no other.
        report.lines.retain(|line| !limits.excluded.contains(&line.moves[0]));
        let rest =
            report.lines.get(LINES - 1).map_or(Score::loss_in(1), |line| line.score).to_bits();

        let (book, mut diagram) = (self.shelf.book(), Diagram::of(position));
        book.write(|| {
            if !report.lines.is_empty() {
                book.remember(position, &limits.excluded, &report)?;
            }
            if let Some((score, first)) = proof {
                let proven = |score| Analysis {
                    proven: true,
                    ..Analysis::new(score, report.depth, report.nodes)
                };
                book.update(&diagram.key(), |details| details.learn(proven(score)))?;
                if let Some(first) = first {
                    let key = diagram.peek(first, position.to_move(), Diagram::key);
                    book.update(&key, |details| details.learn(proven(-score.delayed(-1))))?;
                }
            }
            book.update(&diagram.key(), |details| {
                details.growth = Some(Growth { score: rest, rest, distance: 0 })
            })?;
            book.pass_up(path)
        })
    }

    /// The solver's result, with the first move of a win.
    fn prove(
        &self,
        engine: &Engine,
        position: &Position,
        score: Score,
    ) -> Option<(Score, Option<Point>)> {
        let is_cancelled = &|| self.is_over();
        let budget =
            Budget { time: None, nodes: Some(self.nodes), is_cancelled, network: engine.network() };
        match score.above(Score::DRAW) {
            DECISIVE.. => {
                let line =
                    solver::solve(position, Means::Threats, budget).verdict.proof()?.main_line();
                Some((Score::win_in(score.plies().unwrap_or(line.len())), Some(line[0])))
            }
            lead if lead > -DECISIVE => None,
            _ => solver::is_lost(position, budget)?
                .then(|| (Score::loss_in(score.plies().unwrap_or(position.moves_left())), None)),
        }
    }
}

impl Traffic {
    fn note(&mut self, path: &[Position], change: i32) {
        let keys: Vec<Key> = path.iter().map(|position| Diagram::of(position).key()).collect();
        keys.iter().for_each(|key| *self.below.entry(key.clone()).or_default() += change);
        self.below.retain(|_, count| *count > 0);
        self.searched.extend(keys.last().cloned());
        self.searched.retain(|key| change > 0 || Some(key) != keys.last());
    }
}

impl Page {
    fn growth(&self) -> Option<Growth> {
        self.entry.as_ref()?.details.growth
    }

    /// The best of its moves, or of those that it has yet to score if all others lose.
    fn best(&self, growth: Growth) -> Score {
        let (best, rest) =
            (self.moves.iter().filter_map(Move::score).max(), Score::from_bits(growth.rest));
        // A move that has no score yet cannot make it a win.
        let rest = if rest.is_win() { Score::estimate(i32::MAX) } else { rest };
        best.map_or(rest, |best| best.max(rest))
    }

    /// Where work is left, each with its distance: below a move, or here if `None`.
    fn ways(&self) -> Vec<(Option<Point>, i32)> {
        let is_proven = self.entry.as_ref().is_some_and(|entry| entry.is_proven());
        let Some(growth) = self.growth() else {
            return Vec::from_iter((!is_proven).then_some((None, 0)));
        };
        let (best, rest) = (self.best(growth), Score::from_bits(growth.rest));
        if self.score().is_some_and(Score::is_forced) {
            return Vec::new();
        }
        let below = self.moves.iter().filter_map(|next| {
            let score = next.score().filter(|score| !score.is_forced())?;
            let distance = next.entry.as_ref()?.details.growth.map_or(0, |growth| growth.distance);
            (distance < SETTLED).then_some((Some(next.point), TOLL + best.above(score) + distance))
        });
        let ways: Vec<_> = below
            .chain((!rest.is_loss()).then_some((None, 2 * TOLL + best.above(rest).max(0))))
            .collect();
        // What it has stored is out of date if one of its moves was decided by another way.
        if best.is_forced() { Vec::new() } else { ways }
    }
}

impl Book {
    /// Works out each position of `path` from its moves, the last one first.
    fn pass_up(&self, path: &[Position]) -> Result<()> {
        for position in path.iter().rev() {
            let mut page = self.page(position)?;
            let Some(mut growth) = page.growth() else { continue };
            let best = page.best(growth);
            growth.score = best.to_bits();
            page.entry.iter_mut().for_each(|entry| entry.details.growth = Some(growth));
            growth.distance = page.ways().iter().map(|way| way.1).min().unwrap_or(SETTLED);
            let is_proof = |next: &&Move| {
                next.score().is_some_and(Score::is_win)
                    && next.entry.as_ref().is_some_and(|entry| entry.is_proven())
            };
            let proven = page.moves.iter().find(is_proof).and_then(Move::score);
            self.update(&Diagram::of(position).key(), |details| {
                details.growth = Some(growth);
                let known = details.analysis.unwrap_or_default();
                proven.inspect(|score| {
                    details.learn(Analysis {
                        score: score.to_bits(),
                        proven: true,
                        bound: 0,
                        ..known
                    })
                });
            })?;
        }
        Ok(())
    }

    /// Notes that a move ends the game, in the position `after` it.
    fn settle(&self, position: &Position, point: Point, after: Option<Position>) -> Result<()> {
        let score = match after.and_then(|after| after.outcome()?.winner()) {
            Some(winner) if winner == position.to_move() => Score::loss_in(0),
            Some(_) => Score::win_in(0),
            None => Score::DRAW,
        };
        let key = Diagram::of(position).peek(point, position.to_move(), Diagram::key);
        let growth =
            Growth { score: score.to_bits(), rest: Score::loss_in(1).to_bits(), distance: SETTLED };
        self.write(|| self.update(&key, |details| details.growth = Some(growth)))
    }
}

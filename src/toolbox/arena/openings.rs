//! Balanced openings, made from a seed.
//!
//! Random stones are scattered until a search finds the position level. Most attempts fail a
//! very short search, so few pay for the full one.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::{parallel, wire};
use crate::engine::Engine;
use crate::engine::nnue::Network;
use crate::engine::search::{Limits, Report, Score, Stop};
use crate::game::{Point, Position, Rule, Size};

const STONES: RangeInclusive<u32> = 3..=10;
/// How far the stones lie from the middle of their cluster.
const SPREAD: RangeInclusive<i32> = 2..=4;
/// The largest score that counts as level: an expected result of 62%.
const LEVEL: i32 = Score::SCALE / 2;
/// The first search, and what it lets through.
const SCREEN_NODES: u64 = 100;
const SCREEN_LEVEL: i32 = 2 * LEVEL;
/// After each run of this many failures the bar drops, so that every board yields an opening.
const PATIENCE: i32 = 200;
/// By then the bar lets any estimate through.
const MAX_ATTEMPTS: usize = 64 * PATIENCE as usize;
/// After this many repeats in a row, a board has no more openings to give.
const MAX_REPEATS: usize = 1000;
/// A search of a few thousand nodes needs no more, and a small table is quick to clear.
const ENGINE_MEMORY: usize = 24 << 20;

/// An engine for short searches, each run of which starts by clearing it.
pub(crate) fn small_engine() -> Engine {
    small_engine_with(Network::embedded())
}

pub(crate) fn small_engine_with(network: Network) -> Engine {
    let mut engine = Engine::with_network(network);
    engine.set_memory(ENGINE_MEMORY);
    engine
}

/// A search that gives the same answer on every machine.
pub(crate) fn search(engine: &mut Engine, position: &Position, nodes: u64) -> Result<Report> {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    Ok(engine.search(position, &limits, &Stop::default(), |_: &Report| {})?)
}

/// A search that ends with the depth that proves a result, or that takes it past `enough` nodes.
/// Of a depth that is broken off, most is wasted.
pub(crate) fn search_until(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    enough: u64,
) -> Result<Report> {
    let stop = Stop::default();
    let on_depth = |report: &Report| {
        if report.nodes >= enough || report.score().is_forced() {
            stop.raise();
        }
    };
    Ok(engine.search(position, limits, &stop, on_depth)?)
}

/// An endless, numbered series of balanced openings.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Generator {
    #[serde(with = "wire::rule")]
    pub(crate) rule: Rule,
    #[serde(with = "wire::size")]
    pub(crate) size: Size,
    pub(crate) seed: u64,
    /// The search that must find an opening level.
    pub(crate) nodes: u64,
    /// Openings have fewer stones than this, where they can.
    pub(crate) draw_after: Option<usize>,
}

impl Generator {
    /// Opening number `index`, whatever `engine` did before.
    pub(crate) fn opening(&self, engine: &mut Engine, index: u64) -> Result<Position> {
        let mut attempts = self.attempts(index);
        engine.clear();
        let mut failures = 0;
        loop {
            let slack = 1 + failures / PATIENCE;
            let mut is_level = |position: &Position, nodes, level: i32| -> Result<bool> {
                Ok(search(engine, position, nodes)?.score().above(Score::DRAW).abs()
                    <= level * slack)
            };
            if let Some(position) = attempts.next().flatten()
                && is_level(&position, SCREEN_NODES.min(self.nodes), SCREEN_LEVEL)?
                && is_level(&position, self.nodes, LEVEL)?
            {
                return Ok(position);
            }
            failures += 1;
        }
    }

    /// Whether any engine might have chosen `opening` as number `index`.
    pub(crate) fn may_give(&self, index: u64, opening: &[Point]) -> bool {
        self.attempts(index).take(MAX_ATTEMPTS).flatten().any(|tried| tried.moves() == opening)
    }

    /// The positions that are tried for opening number `index`. They must stay the same in every
    /// release, since they tell which run a file of self-play is from.
    fn attempts(&self, index: u64) -> impl Iterator<Item = Option<Position>> {
        // Seed and index are scrambled apart, so that neighbouring seeds share no openings.
        let scramble = |value| Rng::with_seed(value).u64(..);
        let mut rng = Rng::with_seed(scramble(scramble(self.seed).wrapping_add(index)));
        let room = (self.size.area() / 6).min(self.draw_after.unwrap_or(usize::MAX).max(1) - 1);
        // The count is fixed first, or the counts that are easiest to balance would crowd out
        // the others.
        let stones = (rng.u32(STONES) as usize).min(room);
        std::iter::repeat_with(move || self.scatter(&mut rng, stones))
    }

    /// Gives `sink` the first `count` openings that differ from one another.
    pub(crate) fn distinct(
        &self,
        engines: &mut [Engine],
        count: usize,
        mut sink: impl FnMut(&Position) -> Result<()>,
    ) -> Result<()> {
        let (mut seen, mut repeats) = (HashSet::new(), 0);
        let work = |engine: &mut Engine, index| self.opening(engine, index);
        parallel::in_order(engines, 0.., work, |position| {
            if seen.insert(position.stones().collect::<Vec<_>>()) {
                repeats = 0;
                sink(&position)?;
            } else {
                repeats += 1;
                ensure!(repeats < MAX_REPEATS, "{} has no more openings to give", self.size);
            }
            Ok(seen.len() < count)
        })
    }

    /// A cluster of random stones, unless they happen to end the game.
    fn scatter(&self, rng: &mut Rng, stones: usize) -> Option<Position> {
        let spread = rng.i32(SPREAD);
        // The mean of two draws favours the centre, yet reaches edges and corners.
        let mut middle = |side: u8| {
            let side = i32::from(side);
            (rng.i32(0..side) + rng.i32(0..=side)) / 2
        };
        let (x, y) = (middle(self.size.width()), middle(self.size.height()));
        let mut nearby: Vec<Point> = (-spread..=spread)
            .flat_map(|dy| (-spread..=spread).map(move |dx| (x + dx, y + dy)))
            .filter_map(|(x, y)| self.size.point(x, y))
            .collect();
        if nearby.len() < stones {
            return None;
        }
        let mut position = Position::new(self.rule, self.size);
        for _ in 0..stones {
            // Draws of a fixed width are the same on 32-bit machines.
            position.play(nearby.swap_remove(rng.u32(0..nearby.len() as u32) as usize)).ok()?;
        }
        position.outcome().is_none().then_some(position)
    }
}

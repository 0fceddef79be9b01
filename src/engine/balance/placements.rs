//! Random ways to add stones to a position, mostly near those already there.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, RandomState};

use web_time::SystemTime;

use crate::game::{Point, Position};

/// How often to draw a placement of several stones.
const DRAWS: usize = 3000;

/// Numbers that differ from run to run. WebAssembly's hasher has no entropy, so the time adds some.
pub(crate) struct RandomHasher(RandomState, SystemTime);

impl RandomHasher {
    pub(crate) fn new() -> RandomHasher {
        RandomHasher(RandomState::new(), SystemTime::now())
    }

    /// The same hasher gives the same number for the same `key`.
    pub(crate) fn hash(&self, key: impl Hash) -> u64 {
        self.0.hash_one((self.1, key))
    }
}

/// Distinct placements of `count` stones that do not end the game: every one for a single
/// stone, and a sample for more. The first stone avoids `excluded`, unless that leaves no point.
pub(super) fn draw<'a>(
    position: &'a Position,
    count: usize,
    excluded: &[Point],
) -> impl Iterator<Item = Vec<Point>> + use<'a> {
    let random = RandomHasher::new();
    let mut firsts = nearest_first(position, &random);
    if firsts.iter().any(|point| !excluded.contains(point)) {
        firsts.retain(|point| !excluded.contains(point));
    }
    let draws = if count == 1 { firsts.len() } else { DRAWS };
    let mut seen = HashSet::new();
    let placement = move |draw: usize| {
        let mut after = position.clone();
        let mut stones = Vec::new();
        while stones.len() < count {
            let roll = random.hash((draw, stones.len()));
            let point = match (count, stones.len()) {
                (1, _) => firsts[draw],
                (_, 0) => pick_early(&firsts, roll)?,
                _ => pick_early(&nearest_first(&after, &random), roll)?,
            };
            after.play(point).ok()?;
            stones.push(point);
        }
        after.outcome().is_none().then_some(stones)
    };
    (0..draws).filter_map(placement).filter(move |stones| seen.insert(stones.clone()))
}

/// The empty points by their distance from any stone; equals come in random order.
fn nearest_first(position: &Position, random: &RandomHasher) -> Vec<Point> {
    let stones: Vec<Point> = position.stones().map(|(point, _)| point).collect();
    let mut empty: Vec<Point> = position.size().points().collect();
    empty.retain(|&point| position.stone(point).is_none());
    empty.sort_by_cached_key(|point| {
        let distance = |&stone: &Point| point.distance(stone);
        (stones.iter().map(distance).min(), random.hash(point))
    });
    empty
}

/// Any of `points`, but half the time one of their first quarter.
fn pick_early(points: &[Point], roll: u64) -> Option<Point> {
    let fraction = f64::from(roll as u32) / 2f64.powi(32);
    points.get((fraction * fraction * points.len() as f64) as usize).copied()
}

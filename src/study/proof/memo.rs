//! The wins that a check has confirmed, so that a transposition or a mirror image is checked once.

use std::sync::{Mutex, MutexGuard};

use ahash::AHashMap;

use super::attacks::Answer;
use super::plain_board::Layout;
use super::zone::Demands;
use crate::game::{Grid, Point, Stone, Symmetry};
use crate::study::mutex::lock;

/// An entry takes about 2 KB on a board of 15×15, and 6 KB on the largest.
const MAX_ENTRIES: usize = 100_000;
/// A win of fewer attacks is as quickly checked again.
const LEAST_WORK: u64 = 32;

/// An attack, and every stone as that attack sees it. It is no hash, so no two positions share one.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key(usize, Vec<(Point, Stone)>);

struct Entry {
    symmetry: Symmetry,
    demands: Demands,
    work: u64,
}

#[derive(Default)]
pub(super) struct Memo(Mutex<AHashMap<Key, Entry>>);

impl Memo {
    pub(super) fn key(grid: &Grid, answer: Answer) -> Key {
        let mut stones = Vec::from_iter(grid.stones());
        if answer.symmetry() != Symmetry::default() {
            let back = answer.symmetry().inverse();
            stones.iter_mut().for_each(|(point, _)| *point = back.apply(*point, grid.size()));
            stones.sort_unstable_by_key(|(point, _)| (point.y, point.x));
        }
        Key(answer.index(), stones)
    }

    pub(super) fn get(&self, key: &Key, answer: Answer, layout: Layout) -> Option<Demands> {
        // Images are too rare for their zones to be worth turning.
        self.lock().get(key).map(|entry| match entry.symmetry == answer.symmetry() {
            true => entry.demands.clone(),
            false => Demands::everything(layout),
        })
    }

    /// When it is full, the half that took the least work is forgotten.
    pub(super) fn insert(&self, key: Key, answer: Answer, demands: &Demands, work: u64) {
        if work < LEAST_WORK {
            return;
        }
        let mut entries = self.lock();
        if entries.len() >= MAX_ENTRIES {
            let mut works = Vec::from_iter(entries.values().map(|entry| entry.work));
            let median = *works.select_nth_unstable(MAX_ENTRIES / 2).1;
            entries.retain(|_, entry| entry.work > median);
        }
        entries.insert(key, Entry { symmetry: answer.symmetry(), demands: demands.clone(), work });
    }

    fn lock(&self) -> MutexGuard<'_, AHashMap<Key, Entry>> {
        lock(&self.0)
    }
}

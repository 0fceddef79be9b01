//! What a stone changes along one of its lines. A search meets the same few lines again and again,
//! so the answers are cached.

use std::cell::RefCell;

use super::lines::{ARM, Neighbours, Stretch};
use super::tables::Tables;
use crate::game::{Color, Direction};

/// From a stone to each cell that it can change. The last two lie beyond freestyle's reach.
pub(super) const STEPS: [i32; 2 * ARM as usize] = [-4, -3, -2, -1, 1, 2, 3, 4, -ARM, ARM];

/// For each of [`STEPS`], the bits of that cell's line state that flip.
pub(super) type Flips = [u32; STEPS.len()];

/// The empty cells around a move whose line states it changed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Changes {
    pub(super) all: Neighbours,
    /// Those whose share in a threat has changed.
    pub(super) threatening: Neighbours,
}

impl Changes {
    /// Adds the changes along a `row`, turned to `direction`.
    #[inline(always)]
    pub(super) fn add_line(&mut self, row: Changes, direction: Direction) {
        self.all.add_line(row.all, direction);
        self.threatening.add_line(row.threatening, direction);
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct LineChange {
    /// The rule and the stretch after the move. That holds a stone, so a key is never zero.
    key: u64,
    pub(super) flips: Flips,
    /// As if the line were a row.
    pub(super) cells: Changes,
}

impl LineChange {
    #[cold]
    fn new(key: u64, tables: &Tables, after: Stretch, color: Color) -> LineChange {
        let mut change = LineChange { key, ..LineChange::default() };
        let before = after.without(color);
        for (flips, steps) in change.flips.iter_mut().zip(STEPS) {
            let [old, new] = [before, after].map(|stretch| tables.look_up(stretch.window(steps)));
            *flips = old.0 ^ new.0;
            let is_changed = after.window(0).is_empty(steps) & (old != new);
            change.cells.all.add_if(is_changed, steps);
            change.cells.threatening.add_if(is_changed & old.differs_in_threats(new), steps);
        }
        change
    }
}

const ENTRIES: usize = 1 << 13;

/// The changes that a thread has met lately, under any rule.
pub(super) struct LineChanges(Box<[LineChange; ENTRIES]>);

impl LineChanges {
    /// Lends this thread's cache. A board has none of its own, since most are short-lived.
    #[inline(always)]
    pub(super) fn with(work: impl FnOnce(&mut LineChanges)) {
        thread_local! {
            static CACHE: RefCell<LineChanges> = RefCell::new(LineChanges::new());
        }
        CACHE.with_borrow_mut(work);
    }

    fn new() -> LineChanges {
        let entries = vec![LineChange::default(); ENTRIES].try_into();
        LineChanges(entries.expect("the length is ENTRIES"))
    }

    /// The change by the stone of `color` in the middle of a `stretch`.
    #[inline(always)]
    pub(super) fn of(&mut self, tables: &Tables, stretch: Stretch, color: Color) -> &LineChange {
        let key = stretch.within(tables.reach_cells) << u8::BITS | tables.rule as u64;
        let hash = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - ENTRIES.ilog2());
        let entry = &mut self.0[hash as usize];
        if entry.key != key {
            *entry = LineChange::new(key, tables, stretch, color);
        }
        entry
    }
}

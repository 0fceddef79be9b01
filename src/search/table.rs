//! The transposition table, shared by all threads without locks.

use std::alloc::{self, Layout};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Score;
use super::depth::Depth;
use crate::board::Square;
use crate::memory::prefer_huge_pages;

const CACHE_LINE: usize = 64;
const SLOTS_PER_BUCKET: usize = CACHE_LINE / size_of::<Slot>();
const MIN_BYTES: usize = 1 << 16;
/// What the rest of a search may need, when memory is short.
const HEADROOM_BYTES: usize = 4 << 20;
/// Depths are stored in tenths of a ply.
const DEPTH_STEP: i32 = 10;
const AGES: u64 = 1 << 8;

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// What an earlier search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
    pub(super) best: Option<Square>,
    pub(super) evaluation: Score,
}

impl Entry {
    pub(super) fn is_at_least(&self, score: Score) -> bool {
        self.bound != Bound::Upper && self.score >= score
    }

    pub(super) fn is_at_most(&self, score: Score) -> bool {
        self.bound != Bound::Lower && self.score <= score
    }

    /// Whether this is a forced result, which holds at any depth.
    pub(super) fn is_proof(&self) -> bool {
        (self.score.is_win() && self.bound != Bound::Upper)
            || (self.score.is_loss() && self.bound != Bound::Lower)
    }
}

/// From the low end: score 16 bits, evaluation 16, move 11, bound 2, depth 11, age 8.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    fn new(entry: Entry, age: u64) -> Packed {
        let best = entry.best.map_or(0, |square| square.index() as u64 + 1);
        let depth = ((entry.depth.0 + DEPTH_STEP - 1) / DEPTH_STEP).clamp(0, 2047) as u64;
        Packed(
            u64::from(entry.score.to_bits() as u16)
                | u64::from(entry.evaluation.to_bits() as u16) << 16
                | best << 32
                | (entry.bound as u64) << 43
                | depth << 45
                | age << 56,
        )
    }

    fn entry(self) -> Entry {
        Entry {
            score: Score::from_bits(self.0 as i16),
            evaluation: Score::from_bits((self.0 >> 16) as i16),
            best: ((self.0 >> 32) as usize & 2047).checked_sub(1).map(Square::from_index),
            bound: match self.0 >> 43 & 3 {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            depth: self.depth(),
        }
    }

    fn depth(self) -> Depth {
        Depth(((self.0 >> 45) as i32 & 2047) * DEPTH_STEP)
    }

    /// Deep entries are worth keeping, until they grow old.
    fn worth(self, age: u64) -> Depth {
        let searches_since = (age + AGES - (self.0 >> 56)) % AGES;
        if self.0 == 0 {
            Depth(i32::MIN)
        } else {
            self.depth() - Depth::plies(4 * searches_since as i32)
        }
    }
}

/// The key is stored xor the data, so that a write torn by another thread matches no position.
/// See Hyatt and Mann, "A lockless transposition-table implementation for parallel search".
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

#[derive(Default)]
pub(super) struct Table {
    slots: Box<[Slot]>,
    /// The first slot that starts a cache line.
    first: usize,
    buckets: usize,
    /// The size asked for, which is more than the real one if memory was short.
    bytes: usize,
    age: u64,
}

impl Table {
    /// Readies the table for a search: at least `wanted` bytes, and at most `ceiling`. It is
    /// emptied only if its size has to change.
    pub(super) fn prepare(&mut self, wanted: usize, ceiling: usize) {
        let bytes = wanted.max(self.bytes).min(ceiling).max(MIN_BYTES);
        if bytes != self.bytes {
            // Free the old table first, so that the two never count together.
            *self = Table::default();
            let slots = zeroed_slots(bytes / size_of::<Slot>());
            prefer_huge_pages(&slots);
            let first = slots.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<Slot>();
            let buckets = slots.len() / SLOTS_PER_BUCKET - 1;
            *self = Table { slots, first, buckets, bytes, age: 0 };
        }
        self.age = (self.age + 1) % AGES;
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[Slot] {
        let index = ((u128::from(hash) * self.buckets as u128) >> 64) as usize;
        &self.slots[self.first + index * SLOTS_PER_BUCKET..][..SLOTS_PER_BUCKET]
    }

    /// Starts loading a position's bucket, while the move that leads there is being made.
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        let _bucket = self.bucket(hash).as_ptr();
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program can see.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_bucket.cast());
        }
    }

    /// Forced results are stored as seen from their position, and returned as seen from the root.
    #[inline]
    pub(super) fn probe(&self, hash: u64, ply: usize) -> Option<Entry> {
        self.bucket(hash).iter().find_map(|slot| {
            let data = slot.data.load(Relaxed);
            (slot.check.load(Relaxed) ^ data == hash).then(|| {
                let entry = Packed(data).entry();
                Entry { score: entry.score.delayed(ply as i32), ..entry }
            })
        })
    }

    #[inline]
    pub(super) fn store(&self, hash: u64, ply: usize, mut entry: Entry) {
        entry.score = entry.score.delayed(-(ply as i32));
        let bucket = self.bucket(hash);
        let (mut victim, mut least) = (&bucket[0], Depth(i32::MAX));
        for slot in bucket {
            let old = Packed(slot.data.load(Relaxed));
            if slot.check.load(Relaxed) ^ old.0 == hash {
                let is_shallower = entry.depth + Depth::plies(3) < old.worth(self.age);
                let is_decisive = entry.is_proof() || entry.bound == Bound::Exact;
                if (is_shallower && !is_decisive) || (old.entry().is_proof() && !entry.is_proof()) {
                    return;
                }
                entry.best = entry.best.or(old.entry().best);
                victim = slot;
                break;
            }
            if old.worth(self.age) < least {
                (victim, least) = (slot, old.worth(self.age));
            }
        }
        let data = Packed::new(entry, self.age).0;
        victim.check.store(hash ^ data, Relaxed);
        victim.data.store(data, Relaxed);
    }
}

/// Memory that the system supplies only as it is touched; half as much, and so on, if it refuses.
fn zeroed_slots(mut count: usize) -> Box<[Slot]> {
    // Held meanwhile, so that a large table never takes the last of the memory.
    let mut headroom = Vec::<u8>::new();
    if count * size_of::<Slot>() > HEADROOM_BYTES && headroom.try_reserve(HEADROOM_BYTES).is_err() {
        count = MIN_BYTES / size_of::<Slot>();
    }
    std::hint::black_box(&headroom);
    while count * size_of::<Slot>() > MIN_BYTES {
        if let Ok(layout) = Layout::array::<Slot>(count) {
            // SAFETY: the layout's size is not zero.
            let start = unsafe { alloc::alloc_zeroed(layout) }.cast::<Slot>();
            if !start.is_null() {
                // SAFETY: the global allocator gave this block the layout of `count` slots, and
                // zeroes are valid atomics.
                return unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(start, count)) };
            }
        }
        count /= 2;
    }
    (0..count).map(|_| Slot { check: 0.into(), data: 0.into() }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const HASH: u64 = 0x1234_5678_9ABC_DEF0;

    fn entry(score: Score) -> Entry {
        Entry {
            score,
            bound: Bound::Lower,
            depth: Depth(1250),
            best: Some(Square::from_index(1023)),
            evaluation: Score::estimate(-77),
        }
    }

    #[test]
    fn a_forced_result_is_measured_from_the_root_that_asks() {
        let mut table = Table::default();
        table.prepare(0, 0);
        table.store(HASH, 4, entry(Score::win_in(9)));
        assert_eq!(table.probe(HASH, 2), Some(entry(Score::win_in(7))));
        assert_eq!(table.probe(HASH + 1, 2), None);
    }

    #[test]
    fn a_refused_allocation_falls_back_to_a_smaller_table() {
        let mut table = Table::default();
        table.prepare(usize::MAX, usize::MAX);
        table.store(HASH, 0, entry(Score::DRAW));
        assert_eq!(table.probe(HASH, 0), Some(entry(Score::DRAW)));
    }
}

//! The transposition table, shared by all threads without locks.

use std::alloc::{self, Layout};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Score;
use super::depth::Depth;
use super::evaluation::{Entropy, Evaluation, Spread};
use crate::engine::board::Square;
use crate::engine::memory::prefer_huge_pages;

const CACHE_LINE: usize = 64;
const SLOTS_PER_BUCKET: usize = CACHE_LINE / size_of::<Slot>();
const MIN_BYTES: usize = 1 << 16;
/// What the rest of a search may need, when memory is short.
const HEADROOM_BYTES: usize = 4 << 20;
/// Depths are stored in tenths of a ply.
const DEPTH_STEP: i32 = 10;
const AGES: u64 = 1 << AGE.bits;

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Nothing: the position was only evaluated.
    None = 0,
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
    pub(super) evaluation: Evaluation,
}

impl Entry {
    pub(super) fn is_at_least(&self, score: Score) -> bool {
        self.bound as u8 & Bound::Lower as u8 != 0 && self.score >= score
    }

    pub(super) fn is_at_most(&self, score: Score) -> bool {
        self.bound as u8 & Bound::Upper as u8 != 0 && self.score <= score
    }

    /// Whether this is a forced result, which holds at any depth.
    pub(super) fn is_proof(&self) -> bool {
        (self.score.is_win() && self.bound != Bound::Upper)
            || (self.score.is_loss() && self.bound != Bound::Lower)
    }
}

#[derive(Clone, Copy)]
struct Packed(u64);

/// Some bits of a [`Packed`].
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    bits: u32,
}

const SCORE: Field = Field { shift: 0, bits: 16 };
const EVALUATION: Field = SCORE.next(Evaluation::SCORE_BITS);
const SPREAD: Field = EVALUATION.next(Spread::BITS);
const ENTROPY: Field = SPREAD.next(Entropy::BITS);
/// One more than the square's index, or zero.
const BEST: Field = ENTROPY.next(11);
const BOUND: Field = BEST.next(2);
const DEPTH: Field = BOUND.next(10);
const AGE: Field = DEPTH.next(5);

impl Field {
    const fn next(self, bits: u32) -> Field {
        assert!(self.shift + self.bits + bits <= u64::BITS);
        Field { shift: self.shift + self.bits, bits }
    }

    fn put(self, value: impl Into<i64>) -> u64 {
        (value.into() as u64 % (1 << self.bits)) << self.shift
    }

    fn get(self, packed: Packed) -> u64 {
        (packed.0 >> self.shift) % (1 << self.bits)
    }

    fn score(self, packed: Packed) -> Score {
        let spare = i16::BITS - self.bits;
        Score::from_bits((self.get(packed) << spare) as i16 >> spare)
    }
}

impl Packed {
    fn new(entry: Entry, age: u64) -> Packed {
        let depth = (entry.depth.0 + DEPTH_STEP - 1) / DEPTH_STEP;
        Packed(
            SCORE.put(entry.score.to_bits())
                | EVALUATION.put(entry.evaluation.score.to_bits())
                | SPREAD.put(entry.evaluation.spread.0)
                | ENTROPY.put(entry.evaluation.entropy.0)
                | BEST.put(entry.best.map_or(0, |square| square.index() as i64 + 1))
                | BOUND.put(entry.bound as u8)
                | DEPTH.put(depth.clamp(0, (1 << DEPTH.bits) - 1))
                | AGE.put(age as i64),
        )
    }

    fn entry(self) -> Entry {
        Entry {
            score: SCORE.score(self),
            evaluation: Evaluation {
                score: EVALUATION.score(self),
                spread: Spread(SPREAD.get(self) as u8),
                entropy: Entropy(ENTROPY.get(self) as u8),
            },
            best: (BEST.get(self) as usize).checked_sub(1).map(Square::from_index),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact]
                [BOUND.get(self) as usize],
            depth: self.depth(),
        }
    }

    fn depth(self) -> Depth {
        Depth(DEPTH.get(self) as i32 * DEPTH_STEP)
    }

    /// Deep entries are worth keeping, until they grow old.
    fn worth(self, age: u64) -> Depth {
        let searches_since = (age + AGES - AGE.get(self)) % AGES;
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
pub(super) struct TranspositionTable {
    slots: Box<[Slot]>,
    /// The first slot that starts a cache line.
    first: usize,
    buckets: usize,
    /// The size asked for, which is more than the real one if memory was short.
    bytes: usize,
    age: u64,
}

impl TranspositionTable {
    /// Readies the table for a search: at least `wanted` bytes, and at most `ceiling`. It is
    /// emptied only if its size has to change.
    pub(super) fn prepare(&mut self, wanted: usize, ceiling: usize) {
        let bytes = wanted.max(self.bytes).min(ceiling).max(MIN_BYTES);
        if bytes != self.bytes {
            // Free the old table first, so that the two never count together.
            *self = TranspositionTable::default();
            let slots = zeroed_slots(bytes / size_of::<Slot>());
            prefer_huge_pages(&slots);
            let first = slots.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<Slot>();
            let buckets = slots.len() / SLOTS_PER_BUCKET - 1;
            *self = TranspositionTable { slots, first, buckets, bytes, age: 0 };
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
        // With no instruction for it, a read whose result nothing waits for does nearly as well.
        #[cfg(target_family = "wasm")]
        // SAFETY: it points into the table, and there is no other thread.
        unsafe {
            _bucket.cast::<u8>().read_volatile();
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
            evaluation: Evaluation {
                score: Score::estimate(-4095),
                spread: Spread(13),
                entropy: Entropy(5),
            },
        }
    }

    #[test]
    fn a_forced_result_is_measured_from_the_root_that_asks() {
        let mut table = TranspositionTable::default();
        table.prepare(0, 0);
        table.store(HASH, 4, entry(Score::win_in(9)));
        assert_eq!(table.probe(HASH, 2), Some(entry(Score::win_in(7))));
        assert_eq!(table.probe(HASH + 1, 2), None);
    }

    #[test]
    fn a_refused_allocation_falls_back_to_a_smaller_table() {
        let mut table = TranspositionTable::default();
        table.prepare(usize::MAX, usize::MAX);
        table.store(HASH, 0, entry(Score::DRAW));
        assert_eq!(table.probe(HASH, 0), Some(entry(Score::DRAW)));
    }
}

//! The positions that threads are searching right now.
//!
//! The policy orders moves alike for every thread, so left to themselves they would all search
//! the same nodes. A thread therefore defers a move that another has claimed, and mostly finds
//! its result in the table later. See Weill, "The ABDADA distributed minimax search algorithm".

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::depth::Depth;

/// Below this, a claim costs more than searching twice.
const MIN_DEPTH: Depth = Depth::plies(3);
const SLOTS_PER_THREAD: usize = 512;

/// Only a hint: a claim that is overwritten, or released by another, costs nothing but time.
pub(super) struct Claims(Box<[AtomicU64]>);

impl Claims {
    pub(super) fn new(threads: usize) -> Claims {
        Claims((0..(threads - 1) * SLOTS_PER_THREAD).map(|_| AtomicU64::new(0)).collect())
    }

    /// Claims the position after a move from a node of `depth`. None if another thread has it.
    #[inline]
    pub(super) fn take(&self, hash: u64, depth: Depth) -> Option<Claim<'_>> {
        if self.0.is_empty() || depth < MIN_DEPTH {
            return Some(Claim(None));
        }
        let slot = &self.0[hash as usize % self.0.len()];
        (slot.swap(hash, Relaxed) != hash).then(|| Claim(Some(slot)))
    }
}

/// Released when dropped.
pub(super) struct Claim<'a>(Option<&'a AtomicU64>);

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(0, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEEP: Depth = Depth::plies(20);

    #[test]
    fn a_position_is_refused_to_others_until_its_claim_is_dropped() {
        let claims = Claims::new(2);
        let claim = claims.take(7, DEEP).unwrap();
        assert!(claims.take(7, DEEP).is_none() && claims.take(7, DEEP).is_none());
        assert!(claims.take(8, DEEP).is_some());
        drop(claim);
        assert!(claims.take(7, DEEP).is_some());
    }
}

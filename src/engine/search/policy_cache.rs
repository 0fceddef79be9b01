//! The policies that a thread has computed lately. Each depth comes back to the nodes of the last,
//! and a third of all policies are asked for again.

use crate::engine::board::Square;

const ENTRIES: usize = 1 << 12;
/// Room for the logits of that many positions. The latest overwrite the oldest.
const LOGITS: usize = 1 << 18;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// How many logits had been written before its own.
    start: u64,
}

pub(super) struct PolicyCache {
    entries: Box<[Entry; ENTRIES]>,
    logits: Vec<i16>,
    written: u64,
}

impl Default for PolicyCache {
    fn default() -> PolicyCache {
        PolicyCache { entries: Box::new([Entry::default(); _]), logits: Vec::new(), written: 0 }
    }
}

impl PolicyCache {
    /// Sets the logits of the `moves` of the position with this `hash`, by `policy` if they are not known.
    pub(super) fn fill(
        &mut self,
        hash: u64,
        moves: &mut [(Square, i32)],
        policy: impl FnOnce(&mut [(Square, i32)]),
    ) {
        // A threat search asks about other moves of the same position.
        let squares = moves.iter().map(|(square, _)| square.index() as u32).sum::<u32>();
        let key = hash ^ u64::from(squares) << 32 ^ (moves.len() as u64) << 52;
        let entry = &mut self.entries[key as usize % ENTRIES];
        if entry.key != key || self.written - entry.start > LOGITS as u64 {
            policy(moves);
            if self.written as usize % LOGITS + moves.len() > LOGITS {
                self.written = self.written.next_multiple_of(LOGITS as u64);
            }
            *entry = Entry { key, start: self.written };
            let start = self.written as usize % LOGITS;
            self.logits.resize(self.logits.len().max(start + moves.len()), 0);
            for (stored, &(_, logit)) in self.logits[start..].iter_mut().zip(&*moves) {
                *stored = logit.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
            self.written += moves.len() as u64;
        }
        for ((_, logit), &stored) in
            moves.iter_mut().zip(&self.logits[entry.start as usize % LOGITS..])
        {
            *logit = stored.into();
        }
    }
}

#[test]
fn a_policy_is_computed_again_only_for_other_moves_or_once_it_is_overwritten() {
    let mut cache = PolicyCache::default();
    let mut is_computed = |hash: u64, squares: std::ops::Range<usize>| {
        let logit = |square: Square| hash as i32 * 7 - square.index() as i32;
        let mut moves: Vec<_> = squares.map(|index| (Square::from_index(index), 0)).collect();
        let mut is_computed = false;
        cache.fill(hash, &mut moves, |moves| {
            moves.iter_mut().for_each(|(square, slot)| *slot = logit(*square));
            is_computed = true;
        });
        assert!(moves.iter().all(|&(square, given)| given == logit(square)));
        is_computed
    };
    assert!(is_computed(1, 0..900) && !is_computed(1, 0..900) && is_computed(1, 1..901));
    let fitting = (LOGITS / 900) as u64;
    assert!((2..fitting + 2).all(|hash| is_computed(hash, 0..900)));
    assert!((3..fitting + 2).all(|hash| !is_computed(hash, 0..900)));
    assert!(is_computed(1, 1..901));
}

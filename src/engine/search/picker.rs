//! The moves of a node, in the policy's order. Most nodes end with the hash move, so the others
//! are generated only when they are asked for.

use std::collections::VecDeque;

use super::evaluation::Entropy;
use super::history::History;
use super::policy_cache::PolicyCache;
use super::policy_correction::PolicyCorrection;
use crate::engine::board::{Board, Defences, Square};
use crate::engine::nnue::{Evaluator, Simd};

/// A move and its logit.
pub(super) type Choice = (Square, i32);

/// What a thread's pickers work with.
pub(super) struct Ordering<'a> {
    pub(super) evaluator: Evaluator,
    pub(super) history: &'a mut History,
    pub(super) correction: &'a mut PolicyCorrection,
    pub(super) policies: &'a mut PolicyCache,
    pub(super) simd: Simd,
    pub(super) spare_lists: Vec<Vec<Choice>>,
}

/// A legal move to try.
pub(super) struct Pick {
    pub(super) square: Square,
    /// How far its logit lies below that of the likeliest move.
    pub(super) policy_gap: i32,
    /// Its place among the node's moves, from 1.
    pub(super) number: i32,
    pub(super) was_deferred: bool,
}

pub(super) struct Picker {
    hash_move: Option<Square>,
    /// Against an open three, only these and fours are worth trying.
    defences: Option<Defences>,
    stage: Stage,
    /// The moves not yet tried. The low bits of each logit hold the move's place in this list,
    /// so that one pass for the maximum also finds where it is.
    moves: Vec<Choice>,
    top_logit: i32,
    /// Known once the moves are generated.
    pub(super) entropy: Option<Entropy>,
    picked: i32,
    is_pruned: bool,
    deferred: VecDeque<Pick>,
}

#[derive(PartialEq)]
enum Stage {
    HashMove,
    Generate,
    Rest,
}

const PLACE_BITS: u32 = Square::COUNT.ilog2();

impl Picker {
    pub(super) fn new(hash_move: Option<Square>, defences: Option<Defences>) -> Picker {
        Picker {
            hash_move,
            defences,
            stage: Stage::HashMove,
            moves: Vec::new(),
            top_logit: 0,
            entropy: None,
            picked: 0,
            is_pruned: false,
            deferred: VecDeque::new(),
        }
    }

    pub(super) fn skip_hash_move(&mut self) {
        self.stage = Stage::Generate;
    }

    #[inline]
    pub(super) fn next(&mut self, board: &Board, ordering: &mut Ordering) -> Option<Pick> {
        if !self.is_pruned
            && let Some((square, policy_gap)) = self.next_fresh(board, ordering)
        {
            self.picked += 1;
            return Some(Pick { square, policy_gap, number: self.picked, was_deferred: false });
        }
        self.deferred.pop_front()
    }

    /// Makes a move come again after all the others.
    pub(super) fn defer(&mut self, pick: Pick) {
        self.deferred.push_back(Pick { was_deferred: true, ..pick });
    }

    /// Leaves only the moves that were deferred.
    pub(super) fn prune(&mut self) {
        self.is_pruned = true;
    }

    /// A move not yet picked, and its policy gap.
    #[inline]
    fn next_fresh(&mut self, board: &Board, ordering: &mut Ordering) -> Option<(Square, i32)> {
        loop {
            let (square, policy_gap) = match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::Generate;
                    let Some(square) = self.hash_move.filter(|&s| board.is_empty(s)) else {
                        continue;
                    };
                    (square, 0)
                }
                Stage::Generate => {
                    self.generate(board, ordering);
                    continue;
                }
                Stage::Rest => match self.take_best(ordering.simd)? {
                    (square, _) if Some(square) == self.hash_move => continue,
                    best => best,
                },
            };
            if !board.is_forbidden(square, board.to_move()) {
                return Some((square, policy_gap));
            }
        }
    }

    /// Drops the moves not yet tried, but for those that `is_kept`.
    pub(super) fn retain(
        &mut self,
        board: &Board,
        ordering: &mut Ordering,
        is_kept: impl Fn(Square) -> bool,
    ) {
        if self.stage != Stage::Rest {
            self.generate(board, ordering);
        }
        self.moves.retain(|&(square, key)| key != i32::MIN && is_kept(square));
        for ((_, key), place) in self.moves.iter_mut().zip(0..) {
            *key = *key >> PLACE_BITS << PLACE_BITS | place;
        }
    }

    /// Hands the list's memory back for another node.
    pub(super) fn recycle(self, ordering: &mut Ordering) {
        if self.stage == Stage::Rest {
            ordering.spare_lists.push(self.moves);
        }
    }

    fn generate(&mut self, board: &Board, ordering: &mut Ordering) {
        self.stage = Stage::Rest;
        self.moves = ordering.spare_lists.pop().unwrap_or_default();
        self.moves.clear();
        board.for_each_move(self.defences.as_ref(), |square| self.moves.push((square, 0)));
        ordering.evaluator.catch_up(board);
        let policy = |moves: &mut _| ordering.evaluator.policy(board, moves);
        ordering.policies.fill(board.hash(), &mut self.moves, policy);
        let (history, correction) =
            (ordering.history.logits(board), ordering.correction.logits(board));
        self.top_logit = i32::MIN;
        for ((square, key), place) in self.moves.iter_mut().zip(0..) {
            let logit = *key + history(*square) + correction(*square);
            self.top_logit = self.top_logit.max(logit);
            *key = logit << PLACE_BITS | place;
        }
        let policy_gaps = self.moves.iter().map(|&(_, key)| self.top_logit - (key >> PLACE_BITS));
        self.entropy = Some(ordering.simd.run(
            #[inline(always)]
            || Entropy::of(policy_gaps),
        ));
    }

    fn take_best(&mut self, simd: Simd) -> Option<(Square, i32)> {
        let best = simd.run(
            #[inline(always)]
            || self.moves.iter().fold(i32::MIN, |best, &(_, key)| best.max(key)),
        );
        (best != i32::MIN).then(|| {
            let (square, key) = &mut self.moves[best as usize % Square::COUNT];
            *key = i32::MIN;
            (*square, self.top_logit - (best >> PLACE_BITS))
        })
    }
}

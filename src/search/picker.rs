//! The moves of a node, in the policy's order. Most nodes end with the hash move, so the others
//! are generated only when they are asked for.

use super::parameters::history_weight;
use super::worker::Worker;
use crate::board::{Defences, Square};

/// A move and its logit.
pub(super) type Choice = (Square, i32);

/// A legal move to try.
pub(super) struct Pick {
    pub(super) square: Square,
    /// How far its logit lies below that of the likeliest move.
    pub(super) doubt: i32,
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
        Picker { hash_move, defences, stage: Stage::HashMove, moves: Vec::new(), top_logit: 0 }
    }

    #[inline]
    pub(super) fn next(&mut self, worker: &mut Worker) -> Option<Pick> {
        loop {
            let pick = match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::Generate;
                    let Some(square) = self.hash_move.filter(|&s| worker.board.is_empty(s)) else {
                        continue;
                    };
                    Pick { square, doubt: 0 }
                }
                Stage::Generate => {
                    self.generate(worker);
                    continue;
                }
                Stage::Rest => match self.take_best(worker)? {
                    pick if Some(pick.square) == self.hash_move => continue,
                    pick => pick,
                },
            };
            if !worker.board.is_forbidden(pick.square, worker.board.to_move()) {
                return Some(pick);
            }
        }
    }

    /// Drops the moves not yet tried, but for those that `is_kept`.
    pub(super) fn retain(&mut self, worker: &mut Worker, is_kept: impl Fn(Square) -> bool) {
        if self.stage != Stage::Rest {
            self.generate(worker);
        }
        self.moves.retain(|&(square, key)| key != i32::MIN && is_kept(square));
        for ((_, key), place) in self.moves.iter_mut().zip(0..) {
            *key = *key >> PLACE_BITS << PLACE_BITS | place;
        }
    }

    /// Hands the list's memory back for another node.
    pub(super) fn recycle(self, worker: &mut Worker) {
        if self.stage == Stage::Rest {
            worker.spare_lists.push(self.moves);
        }
    }

    fn generate(&mut self, worker: &mut Worker) {
        self.stage = Stage::Rest;
        self.moves = worker.spare_lists.pop().unwrap_or_default();
        self.moves.clear();
        let (board, us) = (&worker.board, worker.board.to_move());
        board.for_each_move(self.defences.as_ref(), |square| self.moves.push((square, 0)));
        worker.evaluator.policy(board, &mut self.moves);
        self.top_logit = i32::MIN;
        for ((square, key), place) in self.moves.iter_mut().zip(0..) {
            let logit = *key + worker.history.get(us, *square) * history_weight() / 8192;
            self.top_logit = self.top_logit.max(logit);
            *key = logit << PLACE_BITS | place;
        }
    }

    fn take_best(&mut self, worker: &Worker) -> Option<Pick> {
        let best = worker.shared.setup.simd.run(
            #[inline(always)]
            || self.moves.iter().fold(i32::MIN, |best, &(_, key)| best.max(key)),
        );
        (best != i32::MIN).then(|| {
            let (square, key) = &mut self.moves[best as usize % Square::COUNT];
            *key = i32::MIN;
            Pick { square: *square, doubt: self.top_logit - (best >> PLACE_BITS) }
        })
    }
}

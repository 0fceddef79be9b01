//! The moves of a node, best first. Most nodes end with the hash move, so the others are
//! generated only when they are asked for.

use super::worker::Worker;
use crate::board::{Defences, Square, Threat};

/// A move with its rank in the bits above it, so that the larger is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i32);

impl Ranked {
    fn new(square: Square, rank: i32) -> Ranked {
        Ranked(rank * Square::COUNT as i32 + square.index() as i32)
    }

    fn square(self) -> Square {
        Square::from_index(self.0 as usize % Square::COUNT)
    }
}

pub(super) struct Picker {
    hash_move: Option<Square>,
    /// Against an open three, only these and fours are worth trying.
    defences: Option<Defences>,
    stage: Stage,
    moves: Vec<Ranked>,
}

#[derive(PartialEq)]
enum Stage {
    HashMove,
    Generate,
    Rest,
}

impl Picker {
    pub(super) fn new(hash_move: Option<Square>, defences: Option<Defences>) -> Picker {
        Picker { hash_move, defences, stage: Stage::HashMove, moves: Vec::new() }
    }

    /// The next legal move.
    #[inline]
    pub(super) fn next(&mut self, worker: &mut Worker) -> Option<Square> {
        loop {
            let square = match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::Generate;
                    let Some(square) = self.hash_move.filter(|&s| worker.board.is_empty(s)) else {
                        continue;
                    };
                    square
                }
                Stage::Generate => {
                    self.stage = Stage::Rest;
                    self.generate(worker);
                    continue;
                }
                Stage::Rest => match self.take_best()? {
                    square if Some(square) == self.hash_move => continue,
                    square => square,
                },
            };
            if !worker.board.is_forbidden(square, worker.board.to_move()) {
                return Some(square);
            }
        }
    }

    /// Drops the moves not yet tried, but for those that `is_kept`.
    pub(super) fn retain(&mut self, worker: &mut Worker, is_kept: impl Fn(Square) -> bool) {
        if self.stage != Stage::Rest {
            self.stage = Stage::Rest;
            self.generate(worker);
        }
        self.moves.retain(|ranked| is_kept(ranked.square()));
    }

    /// Hands the list's memory back for another node.
    pub(super) fn recycle(self, worker: &mut Worker) {
        if self.stage == Stage::Rest {
            worker.spare_lists.push(self.moves);
        }
    }

    fn generate(&mut self, worker: &mut Worker) {
        self.moves = worker.spare_lists.pop().unwrap_or_default();
        self.moves.clear();
        let (board, us) = (&worker.board, worker.board.to_move());
        let add = |square| {
            let rank = board.urgency(square) * 40 + worker.history.get(us, square);
            self.moves.push(Ranked::new(square, rank));
        };
        if let Some(defences) = &self.defences {
            let quiet = defences.iter().copied().filter(|&s| board.threat(s, us) < Threat::Four);
            quiet.chain(board.fours(us)).for_each(add);
        } else if board.candidates().any(|square| !board.is_forbidden(square, us)) {
            board.candidates().for_each(add);
        } else {
            board.empty_squares().for_each(add);
        }
    }

    fn take_best(&mut self) -> Option<Square> {
        let best = self.moves.iter().copied().max()?;
        let index = self.moves.iter().position(|&ranked| ranked == best)?;
        Some(self.moves.swap_remove(index).square())
    }
}

//! The positions that a search has evaluated. They are read back from its table, so that the search
//! pays nothing for them.

use std::collections::HashSet;

use super::{Score, Searcher};
use crate::engine::Engine;
use crate::engine::board::{Board, Threat};
use crate::game::{Point, Position};

pub(crate) struct Visit {
    /// What leads to it from the root.
    pub(crate) moves: Vec<Point>,
    /// The evaluation, for the side to move.
    pub(crate) score: Score,
}

impl Engine {
    /// The positions from this one on that searches have evaluated, as far as the table holds them.
    pub(crate) fn visits(&self, position: &Position) -> Vec<Visit> {
        self.searcher.visits(position)
    }
}

impl Searcher {
    /// Each position comes once, by one of the ways to it.
    fn visits(&self, root: &Position) -> Vec<Visit> {
        let (board, seen, visits) = (Board::new(root), HashSet::new(), Vec::new());
        let mut walk = Walk { searcher: self, board, path: Vec::new(), seen, visits };
        walk.follow_moves();
        walk.visits
    }
}

struct Walk<'a> {
    searcher: &'a Searcher,
    board: Board,
    path: Vec<Point>,
    seen: HashSet<u64>,
    visits: Vec<Visit>,
}

impl Walk<'_> {
    fn follow_moves(&mut self) {
        let (board, us) = (&self.board, self.board.to_move());
        if board.has(us, Threat::Five) || board.moves_left() < 2 {
            return;
        }
        let mut moves = Vec::new();
        if board.has(!us, Threat::Five) {
            moves.extend(board.five_defences());
        } else {
            board.for_each_move(board.three_defences().as_ref(), |square| moves.push(square));
        }
        for square in moves {
            let hash = self.board.hash_after(square);
            let entry = self.searcher.table.probe(hash, 0);
            // A position with a four to block is not evaluated, but the one after it may be.
            let is_four = self.board.threat(square, us) >= Threat::Four;
            if (entry.is_none() && !is_four)
                || self.board.is_forbidden(square, us)
                || !self.seen.insert(hash)
            {
                continue;
            }
            self.board.make(square);
            self.path.push(square.into());
            let visit = |score| Visit { moves: self.path.clone(), score };
            self.visits.extend(entry.map(|entry| visit(entry.evaluation.score)));
            self.follow_moves();
            self.path.pop();
            self.board.unmake();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::ThreatSpace;
    use crate::engine::board::testing::position;
    use crate::engine::nnue::Evaluator;
    use crate::engine::search::evaluation::Evaluation;
    use crate::engine::search::tests::setup;
    use crate::engine::search::{Limits, Stop};
    use crate::game::Rule;

    fn has_attack(mut board: Board) -> bool {
        ThreatSpace::new(&board, 1000).winning_threat(&mut board).is_some()
    }

    #[test]
    fn visits_are_distinct_legal_positions_with_their_evaluations() {
        let root = position(Rule::Renju, "h8 g8 i8 h9 j8 a1");
        let (setup, mut searcher) = (setup(1), Searcher::default());
        let limits = Limits { nodes: Some(3000), lines: 8, ..Limits::default() };
        searcher.search(&root, &limits, &Stop::default(), &setup, &mut |_| {});

        let (mut hashes, mut blocks) = (HashSet::new(), 0);
        for Visit { moves, score } in searcher.visits(&root) {
            let mut position = root.clone();
            for point in moves {
                let board = Board::new(&position);
                blocks += usize::from(board.has(!board.to_move(), Threat::Five));
                position.play(point).unwrap();
            }
            let board = Board::new(&position);
            assert!(position.outcome().is_none() && hashes.insert(board.hash()));
            let value = Evaluator::new(&setup.network, setup.simd, &board).value(&board);
            let bonus = score.above(Evaluation::from(value).score);
            assert!(bonus == 0 || (bonus > 0 && has_attack(board)), "{bonus}");
        }
        assert!(hashes.len() > 100 && blocks > 0, "{} visits, {blocks} blocks", hashes.len());
    }
}

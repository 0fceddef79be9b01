//! What the teacher says of a position, made safe to play by.

use fastrand::Rng;

use super::{gumbel, place, tactics};
use crate::engine::board::{Board, Square};

/// The moves that a prediction names.
pub const PREDICTED_MOVES: usize = 32;
/// The mover's expected result, then the logits of the likeliest moves, then their cells.
pub const PREDICTION_LENGTH: usize = 1 + 2 * PREDICTED_MOVES;
/// A prediction as the teacher gives it.
pub type PredictionRow = [f32; PREDICTION_LENGTH];

/// Only a proof is surer than this.
pub(super) const VALUE_MARGIN: f32 = 0.0005;
/// A move that the teacher leaves out or rules out is this far below its first choice.
const LOGIT_RANGE: f32 = 30.0;

#[derive(Clone)]
pub(super) struct Prediction {
    pub(super) value: f32,
    /// Legal moves, likeliest first, with logits of at most 0. There is at least one.
    pub(super) moves: Vec<(Square, f32)>,
    /// Whether every other move is sure to lose.
    pub(super) is_complete: bool,
}

impl Prediction {
    /// Whatever `row` holds, the moves are legal on `board`, where a game is still open.
    pub(super) fn read(row: &PredictionRow, board: &Board) -> Prediction {
        let (logits, places) = row[1..].split_at(PREDICTED_MOVES);
        let mut moves: Vec<_> = tactics::legal_moves(board)
            .into_iter()
            .map(|square| {
                let place = place(square, board.size()) as f32;
                let logit = places.iter().position(|&named| named == place).map(|at| logits[at]);
                (square, logit.filter(|logit| logit.is_finite()).unwrap_or(f32::MIN))
            })
            .collect();
        let is_complete = moves.len() <= PREDICTED_MOVES
            && (tactics::is_threatened(board) || moves.len() == board.moves_left());
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves.truncate(PREDICTED_MOVES);
        let highest = moves[0].1;
        moves.iter_mut().for_each(|(_, logit)| *logit = (*logit - highest).max(-LOGIT_RANGE));
        let value =
            if row[0].is_nan() { 0.5 } else { row[0].clamp(VALUE_MARGIN, 1.0 - VALUE_MARGIN) };
        Prediction { value, moves, is_complete }
    }

    /// How far the position is from level, up to a half.
    pub(super) fn lead(&self) -> f32 {
        (self.value - 0.5).abs()
    }

    /// One of the likeliest moves.
    pub(super) fn sample(&self, temperature: f32, rng: &mut Rng) -> Square {
        let few = self.moves.iter().take(PREDICTED_MOVES / 2);
        let scored = few.map(|&(square, logit)| (square, logit / temperature + gumbel(rng)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).expect("a prediction has a move").0
    }
}

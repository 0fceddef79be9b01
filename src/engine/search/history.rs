//! What this thread's searches have learned that the network does not know: which moves have been
//! causing cutoffs lately, and where the evaluation has been off.

use super::depth::Depth;
use super::parameters::*;
use crate::engine::board::{Board, Square};
use crate::game::Color;

const LIMIT: i32 = 8192;
/// Moves after an earlier move share this many slots.
const FOLLOW_UPS: usize = 1 << 14;
/// What one search can say of the evaluation's error, in points.
const MAX_ERROR: i32 = 256;

#[derive(Clone)]
pub(super) struct History {
    /// By the opponent's last move, and by one's own.
    follow_ups: Box<[[i16; FOLLOW_UPS + Square::COUNT]; 2]>,
    /// By the side to move, and by the opponent's last move or one's own.
    errors: [[[i16; Square::COUNT]; 2]; 2],
}

impl Default for History {
    fn default() -> History {
        History { follow_ups: Box::new([[0; _]; 2]), errors: [[[0; _]; 2]; 2] }
    }
}

/// The side to move, the opponent's last move, and one's own.
fn context(board: &Board) -> (Color, [Square; 2]) {
    (board.to_move(), [0, 1].map(|plies| board.recent_move(plies).unwrap_or_default()))
}

/// Where the slots for the moves after `earlier` begin.
fn follow_ups_of(earlier: Square, us: Color) -> usize {
    (2 * earlier.index() + us as usize) * 6311 % FOLLOW_UPS
}

impl History {
    /// What to add to the logit of a move on `board`.
    #[inline]
    pub(super) fn logits(&self, board: &Board) -> impl Fn(Square) -> i32 {
        let (us, earlier) = context(board);
        let row = |back: usize| -> &[i16; Square::COUNT] {
            self.follow_ups[back][follow_ups_of(earlier[back], us)..].first_chunk().expect("room")
        };
        let rows = [row(0), row(1)];
        let weights = [reply_weight(), follow_up_weight()];
        move |square| {
            let term = |index: usize| i32::from(rows[index][square]) * weights[index];
            (term(0) + term(1)) >> LIMIT.ilog2()
        }
    }

    /// Rewards the move that caused a cutoff, at the cost of those tried before it.
    pub(super) fn record(&mut self, board: &Board, depth: Depth, best: Square, failed: &[Square]) {
        let (us, earlier) = context(board);
        let bonus = (depth.times(history_growth()) + history_base()).min(LIMIT / 3);
        for (square, bonus) in failed.iter().map(|&square| (square, -bonus)).chain([(best, bonus)])
        {
            for (table, earlier) in self.follow_ups.iter_mut().zip(earlier) {
                nudge(&mut table[follow_ups_of(earlier, us) + square.index()], 2 * bonus, LIMIT);
            }
        }
    }

    /// The points to add to the evaluation of `board`.
    #[inline]
    pub(super) fn correction(&self, board: &Board) -> i32 {
        let (us, [last, own]) = context(board);
        let [by_last, by_own] = &self.errors[us];
        let sum = i32::from(by_last[last]) * last_move_correction()
            + i32::from(by_own[own]) * own_move_correction();
        sum / LIMIT
    }

    /// Notes that a search of `depth` came out `points` above the corrected evaluation.
    pub(super) fn record_error(&mut self, board: &Board, depth: Depth, points: i32) {
        let (us, earlier) = context(board);
        let error = points.clamp(-MAX_ERROR, MAX_ERROR) * correction_rate() / 100;
        let bonus = (error + depth.times(error)).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, square) in self.errors[us].iter_mut().zip(earlier) {
            nudge(&mut table[square], bonus, LIMIT);
        }
    }
}

/// The nearer a value is to the `limit`, the less it moves towards it.
pub(super) fn nudge(value: &mut i16, bonus: i32, limit: i32) {
    let bonus = bonus.clamp(-limit, limit);
    let old = i32::from(*value);
    *value = (old + bonus - old * bonus.abs() / limit) as i16;
}

//! A correction of the policy, by a move's square and by what a stone there makes and blocks.
//!
//! A [history](super::history) counts a move's cutoffs, most of which the policy has foreseen. This table
//! learns only from how the results differ from their chances. Its logits are in units of [`LOGIT_ONE`].

use super::depth::Depth;
use super::evaluation::probability;
use super::history::nudge;
use super::parameters::{policy_correction_limit, policy_correction_rate};
use crate::engine::board::{Board, Square, Threat};
use crate::engine::nnue::LOGIT_ONE;

/// A square's weights for one player fill a cache line, and patterns may share one.
const SLOTS: usize = 32;
/// A weight has this many more bits of fraction than a logit.
const FINE_BITS: u32 = 4;

pub(super) struct PolicyCorrection {
    weights: Box<[[[i16; SLOTS]; Square::COUNT]; 2]>,
}

impl Default for PolicyCorrection {
    fn default() -> PolicyCorrection {
        let weights = vec![[[0; SLOTS]; Square::COUNT]; 2].try_into().expect("one for each player");
        PolicyCorrection { weights }
    }
}

impl PolicyCorrection {
    /// What to add to the logit of a move on `board`.
    #[inline]
    pub(super) fn logits(&self, board: &Board) -> impl Fn(Square) -> i32 {
        let (weights, slot) = (&self.weights[board.to_move()], slots(board));
        move |square| i32::from(weights[square][slot(square)]) >> FINE_BITS
    }

    /// Learns whether a move at a node of `depth` beat alpha, which it had the `log_odds` to do.
    #[inline]
    pub(super) fn record(
        &mut self,
        board: &Board,
        square: Square,
        depth: Depth,
        log_odds: i32,
        beats_alpha: bool,
    ) {
        let error = i32::from(beats_alpha) * LOGIT_ONE - probability(log_odds);
        let bonus = depth.weigh(error * policy_correction_rate() / 100);
        let limit = policy_correction_limit().clamp(1, (i16::MAX >> FINE_BITS).into()) << FINE_BITS;
        nudge(&mut self.weights[board.to_move()][square][slots(board)(square)], bonus, limit);
    }
}

/// Each square's slot. A move that answers an open three has another than the same move by choice.
#[inline]
fn slots(board: &Board) -> impl Fn(Square) -> usize {
    let is_defending = board.has(!board.to_move(), Threat::OpenFour);
    move |square| {
        let hash = board.cell(square).packed_patterns().wrapping_mul(0x9E37_79B1);
        (hash >> (u32::BITS - SLOTS.ilog2())) as usize ^ usize::from(is_defending)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::testing::position;
    use crate::game::Rule;

    /// The board after `moves`, and the square j8.
    fn j8_after(moves: &str) -> (Board, Square) {
        let position = position(Rule::Freestyle, moves);
        (Board::new(&position), position.size().parse_label("j8").unwrap().into())
    }

    const LESSON: &str = "h8 c3 i8 d3";

    /// The correction of j8 after `moves`, once it has had these results after [`LESSON`].
    fn learned(moves: &str, log_odds: i32, results: impl IntoIterator<Item = bool>) -> i32 {
        let (mut correction, (board, square)) = (PolicyCorrection::default(), j8_after(LESSON));
        for beats_alpha in results {
            correction.record(&board, square, Depth::plies(2), log_odds, beats_alpha);
        }
        let (board, square) = j8_after(moves);
        correction.logits(&board)(square)
    }

    #[test]
    fn only_results_that_differ_from_their_chances_teach() {
        let sure = 8 * LOGIT_ONE;
        assert!(learned(LESSON, -sure, [true; 5]) > LOGIT_ONE / 2);
        assert!(learned(LESSON, sure, [false; 5]) < -LOGIT_ONE / 2);
        assert_eq!([learned(LESSON, sure, [true; 5]), learned(LESSON, -sure, [false; 5])], [0, 0]);
        assert!(learned(LESSON, 0, [true, false].repeat(50)).abs() < LOGIT_ONE / 10);
    }

    #[test]
    fn a_correction_holds_only_for_the_same_move_in_the_same_role() {
        let after = |moves| learned(moves, 0, [true; 5]);
        assert!(after(LESSON) > 0 && after("h8 a1 i8 o15 a15 o1") == after(LESSON));
        let [blocked, against_a_three, by_white] =
            ["h8 g8 i8 d3", "h8 c3 i8 d3 a15 e3", "h8 c3 i8"].map(after);
        assert_eq!([blocked, against_a_three, by_white], [0; 3]);
    }
}

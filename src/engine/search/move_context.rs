//! A correction of the evaluation by the last two moves in their contexts: the stones on their lines.
//!
//! Most searches only tell whether a node fails high. So the correction is a logistic model of that,
//! which learns as the search goes on. Its logits are in units of [`LOGIT_ONE`].

use super::depth::Depth;
use super::evaluation::{Spread, probability};
use super::history::nudge;
use super::node::Node;
use super::parameters::{context_correction, context_rate, own_context_rate, star_rate};
use super::{MAX_PLY, Score};
use crate::engine::board::{Board, Square};
use crate::engine::nnue::LOGIT_ONE;

const SLOTS: usize = 1 << 15;
/// A weight has this many more bits of fraction than a logit.
const FINE_BITS: u32 = 4;
const MAX_WEIGHT: i32 = (6 * LOGIT_ONE) << FINE_BITS;
/// In points.
const MAX_CORRECTION: i32 = 1000;

// What predicts a fail high besides the contexts, fitted to the nodes of self-play. Without it the
// weights would learn that late moves are poor, and the search would overlook the good ones.
/// For each [scale](Spread::scale) of the evaluation's lead: at any depth, and more near the leaves.
const LEAD_LOGIT: i32 = 512;
const SHALLOW_LEAD_LOGIT: i32 = 410;
const MAX_LEAD_LOGIT: i32 = 2000;
const CUT_NODE_LOGIT: i32 = 165;
const ALL_NODE_LOGIT: i32 = -115;
/// After a move that was not its node's first: at any reduction, and for each ply of it.
const LATE_MOVE_LOGIT: i32 = 120;
const REDUCTION_LOGIT: i32 = 80;
const MAX_REDUCTION: Depth = Depth::plies(6);
/// The percentage of that which lasts for another ply.
const PERSISTENCE: i32 = 80;

/// A move on the path being searched.
#[derive(Clone, Copy, Default)]
struct Step {
    /// Its slots: with each of its four lines, and with all of them (its star).
    slots: [u16; 5],
    /// How much the late moves up to it favour the side to move after it.
    lateness: i32,
}

pub(super) struct MoveContexts {
    /// For a move that was the opponent's last, and for one's own.
    weights: Box<[[i16; 2]; SLOTS]>,
    path: [Step; MAX_PLY],
}

impl Default for MoveContexts {
    fn default() -> MoveContexts {
        let weights = vec![[0; 2]; SLOTS].try_into().expect("the length is SLOTS");
        MoveContexts { weights, path: [Step::default(); _] }
    }
}

impl MoveContexts {
    /// Notes the move that is about to be made at `ply`. Only its node's first has no `reduction`.
    #[inline]
    pub(super) fn enter(
        &mut self,
        board: &Board,
        square: Square,
        ply: usize,
        reduction: Option<Depth>,
    ) {
        let own = reduction.map_or(0, |reduction| {
            LATE_MOVE_LOGIT + reduction.clamp(Depth::ZERO, MAX_REDUCTION).times(REDUCTION_LOGIT)
        });
        let lateness = own - self.lateness(ply) * PERSISTENCE / 100;
        self.path[ply] = Step { slots: slots(board, square), lateness };
    }

    /// The logit by which the late moves before `ply` favour the side to move there.
    #[inline]
    pub(super) fn lateness(&self, ply: usize) -> i32 {
        self.path[..ply].last().map_or(0, |step| step.lateness)
    }

    /// The points to add to the evaluation of the node at `ply`.
    #[inline]
    pub(super) fn correction(&self, ply: usize, spread: Spread) -> i32 {
        let logit = self.logit(ply) * context_correction() / 100;
        (logit * spread.scale() / (3 * LOGIT_ONE)).clamp(-MAX_CORRECTION, MAX_CORRECTION)
    }

    /// Learns from a `node` with a null window, whose `evaluation` lacks this correction.
    pub(super) fn record(&mut self, node: Node, evaluation: Score, spread: Spread, is_cut: bool) {
        let slope = LEAD_LOGIT + SHALLOW_LEAD_LOGIT * Depth::PLY.0 / (Depth::PLY + node.depth).0;
        let lead = evaluation.above(node.beta) * slope / spread.scale();
        let logit = lead.clamp(-MAX_LEAD_LOGIT, MAX_LEAD_LOGIT)
            + if node.expects_cut { CUT_NODE_LOGIT } else { ALL_NODE_LOGIT }
            + self.lateness(node.ply)
            + self.logit(node.ply);
        let error = node.depth.weigh(i32::from(is_cut) * LOGIT_ONE - probability(logit));
        let rates = [context_rate(), own_context_rate()];
        for (back, step) in last_two(&self.path, node.ply) {
            let bonus = error * rates[back] / 100;
            let bonuses = [bonus, bonus, bonus, bonus, bonus * star_rate() / 100];
            for (slot, bonus) in step.slots.into_iter().zip(bonuses) {
                nudge(&mut self.weights[usize::from(slot) % SLOTS][back], bonus, MAX_WEIGHT);
            }
        }
    }

    #[inline]
    fn logit(&self, ply: usize) -> i32 {
        let sum = |(back, step): (usize, &Step)| -> i32 {
            step.slots
                .iter()
                .map(|&slot| i32::from(self.weights[usize::from(slot) % SLOTS][back]))
                .sum()
        };
        last_two(&self.path, ply).map(sum).sum::<i32>() >> FINE_BITS
    }
}

/// The last two moves before `ply`, each with the number of moves that came after it.
#[inline]
fn last_two(path: &[Step], ply: usize) -> impl Iterator<Item = (usize, &Step)> {
    path[..ply].iter().rev().take(2).enumerate()
}

/// The slots of a move by the side to move.
#[inline]
fn slots(board: &Board, square: Square) -> [u16; 5] {
    let (stone, windows) =
        (square.index() << 1 | board.to_move() as usize, board.cell(square).windows());
    let [a, b, c, d] = [0, 1, 2, 3].map(|line| {
        (((windows[line].index() * 4 + line) * 2 * Square::COUNT + stone) as u32)
            .wrapping_mul(0x9E37_79B1)
    });
    let star =
        (a ^ b.rotate_left(8) ^ c.rotate_left(16) ^ d.rotate_left(24)).wrapping_mul(0x85EB_CA6B);
    [a, b, c, d, star].map(|hash| (hash >> (u32::BITS - SLOTS.ilog2())) as u16)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::testing::position;
    use crate::game::Rule;

    /// Enters the move j8 after `moves`.
    fn enter(contexts: &mut MoveContexts, moves: &str, reduction: Option<Depth>) {
        let position = position(Rule::Freestyle, moves);
        let square = position.size().parse_label("j8").unwrap().into();
        contexts.enter(&Board::new(&position), square, 0, reduction);
    }

    fn taught(times: usize, reduction: Option<Depth>, is_cut: bool) -> MoveContexts {
        let (mut contexts, beta) = (MoveContexts::default(), Score::DRAW);
        let node =
            Node { alpha: beta.minus(1), beta, depth: Depth::plies(4), ply: 1, expects_cut: true };
        enter(&mut contexts, "h8 i9", reduction);
        (0..times).for_each(|_| contexts.record(node, beta, Spread::USUAL, is_cut));
        contexts
    }

    #[test]
    fn a_correction_carries_over_as_far_as_the_moves_lines_are_the_same() {
        for (is_cut, sign) in [(true, 1), (false, -1)] {
            let mut contexts = taught(20, None, is_cut);
            let after = ["h8 i9", "h8 i9 a1 b3", "h8 i9 k8 b3", "k8 j9 i7 k7", "h8 i9 a1"];
            let [same, elsewhere, one_line, all_lines, other_colour] = after.map(|moves| {
                enter(&mut contexts, moves, None);
                sign * contexts.correction(1, Spread::USUAL)
            });
            assert!(same == elsewhere && same > one_line && one_line > 0, "{same} {one_line}");
            assert_eq!((all_lines, other_colour), (0, 0));
        }
    }

    #[test]
    fn the_refutation_of_a_late_move_teaches_less() {
        let learned = |reduction| taught(5, reduction, true).correction(1, Spread::USUAL);
        assert!(learned(Some(Depth::plies(3))) < learned(None) / 2);
    }
}

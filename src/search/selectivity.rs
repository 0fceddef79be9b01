//! The margins and reductions that decide which lines get the search's time.

use super::depth::Depth;
use super::parameters::*;
use crate::board::{Board, Square, Threat};
use crate::nnue::LOGIT_ONE;

/// The base-two logarithm in sixteenths, linear between the powers of two.
fn log2_sixteenths(value: i32) -> i32 {
    let value = value.max(1);
    let whole = value.ilog2() as i32;
    whole * 16 + ((value << 4 >> whole) - 16)
}

/// How far above beta the evaluation must be for a node to be cut without a search.
pub(super) fn futility(board: &Board, depth: Depth, is_improving: bool) -> i32 {
    if depth <= Depth::ZERO {
        return 0;
    }
    let them = !board.to_move();
    let is_threatened = board.has(them, Threat::OpenFour) || board.has(them, Threat::FourThree);
    let depth = if is_improving { depth - Depth::PLY / 2 } else { depth };
    depth.times(futility_margin()).max(0) + if is_threatened { threatened_margin() } else { 0 }
}

/// The depth that a move uses up. A threat leaves few answers, so it can be followed further.
pub(super) fn move_cost(board: &Board, square: Square, is_defending: bool) -> Depth {
    let us = board.to_move();
    let makes_three = || board.cell(square).patterns(us).iter().any(|p| p.is_open_three());
    Depth(match (board.threat(square, us) >= Threat::Four, is_defending) {
        (true, true) => delay_cost(),
        (true, false) => four_cost(),
        (false, true) => defence_cost(),
        (false, false) if makes_three() => three_cost(),
        (false, false) => Depth::PLY.0,
    })
}

/// How far below alpha the evaluation must be for only a win by fours to save the node.
pub(super) fn razoring(depth: Depth) -> i32 {
    depth.squared_times(razor_margin()) + razor_base()
}

/// How many moves a node tries before it gives up, unless they all lose.
pub(super) fn move_count(depth: Depth, is_improving: bool) -> i32 {
    let growth = move_count_growth() * if is_improving { 3 } else { 2 } / 2;
    (move_count_base() + depth.squared_times(growth)) / 100
}

/// How unlikely a move may be and still be tried, unless all the others lose.
pub(super) fn tolerated_doubt(depth: Depth) -> i32 {
    doubt_base() + depth.times(doubt_growth())
}

/// How much shallower the move that is tried `number`th is searched at first.
pub(super) fn late_move_reduction(depth: Depth, number: i32, doubt: i32) -> Depth {
    let depth_log = (log2_sixteenths(depth.0) - log2_sixteenths(Depth::PLY.0)).max(0);
    let lateness = depth_log * log2_sixteenths(number) * reduction_growth() / 256;
    Depth(lateness + doubt * doubt_reduction() / LOGIT_ONE)
}

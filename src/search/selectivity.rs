//! The margins and reductions that decide which lines get the search's time.

use super::Score;
use super::depth::Depth;
use super::evaluation::{Breadth, Spread, log2_sixteenths};
use super::parameters::*;
use super::table::Entry;
use crate::board::{Board, Square, Threat};
use crate::nnue::LOGIT_ONE;

/// The depth up to which a stored search answers a node with this `beta`. A little more depth seldom
/// turns a clear result.
pub(super) fn trusted_depth(entry: Entry, beta: Score) -> Depth {
    if entry.depth == Depth::ZERO || entry.score.is_forced() || beta.is_forced() {
        return entry.depth;
    }
    let for_lead = Depth(entry.score.above(beta).abs() * hash_lead_slack() / 100);
    let for_failing_low = Depth(if entry.score < beta { hash_slack() } else { 0 });
    entry.depth + for_lead.min(Depth::plies(3)) + for_failing_low
}

/// How far above beta the evaluation must be for a node to be cut without a search.
pub(super) fn futility(board: &Board, depth: Depth, spread: Spread, is_improving: bool) -> i32 {
    if depth <= Depth::ZERO {
        return 0;
    }
    let them = !board.to_move();
    let is_threatened = board.has(them, Threat::OpenFour) || board.has(them, Threat::FourThree);
    let depth = if is_improving { depth - Depth::PLY / 2 } else { depth };
    let per_ply = futility_margin() + spread.points() * futility_spread() / 100;
    depth.times(per_ply).max(0)
        + spread.points() * futility_base() / 100
        + if is_threatened { threatened_margin() } else { 0 }
}

/// How far below alpha the evaluation must be for only a win by fours to save the node.
pub(super) fn razoring(depth: Depth, spread: Spread) -> i32 {
    let margin = depth.min(Depth::plies(20)).squared_times(razor_margin()) + razor_base();
    let excess = (spread.points() - Spread::USUAL.points()) * razor_spread().min(100);
    margin + margin * (excess / Spread::USUAL.points()) / 100
}

/// How much shallower a node is searched whose evaluation is `lead` points above its window.
pub(super) fn margin_reduction(lead: i32, spread: Spread) -> Depth {
    let rate = if lead > 0 { fail_high_reduction() } else { fail_low_reduction() };
    Depth(lead.abs() * rate / (spread.points() + Spread::USUAL.points() / 2)).min(Depth::plies(3))
}

/// The depth that a move uses up. A threat leaves few answers, so it can be followed further; so
/// can the move of a node with little choice, or with an uncertain evaluation.
pub(super) fn move_cost(
    board: &Board,
    square: Square,
    is_defending: bool,
    spread: Spread,
    for_breadth: Depth,
) -> Depth {
    let us = board.to_move();
    let makes_three = || board.cell(square).patterns(us).iter().any(|p| p.is_open_three());
    let cost = match (board.threat(square, us) >= Threat::Four, is_defending) {
        (true, true) => delay_cost(),
        (true, false) => four_cost(),
        (false, true) => defence_cost(),
        (false, false) if makes_three() => three_cost(),
        (false, false) => quiet_cost(),
    };
    // A move that cost nothing could be followed for ever.
    (Depth(cost - spread.excess() * spread_relief()) + for_breadth).max(Depth(least_cost().max(1)))
}

/// What the `breadth` of a node adds to the cost of the move that is tried `number`th.
pub(super) fn breadth_cost(breadth: Breadth, number: i32, is_hash_move: bool) -> Depth {
    let rate = match number {
        _ if is_hash_move => hash_breadth_cost(),
        1 => first_breadth_cost(),
        _ => late_breadth_cost(),
    };
    Depth(breadth.excess_sixteenths() * rate / 16)
}

/// How badly the moves so far have let the evaluation down, in hundredths of its spread. The policy
/// has then overlooked something, and its doubts about the other moves count for less.
pub(super) fn surprise(shortfall: i32, spread: Spread) -> i32 {
    (100 * shortfall / (spread.points() + Spread::USUAL.points() / 2)).clamp(0, most_surprise())
}

/// How many moves a node tries before it gives up, unless they all lose.
pub(super) fn move_count(depth: Depth, is_improving: bool, is_pv: bool, surprise: i32) -> i32 {
    let growth = move_count_growth() * if is_improving { 3 } else { 2 } / 2;
    let more = surprise * surprise_moves() / 100 + if is_pv { pv_moves() } else { 0 };
    (move_count_base() + depth.squared_times(growth) + more) / 100
}

/// How unlikely a move may be and still be tried, unless all the others lose.
pub(super) fn tolerated_doubt(depth: Depth, surprise: i32) -> i32 {
    doubt_base() + depth.times(doubt_growth()) + surprise * surprise_doubt() / 100
}

/// How much shallower a move after the first is searched at first.
pub(super) fn late_move_reduction(depth: Depth, doubt: i32, surprise: i32) -> Depth {
    let doublings = (log2_sixteenths(depth.0) - log2_sixteenths(Depth::PLY.0)).max(0);
    let for_doubt = doubt * (doubt_reduction() + doublings * reduction_growth() / 16) / LOGIT_ONE;
    Depth(for_doubt - surprise * surprise_relief() / 100)
}

/// The same for a move that is a threat or answers one, where the policy's doubts say more.
pub(super) fn forcing_reduction(
    board: &Board,
    square: Square,
    is_defending: bool,
    usual: Depth,
) -> Depth {
    let percent = match board.threat(square, board.to_move()) {
        _ if is_defending => defence_reduction(),
        threat if threat >= Threat::Four => four_reduction(),
        _ => 100,
    };
    Depth(usual.times(percent))
}

#[test]
fn a_clear_score_is_trusted_deeper_but_no_leaf_or_forced_result_is() {
    use super::evaluation::Evaluation;
    use super::table::Bound;
    let trusted = |score, depth, beta| {
        let evaluation = Evaluation::NONE;
        trusted_depth(Entry { score, bound: Bound::Exact, depth, best: None, evaluation }, beta)
    };
    let (depth, beta) = (Depth::plies(5), Score::DRAW);
    assert_eq!(trusted(beta, depth, beta), depth);
    assert!(trusted(beta.plus(200), depth, beta) > depth);
    assert!(trusted(beta.minus(200), depth, beta) > trusted(beta.minus(1), depth, beta));
    assert_eq!(trusted(beta.plus(200), Depth::ZERO, beta), Depth::ZERO);
    assert_eq!(trusted(Score::win_in(9), depth, beta), depth);
    assert_eq!(trusted(beta, depth, Score::win_in(9)), depth);
}

//! The margins and reductions that decide which lines get the search's time.

use super::depth::Depth;
use super::evaluation::{Entropy, Evaluation, Spread, log2_sixteenths};
use super::parameters::*;
use super::transposition::Entry;
use crate::engine::board::{Board, Square, Threat};
use crate::engine::nnue::LOGIT_ONE;

/// A node whose depth ran out by less than this may still have to show its defence. It is below a ply,
/// since the move contexts divide by a ply plus the depth of each node that they learn from.
const DEFENCE_REACH: Depth = Depth(60);

/// Whether a leaf is searched on, because it faces an open three and its evaluation has only a small
/// `lead` over beta. There are few defences, and each may run into a VCF.
pub(super) fn must_show_defence(board: &Board, depth: Depth, lead: i32, spread: Spread) -> bool {
    depth <= Depth::ZERO
        && depth + DEFENCE_REACH > Depth::ZERO
        && (0..spread.scale() * defence_margin() / 100).contains(&lead)
        && board.has(!board.to_move(), Threat::OpenFour)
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

/// How far below alpha the evaluation must be for only a VCF to save the node.
pub(super) fn razoring(depth: Depth, spread: Spread) -> i32 {
    let margin = depth.min(Depth::plies(20)).squared_times(razor_margin()) + razor_base();
    let excess = (spread.points() - Spread::USUAL.points()) * razor_spread().min(100);
    margin + margin * (excess / Spread::USUAL.points()) / 100
}

/// How much shallower a node is searched whose evaluation is `lead` points above its window.
pub(super) fn margin_reduction(lead: i32, spread: Spread) -> Depth {
    let rate = if lead > 0 { fail_high_reduction() } else { fail_low_reduction() };
    Depth(lead.abs() * rate / spread.scale()).min(Depth::plies(3))
}

/// How much shallower a node is searched that should have a good move, if the table's is missing
/// or stale. The next depth finds it ready.
pub(super) fn internal_iterative_reduction(depth: Depth, entry: Option<Entry>) -> Depth {
    Depth(match entry.filter(|entry| entry.best.is_some()) {
        _ if depth <= Depth::plies(3) => 0,
        None => no_move_reduction(),
        Some(entry) if entry.depth + Depth::plies(2) < depth => stale_move_reduction(),
        Some(_) => 0,
    })
}

/// The depth that a move uses up. A threat leaves few answers, so it can be followed further; so
/// can the move of a node with little choice, or with an uncertain evaluation.
pub(super) fn move_cost(
    board: &Board,
    square: Square,
    is_defending: bool,
    spread: Spread,
    for_entropy: Depth,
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
    (Depth(cost - spread.excess() * spread_relief()) + for_entropy).max(Depth(least_cost().max(1)))
}

/// The depth that the block of a four uses up: none, unless there are several `blocks`, as there may be
/// in caro.
pub(super) fn forced_move_cost(blocks: usize) -> Depth {
    Depth(if blocks > 1 { block_cost() } else { 0 })
}

/// What the `entropy` of a node's policy adds to the cost of the move that is tried `number`th.
pub(super) fn entropy_cost(entropy: Entropy, number: i32, is_hash_move: bool) -> Depth {
    let rate = match number {
        _ if is_hash_move => hash_entropy_cost(),
        1 => first_entropy_cost(),
        _ => late_entropy_cost(),
    };
    Depth(entropy.excess_sixteenths() * rate / 16)
}

/// How far the moves so far fall short of the evaluation, in hundredths of its spread. The policy
/// has then overlooked something, so its low opinion of the other moves counts for less.
pub(super) fn shortfall(points: i32, spread: Spread) -> i32 {
    (100 * points / spread.scale()).clamp(0, max_shortfall())
}

/// How many moves a node tries before it gives up, unless they all lose.
pub(super) fn move_count(depth: Depth, is_improving: bool, is_pv: bool, shortfall: i32) -> i32 {
    let growth = move_count_growth() * if is_improving { 3 } else { 2 } / 2;
    let more = shortfall * shortfall_moves() / 100 + if is_pv { pv_moves() } else { 0 };
    (move_count_base() + depth.squared_times(growth) + more) / 100
}

/// How unlikely a move may be and still be tried, unless all the others lose.
pub(super) fn max_policy_gap(depth: Depth, shortfall: i32) -> i32 {
    policy_gap_base() + depth.times(policy_gap_growth()) + shortfall * shortfall_gap() / 100
}

/// What tells, besides its policy gap, whether a move will beat alpha.
pub(super) struct Prospects {
    pub(super) depth: Depth,
    /// The move's place among those of its node.
    pub(super) number: i32,
    pub(super) evaluation: Evaluation,
    /// How far above alpha the corrected evaluation lies, and the best move so far, if one has been tried.
    pub(super) lead: i32,
    pub(super) best_lead: i32,
    pub(super) is_defending: bool,
    pub(super) has_failed_low: bool,
}

impl Prospects {
    /// How unlikely a late move may be and still be tried with a null window. All moves at the limit have
    /// about the same chance at one depth.
    pub(super) fn max_policy_gap(&self) -> i32 {
        scout_gap_base() + self.depth.times(scout_gap_growth()) + self.logit()
    }

    /// That a move with this `policy_gap` beats alpha, on a path of this
    /// [`lateness`](super::move_context::MoveContexts::lateness).
    pub(super) fn log_odds(&self, policy_gap: i32, lateness: i32) -> i32 {
        // Fitted to self-play: a deeper node has fewer surprises.
        const BASE_LOGIT: i32 = -50;
        const PLY_LOGIT: i32 = -25;
        let by_depth = BASE_LOGIT + self.depth.min(Depth::plies(10)).times(PLY_LOGIT);
        by_depth + self.logit() + lateness - policy_gap
    }

    /// What the node adds to any move's logit. The terms come from a logistic model of the cutoffs in self-play.
    fn logit(&self) -> i32 {
        let scale = self.evaluation.spread.scale();
        let by_leads = self.lead.clamp(-scale, scale) * scout_gap_evaluation()
            + self.best_lead.clamp(-scale, scale) * scout_gap_best();
        let by_choice = log2_sixteenths(self.number) * scout_gap_moves()
            + self.evaluation.entropy.excess_sixteenths() * scout_gap_entropy();
        by_leads / scale
            - by_choice / 16
            - i32::from(self.is_defending) * scout_gap_defence()
            - i32::from(self.has_failed_low) * scout_gap_fail_low()
    }
}

/// How much shallower a move after the first is searched at first.
pub(super) fn late_move_reduction(policy_gap: i32, shortfall: i32) -> Depth {
    Depth(policy_gap * policy_gap_reduction() / LOGIT_ONE - shortfall * shortfall_relief() / 100)
}

/// The same for a move that is a threat or answers one, where the policy gap says more.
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

/// The depth for the second search of a move that beat alpha by `lead` at the `reduced` one. It
/// stays below the `parent`'s, so that the line ends.
pub(super) fn second_depth(parent: Depth, full: Depth, reduced: Depth, lead: i32) -> Depth {
    const CLEAR_LEAD: i32 = 200;
    let change = lead.min(CLEAR_LEAD) * lead_extension() / CLEAR_LEAD - research_reduction();
    (full + Depth(change)).max(reduced).min(parent - Depth(least_cost().max(1)))
}

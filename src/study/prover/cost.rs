//! Estimates of work, counted in sweeps. They order the work, and decide nothing about a win.

use crate::game::Score;

/// A position that has not been searched yet.
pub(super) const UNSEEN: f32 = 1.5;
/// No proof is attempted that is expected to take more. That is about a week of one core.
pub(super) const HOPELESS: f32 = 1e7;
/// The searches for a move grow fourfold, from the first to the last.
pub(super) const SEARCH_NODES: [u64; 5] = [10_000, 40_000, 160_000, 640_000, 2_560_000];
/// With no more empty points than this, every move is tried in the end.
const CROWDED: usize = 20;
/// What may go into choosing a move for each sweep that is at stake: about a twentieth of one.
const NODES_PER_SWEEP: f32 = 4000.0;

/// The proof of a position that a search of `nodes` has given this score. The curve is fitted to
/// proofs of openings. Below 600 points, more and more positions are not won at all.
pub(super) fn expected(score: Score, nodes: u64, moves_left: usize) -> f32 {
    let Some(points) = score.points() else { return 1.3 };
    let points = points.max(-200) as f32;
    let cost = 1.0 + ((1700.0 - points) / 220.0 + (600.0 - points).max(0.0) / 60.0).exp();
    if moves_left <= CROWDED {
        return cost.min(2.0);
    }
    // Only the longest search can rule a position out.
    if nodes < SEARCH_NODES[4] { cost.min(HOPELESS / 1000.0) } else { cost }
}

/// The nodes of the search for a move on which `stake` depends.
pub(super) fn search_nodes(stake: f32) -> u64 {
    let is_affordable = |&nodes: &u64| nodes as f32 <= stake * NODES_PER_SWEEP;
    SEARCH_NODES.into_iter().rfind(is_affordable).unwrap_or(SEARCH_NODES[0])
}

/// How many candidates are worth a sweep: a second one from 30 on, and another for each fourfold.
pub(super) fn candidates_worth(stake: f32) -> usize {
    1 + (stake / 7.5).log(4.0).clamp(0.0, 5.0) as usize
}

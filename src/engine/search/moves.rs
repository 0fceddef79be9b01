//! The loop over a node's moves, which prunes, reduces and extends them.
//!
//! A forced result is a claim that users act on, so no move is pruned while everything tried so far loses.

use smallvec::SmallVec;

use super::Score;
use super::depth::Depth;
use super::evaluation::Evaluation;
use super::node::{Kind, Node, NonPv, Pv};
use super::parameters::*;
use super::picker::{Pick, Picker};
use super::selectivity::*;
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use crate::engine::board::Square;

/// What is known about a node before its moves are tried.
#[derive(Clone, Copy)]
pub(super) struct NodeInfo {
    pub(super) entry: Option<Entry>,
    pub(super) evaluation: Evaluation,
    pub(super) is_improving: bool,
    /// Whether only the other moves are searched, to see whether the hash move stands alone.
    pub(super) skips_hash_move: bool,
}

impl Worker<'_> {
    /// The best score of the node's moves, and the move if it beat alpha.
    pub(super) fn try_moves<K: Kind>(
        &mut self,
        mut node: Node,
        info: &mut NodeInfo,
    ) -> (Score, Option<Square>) {
        let (ply, depth) = (node.ply, node.depth);
        let hash_move = info.entry.and_then(|entry| entry.best);
        let defences = self.board.three_defences();
        let is_defending = defences.is_some();
        let has_failed_low = info
            .entry
            .is_some_and(|entry| entry.depth > Depth::ZERO && entry.is_at_most(node.alpha));
        let mut picker = Picker::new(hash_move, defences);
        if info.skips_hash_move {
            picker.skip_hash_move();
        }
        // What the moves that are not generated come to. With no legal move at all, black fouls.
        let mut best_score = Score::loss_in(ply + if is_defending { 4 } else { 2 });
        let mut best = None;
        let mut failed = SmallVec::<[Square; 32]>::new();
        let mut has_looked_for_zone = is_defending;

        while let Some(pick) = self.pick(&mut picker) {
            let Pick { square, policy_gap, number, was_deferred } = pick;
            // A gap is relative to the best logit, so it would not show that all the moves have been failing.
            let policy_gap = policy_gap - self.ordering.correction.logits(&self.board)(square);
            let shortfall = match number {
                1 => 0,
                _ => shortfall(self.evaluations[ply].above(best_score), info.evaluation.spread),
            };
            let is_last = number >= move_count(depth, info.is_improving, K::IS_PV, shortfall);

            // Policy pruning
            info.evaluation.entropy = picker.entropy.unwrap_or(info.evaluation.entropy);
            let prospects = Prospects {
                depth,
                number,
                evaluation: info.evaluation,
                lead: self.evaluations[ply].above(node.alpha),
                best_lead: if number == 1 { 0 } else { best_score.above(node.alpha) },
                is_defending,
                has_failed_low,
            };
            let is_late_scout = !K::IS_PV && number > 1 && !node.alpha.is_forced();
            if !best_score.is_loss()
                && (policy_gap > max_policy_gap(depth, shortfall)
                    || (is_late_scout && policy_gap > prospects.max_policy_gap()))
            {
                picker.prune();
                continue;
            }

            // A move that another thread is searching
            let claim = self.shared.claims.take(self.board.hash_after(square), depth);
            if claim.is_none() && number > 1 && !is_last && !was_deferred {
                picker.defer(pick);
                continue;
            }

            let Evaluation { spread, entropy, .. } = info.evaluation;
            let for_entropy = entropy_cost(entropy, number, Some(square) == hash_move);
            let mut child_depth =
                depth - move_cost(&self.board, square, is_defending, spread, for_entropy);

            // Singular extension
            if Some(square) == hash_move
                && let Some(target) = self.singular_target(node, info.entry)
            {
                let others =
                    Node { alpha: target.minus(1), beta: target, depth: depth / 2, ..node };
                let (score, _) = self
                    .try_moves::<NonPv>(others, &mut NodeInfo { skips_hash_move: true, ..*info });
                if score < target {
                    child_depth += Depth(singular_extension());
                } else if !K::IS_PV && target >= node.beta {
                    best_score = target;
                    break;
                }
            }

            // Late move reductions
            let mut reduction = Depth::ZERO;
            if number > 1 {
                reduction = late_move_reduction(policy_gap, shortfall);
                if node.expects_cut {
                    reduction += Depth(cut_node_reduction());
                }
                reduction = forcing_reduction(&self.board, square, is_defending, reduction);
                if K::IS_PV {
                    reduction -= Depth(pv_node_relief());
                }
            }

            let score =
                self.try_move::<K>(node, square, child_depth, (number > 1).then_some(reduction));
            if self.is_stopped {
                break;
            }
            if Some(square) != hash_move && !node.alpha.is_forced() {
                let log_odds = prospects.log_odds(policy_gap, self.contexts.lateness(ply));
                let correction = &mut self.ordering.correction;
                correction.record(&self.board, square, depth, log_odds, score > node.alpha);
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                best = Some(square);
                if K::IS_PV {
                    self.extend_line(ply, square);
                }
                if score >= node.beta {
                    self.ordering.history.record(&self.board, depth, square, &failed);
                    break;
                }
                node.alpha = score;
            } else if failed.len() < failed.inline_size() {
                failed.push(square);
            }

            // Move-count pruning
            if !best_score.is_loss() && is_last {
                picker.prune();
                continue;
            }

            // A move that loses hints at a threat, which most of the others will not meet either.
            if score.is_loss()
                && !std::mem::replace(&mut has_looked_for_zone, true)
                && let Some(zone) = self.vcf(depth).threatened_zone(ply)
            {
                picker.retain(&self.board, &mut self.ordering, |square| zone.contains(square));
                best_score = best_score.max(Score::loss_in(ply + zone.plies));
                if best_score >= node.beta {
                    break;
                }
            }
        }
        picker.recycle(&mut self.ordering);
        (best_score, best)
    }

    /// Searches one move. With a `reduction` it is not the first, and has to prove itself
    /// against alpha before it gets the whole depth and window.
    #[inline]
    pub(super) fn try_move<K: Kind>(
        &mut self,
        node: Node,
        square: Square,
        depth: Depth,
        reduction: Option<Depth>,
    ) -> Score {
        self.shared.table.prefetch(self.board.hash_after(square));
        self.contexts.enter(&self.board, square, node.ply, reduction);
        self.board.make(square);
        let score = match reduction {
            None => -self.search::<K>(node.child(depth)),
            Some(reduction) => {
                let reduced = depth - reduction.max(Depth::ZERO);
                let mut score = -self.search::<NonPv>(node.scout(reduced));
                if score > node.alpha && reduced < depth && depth > Depth::ZERO && !score.is_win() {
                    let depth = second_depth(node.depth, depth, reduced, score.above(node.alpha));
                    let scout = Node { expects_cut: !node.expects_cut, ..node.scout(depth) };
                    score = -self.search::<NonPv>(scout);
                }
                if K::IS_PV && score > node.alpha {
                    score = -self.search::<Pv>(node.child(depth));
                }
                score
            }
        };
        self.board.unmake();
        score
    }

    /// The score that all other moves must miss for the hash move to be extended, if the table
    /// knows enough about it.
    fn singular_target(&self, node: Node, entry: Option<Entry>) -> Option<Score> {
        let entry = entry?;
        let is_worth_testing = node.depth >= Depth(singular_depth())
            && node.ply < self.extension_horizon
            && entry.bound != Bound::Upper
            && entry.depth + Depth::plies(3) >= node.depth
            && !entry.score.is_forced();
        is_worth_testing.then(|| entry.score.minus(node.depth.times(singular_margin())))
    }
}

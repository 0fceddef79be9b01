//! One node of the principal-variation search: what may settle it before its [moves](super::moves) are
//! tried, and what is learned from them.
//!
//! A forced result is a claim that users act on, so no shortcut here returns one.

use super::depth::Depth;
use super::moves::NodeInfo;
use super::parameters::*;
use super::selectivity::*;
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use super::{MAX_PLY, Score};
use crate::engine::board::{Square, Threat};

/// Whether a node is on the principal variation, known at compile time.
pub(super) trait Kind {
    const IS_PV: bool;
}

pub(super) struct Pv;
pub(super) struct NonPv;

impl Kind for Pv {
    const IS_PV: bool = true;
}

impl Kind for NonPv {
    const IS_PV: bool = false;
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    pub(super) ply: usize,
    /// Whether the node is expected to fail high.
    pub(super) expects_cut: bool,
}

impl Node {
    /// The child's node, with the whole window.
    pub(super) fn child(self, depth: Depth) -> Node {
        let expects_cut = !self.expects_cut && self.beta.above(self.alpha) == 1;
        Node { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, expects_cut }
    }

    /// The child's node, asked only whether the move beats alpha.
    pub(super) fn scout(self, depth: Depth) -> Node {
        Node { alpha: -self.alpha.plus(1), expects_cut: true, ..self.child(depth) }
    }
}

impl Worker<'_> {
    pub(super) fn search<K: Kind>(&mut self, node: Node) -> Score {
        debug_assert!(node.alpha < node.beta && (K::IS_PV || node.beta.above(node.alpha) == 1));
        let ply = node.ply;
        self.counters.enter(ply);
        self.poll();
        if K::IS_PV {
            self.lines[ply].clear();
        }

        // Results that the threats decide
        let us = self.board.to_move();
        if self.is_stopped || self.board.moves_left() == 0 {
            return Score::DRAW;
        }
        let five = self.board.squares(us, Threat::Five).next();
        if let Some(five) = five {
            return self.win_with::<K>(five, ply, 1);
        }
        if self.board.moves_left() == 1 {
            // There is no passing, so the last point may force a foul.
            let fouls = self.board.empty_squares().all(|last| self.board.is_forbidden(last, us));
            return if fouls { Score::loss_in(ply + 1) } else { Score::DRAW };
        }
        if ply >= MAX_PLY {
            return Score::DRAW;
        }
        if self.board.has(!us, Threat::Five) {
            return self.block_five::<K>(node);
        }
        if let Some((square, plies)) = self.board.unstoppable_threat() {
            return self.win_with::<K>(square, ply, plies);
        }

        // Mate-distance pruning
        if node.alpha >= Score::win_in(ply + 3) {
            return node.alpha;
        }

        // Transposition table
        let hash = self.board.hash();
        let entry = self.shared.table.probe(hash, ply);
        if let Some(entry) = entry {
            let is_deep_enough = entry.depth >= node.depth;
            let settles = entry.is_at_least(node.beta) || entry.is_at_most(node.alpha);
            let is_proof = entry.is_proof();
            if (!K::IS_PV && settles && is_deep_enough)
                || (is_proof && (settles || node.depth <= Depth::ZERO))
            {
                return entry.score;
            }
        }

        if K::IS_PV {
            self.former_pv.insert(hash);
        }
        let was_pv = node.depth > Depth::ZERO && entry.is_some() && self.former_pv.contains(hash);

        let evaluation = entry.map_or_else(|| self.evaluate(), |entry| entry.evaluation);
        let (is_new, spread) = (entry.is_none(), evaluation.spread);
        let entry = entry.filter(|entry| entry.bound != Bound::None);
        let by_history = evaluation.score.plus(self.ordering.history.correction(&self.board));
        let corrected = by_history.plus(self.contexts.correction(ply, spread));
        self.evaluations[ply] = corrected;
        let is_improving = ply >= 2 && corrected > self.evaluations[ply - 2];
        let estimate = match entry {
            Some(entry) if entry.score.is_forced() || entry.depth == Depth::ZERO => corrected,
            Some(entry) if entry.is_at_least(corrected) || entry.is_at_most(corrected) => {
                entry.score
            }
            _ => corrected,
        };
        let table = self.shared.table;
        let store = |score, bound, depth, best, evaluation| {
            table.store(hash, ply, Entry { score, bound, depth, best, evaluation });
            score
        };

        // Defence extension
        let is_extended = !node.beta.is_forced()
            && must_show_defence(&self.board, node.depth, estimate.above(node.beta), spread);

        // Futility pruning
        let is_leaf = node.depth <= Depth::ZERO && !is_extended;
        let may_prune = !K::IS_PV && !was_pv && !node.beta.is_loss() && !is_extended;
        if (is_leaf || may_prune)
            && estimate.minus(futility(&self.board, node.depth, spread, is_improving)) >= node.beta
        {
            if is_new {
                store(Score::DRAW, Bound::None, Depth::ZERO, None, evaluation);
            }
            return if is_leaf { estimate } else { towards(node.beta, estimate, futility_blend()) };
        }

        // VCF
        if entry.is_none_or(|entry| entry.depth + Depth::plies(2) <= node.depth)
            && let Some(win) = self.vcf(node.depth).win(ply)
        {
            self.win_with::<K>(win.first, ply, win.plies);
            return store(win.score(ply), Bound::Lower, node.depth, Some(win.first), evaluation);
        }

        // Leaves and razoring
        let is_hopeless =
            !node.alpha.is_win() && estimate.plus(razoring(node.depth, spread)) <= node.alpha;
        if is_leaf || (may_prune && is_hopeless) {
            // An attack raises the evaluation once, and its first move in the table tells that it has.
            if entry.is_none_or(|entry| entry.depth == Depth::ZERO && entry.best.is_none())
                && !node.beta.is_forced()
                && let Some((first, bonus)) = self.attack(ply, spread, node.alpha.above(estimate))
            {
                let raised = evaluation.raised(bonus);
                let score =
                    store(estimate.plus(bonus), Bound::Exact, Depth::ZERO, Some(first), raised);
                return if is_leaf { score } else { self.search::<K>(node) };
            }
            if entry.is_none() {
                store(corrected, Bound::Exact, Depth::ZERO, None, evaluation);
            }
            return estimate;
        }

        // Reductions of the whole node
        let mut reduction = Depth::ZERO;
        if may_prune && !node.beta.is_win() {
            reduction += margin_reduction(estimate.above(node.beta), spread);
        }
        if K::IS_PV || node.expects_cut {
            reduction += internal_iterative_reduction(node.depth, entry);
        }
        let least = node.depth.min(node.depth / 3);
        let reduced = Node { depth: (node.depth - reduction).max(least), ..node };

        let mut info = NodeInfo { entry, evaluation, is_improving, skips_hash_move: false };
        let (mut score, best) = self.try_moves::<K>(reduced, &mut info);
        if self.is_stopped {
            return Score::DRAW;
        }
        // Looking for a quicker result must not lose a proven one, if the table forgot a part of it.
        if let Some(proof) = entry.filter(|entry| entry.is_proof() && !score.is_forced()) {
            self.lines[ply].clear();
            return proof.score;
        }
        let bound = match best {
            _ if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        if bound == Bound::Exact || (bound == Bound::Lower) == (score > corrected) {
            self.ordering.history.record_error(&self.board, node.depth, score.above(corrected));
        }
        if !K::IS_PV && !node.beta.is_forced() {
            self.contexts.record(node, by_history, spread, bound == Bound::Lower);
        }
        if bound == Bound::Lower && !K::IS_PV {
            score = towards(node.beta, score, cutoff_blend());
        }
        store(score, bound, node.depth, best, info.evaluation)
    }

    /// Answers a four.
    fn block_five<K: Kind>(&mut self, mut node: Node) -> Score {
        self.evaluations[node.ply] = self.evaluations[node.ply.saturating_sub(2)];
        let mut best_score = Score::loss_in(node.ply + 2);
        let blocks = self.board.five_defences();
        let depth = node.depth - forced_move_cost(blocks.len());
        for square in blocks {
            let score = self.try_move::<K>(node, square, depth, None);
            best_score = best_score.max(score);
            if score > node.alpha {
                if K::IS_PV {
                    self.extend_line(node.ply, square);
                }
                if score >= node.beta {
                    break;
                }
                node.alpha = score;
            }
        }
        best_score
    }

    fn win_with<K: Kind>(&mut self, square: Square, ply: usize, plies: usize) -> Score {
        if K::IS_PV {
            self.lines[ply].push(square);
        }
        Score::win_in(ply + plies)
    }
}

/// A `score` that has failed high, taken back towards `beta` by `percent`: the best of some uncertain
/// scores is likelier too high than too low.
fn towards(beta: Score, score: Score, percent: i32) -> Score {
    let is_estimate = !beta.is_forced() && !score.is_forced();
    if is_estimate { score.minus(score.above(beta) * percent.min(100) / 100) } else { score }
}

//! The root's share of the visits: sequential halving with Gumbel noise (Danihelka et al., ICLR
//! 2022), which improves the policy even with few of them.

use fastrand::Rng;

use super::{Edge, Node};
use crate::engine::board::Square;
use crate::toolbox::training::teaching::gumbel;

const MAX_CANDIDATES: usize = 12;
/// Moves with logits further below the first are considered only to make up three.
const PLAUSIBLE: f32 = 8.0;
/// What the improved policy adds to the logit of an untried move, of a lost one and of a won one.
const UNTRIED: f32 = -0.8;
const LOST: f32 = -3.0;
const WON: f32 = 2.0;
const LEAST_ODDS: f32 = 2e-5;

pub(in crate::toolbox::training::teaching) struct Choice {
    pub(in crate::toolbox::training::teaching) value: f32,
    /// The improved policy, in the order of the teacher's own.
    pub(in crate::toolbox::training::teaching) policy: Vec<(Square, f32)>,
    pub(in crate::toolbox::training::teaching) best: Square,
    /// A draw from the improved policy.
    pub(in crate::toolbox::training::teaching) noisy: Square,
}

#[derive(Default)]
pub(super) struct Halving {
    noise: Vec<f32>,
    /// The root's moves still considered, and the visits that each is due.
    candidates: Vec<usize>,
    due: u32,
    budget: u32,
    rounds: u32,
    descents: u32,
}

/// Large where results differ, and still telling where they are all near a win or a loss.
fn value_bonus(value: f32) -> f32 {
    let odds = value.clamp(0.001, 0.999);
    30.0 * value + 1.2 * (odds / (1.0 - odds)).ln()
}

impl Halving {
    pub(super) fn new(root: &Node, edges: &[Edge], simulations: u32, rng: &mut Rng) -> Halving {
        let is_decided = (root.predicted - 0.5).abs() > 0.48;
        let budget = if is_decided { simulations / 2 } else { simulations };
        let noise = edges.iter().map(|_| if simulations > 1 { gumbel(rng) } else { 0.0 }).collect();
        Halving { noise, budget, ..Halving::default() }
    }

    /// The move to visit next, unless the search is over. `searched` predictions are spent.
    pub(super) fn next(&mut self, root: &Node, edges: &[Edge], searched: u32) -> Option<usize> {
        if root.is_proven || edges.iter().all(Edge::is_lost) {
            return None;
        }
        self.candidates.retain(|&candidate| !edges[candidate].is_lost());
        if self.candidates.is_empty() {
            self.enter(edges);
        }
        self.descents += 1;
        loop {
            let is_overdue = self.descents > 6 * self.budget + 40;
            let due = if is_overdue { 1 } else { self.due };
            if let Some(&candidate) =
                self.candidates.iter().find(|&&candidate| edges[candidate].visits < due)
            {
                return Some(candidate);
            }
            self.rounds = self.rounds.checked_sub(1).filter(|&rounds| rounds > 0)?;
            let mut candidates = std::mem::take(&mut self.candidates);
            candidates
                .sort_by(|&a, &b| self.rank(edges, b, 1.0).total_cmp(&self.rank(edges, a, 1.0)));
            candidates.truncate(candidates.len().div_ceil(2).max(2));
            let left = self.budget.saturating_sub(searched);
            self.due += (left / self.rounds / candidates.len().max(2) as u32).max(1);
            self.candidates = candidates;
        }
    }

    /// Considers the likeliest moves that are not known to lose.
    fn enter(&mut self, edges: &[Edge]) {
        let noisy_logit = |candidate: usize| edges[candidate].logit + self.noise[candidate];
        let mut candidates: Vec<_> = (0..edges.len()).filter(|&at| !edges[at].is_lost()).collect();
        candidates.sort_by(|&a, &b| noisy_logit(b).total_cmp(&noisy_logit(a)));
        let plausible = candidates
            .iter()
            .filter(|&&at| noisy_logit(at) > noisy_logit(candidates[0]) - PLAUSIBLE);
        let affordable = (self.budget as usize / 4).clamp(1, MAX_CANDIDATES);
        candidates.truncate(plausible.count().max(3).min(affordable));
        self.rounds = candidates.len().next_power_of_two().ilog2().max(1);
        self.due = (self.budget / self.rounds / candidates.len() as u32).max(1);
        self.candidates = candidates;
    }

    fn rank(&self, edges: &[Edge], candidate: usize, noise_scale: f32) -> f32 {
        edges[candidate].logit
            + value_bonus(edges[candidate].value)
            + self.noise[candidate] * noise_scale
    }

    pub(super) fn choice(&self, root: &Node, edges: &[Edge]) -> Choice {
        let is_finalist = |&at: &usize| match root.is_proven {
            true => edges[at].is_proven && edges[at].value == root.value,
            false => self.candidates.contains(&at),
        };
        let pick = |noise_scale| {
            let rank = |&at: &usize| self.rank(edges, at, noise_scale);
            let finalists = (0..edges.len()).filter(is_finalist);
            &edges[finalists.max_by(|a, b| rank(a).total_cmp(&rank(b))).unwrap_or(0)]
        };
        let best = pick(0.0);
        // Moves that were never looked at may hold a defence or a win.
        let value = if root.is_proven || best.is_proven { root.value } else { best.value };
        let policy = improved_policy(root, edges);
        Choice { value, policy, best: best.square, noisy: pick(1.0).square }
    }
}

fn improved_policy(root: &Node, edges: &[Edge]) -> Vec<(Square, f32)> {
    let tried = || edges.iter().filter(|edge| edge.is_tried());
    let mass: f32 = tried().map(|edge| edge.prior).sum();
    let mean = tried().map(|edge| edge.prior * edge.value).sum::<f32>() / mass.max(1e-20);
    let untried = value_bonus(mean.min(0.5 * (mean + root.predicted))) + UNTRIED;
    let score = |edge: &Edge| match edge.visits {
        0 => edge.logit + untried,
        _ if edge.is_lost() => edge.logit + value_bonus(0.0) + LOST,
        _ => edge.logit + value_bonus(edge.value) + if edge.is_won() { WON } else { 0.0 },
    };
    let highest = edges.iter().map(score).fold(f32::MIN, f32::max);
    let total: f32 = edges.iter().map(|edge| (score(edge) - highest).exp()).sum();
    let policy = edges.iter().map(|edge| (edge.square, (score(edge) - highest).exp() / total));
    policy.filter(|&(_, odds)| odds > LEAST_ODDS).collect()
}

//! The root's share of the visits: sequential halving with Gumbel noise (Danihelka et al., ICLR
//! 2022), which improves the policy even with few of them.

use fastrand::Rng;

use super::{Edge, Node};
use crate::board::Square;
use crate::teaching::gumbel;

const MAX_RUNNERS: usize = 12;
/// Moves with logits further below the first run only to make up three.
const PLAUSIBLE: f32 = 8.0;
/// What the improved policy adds to the logit of an untried move, of a lost one and of a won one.
const UNTRIED: f32 = -0.8;
const LOST: f32 = -3.0;
const WON: f32 = 2.0;
const LEAST_ODDS: f32 = 2e-5;

pub(in crate::teaching) struct Choice {
    pub(in crate::teaching) value: f32,
    /// The improved policy, in the order of the teacher's own.
    pub(in crate::teaching) policy: Vec<(Square, f32)>,
    pub(in crate::teaching) best: Square,
    /// A draw from the improved policy.
    pub(in crate::teaching) noisy: Square,
}

#[derive(Default)]
pub(super) struct Race {
    noise: Vec<f32>,
    /// The root's moves still in the race, and the visits that each is due.
    runners: Vec<usize>,
    due: u32,
    budget: u32,
    rounds: u32,
    descents: u32,
}

/// Large where results differ, and still telling where they are all near a win or a loss.
fn merit(value: f32) -> f32 {
    let odds = value.clamp(0.001, 0.999);
    30.0 * value + 1.2 * (odds / (1.0 - odds)).ln()
}

impl Race {
    pub(super) fn new(root: &Node, edges: &[Edge], simulations: u32, rng: &mut Rng) -> Race {
        let is_decided = (root.guess - 0.5).abs() > 0.48;
        let budget = if is_decided { simulations / 2 } else { simulations };
        let noise = edges.iter().map(|_| if simulations > 1 { gumbel(rng) } else { 0.0 }).collect();
        Race { noise, budget, ..Race::default() }
    }

    /// The move to visit next, unless the race is over. `searched` verdicts are spent.
    pub(super) fn next(&mut self, root: &Node, edges: &[Edge], searched: u32) -> Option<usize> {
        if root.is_proven || edges.iter().all(Edge::is_lost) {
            return None;
        }
        self.runners.retain(|&runner| !edges[runner].is_lost());
        if self.runners.is_empty() {
            self.enter(edges);
        }
        self.descents += 1;
        loop {
            let is_overdue = self.descents > 6 * self.budget + 40;
            let due = if is_overdue { 1 } else { self.due };
            if let Some(&runner) = self.runners.iter().find(|&&runner| edges[runner].visits < due) {
                return Some(runner);
            }
            self.rounds = self.rounds.checked_sub(1).filter(|&rounds| rounds > 0)?;
            let mut runners = std::mem::take(&mut self.runners);
            runners.sort_by(|&a, &b| self.rank(edges, b, 1.0).total_cmp(&self.rank(edges, a, 1.0)));
            runners.truncate(runners.len().div_ceil(2).max(2));
            let left = self.budget.saturating_sub(searched);
            self.due += (left / self.rounds / runners.len().max(2) as u32).max(1);
            self.runners = runners;
        }
    }

    /// Fills the race with the likeliest moves that are not known to lose.
    fn enter(&mut self, edges: &[Edge]) {
        let luck = |runner: usize| edges[runner].logit + self.noise[runner];
        let mut runners: Vec<_> = (0..edges.len()).filter(|&at| !edges[at].is_lost()).collect();
        runners.sort_by(|&a, &b| luck(b).total_cmp(&luck(a)));
        let plausible = runners.iter().filter(|&&at| luck(at) > luck(runners[0]) - PLAUSIBLE);
        let affordable = (self.budget as usize / 4).clamp(1, MAX_RUNNERS);
        runners.truncate(plausible.count().max(3).min(affordable));
        self.rounds = runners.len().next_power_of_two().ilog2().max(1);
        self.due = (self.budget / self.rounds / runners.len() as u32).max(1);
        self.runners = runners;
    }

    fn rank(&self, edges: &[Edge], runner: usize, loudness: f32) -> f32 {
        edges[runner].logit + merit(edges[runner].value) + self.noise[runner] * loudness
    }

    pub(super) fn choice(&self, root: &Node, edges: &[Edge]) -> Choice {
        let is_finalist = |&at: &usize| match root.is_proven {
            true => edges[at].is_proven && edges[at].value == root.value,
            false => self.runners.contains(&at),
        };
        let pick = |loudness| {
            let rank = |&at: &usize| self.rank(edges, at, loudness);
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
    let untried = merit(mean.min(0.5 * (mean + root.guess))) + UNTRIED;
    let score = |edge: &Edge| match edge.visits {
        0 => edge.logit + untried,
        _ if edge.is_lost() => edge.logit + merit(0.0) + LOST,
        _ => edge.logit + merit(edge.value) + if edge.is_won() { WON } else { 0.0 },
    };
    let highest = edges.iter().map(score).fold(f32::MIN, f32::max);
    let total: f32 = edges.iter().map(|edge| (score(edge) - highest).exp()).sum();
    let policy = edges.iter().map(|edge| (edge.square, (score(edge) - highest).exp() / total));
    policy.filter(|&(_, odds)| odds > LEAST_ODDS).collect()
}

//! The match that decides whether a new network replaces the best.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::engine::nnue::Network;
use crate::engine::search::Limits;
use crate::toolbox::arena::executor::{Executor, Job};
use crate::toolbox::arena::openings::small_engine_with;
use crate::toolbox::arena::{Elo, Pairs, wire};
use crate::toolbox::training::duel;
use crate::toolbox::training::selfplay::mixed_generator;

/// A move of the match has this many times the nodes of one in the games to learn from.
const NODES_FACTOR: u64 = 3;
/// After each run of this many pairs, the match ends if its lead is this many times its 95%
/// interval. That is three standard deviations, so that looking often seldom misleads.
const PAIRS_BETWEEN_LOOKS: u64 = 100;
const CLEAR_LEAD: f64 = 1.53;

/// How many pairs of games brought the new network 0, ½, 1, 1½ and 2 points.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchResult {
    pub(super) pairs: [u32; 5],
}

impl MatchResult {
    /// A network that has seen more games needs only to hold its own.
    pub(crate) fn is_kept(&self) -> bool {
        self.elo().difference >= 0.0
    }

    pub(crate) fn elo(&self) -> Elo {
        Pairs(self.pairs.map(u64::from)).elo()
    }

    pub(crate) fn games(&self) -> u64 {
        self.pairs.iter().map(|&pairs| 2 * u64::from(pairs)).sum()
    }

    fn is_clear(&self) -> bool {
        let Elo { difference, error, .. } = self.elo();
        difference.is_infinite() || difference.abs() > CLEAR_LEAD * error
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Gate {
    pub(super) seed: u64,
    /// The most that are played.
    pub(super) games: u64,
    /// Those of a move in the games to learn from.
    pub(super) nodes: u64,
    #[serde(with = "wire::network")]
    pub(super) candidate: Network,
    #[serde(with = "wire::network")]
    pub(super) best: Network,
}

impl Job for Gate {
    const KIND: &str = "gate";
    type State = [Engine; 2];
    /// The number of a pair of games.
    type Task = u64;
    /// The candidate's half points.
    type Outcome = usize;

    fn state(&self) -> [Engine; 2] {
        [&self.candidate, &self.best].map(|network| small_engine_with(network.clone()))
    }

    fn work(&self, engines: &mut [Engine; 2], index: u64) -> Result<usize> {
        let nodes = self.nodes.saturating_mul(NODES_FACTOR);
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let opening = mixed_generator(self.seed, index, nodes).opening(&mut engines[1], index)?;
        duel::play_pair(&opening, engines, &limits, |_| {})
    }
}

impl Gate {
    pub(super) fn judge(&self, executor: Executor) -> Result<MatchResult> {
        let mut result = MatchResult { pairs: [0; 5] };
        executor.in_order(self, (0..self.games.div_ceil(2)).map(Ok), |half_points| {
            result.pairs[half_points] += 1;
            Ok(!(result.games().is_multiple_of(2 * PAIRS_BETWEEN_LOOKS) && result.is_clear()))
        })?;
        Ok(result)
    }
}

#[test]
fn a_match_ends_early_only_on_a_clear_lead() {
    let is_clear = |pairs| MatchResult { pairs }.is_clear();
    assert!(is_clear([100, 0, 0, 0, 0]) && is_clear([30, 20, 40, 5, 5]));
    assert!(is_clear([5, 5, 40, 20, 30]));
    assert!(!is_clear([0, 0, 100, 0, 0]) && !is_clear([12, 12, 45, 12, 19]));
}

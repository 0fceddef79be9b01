//! The match that decides whether a new network replaces the best.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::arena::openings::small_engine_with;
use crate::arena::selfplay::mixed_generator;
use crate::arena::{Elo, Pairs, duel, parallel};
use crate::engine::Engine;
use crate::nnue::Network;
use crate::search::Limits;

/// The match has a pair of games for this many of the generation's, with this many times their
/// nodes. So it takes about a tenth of their time.
const GAMES_PER_PAIR: u64 = 64;
const NODES_FACTOR: u64 = 6;

/// How many pairs of games brought the new network 0, ½, 1, 1½ and 2 points.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub(super) pairs: [u32; 5],
}

impl Verdict {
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
}

/// Judges the first of `networks`, after a generation of `games` at `nodes` a move.
pub(super) fn judge(
    networks: [&Network; 2],
    seed: u64,
    games: u64,
    nodes: u64,
    jobs: usize,
) -> Result<Verdict> {
    let nodes = nodes.saturating_mul(NODES_FACTOR);
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let engines = |_| networks.map(|network| small_engine_with(network.clone()));
    let mut tables: Vec<[Engine; 2]> = (0..jobs).map(engines).collect();
    let play = |engines: &mut [Engine; 2], index| {
        let opening = mixed_generator(seed, index, nodes).opening(&mut engines[1], index)?;
        duel::play_pair(&opening, engines, &limits, |_| {})
    };
    let mut pairs = [0; 5];
    parallel::in_order(&mut tables, 0..games.div_ceil(GAMES_PER_PAIR), play, |half_points| {
        pairs[half_points] += 1;
        Ok(true)
    })?;
    Ok(Verdict { pairs })
}

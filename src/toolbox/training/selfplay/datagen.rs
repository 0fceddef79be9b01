//! Data generation: self-play in all the rules at once, with a short search for each position.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Recipe, Selfplay};
use crate::engine::Engine;
use crate::engine::board::scramble;
use crate::engine::nnue::Network;
use crate::engine::search::{Limits, Report};
use crate::game::{Position, Rule, Size};
use crate::toolbox::arena::openings::{Generator, search_until};

/// The rules and sizes, and how many games in a hundred each gets.
const MIX: [(Rule, usize, usize); 6] = [
    (Rule::Freestyle, 15, 30),
    (Rule::Renju, 15, 25),
    (Rule::Freestyle, 20, 21),
    (Rule::Standard, 15, 18),
    (Rule::Caro, 15, 4),
    (Rule::CaroExact, 15, 2),
];
/// The stones at which games are drawn, by turns. Late positions teach little, but not nothing.
const DRAW_AFTER: [usize; 7] = [80, 80, 80, 80, 80, 80, 150];
const EXPLORE: u8 = 8;
/// A glance is enough to balance an opening for training.
const OPENING_NODES: u64 = 1;

/// How the games of one generation are played.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct DataGeneration {
    pub(crate) seed: u64,
    /// A move's search begins no further depth once it has taken this many nodes.
    pub(crate) nodes: u64,
}

impl DataGeneration {
    pub(crate) fn selfplay(self, games: u64, network: Network) -> Selfplay {
        Selfplay::whole(Recipe::Mixed(self), games, EXPLORE, network)
    }

    pub(super) fn generator(self, index: u64) -> Generator {
        let draw_after = Some(DRAW_AFTER[index as usize % DRAW_AFTER.len()]);
        Generator { draw_after, ..mixed_generator(self.seed, index, OPENING_NODES) }
    }
}

/// A search that begins no further depth once it has taken this many `nodes`.
pub(super) fn search(engine: &mut Engine, position: &Position, nodes: u64) -> Result<Report> {
    let limits = Limits { nodes: Some(nodes.saturating_mul(8).max(2000)), ..Limits::default() };
    search_until(engine, position, &limits, nodes)
}

/// The generator of opening number `index` in a mix of rules and sizes.
pub(crate) fn mixed_generator(seed: u64, index: u64, nodes: u64) -> Generator {
    let mut games = MIX.iter().flat_map(|game| std::iter::repeat_n(game, game.2));
    let &(rule, side, _) = games.nth((scramble(index) % 100) as usize).expect("a hundred games");
    let size = Size::square(side).expect("a usual size");
    Generator { rule, size, seed, nodes, draw_after: None }
}

//! The engine against itself, for training data.

mod datagen;
mod format;
mod output;
mod side_lines;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::engine::Engine;
use crate::engine::board::scramble;
use crate::engine::nnue::Network;
use crate::engine::search::{Limits, Stop};
use crate::game::{Point, Position};
use crate::study::record::selfplay::{Ply, SelfplayGame};
use crate::toolbox::arena::executor::{Executor, Job};
use crate::toolbox::arena::openings::{self, Generator, small_engine_with};
use crate::toolbox::arena::{Shard, wire};
use crate::toolbox::files::append::whole_record;
pub(crate) use datagen::{DataGeneration, mixed_generator};
pub(crate) use format::Format;
pub(crate) use side_lines::SideLines;

const PLAUSIBLE_MOVES: usize = 8;
const PLAUSIBLE_NODES: u64 = 2000;

pub(crate) enum Event<'a> {
    /// The file's settings are missing, so they were checked only as far as its games show them.
    NoSettings,
    /// A torn last write was moved to this file.
    Cut(PathBuf),
    /// A game, and the number now stored.
    Played(&'a SelfplayGame, u64),
}

/// How the games begin, and how their moves are searched.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Recipe {
    /// One rule and size. The openings' node count and draw limit hold for the games too.
    Single(Generator),
    Mixed(DataGeneration),
}

/// A run of self-play. Game `n` depends only on `n`, the recipe, `explore` and the network.
#[derive(Serialize, Deserialize)]
pub(crate) struct Selfplay {
    pub(crate) recipe: Recipe,
    /// The games of all shards together.
    pub(crate) games: u64,
    pub(crate) shard: Shard,
    /// How many moves in a hundred are a plausible alternative to the best.
    pub(crate) explore: u8,
    #[serde(with = "wire::network")]
    pub(crate) network: Network,
    /// That of a network that the user has named.
    pub(crate) checksum: Option<u32>,
}

impl Job for Selfplay {
    const KIND: &str = "selfplay";
    type State = Engine;
    type Task = u64;
    type Outcome = SelfplayGame;

    fn state(&self) -> Engine {
        small_engine_with(self.network.clone())
    }

    fn work(&self, engine: &mut Engine, index: u64) -> Result<SelfplayGame> {
        let generator @ Generator { rule, size, seed, draw_after, .. } = self.generator(index);
        let mut position = generator.opening(engine, index)?;
        let (opening, mut plies) = (position.moves().to_vec(), Vec::new());
        position.set_draw_after(draw_after.unwrap_or(usize::MAX));
        engine.clear();
        let mut rng = Rng::with_seed(scramble(seed ^ scramble(index)));
        while position.outcome().is_none() {
            let report = match self.recipe {
                Recipe::Single(_) => openings::search(engine, &position, generator.nodes)?,
                Recipe::Mixed(mix) => datagen::search(engine, &position, mix.nodes)?,
            };
            let best = report.best_move();
            let explores = rng.u8(..100) < self.explore && !report.score().is_forced();
            let other = if explores { plausible_move(engine, &position, &mut rng)? } else { None };
            let played = other.unwrap_or(best);
            position.play(played)?;
            plies.push(Ply { played, best, score: report.score() });
        }
        Ok(SelfplayGame { rule, size, opening, plies, result: position.outcome().map(Into::into) })
    }
}

impl Selfplay {
    /// All its games, in one shard.
    pub(crate) fn whole(recipe: Recipe, games: u64, explore: u8, network: Network) -> Selfplay {
        Selfplay { recipe, games, shard: Shard::WHOLE, explore, network, checksum: None }
    }

    /// How many games this shard plays.
    pub(crate) fn count(&self) -> u64 {
        self.shard.count(self.games)
    }

    /// Appends the games that the file lacks.
    pub(crate) fn run(
        &self,
        executor: Executor,
        path: &Path,
        format: Format,
        mut on_event: impl FnMut(Event),
    ) -> Result<()> {
        let name = || path.display().to_string();
        let (mut file, mut stored) = self.open(path, format, &mut on_event).with_context(name)?;
        let numbers = self.shard.share(self.games).skip(stored as usize);
        executor.in_order(self, numbers.map(Ok), |game| {
            whole_record(&mut file, &format.encode(&game)?).with_context(name)?;
            stored += 1;
            on_event(Event::Played(&game, stored));
            Ok(true)
        })
    }

    fn generator(&self, index: u64) -> Generator {
        match self.recipe {
            Recipe::Single(generator) => generator,
            Recipe::Mixed(mix) => mix.generator(index),
        }
    }

    /// What tells this run's file from any other. It is stored beside the file.
    fn settings(&self, format: Format) -> Value {
        match self.recipe {
            Recipe::Single(Generator { rule, size, seed, nodes, draw_after }) => json!({
                "rule": rule.to_string(), "size": size.to_string(), "seed": seed, "nodes": nodes,
                "draw_after": draw_after, "explore": self.explore, "shard": self.shard.to_string(),
                "network": self.checksum, "format": format!("{format:?}").to_lowercase(),
            }),
            Recipe::Mixed(DataGeneration { seed, nodes }) => {
                json!({ "seed": seed, "nodes": nodes })
            }
        }
    }
}

/// A move that looks good at a glance. A search spends most of its time after such moves, so
/// a network has to know those positions too.
fn plausible_move(
    engine: &mut Engine,
    position: &Position,
    rng: &mut Rng,
) -> Result<Option<Point>> {
    let limits = Limits {
        depth: Some(1),
        nodes: Some(PLAUSIBLE_NODES),
        lines: PLAUSIBLE_MOVES,
        ..Limits::default()
    };
    let mut lines = engine.search(position, &limits, &Stop::default(), |_| {})?.lines;
    lines.retain(|line| !line.score.is_loss());
    Ok(lines.get(rng.u32(..lines.len().max(1) as u32) as usize).map(|line| line.moves[0]))
}

//! The engine against itself, for training data.

mod datagen;
mod format;
mod output;
mod side_lines;

use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::engine::Engine;
use crate::engine::board::scramble;
use crate::engine::nnue::Network;
use crate::engine::search::{Limits, Report, Stop};
use crate::game::{Point, Position};
use crate::study::record::selfplay::{Ply, SelfplayGame};
use crate::toolbox::arena::executor::{Executor, Job};
use crate::toolbox::arena::openings::{self, Generator, small_engine_with};
use crate::toolbox::arena::{Shard, wire};
pub(crate) use datagen::{DataGeneration, mixed_generator};
pub(crate) use format::Format;
pub(crate) use output::Notice;
use output::{Output, Plan};
pub(crate) use side_lines::SideLines;

const PLAUSIBLE_MOVES: usize = 8;
const PLAUSIBLE_NODES: u64 = 2000;

pub(crate) enum Event<'a> {
    Notice(Notice),
    /// A game, and the number now stored.
    Played(&'a SelfplayGame, u64),
}

/// A run of self-play. Game `n` depends only on `n`, the generator and the evaluation.
#[derive(Serialize, Deserialize)]
pub(crate) struct Selfplay {
    /// The openings. Its node count and draw limit hold for the games too.
    pub(crate) generator: Generator,
    /// The games of all shards together.
    pub(crate) games: u64,
    pub(crate) shard: Shard,
    /// How many moves in a hundred are a plausible alternative to the best.
    pub(crate) explore: u8,
    #[serde(with = "wire::network")]
    pub(crate) network: Network,
    /// The network's, unless it is the built-in one.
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
        let search = |engine: &mut _, at: &_| openings::search(engine, at, self.generator.nodes);
        play(engine, &self.generator, index, self.explore, search)
    }
}

impl Selfplay {
    /// How many games this shard plays.
    pub(crate) fn count(&self) -> u64 {
        self.shard.count(self.games)
    }

    /// Plays the games that the file lacks.
    pub(crate) fn run(
        &self,
        executor: Executor,
        path: &Path,
        format: Format,
        on_event: impl FnMut(Event),
    ) -> Result<()> {
        let Generator { rule, size, seed, nodes, draw_after } = self.generator;
        let settings = json!({
            "rule": rule.to_string(), "size": size.to_string(), "seed": seed, "nodes": nodes,
            "draw_after": draw_after, "explore": self.explore, "shard": self.shard.to_string(),
            "network": self.checksum, "format": format!("{format:?}").to_lowercase(),
        });
        let numbers = self.shard.share(self.games);
        let game = |place| Some((numbers.clone().nth(place as usize)?, self.generator));
        let plan = Plan { settings, explore: self.explore, game: &game };
        store(executor, self, path, format, &plan, on_event)
    }
}

/// Appends the games that the file lacks.
fn store(
    executor: Executor,
    job: &impl Job<Task = u64, Outcome = SelfplayGame>,
    path: &Path,
    format: Format,
    plan: &Plan,
    mut on_event: impl FnMut(Event),
) -> Result<()> {
    let (name, game) = (|| path.display().to_string(), plan.game);
    let notify = |notice| on_event(Event::Notice(notice));
    let (mut output, mut stored) = Output::open(path, format, plan, notify).with_context(name)?;
    let numbers = (stored..).map_while(|place| Some(Ok(game(place)?.0)));
    executor.in_order(job, numbers, |game| {
        output.append(&game).with_context(name)?;
        stored += 1;
        on_event(Event::Played(&game, stored));
        Ok(true)
    })
}

/// The game from opening number `index`, with an alternative to `explore` moves in a hundred.
pub(crate) fn play(
    engine: &mut Engine,
    generator: &Generator,
    index: u64,
    explore: u8,
    search: impl Fn(&mut Engine, &Position) -> Result<Report>,
) -> Result<SelfplayGame> {
    let Generator { rule, size, seed, draw_after, .. } = *generator;
    let mut position = generator.opening(engine, index)?;
    let opening = position.moves().to_vec();
    position.set_draw_after(draw_after.unwrap_or(usize::MAX));
    engine.clear();
    let mut plies = Vec::new();
    let mut rng = Rng::with_seed(scramble(seed ^ scramble(index)));
    loop {
        if let Some(outcome) = position.outcome() {
            return Ok(SelfplayGame { rule, size, opening, plies, result: Some(outcome.into()) });
        }
        let report = search(engine, &position)?;
        let best = report.best_move();
        let explores = rng.u8(..100) < explore && !report.score().is_forced();
        let other = if explores { plausible_move(engine, &position, &mut rng)? } else { None };
        let played = other.unwrap_or(best);
        position.play(played)?;
        plies.push(Ply { played, best, score: report.score() });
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

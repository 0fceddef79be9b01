//! The engine against itself, for training data.

mod datagen;
mod format;
mod output;
mod side_lines;

use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use serde_json::json;

use crate::engine::Engine;
use crate::engine::board::scramble;
use crate::engine::search::{Limits, Report, Stop};
use crate::game::{Point, Position};
use crate::study::record::selfplay::{Ply, SelfplayGame};
use crate::toolbox::arena::openings::{self, Generator};
use crate::toolbox::arena::{Shard, parallel};
pub(crate) use datagen::{DataGeneration, mixed_generator};
pub(crate) use format::Format;
pub(crate) use output::Notice;
use output::{Output, Plan};

const PLAUSIBLE_MOVES: usize = 8;
const PLAUSIBLE_NODES: u64 = 2000;

pub(crate) enum Event<'a> {
    Notice(Notice),
    /// A game, and the number now stored.
    Played(&'a SelfplayGame, u64),
}

/// A run of self-play. Game `n` depends only on `n`, the generator and the evaluation.
pub(crate) struct Selfplay {
    /// The openings. Its node count and draw limit hold for the games too.
    pub(crate) generator: Generator,
    /// The games of all shards together.
    pub(crate) games: u64,
    pub(crate) shard: Shard,
    /// How many moves in a hundred are a plausible alternative to the best.
    pub(crate) explore: u8,
    /// The checksum of the network, unless it is the built-in one.
    pub(crate) network: Option<u32>,
}

impl Selfplay {
    /// How many games this shard plays.
    pub(crate) fn count(&self) -> u64 {
        self.shard.count(self.games)
    }

    /// Plays the games that the file lacks, on a thread for each engine.
    pub(crate) fn run(
        &self,
        engines: &mut [Engine],
        path: &Path,
        format: Format,
        on_event: impl FnMut(Event),
    ) -> Result<()> {
        let Generator { rule, size, seed, nodes, draw_after } = self.generator;
        let settings = json!({
            "rule": rule.to_string(), "size": size.to_string(), "seed": seed, "nodes": nodes,
            "draw_after": draw_after, "explore": self.explore, "shard": self.shard.to_string(),
            "network": self.network, "format": format!("{format:?}").to_lowercase(),
        });
        let numbers = self.shard.share(self.games);
        let game = |place| Some((numbers.clone().nth(place as usize)?, self.generator));
        let plan = Plan { settings, explore: self.explore, game: &game };
        let search =
            |engine: &mut _, position: &_| openings::search(engine, position, self.generator.nodes);
        let play =
            |engine: &mut _, index| play(engine, &self.generator, index, self.explore, search);
        store(engines, path, format, &plan, play, on_event)
    }
}

/// Appends the games that the file lacks.
fn store(
    engines: &mut [Engine],
    path: &Path,
    format: Format,
    plan: &Plan,
    play: impl Fn(&mut Engine, u64) -> Result<SelfplayGame> + Sync,
    mut on_event: impl FnMut(Event),
) -> Result<()> {
    let (name, game) = (|| path.display().to_string(), plan.game);
    let notify = |notice| on_event(Event::Notice(notice));
    let (mut output, mut stored) = Output::open(path, format, plan, notify).with_context(name)?;
    let numbers = (stored..).map_while(|place| Some(game(place)?.0));
    parallel::in_order(engines, numbers, play, |game| {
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

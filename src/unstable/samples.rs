//! Self-play games as batches of arrays, with a row for each searched position.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::positions::action;
use crate::arena::openings::{self, Generator, small_engine_with};
use crate::arena::{parallel, selfplay};
use crate::game::{Color, Rule, Size};
use crate::nnue::Network;
use crate::record::GameResult;
use crate::record::selfplay::{CUT_OFF, Reader, SelfplayGame};

/// Positions of one rule and size.
pub struct Batch {
    /// The rule of them all.
    pub rule: Rule,
    /// The board of them all.
    pub size: Size,
    /// For each, a plane of the mover's stones and one of the opponent's.
    pub observations: Vec<i8>,
    /// 0 if black is to move, and 1 if white is.
    pub players: Vec<i8>,
    /// The move that was played.
    pub played: Vec<i64>,
    /// The move that the search chose.
    pub best: Vec<i64>,
    /// The search's estimate for the mover.
    pub win_rates: Vec<f32>,
    /// 1 if the mover went on to win, -1 for a loss and 0 for a draw.
    pub results: Vec<f32>,
    /// The number of its game, from 0.
    pub games: Vec<i64>,
}

impl Batch {
    fn new(rule: Rule, size: Size) -> Batch {
        let (observations, players, played, best, win_rates, results, games) = Default::default();
        Batch { rule, size, observations, players, played, best, win_rates, results, games }
    }
}

/// Hands full batches to a sink, which returns false once it has had enough.
struct Batcher<S> {
    rows: usize,
    sink: S,
    open: Vec<Batch>,
    games: i64,
}

impl<S: FnMut(Batch) -> bool> Batcher<S> {
    fn new(rows: usize, sink: S) -> Batcher<S> {
        Batcher { rows, sink, open: Vec::new(), games: 0 }
    }

    fn add(&mut self, game: &SelfplayGame) -> bool {
        let SelfplayGame { rule, size, .. } = *game;
        let known = self.open.iter().position(|batch| (batch.rule, batch.size) == (rule, size));
        let mut batch = known.map_or_else(|| Batch::new(rule, size), |at| self.open.remove(at));
        let mut planes = Color::BOTH.map(|_| vec![0; size.area()]);
        for (number, point) in game.moves().enumerate() {
            let us = Color::BOTH[number % 2];
            if let Some(ply) = number.checked_sub(game.opening.len()).map(|at| game.plies[at]) {
                batch.observations.extend([us, !us].iter().flat_map(|&color| &planes[color]));
                batch.players.push(us as i8);
                batch.played.push(action(size, ply.played) as i64);
                batch.best.push(action(size, ply.best) as i64);
                batch.win_rates.push(ply.score.win_rate() as f32);
                batch.results.push(match game.result {
                    Some(GameResult::Win(winner)) if winner == us => 1.0,
                    Some(GameResult::Win(_)) => -1.0,
                    Some(GameResult::Draw) => 0.0,
                    None => f32::NAN,
                });
                batch.games.push(self.games);
                let is_full = batch.games.len() == self.rows;
                if is_full && !(self.sink)(std::mem::replace(&mut batch, Batch::new(rule, size))) {
                    self.open.clear();
                    return false;
                }
            }
            planes[us][action(size, point)] = 1;
        }
        self.open.push(batch);
        self.games += 1;
        true
    }

    fn finish(self) {
        self.open.into_iter().filter(|batch| !batch.games.is_empty()).all(self.sink);
    }
}

/// The games that `shisan selfplay` plays with the same settings.
pub struct Selfplay {
    generator: Generator,
    games: u64,
    explore: u8,
}

impl Selfplay {
    /// `explore` is the percentage of moves that are a plausible alternative to the best.
    pub fn new(rule: Rule, size: Size, games: u64, nodes: u64, explore: u8, seed: u64) -> Selfplay {
        let generator = Generator { rule, size, seed, nodes, draw_after: None };
        Selfplay { generator, games, explore }
    }

    /// Plays them on `threads`, and gives `sink` batches of `rows` until it returns false.
    pub fn play(
        &self,
        network: Option<&Path>,
        threads: usize,
        rows: usize,
        sink: impl FnMut(Batch) -> bool,
    ) -> Result<()> {
        let network = network.map_or_else(|| Ok(Network::embedded()), Network::load)?;
        let mut engines: Vec<_> =
            (0..threads).map(|_| small_engine_with(network.clone())).collect();
        let mut batcher = Batcher::new(rows, sink);
        let Selfplay { generator, games, explore } = self;
        let search = |engine: &mut _, at: &_| openings::search(engine, at, generator.nodes);
        let play =
            |engine: &mut _, index| selfplay::play(engine, generator, index, *explore, search);
        parallel::in_order(&mut engines, 0..*games, play, |game| Ok(batcher.add(&game)))?;
        batcher.finish();
        Ok(())
    }
}

/// Gives `sink` a compact file's games in batches of `rows` until it returns false. The games
/// before a fault are all given.
pub fn read_selfplay(path: &Path, rows: usize, sink: impl FnMut(Batch) -> bool) -> Result<()> {
    let mut batcher = Batcher::new(rows, sink);
    let mut read = || {
        let mut games = Reader::new(BufReader::new(File::open(path)?));
        for game in &mut games {
            if !batcher.add(&game?) {
                break;
            }
        }
        ensure!(!games.was_cut_off(), CUT_OFF);
        Ok(())
    };
    let result = read().with_context(|| format!("cannot read {}", path.display()));
    batcher.finish();
    result
}

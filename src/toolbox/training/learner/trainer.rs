//! One epoch of learning, and the loss on the held-out games.
//!
//! Threads share the work in parts whose size is fixed, and whose results are added up in order.
//! So the network does not depend on how many there are.

use std::borrow::Borrow;

use anyhow::Result;
use fastrand::Rng;

use super::factors::Factors;
use super::loss::Loss;
use super::model::{Pass, Weights};
use super::optimizer::Optimizer;
use super::samples::{Example, Samples};
use super::vector::{Floats, ZERO};
use super::weights;
use crate::engine::nnue::layout::ROWS;
use crate::engine::nnue::{Network, Simd};
use crate::study::record::selfplay::SelfplayGame;
use crate::toolbox::arena::parallel;

/// The positions that a thread takes at a time, of a batch or of the games to expand.
pub(super) const SHARD: usize = 512;
/// A step of the optimizer costs as much as hundreds of positions. So a batch has up to this many
/// shards, as long as an epoch keeps `LEAST_STEPS`.
const MOST_SHARDS: usize = 8;
const LEAST_STEPS: usize = 2500;
/// This many positions of a batch tell which rows are common.
const POSITIONS_COUNTED: usize = 32;
/// This many shards of games are expanded and shuffled together.
const SHUFFLED_SHARDS: usize = 256;

pub(crate) struct Trainer {
    pub(crate) optimizer: Optimizer,
    factors: Factors,
    /// The parameters, as they were last baked.
    rows: Vec<Floats>,
    gradient: Vec<Floats>,
    workers: Vec<Worker>,
    simd: Simd,
}

impl Trainer {
    pub(crate) fn new(optimizer: Optimizer, jobs: usize) -> Trainer {
        let factors = Factors::new();
        let (rows, gradient) = (vec![ZERO; ROWS], vec![ZERO; factors.parameters()]);
        let simd = Simd::widest();
        let worker = |_| Worker { pass: Pass::default(), gradient: vec![ZERO; ROWS], simd };
        let workers = (0..jobs).map(worker).collect();
        Trainer { optimizer, factors, rows, gradient, workers, simd }
    }

    pub(crate) fn network(&self) -> Network {
        weights::quantise((0..ROWS).map(|row| {
            let (min, max) = weights::bounds(row);
            self.factors.sum(&self.optimizer.parameters, row).clipped(min, max)
        }))
    }

    /// Learns from each game once. `rate` gives the learning rate for the share of the epoch
    /// that is done, and `on_progress` gets the games done and their loss.
    pub(super) fn epoch(
        &mut self,
        games: &[SelfplayGame],
        rng: &mut Rng,
        rate: impl Fn(f32) -> f32,
        mut on_progress: impl FnMut(usize, &Loss),
    ) -> Result<Loss> {
        let mut order: Vec<&SelfplayGame> = games.iter().collect();
        rng.shuffle(&mut order);
        let shards = shards(&order);
        let batch_size = SHARD * (shards.len() / LEAST_STEPS).clamp(1, MOST_SHARDS);
        let mut buffers: Vec<_> = (0..SHUFFLED_SHARDS).map(|_| Samples::default()).collect();
        let (mut loss, mut done) = (Loss::default(), 0);
        for shards in shards.chunks(SHUFFLED_SHARDS) {
            let expand = |_: &mut Worker, (buffer, games): (&mut Samples, _)| {
                buffer.refill(games);
                Ok(())
            };
            let parts = buffers.iter_mut().zip(shards.iter().copied());
            parallel::in_order(&mut self.workers, parts, expand, |()| Ok(true))?;
            let mut examples: Vec<Example> =
                buffers[..shards.len()].iter().flat_map(Samples::examples).collect();
            rng.shuffle(&mut examples);

            let added: usize = shards.iter().map(|games| games.len()).sum();
            let batches = examples.chunks(batch_size);
            let games_per_batch = added as f32 / batches.len() as f32;
            for (index, batch) in batches.enumerate() {
                let share =
                    (done as f32 + (index as f32 + 0.5) * games_per_batch) / games.len() as f32;
                loss += self.learn(batch, batch_size, rate(share))?;
            }
            done += added;
            on_progress(done, &loss);
        }
        Ok(loss)
    }

    /// The loss on held-out data, whose `parts` a thread at a time turns into `samples`.
    pub(crate) fn validate<P, S: Borrow<Samples>>(
        &mut self,
        parts: impl IntoIterator<Item = P, IntoIter: Send>,
        samples: impl Fn(P) -> S + Sync,
    ) -> Result<Loss> {
        self.bake();
        let (weights, mut total) = (Weights::new(&self.rows), Loss::default());
        let judge = |worker: &mut Worker, part| Ok(worker.loss(&weights, samples(part).borrow()));
        parallel::in_order(&mut self.workers, parts.into_iter(), judge, |loss| {
            total += loss;
            Ok(true)
        })?;
        Ok(total)
    }

    /// One step of the optimizer. The last `batch` of a shuffle is short of the usual `size`, and
    /// counts for less.
    pub(crate) fn learn(&mut self, batch: &[Example], size: usize, rate: f32) -> Result<Loss> {
        self.bake();
        let (weights, mut total) = (Weights::new(&self.rows), Loss::default());
        let work = |worker: &mut Worker, shard| Ok(worker.gradient(&weights, shard));
        let (shards, mut is_used) = (batch.chunks(SHARD), vec![false; ROWS]);
        let threads = self.workers.len().min(shards.len());
        parallel::in_order(&mut self.workers[..threads], shards, work, |(loss, slopes)| {
            total += loss;
            for (row, slope) in &slopes {
                self.gradient[*row].add(slope);
                is_used[*row] = true;
            }
            Ok(true)
        })?;

        let mut uses = uses(&batch[..batch.len().min(POSITIONS_COUNTED)], self.gradient.len());
        self.simd.run(
            #[inline(always)]
            || {
                for row in (0..ROWS).filter(|&row| is_used[row]) {
                    let own = self.gradient[row];
                    for part in self.factors.parts(row) {
                        self.gradient[part].add(&own);
                        uses[part] += uses[row];
                    }
                }
                self.optimizer.step(&mut self.gradient, &uses, size, rate);
            },
        );
        Ok(total)
    }

    fn bake(&mut self) {
        self.simd.run(
            #[inline(always)]
            || {
                for (index, row) in self.rows.iter_mut().enumerate() {
                    *row = self.factors.bake(&self.optimizer.parameters, index);
                }
            },
        );
    }
}

/// What one thread works with.
struct Worker {
    pass: Pass,
    /// All zero between two shards.
    gradient: Vec<Floats>,
    simd: Simd,
}

impl Worker {
    fn loss(&mut self, weights: &Weights, samples: &Samples) -> Loss {
        let mut loss = Loss::default();
        self.simd.run(
            #[inline(always)]
            || {
                for example in samples.examples() {
                    self.pass.forward(weights, &example, &mut loss);
                }
            },
        );
        loss
    }

    /// The loss of a `shard`, and its gradient in the rows that have one.
    fn gradient(&mut self, weights: &Weights, shard: &[Example]) -> (Loss, Vec<(usize, Floats)>) {
        let (mut loss, mut slopes) = (Loss::default(), Vec::new());
        self.simd.run(
            #[inline(always)]
            || {
                for example in shard {
                    self.pass.forward(weights, example, &mut loss);
                    self.pass.backward(weights, example, &mut self.gradient);
                }
                for (row, slope) in self.gradient.iter_mut().enumerate() {
                    if !slope.is_zero() {
                        slopes.push((row, std::mem::replace(slope, ZERO)));
                    }
                }
            },
        );
        (loss, slopes)
    }
}

/// Runs of games with about [`SHARD`] positions each.
pub(super) fn shards<'a>(games: &'a [&'a SelfplayGame]) -> Vec<&'a [&'a SelfplayGame]> {
    let mut plies = 0;
    let is_full = |game: &&SelfplayGame| {
        plies += game.plies.len();
        let is_full = plies >= SHARD;
        plies %= SHARD;
        is_full
    };
    games.split_inclusive(is_full).collect()
}

/// How often one view of a cell of the `examples` uses each of `rows`, on average.
fn uses(examples: &[Example], rows: usize) -> Vec<f32> {
    let views = || examples.iter().flat_map(|example| example.cells).flat_map(|cell| cell.rows);
    let (mut uses, share) = (vec![0.0; rows], 1.0 / views().count() as f32);
    views().flatten().for_each(|row| uses[usize::from(row)] += share);
    uses
}

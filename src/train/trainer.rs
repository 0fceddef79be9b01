//! One epoch of learning, and the loss on the held-out games.

use fastrand::Rng;

use super::factors::Factors;
use super::model::{Loss, Pass};
use super::optimizer::Optimizer;
use super::samples::{Sample, Samples};
use super::vector::{Floats, ZERO};
use super::weights;
use crate::nnue::layout::ROWS;
use crate::nnue::{Network, Simd};
use crate::record::selfplay::SelfplayGame;

const BATCH: usize = 1024;
/// The positions of this many games are shuffled together.
const GAMES_AT_ONCE: usize = 4096;

pub(super) struct Trainer {
    pub(super) optimizer: Optimizer,
    factors: Factors,
    /// The parameters, baked.
    rows: Vec<Floats>,
    gradient: Vec<Floats>,
    pass: Pass,
    simd: Simd,
}

impl Trainer {
    pub(super) fn new(factors: Factors, optimizer: Optimizer) -> Trainer {
        let mut rows = vec![ZERO; ROWS];
        factors.bake(&optimizer.parameters, &mut rows);
        let gradient = vec![ZERO; factors.parameters()];
        Trainer { optimizer, factors, rows, gradient, pass: Pass::new(), simd: Simd::widest() }
    }

    pub(super) fn network(&self) -> Network {
        weights::quantise(&self.rows)
    }

    /// Learns from each game once. `rate` gives the learning rate for the share of the epoch
    /// that is done, and `on_progress` gets the games done and their loss.
    pub(super) fn epoch(
        &mut self,
        games: &[SelfplayGame],
        rng: &mut Rng,
        rate: impl Fn(f32) -> f32,
        mut on_progress: impl FnMut(usize, &Loss),
    ) -> Loss {
        let mut order: Vec<&SelfplayGame> = games.iter().collect();
        rng.shuffle(&mut order);
        let (mut buffer, mut loss, mut done) = (Samples::default(), Loss::default(), 0);
        for chunk in order.chunks(GAMES_AT_ONCE) {
            buffer.clear();
            chunk.iter().for_each(|game| buffer.add_game(game));
            rng.shuffle(&mut buffer.samples);
            let batches = buffer.samples.chunks(BATCH);
            let games_per_batch = chunk.len() as f32 / batches.len() as f32;
            for (index, batch) in batches.enumerate() {
                let share =
                    (done as f32 + (index as f32 + 0.5) * games_per_batch) / games.len() as f32;
                self.learn(&buffer, batch, rate(share), &mut loss);
            }
            done += chunk.len();
            on_progress(done, &loss);
        }
        loss
    }

    pub(super) fn validate(&mut self, games: &[SelfplayGame]) -> Loss {
        let (mut buffer, mut loss) = (Samples::default(), Loss::default());
        for game in games {
            buffer.clear();
            buffer.add_game(game);
            self.simd.run(
                #[inline(always)]
                || {
                    for sample in &buffer.samples {
                        self.pass.forward(
                            &self.rows,
                            sample,
                            &buffer.cells[sample.cells.clone()],
                            &mut loss,
                        );
                    }
                },
            );
        }
        loss
    }

    fn learn(&mut self, buffer: &Samples, batch: &[Sample], rate: f32, loss: &mut Loss) {
        self.simd.run(
            #[inline(always)]
            || {
                for sample in batch {
                    let cells = &buffer.cells[sample.cells.clone()];
                    self.pass.forward(&self.rows, sample, cells, loss);
                    self.pass.backward(&self.rows, sample, cells, &mut self.gradient);
                }
                self.factors.spread(&mut self.gradient);
                self.optimizer.step(&mut self.gradient, BATCH, rate);
                self.factors.bake(&self.optimizer.parameters, &mut self.rows);
            },
        );
    }
}

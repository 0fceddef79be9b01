//! One epoch of learning, and the loss on the held-out games.

use fastrand::Rng;

use super::factors::Factors;
use super::loss::Loss;
use super::model::{Pass, Weights};
use super::optimizer::Optimizer;
use super::samples::{Sample, Samples};
use super::vector::{Floats, ZERO};
use super::weights;
use crate::nnue::layout::{CELL_BIAS, ROWS};
use crate::nnue::{Network, Simd};
use crate::record::selfplay::SelfplayGame;

const BATCH: usize = 512;
/// This many positions are shuffled together, whether of long games or of short side lines.
const SHUFFLED: usize = 200 * BATCH;

pub(super) struct Trainer {
    pub(super) optimizer: Optimizer,
    factors: Factors,
    /// The parameters, baked as far as they were last needed.
    rows: Vec<Floats>,
    gradient: Vec<Floats>,
    pass: Pass,
    simd: Simd,
}

impl Trainer {
    pub(super) fn new(factors: Factors, optimizer: Optimizer) -> Trainer {
        let (rows, gradient) = (vec![ZERO; ROWS], vec![ZERO; factors.parameters()]);
        Trainer { optimizer, factors, rows, gradient, pass: Pass::default(), simd: Simd::widest() }
    }

    pub(super) fn network(&self) -> Network {
        weights::quantise((0..ROWS).map(|row| self.factors.sum(&self.optimizer.parameters, row)))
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
        while done < games.len() {
            buffer.clear();
            let mut added = 0;
            while buffer.samples.len() < SHUFFLED && done + added < games.len() {
                buffer.add_game(order[done + added]);
                added += 1;
            }
            rng.shuffle(&mut buffer.samples);
            let batches = buffer.samples.chunks(BATCH);
            let games_per_batch = added as f32 / batches.len() as f32;
            for (index, batch) in batches.enumerate() {
                let share =
                    (done as f32 + (index as f32 + 0.5) * games_per_batch) / games.len() as f32;
                self.learn(&buffer, batch, rate(share), &mut loss);
            }
            done += added;
            on_progress(done, &loss);
        }
        loss
    }

    pub(super) fn validate(&mut self, games: &[SelfplayGame]) -> Loss {
        let (mut buffer, mut loss) = (Samples::default(), Loss::default());
        self.bake(0..ROWS);
        let weights = Weights::new(&self.rows);
        for game in games {
            buffer.clear();
            buffer.add_game(game);
            self.simd.run(
                #[inline(always)]
                || {
                    for sample in &buffer.samples {
                        self.pass.forward(&weights, &buffer.example(sample), &mut loss);
                    }
                },
            );
        }
        loss
    }

    /// A batch uses few of the embeddings, and pays for no others.
    fn learn(&mut self, buffer: &Samples, batch: &[Sample], rate: f32, loss: &mut Loss) {
        let mut is_used = vec![false; self.gradient.len()];
        is_used[CELL_BIAS.start..ROWS].fill(true);
        for cell in batch.iter().flat_map(|sample| buffer.example(sample).cells) {
            cell.rows.as_flattened().iter().for_each(|&row| is_used[usize::from(row)] = true);
        }
        let mut used: Vec<usize> = (0..ROWS).filter(|&row| is_used[row]).collect();
        self.bake(used.iter().copied());
        self.simd.run(
            #[inline(always)]
            || {
                let weights = Weights::new(&self.rows);
                for sample in batch {
                    let example = buffer.example(sample);
                    self.pass.forward(&weights, &example, loss);
                    self.pass.backward(&weights, &example, &mut self.gradient);
                }
                for &row in &used {
                    let own = self.gradient[row];
                    for part in self.factors.parts(row) {
                        self.gradient[part].add(&own);
                        is_used[part] = true;
                    }
                }
                used.extend((ROWS..is_used.len()).filter(|&part| is_used[part]));
                self.optimizer.step(&mut self.gradient, &used, BATCH, rate);
            },
        );
    }

    fn bake(&mut self, rows: impl Iterator<Item = usize>) {
        self.simd.run(
            #[inline(always)]
            || {
                for row in rows {
                    self.rows[row] = self.factors.bake(&self.optimizer.parameters, row);
                }
            },
        );
    }
}

//! Adam with decoupled weight decay (Loshchilov and Hutter, arXiv 1711.05101) for the embeddings and
//! the biases. The layers between them step along their orthogonalised momentum instead (Muon; Jordan
//! and others, 2024), since their inputs are so alike that Adam learns little but the strongest direction.

use std::ops::Range;

use fastrand::Rng;

use super::factors::Factors;
use super::orthogonal::orthogonalised;
use super::vector::{Floats, ZERO};
use super::weights::{self, LAYERS, bounds};
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::*;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
const EPSILON: f32 = 1e-7;
const MOMENTUM: f32 = 0.95;
/// Keeps the averages of unused rows clear of the subnormal floats, which are slow.
const FLOOR: f32 = 1e-24;
/// The embeddings' own rows learn slowly, so that the shared facts explain whatever they can.
const OWN_ROW_PACE: f32 = 0.25;
/// A row that most cells use moves all their features at once, and at full pace would leave some
/// channels zero everywhere, for good. One that a cell uses this often on average has half the pace.
const COMMON: f32 = 0.1;
/// The root mean square of a layer's step, as a share of the learning rate.
const LAYER_PACE: f32 = 0.55;
const FACT_DECAY: f32 = 0.1;
const DECAY: f32 = 0.02;

#[derive(Clone, PartialEq)]
pub(crate) struct Optimizer {
    pub(crate) parameters: Vec<Floats>,
    /// The running means of the gradient, and of its square.
    pub(crate) means: Vec<Floats>,
    pub(crate) squares: Vec<Floats>,
    pub(crate) steps: u64,
}

impl Optimizer {
    /// With the weights of a `network`, or else with random ones.
    pub(crate) fn starting_from(network: Option<&Network>, seed: u64) -> Optimizer {
        let count = Factors::new().parameters();
        let parameters = match network {
            Some(network) => weights::from_network(network, count),
            None => weights::random(count, &mut Rng::with_seed(seed)),
        };
        let zeroes = vec![ZERO; parameters.len()];
        Optimizer { parameters, means: zeroes.clone(), squares: zeroes, steps: 0 }
    }

    /// Steps against `gradient`, a sum over `positions`, and clears it. A row without one waits. `uses`
    /// tells how often a cell uses each row, on average.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        gradient: &mut [Floats],
        uses: &[f32],
        positions: usize,
        rate: f32,
    ) {
        self.steps += 1;
        let scale = 1.0 / positions as f32;
        for layer in LAYERS {
            self.step_layer(layer, gradient, scale, rate);
        }
        let bias_correction = |keep: f32| 1.0 - keep.powf(self.steps as f32);
        let step = rate * bias_correction(BETA_2).sqrt() / bias_correction(BETA_1);
        for (index, gradient) in gradient.iter_mut().enumerate() {
            if gradient.is_zero() {
                continue;
            }
            let keep = 1.0 - rate * if index < ROWS { DECAY } else { FACT_DECAY };
            let step = if index < OPPOSING_SHAPES.end { step * OWN_ROW_PACE } else { step };
            let step = step / (1.0 + uses[index] / COMMON);
            let gradient = std::mem::replace(gradient, ZERO).scaled(scale);
            let mean =
                self.means[index].zip(&gradient, |m, g| m * BETA_1 + g * (1.0 - BETA_1) + FLOOR);
            let square = self.squares[index]
                .zip(&gradient, |s, g| s * BETA_2 + g * g * (1.0 - BETA_2) + FLOOR);
            self.shift(index, keep, &mean.zip(&square, |m, s| step * m / (s.sqrt() + EPSILON)));
            (self.means[index], self.squares[index]) = (mean, square);
        }
    }

    #[inline(always)]
    fn step_layer(
        &mut self,
        layer: &[Range<usize>],
        gradient: &mut [Floats],
        scale: f32,
        rate: f32,
    ) {
        let rows = || layer.iter().cloned().flatten();
        let mut directions = Vec::new();
        for row in rows() {
            let gradient = std::mem::replace(&mut gradient[row], ZERO).scaled(scale);
            let blend = |m, g| m * MOMENTUM + g * (1.0 - MOMENTUM) + FLOOR;
            self.means[row] = self.means[row].zip(&gradient, blend);
            // Nesterov's momentum, which looks one step ahead.
            directions.push(self.means[row].zip(&gradient, blend));
        }
        let step = rate * LAYER_PACE * (directions.len() as f32).sqrt();
        for (row, direction) in rows().zip(orthogonalised(&directions)) {
            self.shift(row, 1.0 - rate * DECAY, &direction.scaled(step));
        }
    }

    /// Keeps a share of a row, and takes `step` away.
    #[inline(always)]
    fn shift(&mut self, index: usize, keep: f32, step: &Floats) {
        let ((min, max), row) = (bounds(index), &mut self.parameters[index]);
        *row = row.zip(step, |weight, step| weight * keep - step).clipped(min, max);
    }
}

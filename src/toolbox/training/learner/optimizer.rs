//! Adam with decoupled weight decay (Loshchilov and Hutter, arXiv 1711.05101).

use fastrand::Rng;

use super::factors::Factors;
use super::vector::{Floats, ZERO};
use super::weights::{self, bounds};
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::{OPPOSING_SHAPES, ROWS, WIDTH};

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
/// Large enough that a row seen once takes a smaller step than one seen all the time.
const EPSILON: f32 = 1e-5;
/// Keeps the averages of unused rows clear of the subnormal floats, which are slow.
const FLOOR: f32 = 1e-24;
/// The embeddings' own rows learn slowly, so that the shared facts explain whatever they can.
const OWN_ROW_PACE: f32 = 0.25;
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

    /// Steps against `gradient`, a sum over `positions`, and clears it. Only the `used` rows have
    /// one, and the others wait.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        gradient: &mut [Floats],
        used: &[usize],
        positions: usize,
        rate: f32,
    ) {
        self.steps += 1;
        let bias_correction = |keep: f32| 1.0 - keep.powf(self.steps as f32);
        let step = rate * bias_correction(BETA_2).sqrt() / bias_correction(BETA_1);
        let scale = 1.0 / positions as f32;
        for &index in used {
            let keep = 1.0 - rate * if index < ROWS { DECAY } else { FACT_DECAY };
            let step = if index < OPPOSING_SHAPES.end { step * OWN_ROW_PACE } else { step };
            let gradient = std::mem::replace(&mut gradient[index], ZERO).scaled(scale);
            let mean =
                self.means[index].zip(&gradient, |m, g| m * BETA_1 + g * (1.0 - BETA_1) + FLOOR);
            let square = self.squares[index]
                .zip(&gradient, |s, g| s * BETA_2 + g * g * (1.0 - BETA_2) + FLOOR);
            let mut row = self.parameters[index];
            for lane in 0..WIDTH {
                row.0[lane] =
                    row.0[lane] * keep - step * mean.0[lane] / (square.0[lane].sqrt() + EPSILON);
            }
            let (min, max) = bounds(index);
            self.parameters[index] = row.clipped(min, max);
            (self.means[index], self.squares[index]) = (mean, square);
        }
    }
}

//! Adam with decoupled weight decay (Loshchilov and Hutter, arXiv 1711.05101).

use super::vector::{Floats, ZERO};
use super::weights::bounds;
use crate::nnue::layout::{OPPOSING_SHAPES, ROWS, WIDTH};

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;
/// Large enough that a row seen once takes a smaller step than one seen all the time.
const EPSILON: f32 = 1e-5;
/// Keeps the averages of unused rows clear of the subnormal floats, which are slow.
const FLOOR: f32 = 1e-24;
/// The embeddings' own rows learn slowly, so that the shared facts explain whatever they can.
const OWN_ROW_PACE: f32 = 0.25;
const FACT_DECAY: f32 = 0.1;
const DECAY: f32 = 0.02;

#[derive(Clone, PartialEq)]
pub(super) struct Optimizer {
    pub(super) parameters: Vec<Floats>,
    /// The running means of the gradient, and of its square.
    pub(super) means: Vec<Floats>,
    pub(super) squares: Vec<Floats>,
    pub(super) steps: u64,
}

impl Optimizer {
    pub(super) fn new(parameters: Vec<Floats>) -> Optimizer {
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
        let warmth = |keep: f32| 1.0 - keep.powf(self.steps as f32);
        let step = rate * warmth(MEMORY).sqrt() / warmth(MOMENTUM);
        let scale = 1.0 / positions as f32;
        for &index in used {
            let keep = 1.0 - rate * if index < ROWS { DECAY } else { FACT_DECAY };
            let step = if index < OPPOSING_SHAPES.end { step * OWN_ROW_PACE } else { step };
            let gradient = std::mem::replace(&mut gradient[index], ZERO).scaled(scale);
            let mean = self.means[index]
                .zip(&gradient, |m, g| m * MOMENTUM + g * (1.0 - MOMENTUM) + FLOOR);
            let square = self.squares[index]
                .zip(&gradient, |s, g| s * MEMORY + g * g * (1.0 - MEMORY) + FLOOR);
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

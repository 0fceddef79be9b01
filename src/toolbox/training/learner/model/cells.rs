//! The first layer: each cell's feature.

use super::{Views, one};
use crate::engine::nnue::layout::{CELL_BIAS, FEATURE_BITS};
use crate::toolbox::training::learner::samples::Example;
use crate::toolbox::training::learner::vector::{Floats, ZERO};

pub(super) const BYTE_TOP: f32 = i8::MAX as f32 / one(FEATURE_BITS);
const BYTE_BOTTOM: f32 = i8::MIN as f32 / one(FEATURE_BITS);

#[derive(Default)]
pub(super) struct Cells {
    /// One for each cell, and a blank one that stands for any stone.
    features: Vec<Views>,
    errors: Vec<Views>,
}

impl Cells {
    #[inline(always)]
    pub(super) fn forward(&mut self, rows: &[Floats], example: &Example) -> &[Views] {
        self.features.resize(example.cells.len() + 1, [ZERO; 2]);
        self.features[example.cells.len()] = [ZERO; 2];
        for (cell, feature) in example.cells.iter().zip(&mut self.features) {
            if !cell.sees_a_stone {
                *feature = [ZERO; 2];
                continue;
            }
            for (view, feature) in feature.iter_mut().enumerate() {
                let (windows, shapes) = cell.rows[view].split_at(4);
                let mut sum = saturated_sum(rows, windows);
                sum.add(&saturated_sum(rows, shapes));
                sum = sum.clipped(BYTE_BOTTOM, BYTE_TOP);
                sum.add(&rows[CELL_BIAS.start + example.sample.contexts[view]]);
                *feature = sum.clipped(0.0, BYTE_TOP);
            }
        }
        &self.features
    }

    pub(super) fn features(&self) -> &[Views] {
        &self.features
    }

    /// The features, and room for the loss's slope by each.
    #[inline(always)]
    pub(super) fn errors(&mut self) -> (&[Views], &mut [Views]) {
        self.errors.resize(self.features.len(), [ZERO; 2]);
        (&self.features, &mut self.errors)
    }
}

/// The gradient passes through a saturated part of a sum, as it does through rounding.
#[inline(always)]
pub(super) fn backward(
    example: &Example,
    features: &[Views],
    errors: &[Views],
    gradient: &mut [Floats],
) {
    let mut biases = [ZERO; 2];
    for ((cell, feature), error) in example.cells.iter().zip(features).zip(errors) {
        for (view, bias) in biases.iter_mut().enumerate() {
            let error = error[view].unclipped(&feature[view], 0.0, BYTE_TOP);
            bias.add(&error);
            for row in cell.rows[view] {
                gradient[usize::from(row)].add(&error);
            }
        }
    }
    for (bias, context) in biases.iter().zip(example.sample.contexts) {
        gradient[CELL_BIAS.start + context].add(bias);
    }
}

/// The sum of some rows, as the engine's bytes hold it.
#[inline(always)]
fn saturated_sum(rows: &[Floats], sources: &[u16]) -> Floats {
    let mut sum = rows[usize::from(sources[0])];
    for &row in &sources[1..] {
        sum.add(&rows[usize::from(row)]);
    }
    sum.clipped(BYTE_BOTTOM, BYTE_TOP)
}

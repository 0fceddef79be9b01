//! The layers between the summed features and the value or the policy's queries.

use std::slice::from_ref;

use super::{Views, Weights, one};
use crate::engine::nnue::layout::*;
use crate::toolbox::training::learner::matrix::{add_outer_products, add_products};
use crate::toolbox::training::learner::vector::{Floats, ZERO};

const TOP: f32 = MAX_ACTIVATION as f32 / one(ACTIVATION_BITS);
const POOLED_TOP: f32 = MAX_POOLED as f32 / one(ACTIVATION_BITS);
const QUERY_TOP: f32 = MAX_QUERY as f32 / one(ACTIVATION_BITS);

/// The first row of the weights of each input, and what that input is divided by.
const INPUTS: [(usize, f32); 4] = [
    (FIRST.start, one(POOL_BITS[0])),
    (FIRST.start + WIDTH, one(POOL_BITS[1])),
    (REGION_FIRST.start, one(REGION_POOL_BITS)),
    (REGION_FIRST.start + WIDTH, one(REGION_POOL_BITS)),
];
/// The first rows of the biases and the weights of the query for cells, and of that for regions.
const QUERIES: [(usize, usize); 2] =
    [(QUERY_BIAS.start, QUERY.start), (REGION_QUERY_BIAS.start, REGION_QUERY.start)];

/// The features of all cells and of all regions, or the loss's slope by them.
pub(super) struct Sums {
    pub(super) cells: Views,
    pub(super) regions: Views,
}

impl Sums {
    pub(super) const ZERO: Sums = Sums { cells: [ZERO; 2], regions: [ZERO; 2] };
}

pub(super) struct Head {
    pooled: [Floats; INPUTS.len()],
    first: Floats,
    second: Floats,
    queries: [Views; 2],
}

impl Default for Head {
    fn default() -> Head {
        Head { pooled: [ZERO; _], first: ZERO, second: ZERO, queries: [[ZERO; 2]; 2] }
    }
}

impl Head {
    /// The value, and the logarithm of its spread.
    #[inline(always)]
    pub(super) fn forward(&mut self, rows: &[Floats], context: usize, sums: &Sums) -> [f32; 2] {
        let Sums { cells: [own, opposing], regions } = sums;
        let inputs = [
            own.zip(opposing, |a, b| a - b),
            own.zip(opposing, |a, b| a + b),
            regions[0],
            regions[1],
        ];
        let mut first = rows[FIRST_BIAS.start + context];
        for ((pooled, input), (start, divisor)) in self.pooled.iter_mut().zip(&inputs).zip(INPUTS) {
            *pooled = input.scaled(1.0 / divisor).clipped(-POOLED_TOP, POOLED_TOP);
            first = layer(first, pooled, &rows[start..]);
        }
        self.first = first.clipped(0.0, TOP);
        self.second = layer(rows[SECOND_BIAS.start], &self.first, &rows[SECOND]).clipped(0.0, TOP);
        let mut spread = 0.0;
        for (inputs, weights) in self.spread_inputs().iter().zip(&rows[SPREAD]) {
            spread += inputs.dot(weights);
        }
        [self.second.dot(&rows[VALUE.start]), spread]
    }

    #[inline(always)]
    fn spread_inputs(&self) -> [Floats; 3] {
        [self.first, self.second, Row([f32::from(SPREAD_BIAS_INPUT) / one(ACTIVATION_BITS); WIDTH])]
    }

    /// The query for cells, and that for regions.
    #[inline(always)]
    pub(super) fn queries(&mut self, rows: &[Floats]) -> &[Views; 2] {
        for (views, (bias, start)) in self.queries.iter_mut().zip(QUERIES) {
            for (view, query) in views.iter_mut().enumerate() {
                let sum = layer(rows[bias + view], &self.first, &rows[start + view * WIDTH..]);
                *query = sum.clipped(-QUERY_TOP, QUERY_TOP);
            }
        }
        &self.queries
    }

    pub(super) fn last_queries(&self) -> &[Views; 2] {
        &self.queries
    }

    /// From the slopes by the value, the spread and the `queries`, those by the sums.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        weights: &Weights,
        context: usize,
        [value, spread]: [f32; 2],
        queries: Option<[Views; 2]>,
        gradient: &mut [Floats],
    ) -> Sums {
        let rows = weights.rows;
        gradient[VALUE.start].add_scaled(&self.second, value);
        for (inputs, gradient) in self.spread_inputs().iter().zip(&mut gradient[SPREAD]) {
            gradient.add_scaled(inputs, spread);
        }
        let mut second = rows[VALUE.start].scaled(value);
        second.add_scaled(&rows[SPREAD.start + 1], spread);
        let second = second.unclipped(&self.second, 0.0, TOP);
        gradient[SECOND_BIAS.start].add(&second);
        let mut first = layer_back(&second, &self.first, SECOND.start, weights, gradient);
        first.add_scaled(&rows[SPREAD.start], spread);
        for (index, errors) in queries.iter().flatten().enumerate() {
            let (bias, start) = QUERIES[index];
            for (view, error) in errors.iter().enumerate() {
                let error = error.unclipped(&self.queries[index][view], -QUERY_TOP, QUERY_TOP);
                gradient[bias + view].add(&error);
                first.add(&layer_back(
                    &error,
                    &self.first,
                    start + view * WIDTH,
                    weights,
                    gradient,
                ));
            }
        }

        let first = first.unclipped(&self.first, 0.0, TOP);
        gradient[FIRST_BIAS.start + context].add(&first);
        let mut inputs = [ZERO; INPUTS.len()];
        for ((input, pooled), (start, divisor)) in inputs.iter_mut().zip(&self.pooled).zip(INPUTS) {
            let error = layer_back(&first, pooled, start, weights, gradient);
            *input = error.unclipped(pooled, -POOLED_TOP, POOLED_TOP).scaled(1.0 / divisor);
        }
        let [difference, total, own, opposing] = inputs;
        let cells = [total.zip(&difference, |a, b| a + b), total.zip(&difference, |a, b| a - b)];
        Sums { cells, regions: [own, opposing] }
    }
}

#[inline(always)]
fn layer(total: Floats, inputs: &Floats, weights: &[Floats]) -> Floats {
    let mut totals = [total];
    add_products(&mut totals, from_ref(inputs), weights);
    totals[0]
}

/// Adds the gradient of the weights from row `start` on, and returns that of the inputs.
#[inline(always)]
fn layer_back(
    error: &Floats,
    inputs: &Floats,
    start: usize,
    weights: &Weights,
    gradient: &mut [Floats],
) -> Floats {
    add_outer_products(&mut gradient[start..], from_ref(inputs), from_ref(error));
    layer(ZERO, error, weights.backward(start))
}

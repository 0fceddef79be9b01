//! The network in floats: the loss of one position, and its gradient. Each layer keeps the
//! activations of the last position, which its gradient needs.

mod cells;
mod head;
mod links;
mod regions;

use super::loss::{Loss, spread_error};
use super::samples::Example;
use super::vector::{Floats, ZERO};
use super::weights::LAYERS;
use crate::engine::nnue::layout::*;
use cells::Cells;
use head::Head;
use links::Links;
use regions::Regions;

/// The mover's view of something, and the opponent's.
type Views = [Floats; 2];

#[inline(always)]
fn dot(a: &Views, b: &Views) -> f32 {
    let mut products = a[0].zip(&b[0], |a, b| a * b);
    products.add(&a[1].zip(&b[1], |a, b| a * b));
    products.sum()
}

#[inline(always)]
fn add_scaled(total: &mut Views, term: &Views, factor: f32) {
    total[0].add_scaled(&term[0], factor);
    total[1].add_scaled(&term[1], factor);
}

#[inline(always)]
fn add(total: &mut Views, term: &Views) {
    total[0].add(&term[0]);
    total[1].add(&term[1]);
}

/// What a number with these bits of fraction is divided by.
const fn one(bits: u32) -> f32 {
    (1 << bits) as f32
}

/// The weights, as a batch reads them.
pub(super) struct Weights<'a> {
    rows: &'a [Floats],
    /// The square layers' rows from `FIRST` on, with a row for each output in place of each input.
    transposed: Vec<Floats>,
}

impl Weights<'_> {
    pub(super) fn new(rows: &[Floats]) -> Weights<'_> {
        let mut transposed = vec![ZERO; REGION_QUERY.end - FIRST.start];
        for start in LAYERS.into_iter().flatten().flat_map(|part| part.clone().step_by(WIDTH)) {
            for (output, row) in transposed[start - FIRST.start..][..WIDTH].iter_mut().enumerate() {
                *row = Row(std::array::from_fn(|input| rows[start + input].0[output]));
            }
        }
        Weights { rows, transposed }
    }

    /// What takes a gradient back through the layer that begins at row `start`.
    #[inline(always)]
    fn backward(&self, start: usize) -> &[Floats] {
        &self.transposed[start - FIRST.start..][..WIDTH]
    }
}

#[derive(Default)]
pub(super) struct Pass {
    cells: Cells,
    regions: Regions,
    links: Links,
    head: Head,
    /// The value and the logarithm of its spread, and the loss's slope by each.
    pub(super) outputs: [f32; 2],
    output_errors: [f32; 2],
    /// The loss's slope by the logit of each cell: zero, but for the moves of a policy target.
    errors: Vec<f32>,
}

impl Pass {
    #[inline(always)]
    pub(super) fn forward(&mut self, weights: &Weights, example: &Example, loss: &mut Loss) {
        let (rows, sample) = (weights.rows, example.sample);
        let features = self.cells.forward(rows, example);
        let sums = self.regions.forward(rows, example, features);
        self.outputs = self.head.forward(rows, sample.contexts[0], &sums);
        let [value, spread] = self.outputs;
        self.output_errors =
            [loss.add_value(value, sample.value), spread_error(spread, value, sample.value)];

        self.errors.clear();
        self.errors.resize(features.len(), 0.0);
        if !example.policy.is_empty() {
            let [cell_query, region_query] = self.head.queries(rows);
            self.links.forward(rows, example.links, features, &mut self.errors);
            let from_tiles = self.regions.logits(region_query);
            let (logits, others) = self.errors.split_at_mut(sample.moves);
            for ((logit, feature), cell) in logits.iter_mut().zip(features).zip(example.cells) {
                *logit += dot(cell_query, feature) + from_tiles[usize::from(cell.tile)];
            }
            others.fill(0.0);
            loss.add_policy(logits, example.policy);
        }
    }

    /// Adds the gradient of the position that went [forward](Pass::forward) last.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        weights: &Weights,
        example: &Example,
        gradient: &mut [Floats],
    ) {
        let (rows, sample, features) = (weights.rows, example.sample, self.cells.features());
        let has_policy = !example.policy.is_empty();
        let moves = &self.errors[..if has_policy { sample.moves } else { 0 }];
        let mut cell_query = [ZERO; 2];
        for (&error, feature) in moves.iter().zip(features) {
            add_scaled(&mut cell_query, feature, error);
        }
        let region_query = self.regions.query_error(example.cells, moves);
        let queries = has_policy.then_some([cell_query, region_query]);
        let sums =
            self.head.backward(weights, sample.contexts[0], self.output_errors, queries, gradient);
        let [cell_query, region_query] = self.head.last_queries();
        let tiles = self.regions.backward(weights, &sums, region_query, gradient);

        let (features, errors) = self.cells.errors();
        for ((error, cell), &logit) in errors.iter_mut().zip(example.cells).zip(&self.errors) {
            *error = tiles[usize::from(cell.tile)];
            add_scaled(error, cell_query, logit);
        }
        if has_policy {
            self.links.backward(rows, example.links, &self.errors, errors, gradient);
        }
        cells::backward(example, features, errors, gradient);
    }
}

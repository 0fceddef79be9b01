//! The network in floats: the loss of one position, and its gradient. Each layer keeps the
//! activations of the last position, which its gradient needs.

mod cells;
pub(super) mod dense;
mod head;
mod links;
mod regions;
mod reranker;

use super::loss::{FIRST_STAGE_SHARE, Loss, spread_error};
use super::optimizer::LAYERS;
use super::samples::Example;
use super::vector::{Floats, ZERO};
use crate::engine::nnue::layout::*;
use cells::Cells;
use head::Head;
use links::Links;
use regions::Regions;
use reranker::Reranker;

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
        let mut transposed = vec![ZERO; ROWS - FIRST.start];
        for start in LAYERS.concat().into_iter().flat_map(|rows| rows.step_by(WIDTH)) {
            for (output, row) in transposed[start - FIRST.start..][..WIDTH].iter_mut().enumerate() {
                *row = Row(std::array::from_fn(|input| rows[start + input].0[output]));
            }
        }
        Weights { rows, transposed }
    }

    /// What takes a gradient back through the layer that begins at row `start`.
    #[inline(always)]
    fn transposed(&self, start: usize) -> &[Floats] {
        &self.transposed[start - FIRST.start..][..WIDTH]
    }
}

#[derive(Default)]
pub(super) struct Pass {
    cells: Cells,
    regions: Regions,
    links: Links,
    head: Head,
    reranker: Box<Reranker>,
    /// The value and the logarithm of its spread, and the loss's slope by each.
    pub(super) outputs: [f32; 2],
    output_errors: [f32; 2],
    /// The loss of the policy before the reranker.
    pub(super) first_stage: Loss,
    /// The loss's slope by the logit of each cell before the reranker, and by that of each move after it.
    errors: Vec<f32>,
    reranked_errors: Vec<f32>,
}

impl Pass {
    #[inline(always)]
    pub(super) fn forward(&mut self, weights: &Weights, example: &Example, loss: &mut Loss) {
        let (rows, sample) = (weights.rows, example.sample);
        let features = self.cells.forward(rows, example);
        let pools = self.regions.forward(weights, example, features);
        self.outputs = self.head.forward(weights, sample.contexts[0], &pools);
        let [value, spread] = self.outputs;
        self.output_errors =
            [loss.add_value(value, sample.value), spread_error(spread, value, sample.value)];

        self.errors.clear();
        self.errors.resize(features.len(), 0.0);
        if example.policy.is_empty() {
            return;
        }
        let [cell_query, region_query] = self.head.queries(weights);
        self.links.forward(rows, example.links, features, &mut self.errors);
        let from_tiles = self.regions.logits(region_query);
        let (logits, others) = self.errors.split_at_mut(sample.moves);
        for ((logit, feature), cell) in logits.iter_mut().zip(features).zip(example.cells) {
            *logit += dot(cell_query, feature) + from_tiles[usize::from(cell.tile)];
        }
        others.fill(0.0);

        let reranked = &mut self.reranked_errors;
        logits[..].clone_into(reranked);
        self.reranker.forward(
            weights,
            example,
            (features, &self.regions, &self.head.first),
            reranked,
        );
        loss.add_policy(reranked, example.policy, 1.0 - FIRST_STAGE_SHARE);
        self.first_stage = Loss::default();
        self.first_stage.add_policy(logits, example.policy, FIRST_STAGE_SHARE);
        logits.iter_mut().zip(reranked).for_each(|(error, reranked)| *error += *reranked);
    }

    /// Adds the gradient of the position that went [forward](Pass::forward) last.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        weights: &Weights,
        example: &Example,
        gradient: &mut [Floats],
    ) {
        let (rows, sample) = (weights.rows, example.sample);
        let [cell_query, region_query] = self.head.last_queries();
        let (features, errors) = self.cells.errors();
        let mut by_cell_query = [ZERO; 2];
        for ((error, feature), &logit) in errors.iter_mut().zip(features).zip(&self.errors) {
            *error = [cell_query[0].scaled(logit), cell_query[1].scaled(logit)];
            add_scaled(&mut by_cell_query, feature, logit);
        }
        let queries = [by_cell_query, self.regions.query_error(example.cells, &self.errors)];
        let mut policy = None;
        if !example.policy.is_empty() {
            self.links.backward(rows, example.links, &self.errors, errors, gradient);
            let (inputs, logits) =
                ((features, &mut self.regions, &self.head.first), &self.reranked_errors);
            let first = self.reranker.backward(weights, example, inputs, logits, errors, gradient);
            policy = Some((first, queries));
        }
        let pools =
            self.head.backward(weights, sample.contexts[0], self.output_errors, policy, gradient);
        let tiles = self.regions.backward(weights, &pools, region_query, gradient);
        self.cells.backward(example, tiles, gradient);
    }
}

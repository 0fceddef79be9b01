//! The network in floats: the loss of one position, and its gradient.

use super::samples::{CellInput, Sample};
use super::vector::{Floats, ZERO};
use crate::nnue::layout::*;

const ONE: f32 = (1 << ACTIVATION_BITS) as f32;
const TOP: f32 = MAX_ACTIVATION as f32 / ONE;
const BYTE_TOP: f32 = i8::MAX as f32 / (1 << FEATURE_BITS) as f32;
const BYTE_BOTTOM: f32 = i8::MIN as f32 / (1 << FEATURE_BITS) as f32;
const POOLED_TOP: f32 = MAX_POOLED as f32 / ONE;
const QUERY_TOP: f32 = MAX_QUERY as f32 / ONE;
const POOL_SCALES: [f32; 2] = [1.0 / (1 << POOL_BITS[0]) as f32, 1.0 / (1 << POOL_BITS[1]) as f32];

/// What the policy's loss counts for beside the value's.
pub(super) const POLICY_WEIGHT: f32 = 0.25;

/// Cross-entropies, summed over positions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Loss {
    value_sum: f64,
    policy_sum: f64,
    hits: u64,
    positions: u64,
    policy_positions: u64,
}

impl Loss {
    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// The value's mean cross-entropy, in nats.
    pub(crate) fn value(&self) -> f64 {
        self.value_sum / self.positions.max(1) as f64
    }

    /// The policy's mean cross-entropy, in nats.
    pub(crate) fn policy(&self) -> f64 {
        self.policy_sum / self.policy_positions.max(1) as f64
    }

    /// How often the policy's first choice is the search's.
    pub(crate) fn hit_rate(&self) -> f64 {
        self.hits as f64 / self.policy_positions.max(1) as f64
    }
}

/// The activations of the last position, which its gradient needs.
pub(super) struct Pass {
    features: Vec<[Floats; 2]>,
    /// What each view of each feature has from its windows, and from its shapes.
    parts: Vec<[[Floats; 2]; 2]>,
    pooled: [Floats; 2],
    first: Floats,
    second: Floats,
    query: [Floats; 2],
    pub(super) value: f32,
    /// Each move's probability.
    pub(super) policy: Vec<f32>,
}

impl Pass {
    pub(super) fn new() -> Pass {
        Pass {
            features: Vec::new(),
            parts: Vec::new(),
            pooled: [ZERO; 2],
            first: ZERO,
            second: ZERO,
            query: [ZERO; 2],
            value: 0.0,
            policy: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        rows: &[Floats],
        sample: &Sample,
        cells: &[CellInput],
        loss: &mut Loss,
    ) {
        let mut sums = [ZERO; 2];
        self.features.resize(cells.len(), [ZERO; 2]);
        self.parts.resize(cells.len(), [[ZERO; 2]; 2]);
        for ((cell, feature), parts) in cells.iter().zip(&mut self.features).zip(&mut self.parts) {
            for view in 0..2 {
                let (windows, shapes) = cell[view].split_at(4);
                parts[view] = [saturated_sum(rows, windows), saturated_sum(rows, shapes)];
                let mut sum = joined(&parts[view]);
                sum.add(&rows[CELL_BIAS.start + sample.contexts[view]]);
                feature[view] = sum.clipped(0.0, BYTE_TOP);
                sums[view].add(&feature[view]);
            }
        }

        let mut first = rows[FIRST_BIAS.start + sample.contexts[0]];
        let mixed = [sums[0].zip(&sums[1], |a, b| a - b), sums[0].zip(&sums[1], |a, b| a + b)];
        for (index, sum) in mixed.iter().enumerate() {
            self.pooled[index] = sum.scaled(POOL_SCALES[index]).clipped(-POOLED_TOP, POOLED_TOP);
            first = layer(first, &self.pooled[index], &rows[FIRST.start + index * WIDTH..]);
        }
        self.first = first.clipped(0.0, TOP);
        self.second = layer(rows[SECOND_BIAS.start], &self.first, &rows[SECOND]).clipped(0.0, TOP);
        self.value = self.second.dot(&rows[VALUE.start]);
        let softplus = self.value.max(0.0) + (-self.value.abs()).exp().ln_1p();
        loss.value_sum += f64::from(softplus - sample.value * self.value);
        loss.positions += 1;

        self.policy.clear();
        if let Some(best) = sample.best {
            self.forward_policy(rows, sample, best, loss);
        }
    }

    #[inline(always)]
    fn forward_policy(&mut self, rows: &[Floats], sample: &Sample, best: usize, loss: &mut Loss) {
        for view in 0..2 {
            let weights = &rows[QUERY.start + view * WIDTH..];
            let query = layer(rows[QUERY_BIAS.start + view], &self.first, weights);
            self.query[view] = query.clipped(-QUERY_TOP, QUERY_TOP);
        }
        let mut highest = if sample.blank_moves > 0 { 0.0 } else { f32::MIN };
        for [own, opposing] in &self.features[..sample.moves] {
            let mut products = own.zip(&self.query[0], |a, b| a * b);
            products.add(&opposing.zip(&self.query[1], |a, b| a * b));
            let logit = products.sum();
            highest = if logit > highest { logit } else { highest };
            self.policy.push(logit);
        }
        let shortfall = highest - self.policy[best];
        for logit in &mut self.policy {
            *logit = exp_of_negative(*logit - highest);
        }
        let blanks = sample.blank_moves as f32 * exp_of_negative(-highest.max(0.0));
        let total = self.policy.iter().sum::<f32>() + blanks;
        for odds in &mut self.policy {
            *odds /= total;
        }
        loss.policy_sum += f64::from(shortfall + total.ln());
        loss.hits += u64::from(shortfall == 0.0);
        loss.policy_positions += 1;
    }

    /// Adds the gradient of the position that went [forward](Pass::forward) last.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        rows: &[Floats],
        sample: &Sample,
        cells: &[CellInput],
        gradient: &mut [Floats],
    ) {
        let value_error = 1.0 / (1.0 + (-self.value).exp()) - sample.value;
        gradient[VALUE.start].add_scaled(&self.second, value_error);
        let second = rows[VALUE.start].scaled(value_error).unclipped(&self.second, 0.0, TOP);
        gradient[SECOND_BIAS.start].add(&second);
        let mut first = layer_back(&second, &self.first, SECOND.start, rows, gradient);

        if let Some(best) = sample.best {
            self.policy[best] -= 1.0;
            let mut queries = [ZERO; 2];
            for (error, feature) in self.policy.iter_mut().zip(&self.features) {
                *error *= POLICY_WEIGHT;
                queries[0].add_scaled(&feature[0], *error);
                queries[1].add_scaled(&feature[1], *error);
            }
            for (view, query) in queries.iter().enumerate() {
                let query = query.unclipped(&self.query[view], -QUERY_TOP, QUERY_TOP);
                gradient[QUERY_BIAS.start + view].add(&query);
                first.add(&layer_back(
                    &query,
                    &self.first,
                    QUERY.start + view * WIDTH,
                    rows,
                    gradient,
                ));
            }
        }

        let first = first.unclipped(&self.first, 0.0, TOP);
        gradient[FIRST_BIAS.start + sample.contexts[0]].add(&first);
        let mut mixed = [ZERO; 2];
        for (index, pooled) in self.pooled.iter().enumerate() {
            let error = layer_back(&first, pooled, FIRST.start + index * WIDTH, rows, gradient);
            mixed[index] =
                error.unclipped(pooled, -POOLED_TOP, POOLED_TOP).scaled(POOL_SCALES[index]);
        }
        let sums = [mixed[1].zip(&mixed[0], |a, b| a + b), mixed[1].zip(&mixed[0], |a, b| a - b)];
        for (view, shared) in sums.into_iter().enumerate() {
            let mut bias = ZERO;
            for (index, (cell, feature)) in cells.iter().zip(&self.features).enumerate() {
                let mut error = shared;
                error.add_scaled(&self.query[view], self.policy.get(index).copied().unwrap_or(0.0));
                let error = error.unclipped(&feature[view], 0.0, BYTE_TOP);
                bias.add(&error);
                let (parts, (windows, shapes)) = (&self.parts[index][view], cell[view].split_at(4));
                let error = error.unclipped(&joined(parts), BYTE_BOTTOM, BYTE_TOP);
                for (part, sources) in parts.iter().zip([windows, shapes]) {
                    let error = error.unclipped(part, BYTE_BOTTOM, BYTE_TOP);
                    for &row in sources {
                        gradient[usize::from(row)].add(&error);
                    }
                }
            }
            gradient[CELL_BIAS.start + sample.contexts[view]].add(&bias);
        }
    }
}

/// The sum of some rows, as the engine's bytes hold it.
#[inline(always)]
fn saturated_sum(rows: &[Floats], sources: &[u16]) -> Floats {
    let mut sum = ZERO;
    for &row in sources {
        sum.add(&rows[usize::from(row)]);
    }
    sum.clipped(BYTE_BOTTOM, BYTE_TOP)
}

#[inline(always)]
fn joined([windows, shapes]: &[Floats; 2]) -> Floats {
    windows.zip(shapes, |a, b| a + b).clipped(BYTE_BOTTOM, BYTE_TOP)
}

#[inline(always)]
fn layer(mut total: Floats, inputs: &Floats, weights: &[Floats]) -> Floats {
    for (&input, weights) in inputs.0.iter().zip(weights) {
        total.add_scaled(weights, input);
    }
    total
}

/// Adds the gradient of the weights from row `start` on, and returns that of the inputs.
#[inline(always)]
fn layer_back(
    error: &Floats,
    inputs: &Floats,
    start: usize,
    rows: &[Floats],
    gradient: &mut [Floats],
) -> Floats {
    let mut back = ZERO;
    for (lane, &input) in inputs.0.iter().enumerate() {
        // An input of zero was clipped, and passes no gradient either way.
        if input != 0.0 {
            gradient[start + lane].add_scaled(error, input);
            back.0[lane] = error.dot(&rows[start + lane]);
        }
    }
    back
}

/// Within 1% where it matters, and unlike `exp` it vectorises: `(1 + x/1024)^1024`.
#[inline(always)]
fn exp_of_negative(x: f32) -> f32 {
    let mut power = 1.0 + (if x < -30.0 { -30.0 } else { x }) / 1024.0;
    for _ in 0..10 {
        power *= power;
    }
    power
}

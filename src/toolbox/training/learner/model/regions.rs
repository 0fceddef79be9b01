//! The second layer: the tiles' messages, and the regions' features.

use std::ops::Range;

use super::head::Sums;
use super::{Views, Weights, add, add_scaled, dot, one};
use crate::engine::nnue::layout::*;
use crate::engine::nnue::tiling::Tiling;
use crate::toolbox::training::learner::matrix::{add_outer_products, add_products};
use crate::toolbox::training::learner::samples::{CellInput, Example};
use crate::toolbox::training::learner::vector::{Floats, ZERO};

const INPUT_TOP: f32 = u8::MAX as f32 / one(TILE_BITS);
const POLICY_SCALE: f32 = 1.0 / one(REGION_POLICY_BITS);

pub(super) struct Regions {
    corners: [usize; 4],
    /// The tiles that have a cell, and the regions that may have such a tile.
    tiles: Vec<usize>,
    regions: Range<usize>,
    /// By tile: its cells' summed features, and its message, or the loss's slope by those sums.
    inputs: Vec<Views>,
    messages: Vec<Views>,
    /// By region: its feature, or the slope by that.
    features: Vec<Views>,
    /// The logits that each tile's cells get, or the slopes by each region's logit.
    logits: [f32; Tiling::MAX_TILES],
    /// For each of `tiles`: its input, and the slope by its message.
    mixed: [Vec<Floats>; 2],
}

impl Default for Regions {
    fn default() -> Regions {
        let table = || vec![[ZERO; 2]; Tiling::MAX_TILES];
        Regions {
            corners: [0; _],
            tiles: Vec::new(),
            regions: 0..0,
            inputs: table(),
            messages: table(),
            features: table(),
            logits: [0.0; _],
            mixed: Default::default(),
        }
    }
}

impl Regions {
    #[inline(always)]
    pub(super) fn forward(&mut self, rows: &[Floats], example: &Example, cells: &[Views]) -> Sums {
        let mut has_cell = [false; Tiling::MAX_TILES];
        example.cells.iter().for_each(|cell| has_cell[usize::from(cell.tile)] = true);
        self.corners = example.sample.tiling.corners();
        self.tiles.clear();
        self.tiles.extend((0..example.sample.tiling.tiles()).filter(|&tile| has_cell[tile]));
        self.regions = self.tiles[0] - self.corners[3]..self.tiles[self.tiles.len() - 1] + 1;
        self.tiles.iter().for_each(|&tile| self.inputs[tile] = [ZERO; 2]);
        for (cell, feature) in example.cells.iter().zip(cells) {
            add(&mut self.inputs[usize::from(cell.tile)], feature);
        }

        let (mut sums, bias) = (Sums::ZERO, [rows[TILE_BIAS.start]; 2]);
        self.messages[self.regions.start..self.regions.end + self.corners[3]].fill(bias);
        for &tile in &self.tiles {
            let inputs = &mut self.inputs[tile];
            add(&mut sums.cells, inputs);
            *inputs = [inputs[0].clipped(0.0, INPUT_TOP), inputs[1].clipped(0.0, INPUT_TOP)];
            self.messages[tile] = mix(&bias, inputs, &rows[MIX]);
        }
        for region in self.regions.clone() {
            let mut sum = [ZERO; 2];
            for corner in self.corners {
                add(&mut sum, &self.messages[region + corner]);
            }
            self.features[region] = [sum[0].clipped(0.0, f32::MAX), sum[1].clipped(0.0, f32::MAX)];
            add(&mut sums.regions, &self.features[region]);
        }
        sums
    }

    /// For each tile, what its regions add to the logits of its cells.
    #[inline(always)]
    pub(super) fn logits(&mut self, query: &Views) -> &[f32; Tiling::MAX_TILES] {
        self.logits.fill(0.0);
        for region in self.regions.clone() {
            let logit = dot(query, &self.features[region]) * POLICY_SCALE;
            self.corners.iter().for_each(|corner| self.logits[region + corner] += logit);
        }
        &self.logits
    }

    /// The slope by the query, from those by the logits of the `moves`.
    #[inline(always)]
    pub(super) fn query_error(&mut self, cells: &[CellInput], moves: &[f32]) -> Views {
        let mut by_tile = [0.0; Tiling::MAX_TILES];
        for (cell, error) in cells.iter().zip(moves) {
            by_tile[usize::from(cell.tile)] += error * POLICY_SCALE;
        }
        let mut query = [ZERO; 2];
        for region in self.regions.clone() {
            self.logits[region] = self.corners.iter().map(|corner| by_tile[region + corner]).sum();
            add_scaled(&mut query, &self.features[region], self.logits[region]);
        }
        query
    }

    /// After [`Regions::query_error`]: for each tile, the slope by the feature of any of its cells.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        weights: &Weights,
        sums: &Sums,
        query: &Views,
        gradient: &mut [Floats],
    ) -> &[Views] {
        let mut bias = ZERO;
        for region in self.regions.clone() {
            for (view, feature) in self.features[region].iter_mut().enumerate() {
                let mut error = sums.regions[view];
                error.add_scaled(&query[view], self.logits[region]);
                *feature = error.unclipped(feature, 0.0, f32::MAX);
                bias.add(feature);
            }
        }
        gradient[TILE_BIAS.start].add_scaled(&bias, self.corners.len() as f32);
        let [inputs, errors] = &mut self.mixed;
        inputs.clear();
        errors.clear();
        for &tile in &self.tiles {
            let mut error = [ZERO; 2];
            for corner in self.corners {
                add(&mut error, &self.features[tile - corner]);
            }
            inputs.extend_from_slice(&self.inputs[tile]);
            errors.extend_from_slice(&error);
            self.messages[tile] = mix(&sums.cells, &error, weights.backward(MIX.start));
        }
        add_outer_products(&mut gradient[MIX], inputs, errors);
        &self.messages
    }
}

/// Both views through one layer.
#[inline(always)]
fn mix(bias: &Views, inputs: &Views, weights: &[Floats]) -> Views {
    let mut totals = *bias;
    add_products(&mut totals, inputs, weights);
    totals
}

//! The second layer: the tiles' messages, and the regions' features.

use std::ops::Range;

use super::head::Pools;
use super::{Views, Weights, add, add_scaled, dot, one};
use crate::engine::nnue::layout::*;
use crate::engine::nnue::tiling::Tiling;
use crate::toolbox::training::learner::samples::{CellInput, Example};
use crate::toolbox::training::learner::vector::{Floats, ZERO};

const INPUT_TOP: f32 = u8::MAX as f32 / one(TILE_BITS);
const POLICY_SCALE: f32 = 1.0 / one(REGION_POLICY_BITS);
/// The engine reads the mean of the regions around a move in a feature's units.
const AROUND_SCALE: f32 = 1.0 / one(Tiling::NEARNESS_BITS + FEATURE_BITS - MESSAGE_BITS);

pub(super) struct Regions {
    corners: [usize; 4],
    /// The tiles that have a cell, and the regions that may have such a tile.
    tiles: Vec<usize>,
    regions: Range<usize>,
    /// For each of `tiles`: its cells' summed features, what it tells its regions or the slope by
    /// that, and the slope by its sums.
    inputs: Vec<Views>,
    outputs: Vec<Views>,
    input_errors: Vec<Views>,
    /// By tile: its summed features, then its message, and at last the slope by those sums.
    by_tile: Vec<Views>,
    /// By region: its feature, and the slope by that.
    features: Vec<Views>,
    errors: Vec<Views>,
    peaks: Views,
    /// The logits that each tile's cells get, or the slopes by each region's logit.
    logits: [f32; Tiling::MAX_TILES],
}

impl Default for Regions {
    fn default() -> Regions {
        let table = || vec![[ZERO; 2]; Tiling::MAX_TILES];
        Regions {
            corners: [0; _],
            tiles: Vec::new(),
            regions: 0..0,
            inputs: Vec::new(),
            outputs: Vec::new(),
            input_errors: Vec::new(),
            by_tile: table(),
            features: table(),
            errors: table(),
            peaks: [ZERO; 2],
            logits: [0.0; _],
        }
    }
}

impl Regions {
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        weights: &Weights,
        example: &Example,
        cells: &[Views],
    ) -> Pools {
        let mut has_cell = [false; Tiling::MAX_TILES];
        example.cells.iter().for_each(|cell| has_cell[usize::from(cell.tile)] = true);
        self.corners = example.sample.tiling.corners();
        self.tiles.clear();
        self.tiles.extend((0..example.sample.tiling.tiles()).filter(|&tile| has_cell[tile]));
        self.regions = self.tiles[0] - self.corners[3]..self.tiles[self.tiles.len() - 1] + 1;
        self.tiles.iter().for_each(|&tile| self.by_tile[tile] = [ZERO; 2]);
        for (cell, feature) in example.cells.iter().zip(cells) {
            add(&mut self.by_tile[usize::from(cell.tile)], feature);
        }

        let (mut pools, bias) = (Pools::ZERO, [weights.rows[TILE_BIAS.start]; 2]);
        self.inputs.clear();
        self.outputs.clear();
        for &tile in &self.tiles {
            let sums = &self.by_tile[tile];
            add(&mut pools.cells, sums);
            self.inputs.push([sums[0].clipped(0.0, INPUT_TOP), sums[1].clipped(0.0, INPUT_TOP)]);
            self.outputs.push(bias);
        }
        weights.forward(MIX.start, self.inputs.as_flattened(), self.outputs.as_flattened_mut());
        for message in &mut self.by_tile[self.regions.start..self.regions.end + self.corners[3]] {
            *message = bias;
        }
        for (&tile, message) in self.tiles.iter().zip(&self.outputs) {
            self.by_tile[tile] = *message;
        }
        for region in self.regions.clone() {
            let mut sum = [ZERO; 2];
            for corner in self.corners {
                add(&mut sum, &self.by_tile[region + corner]);
            }
            let feature = [sum[0].max(&ZERO), sum[1].max(&ZERO)];
            add(&mut pools.regions, &feature);
            pools.peaks = [pools.peaks[0].max(&feature[0]), pools.peaks[1].max(&feature[1])];
            (self.features[region], self.errors[region]) = (feature, [ZERO; 2]);
        }
        self.peaks = pools.peaks;
        pools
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

    /// What a `cell` sees of its regions.
    #[inline(always)]
    pub(super) fn around(&self, cell: &CellInput) -> Views {
        let mut mean = [ZERO; 2];
        for (region, weight) in self.weights_around(cell) {
            add_scaled(&mut mean, &self.features[region], weight);
        }
        mean
    }

    /// Counts in the slope by what a `cell` sees of its regions.
    #[inline(always)]
    pub(super) fn add_error_around(&mut self, cell: &CellInput, error: &Views) {
        for (region, weight) in self.weights_around(cell) {
            add_scaled(&mut self.errors[region], error, weight);
        }
    }

    #[inline(always)]
    fn weights_around(&self, cell: &CellInput) -> [(usize, f32); 4] {
        let nearness = Tiling::nearness(cell.place.into());
        std::array::from_fn(|corner| {
            let region = usize::from(cell.tile) - self.corners[corner];
            (region, f32::from(nearness[corner]) * AROUND_SCALE)
        })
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
        pools: &Pools,
        query: &Views,
        gradient: &mut [Floats],
    ) -> &[Views] {
        let mut bias = ZERO;
        for (view, mut by_peak) in pools.peaks.into_iter().enumerate() {
            for region in self.regions.clone() {
                let (feature, mut error) =
                    (&self.features[region][view], self.errors[region][view]);
                error.add(&pools.regions[view]);
                error.add(&by_peak.take_where_equal(feature, &self.peaks[view]));
                error.add_scaled(&query[view], self.logits[region]);
                self.errors[region][view] = error.unclipped(feature, 0.0, f32::MAX);
                bias.add(&self.errors[region][view]);
            }
        }
        gradient[TILE_BIAS.start].add_scaled(&bias, self.corners.len() as f32);
        self.input_errors.clear();
        for (&tile, output) in self.tiles.iter().zip(&mut self.outputs) {
            let mut error = [ZERO; 2];
            for corner in self.corners {
                add(&mut error, &self.errors[tile - corner]);
            }
            *output = error;
            self.input_errors.push(pools.cells);
        }
        let (inputs, errors) = (self.inputs.as_flattened(), self.outputs.as_flattened());
        weights.backward(MIX.start, inputs, errors, self.input_errors.as_flattened_mut(), gradient);
        for (&tile, error) in self.tiles.iter().zip(&self.input_errors) {
            self.by_tile[tile] = *error;
        }
        &self.by_tile
    }
}

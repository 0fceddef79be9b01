//! Where the weights start, and how they turn into a network's integers and back.

use std::ops::Range;

use fastrand::Rng;

use super::vector::{Floats, ZERO};
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::*;

/// The rows of each layer's matrix.
pub(super) const LAYERS: [&[Range<usize>]; 5] =
    [&[MIX], &[FIRST, REGION_FIRST], &[SECOND], &[QUERY], &[REGION_QUERY]];
/// The largest weight of a layer for which the engine's sums cannot overflow.
const MAX_WEIGHT: f32 = 8.0;

/// What 1.0 is in a row of the network.
#[inline(always)]
fn unit(row: usize) -> f32 {
    (1 << stored_bits(row)) as f32
}

/// The lowest and the highest weight of a row.
#[inline(always)]
pub(super) fn bounds(row: usize) -> (f32, f32) {
    Bytes::of(row).map_or((-MAX_WEIGHT, MAX_WEIGHT), |Bytes { bits, min, max }| {
        (f32::from(min) / (1 << bits) as f32, f32::from(max) / (1 << bits) as f32)
    })
}

/// What the engine makes of a row, if it holds it in bytes.
#[inline(always)]
pub(super) fn as_in_engine(index: usize, row: Floats) -> Floats {
    let Some(bytes) = Bytes::of(index) else { return row };
    let ((min, max), one) = (bounds(index), (1 << bytes.bits) as f32);
    row.clipped(min, max).zip(&ZERO, |weight, _| (weight * one + 0.5).floor() / one)
}

/// Rows that the engine holds in bytes keep their finer steps, for a later run to go on from.
pub(super) fn quantise(rows: impl Iterator<Item = Floats>) -> Network {
    let round = |(index, row): (usize, Floats)| {
        // The engine rounds those again, to the byte that the row was trained with.
        let half = if Bytes::of(index).is_some() { 0.0 } else { 0.5 };
        Row(row.0.map(|weight| (weight * unit(index) + half).floor() as i16))
    };
    Network::from_rows(rows.enumerate().map(round))
}

/// `count` parameters that evaluate as `network` does.
pub(super) fn from_network(network: &Network, count: usize) -> Vec<Floats> {
    let widen = |(index, row): (usize, &Row<i16>)| Row(row.0.map(|w| f32::from(w) / unit(index)));
    let mut parameters: Vec<Floats> = network.rows().iter().enumerate().map(widen).collect();
    if network.is_version_1() {
        parameters.splice(VERSION_1_ROWS.., version_2_rows());
    }
    parameters.resize(count, ZERO);
    parameters
}

/// The rows that version 1 lacks, such that they change nothing yet, but can learn.
pub(super) fn version_2_rows() -> impl Iterator<Item = Floats> {
    let mut rng = Rng::with_seed(2);
    (VERSION_1_ROWS..ROWS).map(move |index| match index {
        _ if MIX.contains(&index) => {
            let mut row = noise(0.15, &mut rng);
            row.0[index - MIX.start] += 0.7;
            row
        }
        _ if TILE_BIAS.contains(&index) || LINK_BIAS.contains(&index) => Row([-0.2; WIDTH]),
        _ => ZERO,
    })
}

/// `count` parameters that know nothing yet.
pub(super) fn random(count: usize, rng: &mut Rng) -> Vec<Floats> {
    let layer_spread = (2.0 / WIDTH as f32).sqrt();
    let row = |index| match index {
        _ if FIRST_BIAS.contains(&index) || SECOND_BIAS.contains(&index) => Row([0.2; WIDTH]),
        _ if index < FIRST.start => ZERO,
        _ => noise(if index < ROWS { layer_spread } else { 0.02 }, rng),
    };
    let mut parameters: Vec<Floats> = (0..count).map(row).collect();
    parameters.splice(VERSION_1_ROWS..ROWS, version_2_rows());
    parameters
}

fn noise(spread: f32, rng: &mut Rng) -> Floats {
    Row(std::array::from_fn(|_| (rng.f32() * 2.0 - 1.0) * spread))
}

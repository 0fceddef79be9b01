//! Where the weights start, and how they turn into a network's integers and back.

use fastrand::Rng;

use super::vector::{Floats, ZERO};
use crate::nnue::Network;
use crate::nnue::layout::*;

/// The largest weight of a layer for which the engine's sums cannot overflow.
pub(super) const MAX_WEIGHT: f32 = 8.0;

/// What 1.0 is in a row of the network.
fn unit(row: usize) -> f32 {
    (1 << if row < FIRST.start { ACTIVATION_BITS } else { WEIGHT_BITS }) as f32
}

/// The nearest row that the engine's first layer can hold.
#[inline(always)]
pub(super) fn as_bytes(index: usize, row: Floats) -> Floats {
    let one = (1 << FEATURE_BITS) as f32;
    let (min, max) = byte_bounds(index);
    let bytes = row.scaled(one).clipped(min.into(), max.into());
    bytes.zip(&ZERO, |weight, _| (weight + 0.5).floor() / one)
}

pub(super) fn quantise(rows: &[Floats]) -> Network {
    let round =
        |(index, row): (usize, &Floats)| Row(row.0.map(|w| (w * unit(index)).round() as i16));
    Network::from_rows(rows.iter().enumerate().map(round))
}

/// `count` parameters that bake into `network`.
pub(super) fn from_network(network: &Network, count: usize) -> Vec<Floats> {
    let widen = |(index, row): (usize, &Row<i16>)| Row(row.0.map(|w| f32::from(w) / unit(index)));
    let mut parameters: Vec<Floats> = network.rows().iter().enumerate().map(widen).collect();
    parameters.resize(count, ZERO);
    parameters
}

/// `count` parameters that know nothing yet.
pub(super) fn random(count: usize, rng: &mut Rng) -> Vec<Floats> {
    let layer_spread = (2.0 / WIDTH as f32).sqrt();
    let row = |index| match index {
        _ if FIRST_BIAS.contains(&index) || SECOND_BIAS.contains(&index) => Row([0.2; WIDTH]),
        _ if index < FIRST.start => ZERO,
        _ => {
            let spread = if index < ROWS { layer_spread } else { 0.02 };
            Row(std::array::from_fn(|_| (rng.f32() * 2.0 - 1.0) * spread))
        }
    };
    (0..count).map(row).collect()
}

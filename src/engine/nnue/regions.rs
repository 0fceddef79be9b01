//! The network's second layer, which tells threats that are near each other from scattered ones.
//!
//! A tile's message is a linear mix of its cells' summed features. A region's feature is the sum
//! of its four tiles' messages, where that is positive. So a move pays for mixing only the dozen
//! tiles that it changes.

use std::array::from_fn;
use std::ops::Range;

use super::features::{Feature, views};
use super::layout::*;
use super::simd::Lanes;
use super::tiling::{CELLS, Tiling};

/// Black's view and white's.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) sums: [Row<i16>; 2],
    messages: [Row<i16>; 2],
}

impl Tile {
    /// Sets and returns the sums, from the feature of each cell.
    #[inline(always)]
    pub(super) fn sum<'a, L: Lanes>(&mut self, cell: impl Fn(usize) -> &'a Feature) -> [L; 2] {
        let mut sums = views(L::load(cell(0)));
        for index in (1..CELLS).step_by(2) {
            // Two features carry nothing from one view's byte into the other's.
            let [black, white] = views(L::load(cell(index)).add(L::load(cell(index + 1))));
            sums = [sums[0].add(black), sums[1].add(white)];
        }
        self.sums = [sums[0].store(), sums[1].store()];
        sums
    }
}

/// The channels that one multiplication takes.
const GROUP: usize = 4;
/// The bits that a message drops.
const MIXED_BITS: u32 = TILE_BITS + BYTE_WEIGHT_BITS - MESSAGE_BITS;
/// Starting at a half rounds a message to the nearest.
const ROUNDING: i16 = 1 << MIXED_BITS >> 1;

pub(super) struct Mixer {
    /// For each group of channels, its weights for every output, in the order that
    /// [`Lanes::narrow`] undoes.
    weights: [[Row<i16>; 2]; WIDTH / GROUP],
    /// The same, a row for each channel, where bytes cannot be multiplied.
    widened: [Row<i16>; WIDTH],
    bias: Row<i16>,
}

impl Mixer {
    pub(super) fn new(rows: &[Row<i16>; ROWS]) -> Mixer {
        let row = |group: usize, half: usize| {
            let inputs: [_; GROUP] = from_fn(|k| row_bytes(rows, MIX.start + GROUP * group + k));
            Row(from_fn(|lane| {
                let (output, input) = (lane / 8 * 8 + 4 * half + lane % 8 / 2, lane % 2 * 2);
                i16::from_le_bytes([input, input + 1].map(|input| inputs[input][output] as u8))
            }))
        };
        Mixer {
            weights: from_fn(|group| from_fn(|half| row(group, half))),
            widened: from_fn(|channel| Row(row_bytes(rows, MIX.start + channel).map(i16::from))),
            bias: Row(row_bytes(rows, TILE_BIAS.start).map(i16::from)),
        }
    }

    /// A tile whose cells are all blank.
    pub(super) fn blank(&self) -> Tile {
        Tile { sums: [BLANK; 2], messages: [self.bias; 2] }
    }

    /// Gives the `tiles` the messages that follow from their sums.
    #[inline(always)]
    pub(super) fn mix<L: Lanes>(&self, tiles: &mut [Tile]) {
        let bits = FEATURE_BITS - TILE_BITS;
        let half = L::repeat([1 << bits >> 1; 2]);
        let rounded = |sum: &Row<i16>| L::load(sum).add(half).shift_down(bits);
        if L::MULTIPLIES_BYTES {
            // A message holds the bytes meanwhile. Broadcasting them just after their store would stall.
            for tile in &mut *tiles {
                tile.messages[0] =
                    rounded(&tile.sums[0]).pack_bytes(rounded(&tile.sums[1])).store();
            }
            for tile in tiles {
                let [black, white] = self.byte_products::<L>(&tile.messages[0]);
                tile.messages = [self.message(black), self.message(white)];
            }
        } else {
            for tile in tiles {
                tile.messages[0] = self.message(self.word_products(rounded(&tile.sums[0])));
                tile.messages[1] = self.message(self.word_products(rounded(&tile.sums[1])));
            }
        }
    }

    /// For each view, two lanes for each output: its sums over the first two channels of every
    /// group, and over the last two.
    #[inline(always)]
    fn byte_products<L: Lanes>(&self, bytes: &Row<i16>) -> [[L; 2]; 2] {
        let groups = bytes.0.as_chunks::<2>().0;
        let mut totals = [[L::repeat([ROUNDING, 0]); 2]; 2];
        for (group, [low, high]) in self.weights.iter().enumerate() {
            let weights = [L::load(low), L::load(high)];
            for (view, totals) in totals.iter_mut().enumerate() {
                let inputs = L::repeat(groups[group / 2 * 4 + 2 * view + group % 2]);
                for (total, weights) in totals.iter_mut().zip(weights) {
                    *total = total.add(inputs.multiply_bytes(weights));
                }
            }
        }
        totals
    }

    /// The same for one view, whose sums then fit the registers of a 128-bit set.
    #[inline(always)]
    fn word_products<L: Lanes>(&self, view: L) -> [L; 2] {
        let inputs = view.clamp(0, u8::MAX.into()).store();
        let inputs = &std::hint::black_box(&inputs).0;
        let mut totals = [L::splat(ROUNDING), L::splat(0)];
        for (half, total) in totals.iter_mut().enumerate() {
            // Unrolled, its loads would all come first in a JIT's code, and spill.
            for group in 0..std::hint::black_box(WIDTH / GROUP) {
                let first = (GROUP * group + 2 * half) % WIDTH;
                for channel in [first, first + 1] {
                    let weights = L::load(&self.widened[channel]);
                    *total = total.add(L::splat(inputs[channel]).mul(weights));
                }
            }
        }
        totals[0].interleave(totals[1])
    }

    #[inline(always)]
    fn message<L: Lanes>(&self, [low, high]: [L; 2]) -> Row<i16> {
        let ones = L::repeat([1; 2]);
        let wide = [low.multiply_pairs(ones), high.multiply_pairs(ones)];
        L::narrow(wide, MIXED_BITS).add(L::load(&self.bias)).store()
    }
}

/// Visits each region that has one of the `used` tiles, with both views of its feature.
#[inline(always)]
pub(super) fn for_each_region<'a, L: Lanes>(
    tiling: Tiling,
    used: Range<usize>,
    tile: impl Fn(usize) -> &'a Tile,
    mut visit: impl FnMut(usize, [L; 2]),
) {
    let ([_, _, below, last], zero) = (tiling.corners(), L::load(&BLANK));
    let first = used.start - last;
    let mut left = column::<L>(tile(first), tile(first + below));
    for region in first..used.end {
        let right = column::<L>(tile(region + 1), tile(region + last));
        visit(region, [left[0].add(right[0]).max(zero), left[1].add(right[1]).max(zero)]);
        left = right;
    }
}

#[inline(always)]
fn column<L: Lanes>(upper: &Tile, lower: &Tile) -> [L; 2] {
    let ([a, b], [c, d]) = (&upper.messages, &lower.messages);
    [L::load(a).add(L::load(c)), L::load(b).add(L::load(d))]
}

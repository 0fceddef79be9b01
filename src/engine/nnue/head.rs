//! The layers between the summed features and the value or the policy's query.

use super::Network;
use super::layout::*;
use super::simd::{Lanes, Scalar};
use crate::game::{Color, Rule};

/// A row of `i32`, in the order of [`Lanes::interleave`].
pub(super) type Wide = [Row<i16>; 2];

/// The weights from a row of inputs to a row of outputs, each two rows interleaved: a
/// multiplication adds pairs for nothing, so it takes two inputs at a time.
type Weights = [Wide; WIDTH / 2];

pub(super) struct Layers {
    first: [Weights; 2],
    second: Weights,
    query: [Weights; 2],
    region_first: [Weights; 2],
    region_query: [Weights; 2],
}

impl Layers {
    pub(super) fn new(rows: &[Row<i16>; ROWS]) -> Layers {
        let weights = |start: usize| {
            std::array::from_fn(|pair| {
                let [even, odd] = [0, 1].map(|row| Scalar::load(&rows[start + 2 * pair + row]));
                even.interleave(odd).map(Scalar::store)
            })
        };
        let halves = |start| [weights(start), weights(start + WIDTH)];
        Layers {
            first: halves(FIRST.start),
            second: weights(SECOND.start),
            query: halves(QUERY.start),
            region_first: halves(REGION_FIRST.start),
            region_query: halves(REGION_QUERY.start),
        }
    }
}

/// The first hidden layer: from black's summed features less white's, from their total, and from
/// both views of the summed `regions`.
#[inline(always)]
pub(super) fn first_layer<L: Lanes>(
    network: &Network,
    sums: &[Wide; 2],
    regions: [L; 2],
    rule: Rule,
    us: Color,
) -> Row<i16> {
    let mut total = bias::<L>(&network.rows()[FIRST_BIAS.start + context(rule, us)]);
    for (index, [low, high]) in sums.iter().enumerate() {
        let bits = POOL_BITS[index] + FEATURE_BITS - ACTIVATION_BITS;
        let pooled = L::narrow([L::load(low), L::load(high)], bits);
        let mut pooled = pooled.clamp(-MAX_POOLED, MAX_POOLED);
        if index == 0 && us == Color::White {
            pooled = L::repeat([0; 2]).sub(pooled);
        }
        total = layer(total, &pooled.store(), &network.layers().first[index]);
    }
    for color in Color::BOTH {
        let pooled = regions[color].shift_down(REGION_POOL_BITS + MESSAGE_BITS - ACTIVATION_BITS);
        let weights = &network.layers().region_first[usize::from(color != us)];
        total = layer(total, &pooled.clamp(0, MAX_POOLED).store(), weights);
    }
    L::narrow(total, WEIGHT_BITS).clamp(0, MAX_ACTIVATION).store()
}

/// A verdict on a position, with `ACTIVATION_BITS` of fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    /// That the side to move wins.
    pub(crate) log_odds: i32,
    /// The natural logarithm of how far from that a search is expected to end.
    pub(crate) log_spread: i32,
}

#[inline(always)]
pub(super) fn value<L: Lanes>(network: &Network, first: &Row<i16>) -> Value {
    let rows = network.rows();
    let total = layer(bias::<L>(&rows[SECOND_BIAS.start]), first, &network.layers().second);
    let second = L::narrow(total, WEIGHT_BITS).clamp(0, MAX_ACTIVATION);
    let mut spread = L::load(&BLANK);
    for (inputs, row) in
        [L::load(first), second, L::repeat([SPREAD_BIAS_INPUT; 2])].into_iter().zip(SPREAD)
    {
        spread = spread.add_wide(inputs.multiply_pairs(L::load(&rows[row])));
    }
    Value {
        log_odds: second.multiply_pairs(L::load(&rows[VALUE.start])).total() >> WEIGHT_BITS,
        log_spread: spread.total() >> ACTIVATION_BITS,
    }
}

/// What multiplies black's view of a cell's feature for its logit, and white's.
#[inline(always)]
pub(super) fn cell_query<L: Lanes>(network: &Network, first: &Row<i16>, us: Color) -> [L; 2] {
    query(&network.rows()[QUERY_BIAS], &network.layers().query, first, us)
}

/// The same for a region's feature.
#[inline(always)]
pub(super) fn region_query<L: Lanes>(network: &Network, first: &Row<i16>, us: Color) -> [L; 2] {
    query(&network.rows()[REGION_QUERY_BIAS], &network.layers().region_query, first, us)
}

#[inline(always)]
fn query<L: Lanes>(
    biases: &[Row<i16>],
    weights: &[Weights; 2],
    first: &Row<i16>,
    us: Color,
) -> [L; 2] {
    let mut query = [L::load(&BLANK); 2];
    for color in Color::BOTH {
        let view = usize::from(color != us);
        let total = layer(bias::<L>(&biases[view]), first, &weights[view]);
        query[color] = L::narrow(total, WEIGHT_BITS).clamp(-MAX_QUERY, MAX_QUERY);
    }
    query
}

/// The sum of the products of both views of a feature and of a query.
#[inline(always)]
pub(super) fn answer<L: Lanes>(query: [L; 2], feature: [L; 2]) -> i32 {
    query[0].multiply_pairs(feature[0]).add_wide(query[1].multiply_pairs(feature[1])).total()
}

/// Adds a change of black's features and of white's to their difference and to their total.
#[inline(always)]
pub(super) fn add_to_sums<L: Lanes>(sums: &mut [Wide; 2], [black, white]: [L; 2]) {
    for (sum, signs) in sums.iter_mut().zip([[1, -1], [1, 1]]) {
        for (half, pairs) in sum.iter_mut().zip(black.interleave(white)) {
            *half = L::load(half).add_wide(pairs.multiply_pairs(L::repeat(signs))).store();
        }
    }
}

#[inline(always)]
fn bias<L: Lanes>(row: &Row<i16>) -> [L; 2] {
    let ([low, high], factor) =
        (L::load(row).interleave(L::load(row)), L::repeat([1 << WEIGHT_BITS, 0]));
    [low.multiply_pairs(factor), high.multiply_pairs(factor)]
}

#[inline(always)]
fn layer<L: Lanes>(mut total: [L; 2], inputs: &Row<i16>, weights: &Weights) -> [L; 2] {
    // Broadcasting from memory is free, and the compiler would shuffle registers instead.
    let pairs = std::hint::black_box(inputs).0.as_chunks().0;
    for (&pair, [low, high]) in pairs.iter().zip(weights) {
        let pair = L::repeat(pair);
        total = [
            total[0].add_wide(L::load(low).multiply_pairs(pair)),
            total[1].add_wide(L::load(high).multiply_pairs(pair)),
        ];
    }
    total
}

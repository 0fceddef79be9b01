//! The layers between the summed features and the value or the policy's query.

use super::layout::*;
use super::simd::Lanes;

type Rows = [Row<i16>; ROWS];

/// A row of `i32`, in the order of [`Lanes::interleave`].
pub(super) type Wide = [Row<i16>; 2];

/// The first hidden layer, from the sums of the features as the mover and the opponent see them.
#[inline(always)]
pub(super) fn first_layer<L: Lanes>(rows: &Rows, sums: [&Wide; 2], context: usize) -> Row<i16> {
    let mut total = bias::<L>(&rows[FIRST_BIAS.start + context]);
    for (view, [low, high]) in sums.into_iter().enumerate() {
        let pooled = L::narrow([L::load(low), L::load(high)], POOL_BITS).clamp(0, MAX_POOLED);
        total = layer(total, &pooled.store(), &rows[FIRST.start + view * WIDTH..]);
    }
    L::narrow(total, WEIGHT_BITS).clamp(0, MAX_ACTIVATION).store()
}

/// The log-odds that the mover wins, with `ACTIVATION_BITS` of fraction.
#[inline(always)]
pub(super) fn value<L: Lanes>(rows: &Rows, first: &Row<i16>) -> i32 {
    let total = layer(bias::<L>(&rows[SECOND_BIAS.start]), first, &rows[SECOND]);
    let second = L::narrow(total, WEIGHT_BITS).clamp(0, MAX_ACTIVATION);
    second.multiply_pairs(L::load(&rows[VALUE.start])).total() >> WEIGHT_BITS
}

/// The half of the query for the mover's `view` (0) of a cell, or for the opponent's (1).
#[inline(always)]
pub(super) fn query<L: Lanes>(rows: &Rows, first: &Row<i16>, view: usize) -> L {
    let weights = &rows[QUERY.start + view * WIDTH..];
    let total = layer(bias::<L>(&rows[QUERY_BIAS.start + view]), first, weights);
    L::narrow(total, WEIGHT_BITS).clamp(-MAX_QUERY, MAX_QUERY)
}

/// `row` times `factor`, as a [`Wide`] row.
#[inline(always)]
pub(super) fn widen<L: Lanes>(row: L, factor: i16) -> [L; 2] {
    let ([low, high], factor) = (row.interleave(row), L::repeat([factor, 0]));
    [low.multiply_pairs(factor), high.multiply_pairs(factor)]
}

#[inline(always)]
fn bias<L: Lanes>(row: &Row<i16>) -> [L; 2] {
    widen(L::load(row), 1 << WEIGHT_BITS)
}

/// Takes two inputs at a time, since the multiplication adds pairs for nothing.
#[inline(always)]
fn layer<L: Lanes>(mut total: [L; 2], inputs: &Row<i16>, weights: &[Row<i16>]) -> [L; 2] {
    // Broadcasting from memory is free, and the compiler would shuffle registers instead.
    let pairs = std::hint::black_box(inputs).0.as_chunks().0;
    for (&pair, [even, odd]) in pairs.iter().zip(weights[..WIDTH].as_chunks().0) {
        let ([low, high], pair) = (L::load(even).interleave(L::load(odd)), L::repeat(pair));
        total = [
            total[0].add_wide(low.multiply_pairs(pair)),
            total[1].add_wide(high.multiply_pairs(pair)),
        ];
    }
    total
}

//! Products of matrices whose rows are [`Floats`].

use super::vector::Floats;
use crate::engine::nnue::layout::WIDTH;

/// Adds to `totals` the matrix product of `inputs` and the first square of `weights`.
#[inline(always)]
pub(super) fn add_products(totals: &mut [Floats], inputs: &[Floats], weights: &[Floats]) {
    // Broadcasting from memory is free, and the compiler would shuffle registers instead.
    let (pairs, last) = std::hint::black_box(inputs).as_chunks::<2>();
    // Two inputs share each load of a row.
    for ([first, second], totals) in pairs.iter().zip(totals.as_chunks_mut::<2>().0) {
        let mut sums = *totals;
        for (lane, weights) in weights[..WIDTH].iter().enumerate() {
            sums[0].add_scaled(weights, first.0[lane]);
            sums[1].add_scaled(weights, second.0[lane]);
        }
        *totals = sums;
    }
    if let [last] = last {
        let mut sum = totals[inputs.len() - 1];
        for (&input, weights) in last.0.iter().zip(&weights[..WIDTH]) {
            sum.add_scaled(weights, input);
        }
        totals[inputs.len() - 1] = sum;
    }
}

/// Adds to the first square of `totals` the matrix product of the transposed `left` and `right`.
#[inline(always)]
pub(super) fn add_outer_products(totals: &mut [Floats], left: &[Floats], right: &[Floats]) {
    for (pair, rows) in totals[..WIDTH].as_chunks_mut::<2>().0.iter_mut().enumerate() {
        // In plain sight, this loop would be vectorised across the rows, with gathers and scatters.
        let rows = std::hint::black_box(rows);
        let mut sums = *rows;
        for (left, right) in left.iter().zip(right) {
            sums[0].add_scaled(right, left.0[2 * pair]);
            sums[1].add_scaled(right, left.0[2 * pair + 1]);
        }
        *rows = sums;
    }
}

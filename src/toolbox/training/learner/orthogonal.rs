//! Orthogonalising a layer's update, by Newton-Schulz iteration.

use super::matrix::{add_outer_products, add_products};
use super::vector::{Floats, ZERO};
use crate::engine::nnue::layout::WIDTH;

/// Each about doubles the small singular values, so those below 1/400 of the norm stay small.
const ITERATIONS: usize = 8;

type SquareMatrix = [Floats; WIDTH];

/// The `matrix` with the same singular vectors, and with singular values between 0.7 and 1.
#[inline(always)]
pub(super) fn orthogonalised(matrix: &[Floats]) -> Vec<Floats> {
    let mut gram = [ZERO; WIDTH];
    add_outer_products(&mut gram, matrix, matrix);
    let trace = (0..WIDTH).map(|lane| gram[lane].0[lane]).sum::<f32>().max(f32::MIN_POSITIVE);
    let (mut gram, mut factor) = (gram.map(|row| row.scaled(1.0 / trace)), [ZERO; WIDTH]);
    (0..WIDTH).for_each(|lane| factor[lane].0[lane] = trace.sqrt().recip());
    // The classic step takes a singular value x to x(3 - x²)/2. Scaling x by √2 first is quicker,
    // and still keeps it within 1. The steps need only the small Gram matrix.
    for _ in 0..ITERATIONS {
        let mut step = gram.map(|row| row.scaled(-std::f32::consts::SQRT_2));
        (0..WIDTH).for_each(|lane| step[lane].0[lane] += 1.5 * std::f32::consts::SQRT_2);
        gram = product(&step, &product(&gram, &step));
        factor = product(&factor, &step);
    }
    let mut result = vec![ZERO; matrix.len()];
    add_products(&mut result, matrix, &factor);
    result
}

#[inline(always)]
fn product(left: &SquareMatrix, right: &SquareMatrix) -> SquareMatrix {
    let mut result = [ZERO; WIDTH];
    add_products(&mut result, left, right);
    result
}

#[test]
fn strong_and_weak_directions_come_out_alike() {
    // Its singular values are the lengths of its columns, which differ 30-fold.
    let mut matrix = vec![ZERO; 2 * WIDTH];
    for lane in 0..WIDTH - 1 {
        let length = 0.001 * (lane + 1) as f32;
        (matrix[lane].0[lane], matrix[WIDTH + lane].0[lane]) = (0.6 * length, -0.8 * length);
    }
    let result = orthogonalised(&matrix);
    for lane in 0..WIDTH - 1 {
        let (upper, lower) = (result[lane].0[lane] / 0.6, result[WIDTH + lane].0[lane] / -0.8);
        assert!((0.7..=1.001).contains(&upper) && (upper - lower).abs() < 1e-4, "{upper} {lower}");
    }
    assert!(result.iter().all(|row| row.0[WIDTH - 1] == 0.0));
    assert!(orthogonalised(&[ZERO; WIDTH]) == [ZERO; WIDTH]);
}

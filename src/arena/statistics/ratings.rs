//! Ratings fitted to all pairings at once: the likeliest under the logistic model, in which a draw
//! is half a win. They sum to zero.

use std::f64::consts::LN_10;

use super::{Elo, Z_95};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const MAX_STEPS: usize = 200;
/// In logits: Newton's steps are cut to the first, and end below the second.
const LONGEST_STEP: f64 = 1.0;
const PRECISION: f64 = 1e-9;

type Matrix = Vec<Vec<f64>>;

pub(crate) struct Ratings {
    /// NaN for an engine without a game.
    pub(crate) engines: Vec<Elo>,
    /// Some engines took every point from the rest, which no finite ratings would fit. So one
    /// draw was added to each pairing.
    pub(crate) is_bounded: bool,
}

impl Ratings {
    /// `points[a][b]` is what engine `a` has taken from `b`.
    pub(crate) fn fit(mut points: Matrix) -> Ratings {
        let all = 0..points.len();
        let pairings = || all.clone().flat_map(|a| all.clone().map(move |b| (a, b)));
        let has_met = |points: &Matrix, a: usize, b: usize| points[a][b] + points[b][a] > 0.0;
        let groups = reach(points.len(), |a, b| has_met(&points, a, b));
        let is_bounded = reach(points.len(), |a, b| points[a][b] > 0.0) != groups;
        let met: Vec<_> = pairings().filter(|&(a, b)| has_met(&points, a, b)).collect();
        met.iter().filter(|_| is_bounded).for_each(|&(a, b)| points[a][b] += 0.5);

        // The games tell only differences. Adding this pins each group's mean to zero.
        let mean = |group: &Vec<bool>| {
            let size = group.iter().filter(|&&is_member| is_member).count() as f64;
            group.iter().map(|&is_member| f64::from(is_member) / size).collect()
        };
        let means: Matrix = groups.iter().map(mean).collect();
        let (mut logits, mut inverse) = (vec![0.0_f64; points.len()], Matrix::new());
        for _ in 0..MAX_STEPS {
            let (mut slopes, mut information) = (vec![0.0; points.len()], means.clone());
            for &(a, b) in &met {
                let games = points[a][b] + points[b][a];
                let expected = 1.0 / (1.0 + (logits[b] - logits[a]).exp());
                slopes[a] += points[a][b] - games * expected;
                information[a][a] += games * expected * (1.0 - expected);
                information[a][b] -= games * expected * (1.0 - expected);
            }
            inverse = invert(information);
            let times_slopes = |row: &Vec<f64>| row.iter().zip(&slopes).map(|(a, b)| a * b).sum();
            let steps: Vec<f64> = inverse.iter().map(times_slopes).collect();
            let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
            if longest < PRECISION {
                break;
            }
            let share = (LONGEST_STEP / longest).min(1.0);
            logits.iter_mut().zip(steps).for_each(|(logit, step)| *logit += share * step);
        }
        let rating = |a: usize| {
            let scale = if met.iter().any(|&(own, _)| own == a) { ELO_PER_LOGIT } else { f64::NAN };
            let variance = inverse[a][a] - means[a][a];
            Elo { difference: scale * logits[a], error: scale * Z_95 * variance.sqrt() }
        };
        Ratings { engines: all.map(rating).collect(), is_bounded }
    }
}

/// Which of `count` engines each one reaches by a chain of links.
fn reach(count: usize, links: impl Fn(usize, usize) -> bool) -> Vec<Vec<bool>> {
    let row = |a| (0..count).map(|b| a == b || links(a, b)).collect();
    let mut reaches: Vec<Vec<bool>> = (0..count).map(row).collect();
    for via in 0..count {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(own, onward)| *own |= onward);
        }
    }
    reaches
}

/// Gauss-Jordan in place. The matrix is positive definite, so it needs no pivoting.
fn invert(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let scale = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|value| *value /= scale);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, own)| *value -= factor * own);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::super::to_score;
    use super::*;

    #[test]
    fn expected_points_give_back_the_ratings_that_made_them() {
        let truth = [900.0, 100.0, -250.0, -750.0];
        let games = [[0, 10, 0, 4], [10, 0, 30, 0], [0, 30, 0, 8], [4, 0, 8, 0]];
        let points = |a: usize, b: usize| f64::from(games[a][b]) * to_score(truth[a] - truth[b]);
        let ratings =
            Ratings::fit((0..4).map(|a| (0..4).map(|b| points(a, b)).collect()).collect());
        assert!(!ratings.is_bounded);
        for (rating, truth) in ratings.engines.iter().zip(truth) {
            assert!((rating.difference - truth).abs() < 1e-3, "{rating:?}");
        }
    }

    #[test]
    fn two_engines_share_the_binomial_interval() {
        // A logit of 100 games at 75% has the variance 1 / 18.75.
        let Elo { difference, error } =
            Ratings::fit(vec![vec![0.0, 75.0], vec![25.0, 0.0]]).engines[0];
        assert!((2.0 * difference - 190.85).abs() < 0.01 && (2.0 * error - 78.63).abs() < 0.01);
    }

    #[test]
    fn a_sweep_is_finite_and_an_engine_without_games_has_no_rating() {
        let ratings = Ratings::fit(vec![vec![0.0, 9.0, 0.0], vec![0.0; 3], vec![0.0; 3]]);
        assert!(ratings.is_bounded && ratings.engines[2].difference.is_nan());
        assert!((to_score(2.0 * ratings.engines[0].difference) - 0.95).abs() < 1e-6);
    }
}

//! Ratings fitted to all pairings at once: the likeliest under the logistic model, in which a draw
//! is half a win. They sum to zero.
//!
//! Their intervals come from how far each opening pulls them (the cluster-robust "sandwich"
//! estimate), so they hold however the games of one opening depend on each other.

use super::{ELO_PER_LOGIT, Elo, NO_VARIANCE, OpeningId, t_95};

const MAX_STEPS: usize = 200;
/// In logits: Newton's steps are cut to the first, and end below the second.
const LONGEST_STEP: f64 = 1.0;
const PRECISION: f64 = 1e-9;

type Matrix = Vec<Vec<f64>>;

/// All that two engines have played from one opening.
#[derive(Clone, Copy)]
pub(crate) struct Encounter {
    pub(crate) opening: OpeningId,
    pub(crate) engines: [usize; 2],
    /// The first one's mean score.
    pub(crate) score: f64,
    /// What it weighs: two games however many pairs there were, or one game that lacks its pair.
    pub(crate) games: f64,
}

pub(crate) struct Ratings {
    /// NaN for an engine without a game.
    pub(crate) engines: Vec<Elo>,
    /// Some engines took every point from the rest, which no finite ratings would fit. So one
    /// draw was added to each pairing.
    pub(crate) is_bounded: bool,
}

impl Ratings {
    pub(crate) fn fit(engines: usize, mut encounters: Vec<Encounter>) -> Ratings {
        encounters.sort_by_key(|encounter| (encounter.opening, encounter.engines));
        // `points[a][b]` is what engine `a` has taken from `b`.
        let mut points = vec![vec![0.0; engines]; engines];
        let mut encounter_counts = vec![0; engines];
        for &Encounter { engines: [a, b], score, games, .. } in &encounters {
            points[a][b] += games * score;
            points[b][a] += games * (1.0 - score);
            [a, b].into_iter().for_each(|engine| encounter_counts[engine] += 1);
        }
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
                let expected = expected_score(logits[a] - logits[b]);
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
        let pulls = squared_pulls(&encounters, &logits, &inverse);
        let rating = |a: usize| {
            let opponents = met.iter().filter(|&&(own, _)| own == a).count() as u64;
            let Some(samples) = u64::checked_div(encounter_counts[a], opponents) else {
                return Elo { difference: f64::NAN, error: f64::NAN };
            };
            let observed = pulls[a] * samples as f64 / (samples - 1) as f64;
            // A sweep shows no spread, so the model's own variance is the least that it gets.
            let variance = observed.max(if is_bounded { inverse[a][a] - means[a][a] } else { 0.0 });
            let deviation = if variance > NO_VARIANCE { variance.sqrt() } else { f64::NAN };
            let error = ELO_PER_LOGIT * t_95(samples - 1) * deviation;
            Elo { difference: ELO_PER_LOGIT * logits[a], error }
        };
        Ratings { engines: all.map(rating).collect(), is_bounded }
    }
}

fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// For each engine, the sum of the squares of what each opening adds to its logit. `encounters` are in
/// the order of their openings, and `inverse` is that of the information matrix.
fn squared_pulls(encounters: &[Encounter], logits: &[f64], inverse: &Matrix) -> Vec<f64> {
    let mut squares = vec![0.0; logits.len()];
    for opening in encounters.chunk_by(|one, next| one.opening == next.opening) {
        let mut pulls = vec![0.0; logits.len()];
        for &Encounter { engines: [a, b], score, games, .. } in opening {
            let surplus = games * (score - expected_score(logits[a] - logits[b]));
            pulls
                .iter_mut()
                .zip(inverse)
                .for_each(|(pull, row)| *pull += surplus * (row[a] - row[b]));
        }
        squares.iter_mut().zip(pulls).for_each(|(square, pull)| *square += pull * pull);
    }
    squares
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
    use super::super::{Pairs, to_score};
    use super::*;

    /// Pairs of the first two engines, each from an opening of its own.
    fn duel(scores: &[f64]) -> Vec<Encounter> {
        let pair = |(&score, opening)| Encounter { opening, engines: [0, 1], score, games: 2.0 };
        scores.iter().zip(0..).map(pair).collect()
    }

    #[test]
    fn expected_points_give_back_the_ratings_that_made_them() {
        let truth = [900.0, 100.0, -250.0, -750.0];
        let encounters =
            [(0, 1, 10.0), (0, 3, 4.0), (1, 2, 30.0), (2, 3, 8.0)].map(|(a, b, games)| Encounter {
                opening: 0,
                engines: [a, b],
                score: to_score(truth[a] - truth[b]),
                games,
            });
        let ratings = Ratings::fit(4, encounters.into());
        assert!(!ratings.is_bounded);
        for (rating, truth) in ratings.engines.iter().zip(truth) {
            assert!((rating.difference - truth).abs() < 1e-3, "{rating:?}");
            assert!(rating.error.is_nan(), "one opening gives no interval");
        }
    }

    #[test]
    fn two_engines_share_their_elo_and_its_interval() {
        let rating = Ratings::fit(2, duel(&[0.0, 0.5, 0.5, 0.75, 1.0, 1.0])).engines[0];
        let elo = Pairs([1, 0, 2, 1, 2]).elo();
        assert!((2.0 * rating.difference - elo.difference).abs() < 1e-3);
        assert!((2.0 * rating.error - elo.error).abs() < 1e-3);
        assert!(Ratings::fit(2, duel(&[0.75; 9])).engines[0].error.is_nan());
    }

    #[test]
    fn a_sweep_is_finite_and_an_engine_without_games_has_no_rating() {
        let ratings = Ratings::fit(3, duel(&[1.0; 12]));
        assert!(ratings.is_bounded && ratings.engines[2].difference.is_nan());
        assert!((to_score(2.0 * ratings.engines[0].difference) - 0.98).abs() < 1e-6);
        assert!(ratings.engines[0].error > 200.0);
    }
}

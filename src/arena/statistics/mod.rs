//! Elo and the sequential test, both from pairs of games; and ratings for more than two engines.
//!
//! The two games of a pair share an opening, so their results are correlated. Taking the pair
//! as the sample gives honest intervals, which are much tighter when openings are lopsided.

mod ratings;
mod sprt;

use std::f64::consts::LN_10;
use std::fmt;

pub(crate) use ratings::Ratings;
pub(crate) use sprt::{Decision, Sprt};

/// The two-sided 95% point of the normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;
/// An engine's mean score over a pair, for each count of half points.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs brought an engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pairs(pub(crate) [u64; 5]);

/// A difference in logistic Elo.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Elo {
    /// Infinite if one side took every point, and NaN with no pairs.
    pub(crate) difference: f64,
    /// Half the width of the 95% interval; not finite where the pairs cannot tell it.
    pub(crate) error: f64,
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.difference, self.error) {
            (elo, _) if elo.is_nan() => f.write_str("unknown"),
            (elo, error) if error.is_finite() => write!(f, "{elo:+.1} +/- {error:.1}"),
            (elo, _) => write!(f, "{elo:+.1}"),
        }
    }
}

impl Pairs {
    pub(crate) fn elo(self) -> Elo {
        let count = self.0.iter().sum::<u64>() as f64;
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let terms = self.0.iter().zip(PAIR_SCORES).map(|(&n, score)| n as f64 * value(score));
            terms.sum::<f64>() / count
        };
        let mean = mean_of(&|score| score);
        let margin = Z_95 * (mean_of(&|score| (score - mean).powi(2)) / count).sqrt();
        let error = match (to_elo(mean + margin) - to_elo(mean - margin)) / 2.0 {
            // Pairs that all ended alike show no spread, though the next may differ.
            _ if self.0.iter().filter(|&&pairs| pairs > 0).count() < 2 => f64::NAN,
            error if error.is_finite() => error,
            // The interval of scores runs past 0 or 1, so take the curve's slope at the mean.
            _ => margin * 400.0 / (LN_10 * mean * (1.0 - mean)),
        };
        Elo { difference: to_elo(mean), error }
    }
}

fn to_elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn to_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The counts and results are those of fastchess's `app/tests/elo_test.cpp`.
    #[test]
    fn elo_matches_published_values() {
        for (pairs, difference, error) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65),
            ([332, 433, 498, 333, 334], -8.64, 10.33),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
        ] {
            let elo = Pairs(pairs).elo();
            assert!((elo.difference - difference).abs() < 0.01, "{elo:?}");
            assert!((elo.error - error).abs() < 0.01, "{elo:?}");
        }
    }

    #[test]
    fn extreme_scores_claim_no_more_than_they_show() {
        assert!(Pairs::default().elo().difference.is_nan());
        assert_eq!(Pairs([0, 0, 2, 0, 0]).elo().to_string(), "+0.0");
        assert_eq!(Pairs([0, 0, 0, 7, 0]).elo().to_string(), "+190.8");
        let sweep = Pairs([0, 0, 0, 0, 9]).elo();
        assert!(sweep.difference == f64::INFINITY && !sweep.error.is_finite());
        let near_sweep = Pairs([0, 0, 1, 0, 9]).elo();
        assert!((near_sweep.difference - 511.5).abs() < 0.1);
        assert!((near_sweep.error - 340.0).abs() < 0.1, "{near_sweep:?}");
    }
}

//! Elo and the sequential test, both from independent samples of an engine's score; and ratings for
//! more than two engines.
//!
//! Games that share an opening are correlated, and between deterministic engines they are the same
//! game. So a sample is the mean score of all the pairs of one opening.

mod opening_scores;
mod ratings;
#[cfg(test)]
mod simulation;
mod sprt;

use std::collections::BTreeMap;
use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;

pub(crate) use opening_scores::{OpeningId, OpeningScores};
pub(crate) use ratings::{Encounter, Ratings};
pub(crate) use sprt::{Decision, EloModel, Sprt};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Normalised Elo counts in the standard deviation of one game, which is √2 times that of a pair.
const NORMALISED_ELO_PER_DEVIATION: f64 = 2.0 * ELO_PER_LOGIT / SQRT_2;
/// An engine's mean score over a pair, for each count of half points.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// A variance below this is rounding.
const NO_VARIANCE: f64 = 1e-15;

/// How many pairs brought an engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pairs(pub(crate) [u64; 5]);

/// Independent scores from 0 to 1. Few of them differ, so each is kept with its count, by its bits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Samples(BTreeMap<u64, u64>);

/// A difference in Elo.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Elo {
    /// Infinite if one side took every point, and NaN with no samples.
    pub(crate) difference: f64,
    /// Half the width of the 95% interval; not finite where the samples cannot tell it.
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
    /// For pairs that each have an opening of their own.
    pub(crate) fn elo(self) -> Elo {
        Samples::from(self).elo()
    }

    pub(crate) fn count(self) -> u64 {
        self.0.iter().sum()
    }

    fn mean(self) -> f64 {
        let points = self.0.iter().zip(PAIR_SCORES).map(|(&count, score)| count as f64 * score);
        points.sum::<f64>() / self.count() as f64
    }
}

/// Takes each pair to have an opening of its own.
impl From<Pairs> for Samples {
    fn from(pairs: Pairs) -> Samples {
        let counts = PAIR_SCORES.map(f64::to_bits).into_iter().zip(pairs.0);
        Samples(counts.filter(|&(_, count)| count > 0).collect())
    }
}

impl Samples {
    pub(crate) fn count(&self) -> u64 {
        self.0.values().sum()
    }

    /// Student's interval of the mean score, scaled by the slope of the Elo curve there.
    pub(crate) fn elo(&self) -> Elo {
        let (mean, count) = (self.mean(), self.count());
        let margin = match self.variance() {
            variance if variance > NO_VARIANCE => {
                t_95(count - 1) * (variance / count as f64).sqrt()
            }
            // Samples that are all alike show no spread, though the next may differ.
            _ => f64::NAN,
        };
        Elo { difference: to_elo(mean), error: margin * ELO_PER_LOGIT / (mean * (1.0 - mean)) }
    }

    /// The mean score's lead over a half, in standard deviations.
    pub(crate) fn normalised_elo(&self) -> Elo {
        let (count, variance) = (self.count(), self.variance());
        if variance <= NO_VARIANCE {
            return Elo { difference: f64::NAN, error: f64::NAN };
        }
        let [difference, error] =
            [(self.mean() - 0.5) / variance.sqrt(), t_95(count - 1) / (count as f64).sqrt()]
                .map(|deviations| deviations * NORMALISED_ELO_PER_DEVIATION);
        Elo { difference, error }
    }

    fn insert(&mut self, score: f64) {
        *self.0.entry(score.to_bits()).or_default() += 1;
    }

    fn remove(&mut self, score: f64) {
        if let Some(count @ 2..) = self.0.remove(&score.to_bits()) {
            self.0.insert(score.to_bits(), count - 1);
        }
    }

    /// Each score, and how often it came up.
    fn counts(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().map(|(&bits, &count)| (f64::from_bits(bits), count as f64))
    }

    fn mean(&self) -> f64 {
        self.counts().map(|(score, count)| score * count).sum::<f64>() / self.count() as f64
    }

    /// The unbiased estimate, or 0 with fewer than two samples.
    fn variance(&self) -> f64 {
        let mean = self.mean();
        let squares = self.counts().map(|(score, count)| count * (score - mean).powi(2));
        squares.sum::<f64>() / (self.count().max(2) - 1) as f64
    }
}

/// The two-sided 95% point of Student's t distribution; NaN with no degree of freedom.
fn t_95(degrees: u64) -> f64 {
    const FIRST: [f64; 6] = [f64::NAN, 12.7062, 4.3027, 3.1824, 2.7764, 2.5706];
    const Z: f64 = 1.959_963_984_540_054;
    if degrees < FIRST.len() as u64 {
        return FIRST[degrees as usize];
    }
    // The Cornish-Fisher expansion about the normal distribution's point.
    let terms = [
        (Z.powi(3) + Z) / 4.0,
        (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0,
        (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z) / 384.0,
    ];
    Z + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / degrees as f64)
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

    /// The counts and results are those of fastchess's `app/tests/elo_test.cpp`. It takes the variance
    /// as known, which narrows the interval of 290 pairs by half a percent.
    #[test]
    fn elo_matches_published_values() {
        for (pairs, difference, error) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65),
            ([332, 433, 498, 333, 334], -8.64, 10.33),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
        ] {
            let elo = Pairs(pairs).elo();
            assert!((elo.difference - difference).abs() < 0.01, "{elo:?}");
            assert!((elo.error / error - 1.0).abs() < 0.005, "{elo:?}");
        }
    }

    /// From the same source.
    #[test]
    fn normalised_elo_matches_published_values() {
        for (pairs, difference, error) in [
            ([34, 54, 63, 64, 75], 57.94, 28.28),
            ([332, 433, 498, 333, 334], -9.17, 10.96),
            ([7895, 8757, 5685, 568, 9999], -19.01, 2.65),
        ] {
            let elo = Samples::from(Pairs(pairs)).normalised_elo();
            assert!((elo.difference / difference - 1.0).abs() < 0.005, "{elo:?}");
            assert!((elo.error / error - 1.0).abs() < 0.005, "{elo:?}");
        }
        assert!(Samples::from(Pairs([0, 0, 0, 0, 9])).normalised_elo().difference.is_nan());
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
        assert!((near_sweep.error - 413.7).abs() < 0.1, "{near_sweep:?}");
    }

    #[test]
    fn t_matches_the_tables() {
        for (degrees, t) in [(1, 12.706), (6, 2.447), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((t_95(degrees) - t).abs() < 0.002, "{degrees}");
        }
    }
}

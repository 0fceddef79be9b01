//! The generalised sequential probability ratio test, on samples of a score and in logistic Elo.
//!
//! Each hypothesis stands for the likeliest distribution of scores that has its mean.
//! This is the test that Fishtest and fastchess use.

use std::str::FromStr;

use anyhow::{Error, bail};
use serde::{Deserialize, Serialize};

use super::{PAIR_SCORES, Samples, to_score};

/// Stands in for a count of zero, which would rule out a score that has merely not come up yet.
const UNSEEN: f64 = 1e-3;
const MAX_ELO: f64 = 1000.0;

/// A test of H0, "the difference is `elo0`", against H1, "it is `elo1`".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of accepting H1 when H0 holds, and the reverse.
    #[serde(default = "Sprt::usual_error_rate")]
    pub(crate) alpha: f64,
    #[serde(default = "Sprt::usual_error_rate")]
    pub(crate) beta: f64,
}

/// The hypothesis accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Decision {
    H0,
    H1,
}

impl Sprt {
    const fn usual_error_rate() -> f64 {
        0.05
    }

    fn new(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: Sprt::usual_error_rate(), beta: Sprt::usual_error_rate() }
    }

    /// The log-likelihood ratios that accept H0, and H1.
    pub(crate) fn bounds(self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln)
    }

    /// The log-likelihood ratio of H1 to H0.
    pub(crate) fn llr(self, samples: &Samples) -> f64 {
        let unseen = PAIR_SCORES.iter().filter(|score| !samples.0.contains_key(&score.to_bits()));
        let counts: Vec<_> = samples.counts().chain(unseen.map(|&score| (score, UNSEEN))).collect();
        log_likelihood(&counts, to_score(self.elo1)) - log_likelihood(&counts, to_score(self.elo0))
    }

    /// Whether so many samples would reach a bound if one engine won every game.
    pub(crate) fn can_decide_with(self, samples: u64) -> bool {
        let sweeps = [0.0, 1.0].map(|score: f64| Samples([(score.to_bits(), samples)].into()));
        sweeps.iter().any(|sweep| self.decision(sweep).is_some())
    }

    pub(crate) fn decision(self, samples: &Samples) -> Option<Decision> {
        let (llr, [lower, upper]) = (self.llr(samples), self.bounds());
        (llr <= lower || llr >= upper).then_some(if llr > 0.0 {
            Decision::H1
        } else {
            Decision::H0
        })
    }
}

/// The greatest log-likelihood among distributions with this `mean`, up to a constant.
///
/// By Lagrange, the best one divides each observed frequency by `1 + λ (score − mean)`, for the
/// λ that gives the mean. The excess over the mean falls as λ rises, so bisection finds it.
fn log_likelihood(counts: &[(f64, f64)], mean: f64) -> f64 {
    let terms = || counts.iter().map(|&(score, count)| (count, score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    let mut lambda = 0.0;
    for _ in 0..40 {
        let mut excess = 0.0;
        for (count, offset) in terms() {
            excess += count * offset / (1.0 + lambda * offset);
        }
        *(if excess > 0.0 { &mut low } else { &mut high }) = lambda;
        lambda = (low + high) / 2.0;
    }
    -terms().map(|(count, offset)| count * (lambda * offset).ln_1p()).sum::<f64>()
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Sprt, Error> {
        match text.split_once(',').map(|(low, high)| (low.trim().parse(), high.trim().parse())) {
            Some((Ok(elo0), Ok(elo1))) if -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO => {
                Ok(Sprt::new(elo0, elo1))
            }
            _ => bail!("give two Elo values within ±{MAX_ELO}, the lower first, such as 0,10"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Pairs;
    use super::*;

    /// The counts and results are those of fastchess's `app/tests/sprt_test.cpp`.
    #[test]
    fn llr_matches_published_values() {
        for (pairs, bounds, expected) in [
            ([223, 9863, 21279, 10037, 246], "0.5,2.5", -3.07),
            ([871, 26175, 55983, 26678, 821], "0,2", -4.98),
        ] {
            let llr = bounds.parse::<Sprt>().unwrap().llr(&Pairs(pairs).into());
            assert!((llr - expected).abs() < 0.01, "{llr}");
        }
        let bounds = Sprt { beta: 0.1, ..Sprt::new(0.0, 1.0) }.bounds();
        assert_eq!(bounds.map(|bound| (bound * 100.0).round()), [-225.0, 289.0]);
    }

    #[test]
    fn a_few_equal_pairs_decide_nothing() {
        let sprt = Sprt::new(0.0, 10.0);
        for pairs in [[0; 5], [0, 0, 0, 0, 20], [0, 0, 20, 0, 0], [20, 0, 0, 0, 0]] {
            assert_eq!(sprt.decision(&Pairs(pairs).into()), None);
        }
    }

    #[test]
    fn narrow_hypotheses_need_many_samples() {
        // A lost sample adds ln(0.4856 / 0.5) = -0.0292, so the 101st passes -2.944.
        let sprt = Sprt::new(0.0, 10.0);
        assert!(!sprt.can_decide_with(100) && sprt.can_decide_with(101));
    }

    /// The share of simulated tests that accept H1, where pairs fall with these `weights`.
    fn acceptance(sprt: Sprt, weights: [u64; 5], runs: u32) -> f64 {
        let mut rng = fastrand::Rng::with_seed(1);
        let urn: Vec<usize> = (0..5).flat_map(|i| vec![i; weights[i] as usize]).collect();
        let mut run = || {
            let mut pairs = Pairs::default();
            loop {
                pairs.0[urn[rng.u32(..urn.len() as u32) as usize]] += 1;
                if let Some(decision) = sprt.decision(&pairs.into()) {
                    return decision;
                }
            }
        };
        (0..runs).filter(|_| run() == Decision::H1).count() as f64 / f64::from(runs)
    }

    #[test]
    fn equal_engines_pass_no_more_often_than_alpha() {
        // No draws; many draws; openings that mostly decide the game.
        for weights in [[1, 0, 2, 0, 1], [1, 4, 6, 4, 1], [1, 0, 8, 0, 1]] {
            let rate = acceptance(Sprt::new(0.0, 60.0), weights, 10_000);
            println!("{weights:?}: {rate}");
            assert!((0.02..=Sprt::usual_error_rate()).contains(&rate), "{weights:?}: {rate}");
        }
    }

    #[test]
    fn an_engine_as_strong_as_h1_fails_no_more_often_than_beta() {
        let weights = [4, 0, 12, 0, 9];
        let sprt = Sprt::new(0.0, Pairs(weights).elo().difference);
        let rate = acceptance(sprt, weights, 10_000);
        assert!(rate >= 1.0 - sprt.beta, "{rate}");
    }
}

//! The generalised sequential probability ratio test, on samples of a score.
//!
//! Each hypothesis stands for the likeliest distribution of scores that has its Elo.
//! This is the test that Fishtest and fastchess use.

use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{NORMALISED_ELO_PER_DEVIATION, PAIR_SCORES, Samples, to_score};

/// Stands in for a count of zero, which would rule out a score that has merely not come up yet.
const UNSEEN: f64 = 1e-3;

/// A test of H0, "the difference is `elo0`", against H1, "it is `elo1`".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    #[serde(default)]
    pub(crate) model: EloModel,
    /// The chance of accepting H1 when H0 holds, and the reverse.
    #[serde(default = "Sprt::usual_error_rate")]
    pub(crate) alpha: f64,
    #[serde(default = "Sprt::usual_error_rate")]
    pub(crate) beta: f64,
}

/// The scale of a test's hypotheses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum EloModel {
    /// From the mean score alone.
    #[default]
    Logistic,
    /// From the mean score's lead, in standard deviations.
    Normalised,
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

    pub(crate) fn new(elo0: f64, elo1: f64) -> Sprt {
        let rate = Sprt::usual_error_rate();
        Sprt { elo0, elo1, model: EloModel::Logistic, alpha: rate, beta: rate }
    }

    pub(crate) fn check(self) -> Result<()> {
        let most = if self.model == EloModel::Logistic { 1000.0 } else { 100.0 };
        ensure!(
            -most <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= most,
            "--sprt takes two Elo values within ±{most}, the lower first, such as 0,10"
        );
        for (name, rate) in [("alpha", self.alpha), ("beta", self.beta)] {
            let is_sound = 0.0 < rate && rate < 0.5;
            ensure!(is_sound, "--{name} must be above 0 and below 0.5, such as 0.05");
        }
        Ok(())
    }

    /// The log-likelihood ratios that accept H0, and H1.
    pub(crate) fn bounds(self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln)
    }

    /// The log-likelihood ratio of H1 to H0.
    pub(crate) fn llr(self, samples: &Samples) -> f64 {
        let unseen = PAIR_SCORES.iter().filter(|score| !samples.0.contains_key(&score.to_bits()));
        let counts: Vec<_> = samples.counts().chain(unseen.map(|&score| (score, UNSEEN))).collect();
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            EloModel::Logistic => likeliest(&counts, |score| score - to_score(elo)),
            EloModel::Normalised => {
                likeliest_with_lead(&counts, elo / NORMALISED_ELO_PER_DEVIATION)
            }
        });
        let ratios = h0.iter().zip(&h1).map(|(h0, h1)| (h1.1 / h0.1).ln());
        counts.iter().zip(ratios).map(|(&(_, count), ratio)| count * ratio).sum()
    }

    /// Whether so many samples would reach a bound if one engine won every game.
    pub(crate) fn can_decide_with(self, samples: u64) -> bool {
        let sweeps = [0.0, 1.0].map(|score: f64| Samples([(score.to_bits(), samples)].into()));
        sweeps.iter().any(|sweep| self.decision(sweep).is_some())
    }

    pub(crate) fn decision(self, samples: &Samples) -> Option<Decision> {
        let (llr, [lower, upper]) = (self.llr(samples), self.bounds());
        let likelier = if llr > 0.0 { Decision::H1 } else { Decision::H0 };
        (llr <= lower || llr >= upper).then_some(likelier)
    }
}

/// Scores, each with its weight.
type Distribution = Vec<(f64, f64)>;

/// The likeliest distribution among those in which `offset` of the score has a mean of zero.
///
/// By Lagrange, it divides each observed count by `1 + λ offset`, for the λ that gives that mean.
/// The mean falls as λ rises, so bisection finds it.
fn likeliest(counts: &[(f64, f64)], offset: impl Fn(f64) -> f64) -> Distribution {
    let terms = Vec::from_iter(counts.iter().map(|&(score, count)| (count, offset(score))));
    let offsets = || terms.iter().map(|&(_, offset)| offset);
    let mut low = -1.0 / offsets().fold(f64::MIN, f64::max);
    let mut high = -1.0 / offsets().fold(f64::MAX, f64::min);
    let mut lambda = 0.0;
    for _ in 0..40 {
        let excess = terms.iter().map(|&(count, offset)| count * offset / (1.0 + lambda * offset));
        *(if excess.sum::<f64>() > 0.0 { &mut low } else { &mut high }) = lambda;
        lambda = (low + high) / 2.0;
    }
    counts.iter().map(|&(score, count)| (score, count / (1.0 + lambda * offset(score)))).collect()
}

/// The likeliest distribution whose mean is `lead` standard deviations above a half.
///
/// That condition is not linear, so each round takes its tangent at the last round's distribution.
fn likeliest_with_lead(counts: &[(f64, f64)], lead: f64) -> Distribution {
    let uniform = Vec::from_iter(PAIR_SCORES.map(|score| (score, 1.0)));
    (0..10).fold(uniform, |last, _| {
        let expected = |of: &dyn Fn(f64) -> f64| {
            let total: f64 = last.iter().map(|&(_, weight)| weight).sum();
            last.iter().map(|&(score, weight)| of(score) * weight / total).sum::<f64>()
        };
        let mean = expected(&|score| score);
        let deviation = expected(&|score| (score - mean).powi(2)).sqrt();
        let tangent = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        likeliest(counts, |score| score - 0.5 - lead * tangent(score))
    })
}

impl FromStr for EloModel {
    type Err = Error;

    fn from_str(text: &str) -> Result<EloModel> {
        match text {
            "logistic" => Ok(EloModel::Logistic),
            "normalised" | "normalized" => Ok(EloModel::Normalised),
            _ => bail!("the models are logistic and normalised"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Pairs;
    use super::*;

    fn normalised(elo0: f64, elo1: f64) -> Sprt {
        Sprt { model: EloModel::Normalised, ..Sprt::new(elo0, elo1) }
    }

    /// The counts and results are those of fastchess's `app/tests/sprt_test.cpp`.
    #[test]
    fn llr_matches_published_values() {
        for (pairs, sprt, expected) in [
            ([223, 9863, 21279, 10037, 246], Sprt::new(0.5, 2.5), -3.07),
            ([871, 26175, 55983, 26678, 821], Sprt::new(0.0, 2.0), -4.98),
            ([365, 16618, 36229, 16974, 390], normalised(0.0, 2.0), 2.25),
            ([127, 4883, 10712, 5150, 104], normalised(-1.75, 0.25), 3.01),
        ] {
            let llr = sprt.llr(&Pairs(pairs).into());
            assert!((llr - expected).abs() < 0.01, "{llr}");
        }
        let bounds = Sprt { beta: 0.1, ..Sprt::new(0.0, 1.0) }.bounds();
        assert_eq!(bounds.map(|bound| (bound * 100.0).round()), [-225.0, 289.0]);
    }

    /// Samples without variance have an infinite or an undefined normalised Elo, but a finite LLR.
    #[test]
    fn equal_pairs_have_the_normalised_llr_of_the_closed_form() {
        for elo in [2.0, 10.0, 100.0] {
            let lead: f64 = elo / NORMALISED_ELO_PER_DEVIATION;
            let (wins, draws) = ((lead / lead.hypot(1.0)).ln_1p(), -(lead * lead).ln_1p());
            for (pairs, each) in [([0, 0, 0, 0, 500_000], wins), ([0, 0, 500_000, 0, 0], draws)] {
                let llr = normalised(0.0, elo).llr(&Pairs(pairs).into());
                assert!((llr / (500_000.0 * each) - 1.0).abs() < 0.02, "{elo} {pairs:?}: {llr}");
            }
        }
    }

    #[test]
    fn a_few_equal_pairs_decide_nothing() {
        for pairs in [[0; 5], [0, 0, 0, 0, 20], [0, 0, 20, 0, 0], [20, 0, 0, 0, 0]] {
            for sprt in [Sprt::new(0.0, 10.0), normalised(0.0, 10.0)] {
                assert!(sprt.llr(&Pairs(pairs).into()).abs() < 1.0, "{sprt:?} {pairs:?}");
            }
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
    fn the_normalised_test_keeps_its_error_rates() {
        let stronger = [3, 8, 14, 10, 7];
        let sprt = normalised(0.0, Samples::from(Pairs(stronger)).normalised_elo().difference);
        let errors =
            [acceptance(sprt, [1, 4, 6, 4, 1], 400), 1.0 - acceptance(sprt, stronger, 400)];
        println!("{sprt:?}: {errors:?}");
        // Three standard deviations of 400 runs.
        assert!(errors.iter().all(|rate| (rate - 0.05).abs() < 0.033), "{errors:?}");
    }

    #[test]
    fn an_engine_as_strong_as_h1_fails_no_more_often_than_beta() {
        let weights = [4, 0, 12, 0, 9];
        let sprt = Sprt::new(0.0, Pairs(weights).elo().difference);
        let rate = acceptance(sprt, weights, 10_000);
        assert!(rate >= 1.0 - sprt.beta, "{rate}");
    }
}

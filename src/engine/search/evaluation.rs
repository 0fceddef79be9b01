//! The network's verdict on a position, in the search's units, and as coarse as the table keeps it.

use super::Score;
use crate::engine::nnue::{LOGIT_ONE, Value};

/// How far a search is likely to end from the evaluation, in sixteen steps of about a quarter each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spread(pub(super) u8);

impl Spread {
    pub(super) const BITS: u32 = 4;
    /// In points.
    const STEPS: [i32; 1 << Spread::BITS] =
        [21, 27, 35, 45, 57, 74, 94, 121, 156, 200, 257, 330, 423, 544, 698, 896];
    pub(super) const USUAL: Spread = Spread(7);
    /// The step of one whole logit.
    const ONE_LOGIT: i32 = 9;

    pub(super) fn points(self) -> i32 {
        Spread::STEPS[usize::from(self.0) % Spread::STEPS.len()]
    }

    /// The points that a difference from the evaluation is measured in. Even the surest evaluation is
    /// somewhat off.
    pub(super) fn scale(self) -> i32 {
        self.points() + Spread::USUAL.points() / 2
    }

    /// The steps by which it exceeds a usual one.
    pub(super) fn excess(self) -> i32 {
        i32::from(self.0) - i32::from(Spread::USUAL.0)
    }
}

/// How much choice the policy leaves: its min-entropy, `-log2` of the highest probability, in half bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entropy(pub(super) u8);

impl Entropy {
    pub(super) const BITS: u32 = 3;
    pub(super) const USUAL: Entropy = Entropy(2);

    /// From how far each move's logit lies below the highest.
    #[inline(always)]
    pub(super) fn of(policy_gaps: impl Iterator<Item = i32>) -> Entropy {
        let sixteenths = log2_sixteenths((policy_gaps.map(odds).sum::<u32>() >> 8) as i32) - 8 * 16;
        Entropy((sixteenths / 8).clamp(0, (1 << Entropy::BITS) - 1) as u8)
    }

    /// The sixteenths of a bit by which it exceeds a usual one.
    pub(super) fn excess_sixteenths(self) -> i32 {
        8 * (i32::from(self.0) - i32::from(Entropy::USUAL.0))
    }
}

/// About `65536 * exp(-logit)`: a logit is 369 256ths of a halving.
#[inline(always)]
fn odds(logit: i32) -> u32 {
    let halvings = (logit as u32).min(12 * LOGIT_ONE as u32) * 369 / LOGIT_ONE as u32;
    (65536 - halvings % 256 * 128) >> (halvings / 256)
}

/// The logistic function, whose result is in units of [`LOGIT_ONE`] too.
pub(super) fn probability(logit: i32) -> i32 {
    let against = odds(logit.abs());
    let lesser = (against * LOGIT_ONE as u32 / (65536 + against)) as i32;
    if logit < 0 { lesser } else { LOGIT_ONE - lesser }
}

/// The base-two logarithm in sixteenths, linear between the powers of two.
pub(super) fn log2_sixteenths(value: i32) -> i32 {
    let value = value.max(1);
    let whole = value.ilog2() as i32;
    whole * 16 + ((value << 4 >> whole) - 16)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Evaluation {
    pub(super) score: Score,
    pub(super) spread: Spread,
    /// A usual one, until the node's moves have been generated.
    pub(super) entropy: Entropy,
}

impl Evaluation {
    pub(super) const SCORE_BITS: u32 = 13;
    pub(super) const NONE: Evaluation =
        Evaluation { score: Score::DRAW, spread: Spread::USUAL, entropy: Entropy::USUAL };

    pub(super) fn raised(self, points: i32) -> Evaluation {
        Evaluation { score: Evaluation::bounded(self.score.above(Score::DRAW) + points), ..self }
    }

    /// The nearest score that the table can hold.
    fn bounded(points: i32) -> Score {
        let most = (1 << (Evaluation::SCORE_BITS - 1)) - 1;
        Score::estimate(points.clamp(-most, most))
    }
}

impl From<Value> for Evaluation {
    fn from(Value { log_odds, log_spread }: Value) -> Evaluation {
        let step = (4 * log_spread + LOGIT_ONE / 2).div_euclid(LOGIT_ONE) + Spread::ONE_LOGIT;
        Evaluation {
            score: Evaluation::bounded(log_odds * Score::SCALE / LOGIT_ONE),
            entropy: Entropy::USUAL,
            spread: Spread(step.clamp(0, Spread::STEPS.len() as i32 - 1) as u8),
        }
    }
}

#[test]
fn a_probability_is_within_two_percent_of_the_logistic_function() {
    for logit in -4000..4000 {
        let exact = 1.0 / (1.0 + (-f64::from(logit) / f64::from(LOGIT_ONE)).exp());
        assert!((f64::from(probability(logit)) / f64::from(LOGIT_ONE) - exact).abs() < 0.02);
    }
}

//! How far the network's outputs are from their targets.

use std::ops::AddAssign;

/// What the policy's loss counts for beside the value's, and the spread's.
pub(super) const POLICY_WEIGHT: f32 = 0.25;
const SPREAD_WEIGHT: f32 = 0.01;
/// Beyond these log-odds a game is decided, and a difference means nothing.
const DECIDED: f32 = 6.0;
/// A decided game is missed by nothing. Without a floor its spread would sink for ever, and
/// drive the hidden layers into saturation.
const LEAST_MISS: f32 = 0.05;

/// Cross-entropies, summed over positions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Loss {
    value_sum: f64,
    policy_sum: f64,
    hits: f64,
    positions: u64,
    /// The summed weights of the policy targets.
    policy_positions: f64,
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Loss) {
        self.value_sum += other.value_sum;
        self.policy_sum += other.policy_sum;
        self.hits += other.hits;
        self.positions += other.positions;
        self.policy_positions += other.policy_positions;
    }
}

impl Loss {
    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// The value's mean cross-entropy, in nats.
    pub(crate) fn value(&self) -> f64 {
        self.value_sum / self.positions.max(1) as f64
    }

    /// The policy's mean cross-entropy, in nats.
    pub(crate) fn policy(&self) -> f64 {
        self.policy_sum / self.policy_positions.max(f64::MIN_POSITIVE)
    }

    /// How often the policy's first choice is the search's.
    pub(crate) fn hit_rate(&self) -> f64 {
        self.hits / self.policy_positions.max(f64::MIN_POSITIVE)
    }

    /// Counts the log-odds `value` in, and returns the loss's slope there.
    #[inline(always)]
    pub(super) fn add_value(&mut self, value: f32, target: f32) -> f32 {
        let softplus = value.max(0.0) + (-value.abs()).exp().ln_1p();
        self.value_sum += f64::from(softplus - target * value);
        self.positions += 1;
        1.0 / (1.0 + (-value).exp()) - target
    }

    /// Counts the moves' `logits` in, and replaces each by the weighted loss's slope there.
    #[inline(always)]
    pub(super) fn add_policy(&mut self, logits: &mut [f32], target: &[(u16, f32)]) {
        let highest = logits.iter().fold(f32::MIN, |a, &b| if a > b { a } else { b });
        let (mut weight, mut shortfall) = (0.0, 0.0);
        for &(number, odds) in target {
            let gap = highest - logits[usize::from(number)];
            (weight, shortfall) = (weight + odds, shortfall + odds * gap);
            self.hits += if gap == 0.0 { f64::from(odds) } else { 0.0 };
        }
        for logit in &mut *logits {
            *logit = exp_of_negative(*logit - highest);
        }
        let total: f32 = logits.iter().sum();
        for odds in &mut *logits {
            *odds *= weight * POLICY_WEIGHT / total;
        }
        for &(number, odds) in target {
            logits[usize::from(number)] -= odds * POLICY_WEIGHT;
        }
        self.policy_sum += f64::from(shortfall + weight * total.ln());
        self.policy_positions += f64::from(weight);
    }
}

/// The slope of a loss that is least when the spread is the mean miss of the log-odds `value`: the
/// likelihood of a Laplace distribution, bounded so that one surprise does not swamp a batch.
#[inline(always)]
pub(super) fn spread_error(log_spread: f32, value: f32, target: f32) -> f32 {
    let [value, target] =
        [value, (target / (1.0 - target)).ln()].map(|x| x.clamp(-DECIDED, DECIDED));
    let miss = (value - target).abs().max(LEAST_MISS);
    SPREAD_WEIGHT * (1.0 - miss * (-log_spread.max(-DECIDED)).exp()).max(-8.0)
}

/// Within 1% where it matters, and unlike `exp` it vectorises: `(1 + x/1024)^1024`.
#[inline(always)]
fn exp_of_negative(x: f32) -> f32 {
    let mut power = 1.0 + (if x < -30.0 { -30.0 } else { x }) / 1024.0;
    for _ in 0..10 {
        power *= power;
    }
    power
}

//! Tunes the search's parameters by SPSA (Spall, 1992): each round moves all of them at random,
//! plays that set against its opposite, and steps towards the winner.
//!
//! The parameters belong to the process, so the games are played one at a time.

use anyhow::Result;
use fastrand::Rng;

use super::duel;
use super::selfplay::mixed_generator;
use crate::engine::nnue::Network;
use crate::engine::search::{Limits, PARAMETERS};
use crate::toolbox::arena::openings::small_engine_with;

const OPENING_NODES: u64 = 2000;

pub(crate) struct Tuner {
    pub(crate) network: Network,
    /// Of the openings and of the steps.
    pub(crate) seed: u64,
    /// For each move.
    pub(crate) limits: Limits,
    /// The share of its step by which one game's margin moves a parameter, in the first round.
    pub(crate) rate: f64,
}

impl Tuner {
    /// Plays a pair of games in each round, and then gives `on_round` the values so far.
    pub(crate) fn run(
        &self,
        rounds: u64,
        mut on_round: impl FnMut(u64, &[f64]) -> Result<()>,
    ) -> Result<()> {
        let mut values: Vec<f64> =
            PARAMETERS.iter().map(|parameter| parameter.get().into()).collect();
        let mut engines = [(); 2].map(|()| small_engine_with(self.network.clone()));
        let mut rng = Rng::with_seed(self.seed);
        for round in 0..rounds {
            let step = |step: i32| f64::from(if rng.bool() { step } else { -step });
            let steps: Vec<f64> =
                PARAMETERS.iter().map(|parameter| parameter.step).map(step).collect();
            let generator = mixed_generator(self.seed, round, OPENING_NODES);
            let opening = generator.opening(&mut engines[0], round)?;
            let set = |side: usize| {
                for ((parameter, value), step) in PARAMETERS.iter().zip(&values).zip(&steps) {
                    parameter.set((value + [1.0, -1.0][side] * step).round() as i32);
                }
            };
            let margin = duel::play_pair(&opening, &mut engines, &self.limits, set)? as f64 - 2.0;
            let rate = self.rate * (1.0 - 0.75 * round as f64 / rounds as f64);
            for (value, step) in values.iter_mut().zip(steps) {
                *value = (*value + rate * margin * step).max(0.0);
            }
            on_round(round + 1, &values)?;
        }
        Ok(())
    }
}

//! Tunes the search's parameters by SPSA (Spall, 1992): each round moves all of them at random,
//! plays that set against its opposite, and steps towards the winner.
//!
//! The parameters belong to the process, so the games are played one at a time.

use std::time::Duration;

use anyhow::Result;
use fastrand::Rng;

use super::openings::{Generator, small_engine};
use crate::engine::Engine;
use crate::game::{Color, Position, Rule};
use crate::search::{Limits, PARAMETERS, Stop};

/// Long games are mostly draws, which say nothing.
const DRAW_AFTER: usize = 110;
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Renju, Rule::Standard];

pub(crate) struct Tuner {
    /// The openings; the rule changes from round to round.
    pub(crate) generator: Generator,
    /// The nodes for each move.
    pub(crate) nodes: u64,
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
        let mut engines = [small_engine(), small_engine()];
        let mut rng = Rng::with_seed(self.generator.seed);
        for round in 0..rounds {
            let step = |step: i32| f64::from(if rng.bool() { step } else { -step });
            let steps: Vec<f64> =
                PARAMETERS.iter().map(|parameter| parameter.step).map(step).collect();
            let sides = [1.0, -1.0].map(|sign| {
                values
                    .iter()
                    .zip(&steps)
                    .map(|(value, step)| (value + sign * step).round() as i32)
                    .collect()
            });
            let generator =
                Generator { rule: RULES[round as usize % RULES.len()], ..self.generator };
            let opening = generator.opening(&mut engines[0], round)?;
            let mut margin = 0.0;
            for color in Color::BOTH {
                let winner = self.play(opening.clone(), &mut engines, &sides, color)?;
                margin += winner.map_or(0.0, |winner| if winner == color { 1.0 } else { -1.0 });
            }
            let rate = self.rate * (1.0 - 0.75 * round as f64 / rounds as f64);
            for (value, step) in values.iter_mut().zip(steps) {
                *value = (*value + rate * margin * step).max(0.0);
            }
            on_round(round + 1, &values)?;
        }
        Ok(())
    }

    /// The winner, when the first of `sides` has `color`.
    fn play(
        &self,
        mut position: Position,
        engines: &mut [Engine; 2],
        sides: &[Vec<i32>; 2],
        color: Color,
    ) -> Result<Option<Color>> {
        position.set_draw_after(DRAW_AFTER);
        engines.iter_mut().for_each(Engine::clear);
        // With a time limit, however long, a forced move is played at once.
        let limits =
            Limits { nodes: Some(self.nodes), turn: Some(Duration::MAX), ..Limits::default() };
        loop {
            if let Some(outcome) = position.outcome() {
                return Ok(outcome.winner());
            }
            let mover = position.to_move();
            let side = usize::from(mover != color);
            PARAMETERS
                .iter()
                .zip(&sides[side])
                .for_each(|(parameter, &value)| parameter.set(value));
            let report = engines[side].search(&position, &limits, &Stop::default(), |_| {})?;
            if report.score().is_forced() {
                return Ok(Some(if report.score().is_win() { mover } else { !mover }));
            }
            position.play(report.best_move())?;
        }
    }
}

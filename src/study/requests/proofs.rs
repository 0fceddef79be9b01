//! "Is this won?", and the proof's answer to each defence.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::position::Setting;
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::game::Position;
use crate::study::proof::Proof;
use crate::study::solver::{self, Budget, Method, Verdict};

/// For each question to the solver.
const BUDGET: Budget = Budget::time(Duration::from_secs(10));
const PROOFS_KEPT: usize = 8;

/// A won position, and the attacks and defences played since.
#[derive(Deserialize)]
pub(super) struct Exploration {
    position: Setting,
    played: Vec<String>,
}

/// The latest proofs. One that has been dropped is found again, so they are only a cache.
#[derive(Default)]
pub(super) struct Proofs(Mutex<VecDeque<Arc<Proof>>>);

impl Proofs {
    /// The solver's verdict, or `lost` if the side to move cannot meet a threat. A proof comes with
    /// its main line.
    pub(super) fn verdict(&self, engine: &Engine, position: &Position, stop: &Stop) -> Value {
        let verdict = match self.prove(engine, position, stop) {
            Ok(proof) => {
                let line = position.size().labels(&proof.main_line());
                return json!({ "verdict": "proven", "line": line });
            }
            Err(verdict) => verdict,
        };
        let is_lost = || {
            engine.with_resources(BUDGET, stop, |resources| solver::is_lost(position, resources))
        };
        let is_lost = position.outcome().is_none() && is_lost() == Some(true);
        json!({ "verdict": if is_lost { "lost" } else { verdict } })
    }

    /// The label of the attacker's next move.
    pub(super) fn answer(
        &self,
        engine: &Engine,
        exploration: &Exploration,
        stop: &Stop,
    ) -> Result<String> {
        let position = exploration.position.judge()?;
        let size = position.size();
        let played = exploration.played.iter().map(|label| size.parse_label(label));
        let played = played.collect::<Result<Vec<_>, _>>()?;
        let proof = self.prove(engine, &position, stop).ok().context("no proof was found")?;
        Ok(size.label(proof.answer(&played).context("the proof does not hold that line")?))
    }

    /// The proof, or else the name of the verdict.
    fn prove(
        &self,
        engine: &Engine,
        position: &Position,
        stop: &Stop,
    ) -> Result<Arc<Proof>, &'static str> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(proof) = kept().iter().find(|proof| proof.position() == position) {
            return Ok(Arc::clone(proof));
        }
        let solution = engine.with_resources(BUDGET, stop, |resources| {
            solver::solve(position, Method::Vct, resources)
        });
        let Verdict::Proven(proof) = solution.verdict else { return Err(solution.verdict.name()) };
        let (proof, mut kept) = (Arc::new(proof), kept());
        kept.push_front(Arc::clone(&proof));
        kept.truncate(PROOFS_KEPT);
        Ok(proof)
    }
}

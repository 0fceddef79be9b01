//! "Is this won?", proof files, and a proof's answer to each defence.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::position::Setting;
use super::reply::Reply;
use crate::engine::Engine;
use crate::engine::search::{Limits, Report, Stop};
use crate::game::{Color, Point, Position};
use crate::study::mutex::lock;
use crate::study::problem::Cause;
use crate::study::proof::Proof;
use crate::study::prover::{Conclusion, Progress, Prover};
use crate::study::record::Record;
use crate::study::solver::{Budget, Method, Verdict};

/// For a win by threats alone, which is looked for first.
const THREAT_NODES: u64 = 300_000;
/// For the search that tells which side is to be the winner.
const CHOICE_NODES: u64 = 50_000;
/// Between two reports of the prover.
const SLICE_NODES: u64 = 200_000;
const KEPT: usize = 8;

/// A position that follows from a won one, with the winner to move.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Exploration {
    position: Setting,
    /// Whether the proof is a file's.
    claimed: bool,
}

/// What is known of whether `winner` wins.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Finding {
    winner: Color,
    #[cfg_attr(test, ts(type = "'proven' | 'refuted' | 'unknown'"))]
    conclusion: String,
    /// A proof's main line. Without one, the move that is being tried, if the winner is to move.
    line: Vec<String>,
    /// Those that follow that move.
    #[cfg_attr(test, ts(type = "Record<string, 'lost' | 'open' | 'holding'>"))]
    defences: BTreeMap<String, String>,
}

/// A proof from a file. Checking a large one takes hours, so it is only the file's word.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Claim {
    position: Setting,
    winner: Color,
    line: Vec<String>,
    /// The first defences of which it says nothing.
    exceptions: Vec<String>,
}

/// The latest first.
struct Cache<T>(Mutex<VecDeque<Arc<T>>>);

/// The latest work. What has been dropped is done again.
#[derive(Default)]
pub(super) struct Proofs {
    proven: Cache<Proof>,
    claimed: Cache<Proof>,
    provers: Cache<Prover>,
}

impl<T> Default for Cache<T> {
    fn default() -> Cache<T> {
        Cache(Mutex::default())
    }
}

impl<T> Cache<T> {
    fn lock(&self) -> MutexGuard<'_, VecDeque<Arc<T>>> {
        lock(&self.0)
    }

    fn find(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        self.lock().iter().find(|kept| is_wanted(kept)).cloned()
    }

    fn add(&self, value: T) -> Arc<T> {
        let (value, mut kept) = (Arc::new(value), self.lock());
        kept.push_front(Arc::clone(&value));
        kept.truncate(KEPT);
        value
    }
}

impl Proofs {
    /// Sends what is known as it grows, until there is a conclusion or no move is left to try.
    pub(super) fn solve(&self, engine: Engine, position: &Position, reply: &Reply) -> Result<()> {
        let size = position.size();
        let report = |winner, progress: &Progress| {
            let defences = progress.defences.iter();
            reply.send(Finding {
                winner,
                conclusion: progress.conclusion.to_string(),
                line: size.labels(progress.attack.as_slice()),
                defences: defences
                    .map(|it| (size.move_label(it.point), it.standing.to_string()))
                    .collect(),
            });
        };
        if let Some(proof) = self.prove(engine, position, None, reply.stop, report)? {
            reply.send(Finding {
                winner: proof.winner(),
                conclusion: Conclusion::Proven.to_string(),
                line: size.labels(&proof.main_line()),
                defences: BTreeMap::new(),
            });
        }
        Ok(())
    }

    /// Keeps the first proof of a file, to answer by.
    pub(super) fn open(&self, file: &[u8]) -> Result<Claim> {
        let proofs = Proof::read(file).map_err(|error| Cause::Damaged.saying(error))?;
        let proof = self.claimed.add(proofs.into_iter().next().expect("a file has a proof"));
        let (position, size) = (proof.position(), proof.position().size());
        Ok(Claim {
            position: Setting::of(&Record::of(position), position.rule()),
            winner: proof.winner(),
            line: size.labels(&proof.main_line()),
            exceptions: size.labels(proof.exceptions()),
        })
    }

    /// The label of the winner's next move. Where no proof at hand has one, it proves the win anew.
    pub(super) fn answer(
        &self,
        engine: Engine,
        asked: &Exploration,
        stop: &Stop,
    ) -> Result<String> {
        let (positions, moves) = asked.position.history()?;
        let last = &positions[moves.len()];
        let answer = |proof: &Arc<Proof>| -> Option<Point> {
            let start = positions.iter().position(|at| at.transposes_to(proof.position()))?;
            proof.answer_with_passes(&moves[start..])
        };
        let mut known =
            asked.claimed.then(|| self.claimed.lock().iter().find_map(answer)).flatten();
        known = known.or_else(|| self.proven.lock().iter().find_map(answer));
        if known.is_none() {
            let proof = self.prove(engine, last, Some(last.to_move()), stop, |_, _| {})?;
            known = proof.as_ref().and_then(answer);
        }
        let point =
            known.ok_or_else(|| Cause::NoAnswer.saying("no win against this defence was found"))?;
        Ok(last.size().label(point))
    }

    /// With no `winner` named, it is the side that the engine favours. `report` gets all but a proof.
    fn prove(
        &self,
        mut engine: Engine,
        position: &Position,
        winner: Option<Color>,
        stop: &Stop,
        report: impl Fn(Color, &Progress),
    ) -> Result<Option<Arc<Proof>>> {
        let fits = |at: &Position, side| at == position && winner.is_none_or(|it| it == side);
        if let Some(proof) = self.proven.find(|proof| fits(proof.position(), proof.winner())) {
            return Ok(Some(proof));
        }
        let prover = match self.provers.find(|prover| fits(&prover.position(), prover.winner())) {
            Some(prover) => prover,
            None => {
                let solution =
                    engine.solve(position, Method::Vct, Budget::nodes(THREAT_NODES), stop)?;
                if let Verdict::Proven(proof) = solution.verdict {
                    return Ok(Some(self.proven.add(proof)));
                }
                let winner = winner.map_or_else(|| favourite(&mut engine, position, stop), Ok)?;
                // A search that was cut short may have picked the wrong side.
                if stop.is_raised() {
                    return Ok(None);
                }
                self.provers.add(Prover::new(position, winner)?)
            }
        };
        let (mut progress, mut is_stuck) = (prover.progress(), false);
        while progress.conclusion != Conclusion::Proven {
            report(prover.winner(), &progress);
            if is_stuck || progress.conclusion == Conclusion::Refuted {
                break;
            }
            let nodes = progress.nodes;
            progress = prover.run(&engine, Budget::nodes(SLICE_NODES), stop);
            is_stuck = progress.nodes == nodes;
        }
        Ok(prover.proof().map(|proof| self.proven.add(proof)))
    }
}

fn favourite(engine: &mut Engine, position: &Position, stop: &Stop) -> Result<Color> {
    let limits = Limits { nodes: Some(CHOICE_NODES), ..Limits::default() };
    let report = engine.search(position, &limits, stop, |_: &Report| {})?;
    Ok(if report.score().win_rate() < 0.5 { !position.to_move() } else { position.to_move() })
}

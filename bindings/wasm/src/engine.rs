//! An engine that lasts from one search to the next. The JavaScript has checked the numbers.

use std::time::Duration;

use anyhow::{Context, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::from_str;
use shisan::internal::{position_from_json, record_from_json, record_to_json};
use shisan::record::Record;
use shisan::{Budget, Check, Level, Limits, Method, Proof, Report};
use wasm_bindgen::prelude::*;

use crate::{Result, host};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Request {
    ms: Option<u64>,
    nodes: Option<u64>,
    depth: Option<u32>,
    lines: usize,
    level: u8,
    seed: u64,
    exclude: Vec<String>,
    fours_only: bool,
}

impl Request {
    fn budget(&self) -> Budget {
        Budget { time: self.ms.map(Duration::from_millis), nodes: self.nodes }
    }

    fn method(&self) -> Method {
        if self.fours_only { Method::Vcf } else { Method::Vct }
    }
}

#[wasm_bindgen]
pub struct Engine(shisan::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(megabytes: usize) -> Engine {
        let mut engine = shisan::Engine::new();
        engine.set_memory(megabytes.saturating_mul(1 << 20));
        Engine(engine)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Sends the host a report for each depth, and returns the last.
    pub fn search(&mut self, position: &str, request: &str) -> Result<String> {
        let (position, request) = (position_from_json(position)?, from_str::<Request>(request)?);
        let (size, budget, mut limits) = (position.size(), request.budget(), Limits::default());
        (limits.turn, limits.nodes, limits.depth) = (budget.time, budget.nodes, request.depth);
        (limits.lines, limits.seed) = (request.lines, request.seed);
        limits.strength = Level::new(request.level).context("there is no such level")?.strength();
        for label in &request.exclude {
            limits.excluded.push(size.parse_label(label)?);
        }
        let on_report = |report: &Report| host::send(&json(report.labelled(size)));
        Ok(json(self.0.search(&position, &limits, &host::stop(), on_report)?.labelled(size)))
    }

    pub fn solve(&self, position: &str, request: &str) -> Result<String> {
        let (position, request) = (position_from_json(position)?, from_str::<Request>(request)?);
        let solution =
            self.0.solve(&position, request.method(), request.budget(), &host::stop())?;
        Ok(json(solution.labelled(position.size())))
    }

    pub fn defences(&self, position: &str, request: &str) -> Result<String> {
        let (position, request) = (position_from_json(position)?, from_str::<Request>(request)?);
        let (threat, found) =
            self.0.defences(&position, request.method(), request.budget(), &host::stop())?;
        Ok(json(threat.labelled_with(found, position.size())))
    }

    /// Sends the host the number of moves done, and returns the moves and the marked record.
    pub fn review(&mut self, record: &str, request: &str) -> Result<String> {
        let (record, request) = (record_from_json(record)?, from_str::<Request>(request)?);
        let on_progress = |done: usize| host::send(&done.to_string());
        let review = self.0.review(&record, request.budget(), &host::stop(), on_progress)?;
        let moves = review.moves.iter().map(|reviewed| reviewed.labelled(record.size()));
        Ok(json((Vec::from_iter(moves), record_to_json(&review.record, &[])?)))
    }
}

/// For each proof of a file, its position as a record, and its flaw if it has one.
#[wasm_bindgen]
pub fn verify(file: &[u8]) -> Result<String> {
    let (mut checks, stop) = (Vec::new(), host::stop());
    for proof in Proof::read(file)? {
        let flaw = match proof.check(&stop) {
            Check::Valid => None,
            Check::Invalid(flaw) => Some(flaw.to_string()),
            Check::Cancelled => return Err(anyhow!("the check was stopped").into()),
        };
        checks.push((record_to_json(&Record::of(proof.position()), &[])?, flaw));
    }
    Ok(json(checks))
}

fn json(answer: impl Serialize) -> String {
    serde_json::to_string(&answer).expect("an answer has only texts as keys")
}

//! An engine that lasts from one search to the next. The JavaScript has checked the numbers.

use std::time::Duration;

use anyhow::{Context, bail};
use serde::Deserialize;
use shisan::internal::{position_from_json, record_from_json, record_to_json};
use shisan::record::Record;
use shisan::{Budget, Check, Level, Limits, Method, Proof, Report};
use wasm_bindgen::prelude::*;

use crate::results::{Defences, Solution, json};
use crate::{host, throwing};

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
    pub fn search(&mut self, position: &str, request: &str) -> Result<String, JsError> {
        throwing(|| {
            let request: Request = serde_json::from_str(request)?;
            let (position, mut limits) = (position_from_json(position)?, Limits::default());
            let (size, budget) = (position.size(), request.budget());
            (limits.turn, limits.nodes, limits.depth) = (budget.time, budget.nodes, request.depth);
            (limits.lines, limits.seed) = (request.lines, request.seed);
            limits.strength =
                Level::new(request.level).context("there is no such level")?.strength();
            limits.excluded = request
                .exclude
                .iter()
                .map(|label| size.parse_label(label))
                .collect::<Result<_, _>>()?;
            let text = |report: &Report| json(report.labelled(size));
            Ok(text(
                &self.0.search(&position, &limits, &host::stop(), |report| {
                    host::send(&text(report))
                })?,
            ))
        })
    }

    pub fn solve(&self, position: &str, request: &str) -> Result<String, JsError> {
        throwing(|| {
            let (position, request) =
                (position_from_json(position)?, serde_json::from_str::<Request>(request)?);
            let solution =
                self.0.solve(&position, request.method(), request.budget(), &host::stop())?;
            Ok(json(Solution::new(&solution, position.size())))
        })
    }

    pub fn defences(&self, position: &str, request: &str) -> Result<String, JsError> {
        throwing(|| {
            let (position, request) =
                (position_from_json(position)?, serde_json::from_str::<Request>(request)?);
            let (threat, found) =
                self.0.defences(&position, request.method(), request.budget(), &host::stop())?;
            let size = position.size();
            Ok(json(Defences {
                threat: Solution::new(&threat, size),
                holding: found.as_ref().map(|found| size.labels(&found.holding)),
                undecided: found.as_ref().map(|found| size.labels(&found.undecided)),
            }))
        })
    }

    /// Sends the host the number of moves done, and returns the moves and the marked record.
    pub fn review(&mut self, record: &str, request: &str) -> Result<String, JsError> {
        throwing(|| {
            let (record, request) =
                (record_from_json(record)?, serde_json::from_str::<Request>(request)?);
            let on_progress = |done: usize| host::send(&done.to_string());
            let review = self.0.review(&record, request.budget(), &host::stop(), on_progress)?;
            let moves = Vec::from_iter(
                review.moves.iter().map(|reviewed| reviewed.labelled(record.size())),
            );
            Ok(json((moves, record_to_json(&review.record, &[])?)))
        })
    }
}

/// For each proof of a file, its position as a record, and its flaw if it has one.
#[wasm_bindgen]
pub fn verify(file: &[u8]) -> Result<String, JsError> {
    throwing(|| {
        let (mut checks, stop) = (Vec::new(), host::stop());
        for proof in Proof::read(file)? {
            let flaw = match proof.check(&stop) {
                Check::Valid => None,
                Check::Invalid(flaw) => Some(flaw.to_string()),
                Check::Cancelled => bail!("the check was stopped"),
            };
            checks.push((record_to_json(&Record::of(proof.position()), &[])?, flaw));
        }
        Ok(json(checks))
    })
}

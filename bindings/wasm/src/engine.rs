//! An engine that lasts from one search to the next. The JavaScript has checked the numbers.

use std::time::Duration;

use serde::Deserialize;
use shisan::{Limits, unstable};
use wasm_bindgen::prelude::*;

use crate::{host, throwing};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    ms: Option<u64>,
    nodes: Option<u64>,
    depth: Option<u32>,
    lines: Option<usize>,
    strength: Option<u8>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    fours_only: bool,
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
            let mut limits = Limits::default();
            limits.turn = request.ms.map(Duration::from_millis);
            (limits.nodes, limits.depth) = (request.nodes, request.depth);
            limits.lines = request.lines.unwrap_or(limits.lines);
            limits.strength = request.strength.unwrap_or(limits.strength);
            let (position, stop) = (unstable::position_of_json(position)?, host::stop());
            let tell = |report: String| host::send(&report);
            unstable::search(&mut self.0, &position, limits, request.seed, &stop, Some(&tell))
        })
    }

    pub fn solve(&self, position: &str, request: &str) -> Result<String, JsError> {
        throwing(|| {
            let request: Request = serde_json::from_str(request)?;
            let effort = (request.ms.map(Duration::from_millis), request.nodes);
            let position = unstable::position_of_json(position)?;
            unstable::solve(&self.0, &position, request.fours_only, effort, &host::stop())
        })
    }
}

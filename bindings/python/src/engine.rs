//! The engine behind `shisan.Engine`. Its answers are JSON, of which Python makes dataclasses.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Context;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use shisan::unstable::{self, Effort};
use shisan::{Limits, Stop};

use crate::arguments::{self, whole};
use crate::errors::exception;
use crate::position::Position;
use crate::records::Record;
use crate::worker;

const MAX_MS: f64 = u32::MAX as f64;
const MAX_NODES: u64 = 1 << 53;
const MAX_DEPTH: u64 = 200;
const MAX_LINES: u64 = 1024;
const MAX_MEGABYTES: u64 = 1 << 20;
/// Level 1 has strength 0, and each further one this much more.
const STRENGTH_PER_LEVEL: u8 = 20;
const LEVELS: u64 = 6;

#[pyclass(module = "shisan._native", frozen)]
pub(crate) struct Engine {
    engine: Mutex<shisan::Engine>,
    /// The signal of the latest job.
    stop: Mutex<Stop>,
}

impl Engine {
    /// Waiting for the engine would hang a callback that uses it.
    fn begin(&self) -> PyResult<(MutexGuard<'_, shisan::Engine>, Stop)> {
        let busy = "this engine is busy; give each thread an engine of its own";
        let engine = self.engine.try_lock().map_err(|_| PyRuntimeError::new_err(busy))?;
        let stop = Stop::default();
        *self.signal() = stop.clone();
        Ok((engine, stop))
    }

    fn signal(&self) -> MutexGuard<'_, Stop> {
        self.stop.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn effort((ms, nodes): (Option<f64>, Option<f64>)) -> PyResult<Effort> {
    if let Some(ms) = ms.filter(|ms| !(0.0..=MAX_MS).contains(ms)) {
        return Err(PyValueError::new_err(format!("ms must be from 0 to {MAX_MS}, not {ms}")));
    }
    let nodes = nodes.map(|nodes| whole("nodes", nodes, 1..=MAX_NODES)).transpose()?;
    Ok((ms.map(|ms| Duration::from_secs_f64(ms / 1000.0)), nodes))
}

/// The arguments of `Engine.search`, by name.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Request<'py> {
    ms: Option<f64>,
    nodes: Option<f64>,
    depth: Option<f64>,
    lines: f64,
    level: f64,
    seed: u64,
    exclude: Bound<'py, PyAny>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(threads: f64, memory_mb: f64, network: Option<PathBuf>) -> PyResult<Engine> {
        let mut engine = unstable::engine(network.as_deref()).map_err(exception)?;
        let threads = whole("threads", threads, 1..=shisan::Engine::MAX_THREADS as u64)?;
        let bytes = whole("memory_mb", memory_mb, 1..=MAX_MEGABYTES)? << 20;
        engine.set_threads(threads as usize);
        engine.set_memory(bytes.try_into().unwrap_or(usize::MAX));
        Ok(Engine { engine: Mutex::new(engine), stop: Mutex::default() })
    }

    fn search(
        &self,
        position: &Bound<'_, Position>,
        request: Request<'_>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<String> {
        let (py, position) = (position.py(), position.try_borrow()?.0.clone());
        let (mut limits, seed) = (Limits::default(), request.seed);
        (limits.turn, limits.nodes) = effort((request.ms, request.nodes))?;
        let depth = request.depth.map(|depth| whole("depth", depth, 1..=MAX_DEPTH)).transpose()?;
        limits.depth = depth.map(|depth| depth as u32);
        limits.lines = whole("lines", request.lines, 1..=MAX_LINES)? as usize;
        let level = whole("level", request.level, 1..=LEVELS)?;
        if level < LEVELS && limits.lines > 1 {
            return Err(PyValueError::new_err(format!("level {level} gives one line only")));
        }
        limits.strength = (level as u8 - 1) * STRENGTH_PER_LEVEL;
        limits.excluded = arguments::points(Some(&request.exclude), position.size())?;
        let (mut engine, stop) = self.begin()?;
        let engine = &mut *engine;
        worker::run(py, &stop, progress, |tell| {
            unstable::search(engine, &position, limits, seed, &stop, tell)
        })
    }

    fn solve(
        &self,
        position: &Bound<'_, Position>,
        limits: (Option<f64>, Option<f64>),
        fours_only: bool,
    ) -> PyResult<String> {
        let (py, position) = (position.py(), position.try_borrow()?.0.clone());
        let (effort, (mut engine, stop)) = (effort(limits)?, self.begin()?);
        let engine = &mut *engine;
        worker::run::<_, ()>(py, &stop, None, |_| {
            unstable::solve(engine, &position, fours_only, effort, &stop)
        })
    }

    fn review(
        &self,
        record: &Bound<'_, Record>,
        limits: (Option<f64>, Option<f64>),
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<(String, Record)> {
        let (py, record) = (record.py(), record.try_borrow()?.0.clone());
        let (effort, (mut engine, stop)) = (effort(limits)?, self.begin()?);
        let engine = &mut *engine;
        let (moves, marked) = worker::run(py, &stop, progress, |tell| {
            let on_progress = |done: usize| tell.into_iter().for_each(|tell| tell(done));
            unstable::review(engine, &record, effort, &stop, on_progress)
        })?;
        Ok((moves, Record(marked)))
    }

    fn clear(&self) -> PyResult<()> {
        self.begin().map(|(mut engine, _)| engine.clear())
    }

    fn stop(&self) {
        self.signal().raise();
    }
}

#[pyfunction]
pub(crate) fn verify(source: &Bound<'_, PyAny>) -> PyResult<Vec<(Position, Option<String>)>> {
    let ((name, input), stop) = (arguments::input(source)?, Stop::default());
    let checks = worker::run::<_, ()>(source.py(), &stop, None, |_| {
        unstable::verify(input, &stop).context(name)
    })?;
    Ok(checks.into_iter().map(|(position, flaw)| (Position(position), flaw)).collect())
}

//! The engine behind `shisan.Engine`.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use shisan::book::Book;
use shisan::{Budget, Check, Level, Limits, Method, Proof, Report, Stop};

use crate::arguments::{self, whole};
use crate::book;
use crate::errors::exception;
use crate::position::Position;
use crate::proofs::{Attempt, Claim};
use crate::records::Record;
use crate::results::Fields;
use crate::worker;

const MAX_MS: f64 = u32::MAX as f64;
const MAX_NODES: u64 = 1 << 53;
const MAX_DEPTH: u64 = 200;
const MAX_LINES: u64 = 1024;
const MAX_MEGABYTES: u64 = 1 << 20;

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

    /// Runs a job. If there is a `listener`, `work` gets a way to tell it of its progress.
    fn run<T: Send, M: Send + for<'py> IntoPyObject<'py>>(
        &self,
        py: Python<'_>,
        listener: Option<&Bound<'_, PyAny>>,
        work: impl FnOnce(&mut shisan::Engine, &Stop, Option<&dyn Fn(M)>) -> Result<T> + Send,
    ) -> PyResult<T> {
        let (mut engine, stop) = self.begin()?;
        let (engine, is_heard) = (&mut *engine, listener.is_some());
        let hear =
            |message| listener.map_or(Ok(()), |listener| listener.call1((message,)).map(drop));
        worker::run(py, &stop, hear, |sender| {
            let tell = |message| drop(sender.send(message));
            work(engine, &stop, is_heard.then_some(&tell))
        })
    }

    fn signal(&self) -> MutexGuard<'_, Stop> {
        self.stop.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The milliseconds and the nodes.
type Bounds = (Option<f64>, Option<f64>);

fn budget((ms, nodes): Bounds) -> PyResult<Budget> {
    if let Some(ms) = ms.filter(|ms| !(0.0..=MAX_MS).contains(ms)) {
        return Err(PyValueError::new_err(format!("ms must be from 0 to {MAX_MS}, not {ms}")));
    }
    let nodes = nodes.map(|nodes| whole("nodes", nodes, 1..=MAX_NODES)).transpose()?;
    Ok(Budget { time: ms.map(|ms| Duration::from_secs_f64(ms / 1000.0)), nodes })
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
    fn new(
        py: Python<'_>,
        threads: f64,
        memory_mb: f64,
        network: Option<PathBuf>,
        book: Option<PathBuf>,
    ) -> PyResult<Engine> {
        let mut engine =
            shisan::Engine::with_network(arguments::network(network).map_err(exception)?);
        let threads = whole("threads", threads, 1..=shisan::Engine::MAX_THREADS as u64)?;
        let bytes = whole("memory_mb", memory_mb, 1..=MAX_MEGABYTES)? << 20;
        engine.set_threads(threads as usize);
        engine.set_memory(bytes.try_into().unwrap_or(usize::MAX));
        if let Some(path) = book {
            let opened = py.detach(|| Book::open_or_create(&path));
            engine.use_book(opened.map_err(book::exception)?, book::warn);
        }
        Ok(Engine { engine: Mutex::new(engine), stop: Mutex::default() })
    }

    fn search(
        &self,
        py: Python<'_>,
        position: Position,
        request: Request<'_>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Fields> {
        let (position, size) = (&position.0, position.0.size());
        let (mut limits, Budget { time, nodes }) =
            (Limits::default(), budget((request.ms, request.nodes))?);
        (limits.turn, limits.nodes, limits.seed) = (time, nodes, request.seed);
        let depth = request.depth.map(|depth| whole("depth", depth, 1..=MAX_DEPTH)).transpose()?;
        limits.depth = depth.map(|depth| depth as u32);
        limits.lines = whole("lines", request.lines, 1..=MAX_LINES)? as usize;
        let number = whole("level", request.level, 1..=Level::MAX.number().into())?;
        let level = Level::new(number as u8).expect("the range of levels");
        if level < Level::MAX && limits.lines > 1 {
            return Err(PyValueError::new_err(format!("level {number} gives one line only")));
        }
        limits.strength = level.strength();
        limits.excluded = arguments::points(Some(&request.exclude), size)?;
        self.run(py, progress, |engine, stop, tell| {
            // A whole number of milliseconds is often zero, and callers divide by it.
            let fields = |report: &Report| {
                Fields::of(report.labelled(size)).with("ms", report.elapsed.as_secs_f64() * 1000.0)
            };
            let on_report = |report: &_| tell.into_iter().for_each(|tell| tell(fields(report)));
            Ok(fields(&engine.search(position, &limits, stop, on_report)?))
        })
    }

    /// The win of the side to move or, with `defences`, the opponent's threat and what stops it.
    fn solve(
        &self,
        py: Python,
        position: Position,
        limits: Bounds,
        fours_only: bool,
        defences: bool,
    ) -> PyResult<Fields> {
        let (position, size, budget) = (&position.0, position.0.size(), budget(limits)?);
        let method = if fours_only { Method::Vcf } else { Method::Vct };
        self.run::<_, ()>(py, None, |engine, stop, _| {
            if defences {
                let (threat, found) = engine.defences(position, method, budget, stop)?;
                return Ok(Fields::of(threat.labelled_with(found, size)));
            }
            Ok(Fields::of(engine.solve(position, method, budget, stop)?.labelled(size)))
        })
    }

    fn prove(
        &self,
        position: &Bound<'_, Position>,
        winner: &str,
        carpet: Vec<Record>,
        work: Option<Vec<u8>>,
        limits: Bounds,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Attempt> {
        let (py, position) = (position.py(), position.try_borrow()?.0.clone());
        let claim = Claim { position, winner: arguments::color(winner)?, carpet, work };
        let budget = budget(limits)?;
        self.run(py, progress, |engine, stop, tell| claim.prove(engine, budget, stop, tell))
    }

    fn review(
        &self,
        py: Python<'_>,
        record: Record,
        limits: Bounds,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<(Fields, Record)> {
        let (record, budget) = (record.0, budget(limits)?);
        self.run(py, progress, |engine, stop, tell| {
            let on_progress = |done: usize| tell.into_iter().for_each(|tell| tell(done));
            let review = engine.review(&record, budget, stop, on_progress)?;
            let moves = review.moves.iter().map(|reviewed| reviewed.labelled(record.size()));
            Ok((Fields::of(Vec::from_iter(moves)), Record(review.record)))
        })
    }

    fn clear(&self) -> PyResult<()> {
        self.begin().map(|(mut engine, _)| engine.clear())
    }

    fn stop(&self) {
        self.signal().raise();
    }
}

#[pyfunction]
pub(crate) fn verify(
    source: &Bound<'_, PyAny>,
) -> PyResult<Vec<(Position, String, Option<String>)>> {
    let ((name, input), stop) = (arguments::input(source)?, Stop::default());
    worker::run(source.py(), &stop, Ok, |_| {
        let proofs = Proof::read(input).context(name)?;
        let check = |proof: &Proof| {
            let flaw = match proof.check(&stop) {
                Check::Valid => None,
                Check::Invalid(flaw) => Some(flaw.to_string()),
                Check::Cancelled => Some("the check was cut short".to_owned()),
            };
            (proof.position().clone().into(), proof.winner().to_string(), flaw)
        };
        Ok(proofs.iter().take_while(|_| !stop.is_raised()).map(check).collect())
    })
}

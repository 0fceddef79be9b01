//! The batches behind `shisan.selfplay` and `shisan.read_selfplay`.

use std::path::PathBuf;

use anyhow::Context;
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shisan::internal::{Selfplay, SelfplayGame, read_selfplay};

use crate::arguments::{self, Sides, whole};
use crate::batch::{Batch, Batcher};
use crate::worker::Stream;

const MAX_ROWS: u64 = 1 << 16;
const MAX_GAMES: u64 = 1 << 40;
/// A game that nobody waits for any more is still played out.
const MAX_NODES: u64 = 1_000_000;
const MAX_THREADS: u64 = shisan::Engine::MAX_THREADS as u64;
const BATCHES_AHEAD: usize = 1;

/// The arguments of `selfplay`, by name.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Request {
    games: f64,
    nodes: f64,
    explore: f64,
    seed: u64,
    threads: f64,
    network: Option<PathBuf>,
}

#[pyclass(module = "shisan._native", frozen)]
pub(crate) struct Batches(Stream<Batch>);

impl Batches {
    /// The games that `produce` gives before a fault are all passed on.
    fn of(
        rows: f64,
        produce: impl FnOnce(&mut dyn FnMut(SelfplayGame) -> bool) -> anyhow::Result<()>
        + Send
        + 'static,
    ) -> PyResult<Batches> {
        let rows = whole("batch", rows, 1..=MAX_ROWS)? as usize;
        let stream = Stream::new(BATCHES_AHEAD, move |sink| {
            let mut batcher = Batcher::new(rows, sink);
            let produced = produce(&mut |game| batcher.add(&game));
            batcher.finish();
            produced
        });
        stream.map(Batches)
    }
}

#[pymethods]
impl Batches {
    #[staticmethod]
    fn play(rule: &str, size: Sides, batch: f64, request: Request) -> PyResult<Batches> {
        let selfplay = Selfplay {
            rule: arguments::rule(rule)?,
            size: size.0,
            games: whole("games", request.games, 1..=MAX_GAMES)?,
            nodes: whole("nodes", request.nodes, 1..=MAX_NODES)?,
            explore: whole("explore", request.explore, 0..=100)? as u8,
            seed: request.seed,
            threads: whole("threads", request.threads, 1..=MAX_THREADS)? as usize,
        };
        Batches::of(batch, move |sink| selfplay.play(&arguments::network(request.network)?, sink))
    }

    #[staticmethod]
    fn read(path: PathBuf, batch: f64) -> PyResult<Batches> {
        Batches::of(batch, move |sink| {
            read_selfplay(&path, sink).with_context(|| format!("cannot read {}", path.display()))
        })
    }

    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    /// The fields of a `shisan.Batch`, in order.
    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let Some(batch) = self.0.next(py)? else { return Ok(None) };
        let shape = [batch.games.len(), 2, batch.size.height().into(), batch.size.width().into()];
        let fields = (
            batch.rule.to_string(),
            batch.observations.into_pyarray(py).reshape(shape)?,
            batch.players.into_pyarray(py),
            batch.played.into_pyarray(py),
            batch.best.into_pyarray(py),
            batch.win_rates.into_pyarray(py),
            batch.results.into_pyarray(py),
            batch.games.into_pyarray(py),
        );
        fields.into_pyobject(py).map(Some)
    }
}

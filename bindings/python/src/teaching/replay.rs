//! The teacher's replay buffer for one size of board.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;
use shisan::Size;

use super::teaching::{self, Example, LabelledGame};
use super::{Array, board, count, seeds, shaped};
use crate::arguments::whole;
use crate::errors::exception;

const MAX_NODES: u64 = 1_000_000;

#[pyclass(module = "shisan._native")]
pub(crate) struct ReplayBuffer {
    pub(super) inner: teaching::ReplayBuffer,
    pub(super) size: Size,
}

type Batch<'py> = (Array<'py, i16>, Array<'py, f32>, Array<'py, u8>, Array<'py, f32>);

#[pymethods]
impl ReplayBuffer {
    #[new]
    fn new(side: f64, capacity: usize) -> PyResult<ReplayBuffer> {
        let size = board(side)?;
        Ok(ReplayBuffer { inner: teaching::ReplayBuffer::new(size, capacity), size })
    }

    #[getter]
    fn added(&self) -> usize {
        self.inner.added()
    }

    #[getter]
    fn held(&self) -> usize {
        self.inner.held()
    }

    fn play_engine_games(&mut self, py: Python, games: f64, nodes: f64, seed: u64) -> PyResult<()> {
        let (seeds, size) = (seeds(count("games", games)?, seed), self.size);
        let nodes = whole("nodes", nodes, 1..=MAX_NODES)?;
        let play = |seed| teaching::engine_game(size, nodes, seed);
        let games: Vec<_> = py.detach(|| seeds.into_par_iter().map(play).collect());
        games.into_iter().for_each(|game| self.inner.add(game));
        Ok(())
    }

    /// The positions, and their targets: the policy, the coming moves and the value.
    fn draw<'py>(
        &self,
        py: Python<'py>,
        count: f64,
        window: usize,
        seed: u64,
    ) -> PyResult<Batch<'py>> {
        let (count, area) = (super::count("count", count)?, self.size.area());
        let draw = |seed| self.inner.draw(window, seed);
        let drawn: Option<Vec<Example>> =
            py.detach(|| seeds(count, seed).into_par_iter().map(draw).collect());
        let drawn = drawn.ok_or_else(|| PyValueError::new_err("the replay buffer is empty"))?;
        let (mut cells, mut policy, mut future, mut values) = (vec![], vec![], vec![], vec![]);
        for example in drawn {
            cells.extend_from_slice(example.cells.as_flattened());
            policy.extend(example.policy);
            future.extend(example.future);
            values.push(example.value);
        }
        Ok((
            shaped(py, cells, &[count, area, 4])?,
            shaped(py, policy, &[count, area])?,
            shaped(py, future, &[count, area])?,
            shaped(py, values, &[count])?,
        ))
    }

    fn dump(&self) -> PyResult<Vec<u8>> {
        let games: Vec<_> = self.inner.games().collect();
        postcard::to_stdvec(&games).map_err(exception)
    }

    fn restore(&mut self, dump: &[u8]) -> PyResult<()> {
        let games = postcard::from_bytes::<Vec<LabelledGame>>(dump).map_err(anyhow::Error::from);
        games
            .and_then(|games| games.into_iter().try_for_each(|game| self.inner.restore(game)))
            .map_err(|error| exception(error.context("the replay buffer is damaged")))
    }
}

//! Many games, each of which waits for the teacher's prediction on one position.

use std::sync::Mutex;

use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;
use shisan::{Color, Size};

use super::replay::ReplayBuffer;
use super::teaching::{self, GameStream, PREDICTION_LENGTH, StudentSample};
use super::{Array, board, seeds, shaped};

#[pyclass(module = "shisan._native")]
pub(crate) struct GameStreams {
    /// A class must be `Sync`. No method shares it, so nothing ever waits.
    streams: Mutex<Vec<GameStream>>,
    size: Size,
}

impl GameStreams {
    fn of(
        side: f64,
        count: f64,
        seed: u64,
        stream: impl Fn(Size, u64, usize) -> GameStream,
    ) -> PyResult<GameStreams> {
        let (size, seeds) = (board(side)?, seeds(super::count("count", count)?, seed));
        let streams = seeds.into_iter().enumerate().map(|(index, seed)| stream(size, seed, index));
        Ok(GameStreams { streams: Mutex::new(streams.collect()), size })
    }

    fn streams(&mut self) -> &mut [GameStream] {
        self.streams.get_mut().expect("it is never locked")
    }

    /// The last positions. A row of `labels` has the teacher's value, and its odds for each cell.
    pub(super) fn label(&mut self, labels: PyReadonlyArray2<f32>) -> PyResult<Vec<StudentSample>> {
        let (py, width, streams) = (labels.py(), 1 + self.size.area(), self.streams());
        let labels = rows("labels", &labels, [streams.len(), width])?;
        if !labels.iter().all(|odds| (0.0..=1.0).contains(odds)) {
            return Err(PyValueError::new_err("the teacher's predictions are not probabilities"));
        }
        let work = (streams, labels.par_chunks(width)).into_par_iter();
        Ok(py.detach(|| work.map(|(stream, row)| stream.label(row[0], &row[1..])).collect()))
    }
}

#[pymethods]
impl GameStreams {
    #[classattr]
    const LEGAL_FLAG: i16 = teaching::LEGAL;
    #[classattr]
    const PREDICTED_MOVES: usize = teaching::PREDICTED_MOVES;

    #[staticmethod]
    fn self_play(side: f64, count: f64, seed: u64) -> PyResult<GameStreams> {
        GameStreams::of(side, count, seed, |size, seed, _| GameStream::self_play(size, seed))
    }

    #[staticmethod]
    fn against_engine(side: f64, count: f64, seed: u64, nodes: u64) -> PyResult<GameStreams> {
        GameStreams::of(side, count, seed, |size, seed, index| {
            GameStream::against_engine(size, seed, [Color::Black, Color::White][index % 2], nodes)
        })
    }

    #[staticmethod]
    fn sampling(side: f64, count: f64, seed: u64) -> PyResult<GameStreams> {
        GameStreams::of(side, count, seed, |size, seed, _| GameStream::sampling(size, seed))
    }

    /// Takes the predictions on the last positions, of which the first call has none, and gives the next.
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        predictions: Option<PyReadonlyArray2<'py, f32>>,
        simulations: u16,
    ) -> PyResult<Array<'py, i16>> {
        let (area, streams) = (self.size.area(), self.streams());
        let shape = [streams.len(), PREDICTION_LENGTH];
        let predictions = match predictions {
            None => vec![f32::NAN; shape[0] * shape[1]],
            Some(given) => rows("predictions", &given, shape)?,
        };
        let mut cells = vec![[0; 4]; streams.len() * area];
        py.detach(|| {
            let work = (streams, predictions.as_chunks().0, cells.par_chunks_mut(area));
            work.into_par_iter().for_each(|(stream, prediction, cells)| {
                stream.advance(prediction, simulations.into());
                stream.show_teacher(cells);
            });
        });
        shaped(py, cells.into_flattened(), &[shape[0], area, 4])
    }

    /// Adds the games that have ended to the `buffer`.
    fn give_games(&mut self, buffer: &mut ReplayBuffer) -> PyResult<()> {
        if buffer.size != self.size {
            return Err(PyValueError::new_err("the replay buffer is of another board"));
        }
        let games = self.streams().iter_mut().flat_map(GameStream::take_games);
        games.for_each(|game| buffer.inner.add(game));
        Ok(())
    }

    /// The teacher's mean result against the engine, once every stream has played a game.
    fn score(&mut self) -> Option<f32> {
        let streams = self.streams();
        Some(streams.iter().map(GameStream::points).sum::<Option<f32>>()? / streams.len() as f32)
    }
}

/// A copy that other threads may read without the GIL.
fn rows(name: &str, array: &PyReadonlyArray2<f32>, shape: [usize; 2]) -> PyResult<Vec<f32>> {
    match array.as_array() {
        array if array.shape() == shape => Ok(array.iter().copied().collect()),
        _ => Err(PyValueError::new_err(format!("{name} must have the shape {shape:?}"))),
    }
}

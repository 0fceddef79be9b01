//! The games behind `shisan.VectorEnv`. Its arrays are flat, and Python shapes them.

use fastrand::Rng;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use shisan::{GameError, Size};

use crate::arguments::{self, Sides, whole};
use crate::errors::IllegalMoveError;
use crate::position::Position;
use crate::training_game::TrainingGame;

const MAX_GAMES: u64 = 1 << 16;

pub(crate) type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(module = "shisan._native")]
pub(crate) struct Games {
    games: Vec<TrainingGame>,
    size: Size,
    rng: Rng,
}

impl Games {
    fn check(&self, actions: &[i64]) -> PyResult<()> {
        if actions.len() != self.games.len() {
            let message = format!("{} actions for {} games", actions.len(), self.games.len());
            return Err(PyValueError::new_err(message));
        }
        for (index, (game, &action)) in self.games.iter().zip(actions).enumerate() {
            let error = match usize::try_from(action) {
                Ok(action) if game.is_empty(action) => continue,
                Ok(action) if action < self.size.area() => GameError::Occupied,
                _ => GameError::OffBoard,
            };
            return Err(IllegalMoveError::new_err(format!(
                "game {index}, action {action}: {error}"
            )));
        }
        Ok(())
    }
}

#[pymethods]
impl Games {
    #[new]
    fn new(games: f64, rule: &str, size: Sides, seed: Option<u64>) -> PyResult<Games> {
        let (count, rule) = (whole("games", games, 1..=MAX_GAMES)?, arguments::rule(rule)?);
        let games = (0..count).map(|_| TrainingGame::new(rule, size.0)).collect();
        Ok(Games { games, size: size.0, rng: seed.map_or_else(Rng::new, Rng::with_seed) })
    }

    fn reset(&mut self) {
        self.games.iter_mut().for_each(TrainingGame::reset);
    }

    /// The rewards, and which games ended. No game moves unless all can.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>)> {
        let (py, actions) = (actions.py(), actions.as_array().to_vec());
        self.check(&actions)?;
        let (rewards, finished) = py.detach(|| {
            let ends = self.games.iter_mut().zip(actions).map(|(game, at)| game.step(at as usize));
            ends.map(|end| (end.unwrap_or(0.0), end.is_some())).unzip()
        });
        Ok((PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, finished)))
    }

    /// The observations, the masks and the players to move.
    fn observe<'py>(&self, py: Python<'py>) -> (Array<'py, i8>, Array<'py, bool>, Array<'py, i8>) {
        let cells = self.games.len() * self.size.area();
        let (mut planes, mut masks) = (Vec::with_capacity(2 * cells), Vec::with_capacity(cells));
        for game in &self.games {
            game.planes().into_iter().for_each(|plane| planes.extend_from_slice(plane));
            masks.extend_from_slice(game.mask());
        }
        let players = self.games.iter().map(|game| game.position().to_move() as i8);
        (
            PyArray1::from_vec(py, planes),
            PyArray1::from_vec(py, masks),
            PyArray1::from_iter(py, players),
        )
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Array<'py, i64> {
        PyArray1::from_iter(
            py,
            self.games.iter().map(|game| game.random_action(&mut self.rng) as i64),
        )
    }

    fn position(&self, index: i64) -> PyResult<Position> {
        let game = usize::try_from(index).ok().and_then(|index| self.games.get(index));
        let missing =
            || PyIndexError::new_err(format!("no game {index} among {}", self.games.len()));
        Ok(game.ok_or_else(missing)?.position().clone().into())
    }
}

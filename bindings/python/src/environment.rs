//! The games behind `shisan.VectorEnv`. Its arrays are flat, and Python shapes them.

use std::mem;

use fastrand::Rng;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use shisan::{GameError, Size};

use crate::arguments::whole;
use crate::errors::IllegalMoveError;
use crate::position::Position;
use crate::training_game::TrainingGame;

const MAX_GAMES: u64 = 1 << 16;

pub(crate) type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// The games under way, the last finished ones, and the state of the random numbers.
type State = (Vec<Position>, Vec<Option<Position>>, u64);

#[pyclass(module = "shisan._native")]
pub(crate) struct Games {
    games: Vec<TrainingGame>,
    finished: Vec<Option<Position>>,
    /// At least one. They have one rule and size, and none is over.
    starts: Vec<Position>,
    rng: Rng,
}

impl Games {
    fn size(&self) -> Size {
        self.starts[0].0.size()
    }

    fn check(&self, actions: &[i64]) -> PyResult<()> {
        if actions.len() != self.games.len() {
            let message = format!("{} actions for {} games", actions.len(), self.games.len());
            return Err(PyValueError::new_err(message));
        }
        actions.iter().enumerate().try_for_each(|(index, &action)| self.check_one(index, action))
    }

    fn check_one(&self, index: usize, action: i64) -> PyResult<()> {
        let error = match usize::try_from(action) {
            Ok(action) if self.games[index].is_empty(action) => return Ok(()),
            Ok(action) if action < self.size().area() => GameError::Occupied,
            _ => GameError::OffBoard,
        };
        Err(IllegalMoveError::new_err(format!("game {index}, action {action}: {error}")))
    }

    fn index(&self, game: i64) -> PyResult<usize> {
        let index = usize::try_from(game).ok().filter(|&index| index < self.games.len());
        let count = self.games.len();
        index.ok_or_else(|| PyIndexError::new_err(format!("no game {game} among {count}")))
    }

    fn new_game(&mut self) -> TrainingGame {
        // A draw from one would still use up a random number.
        let count = self.starts.len() as u64;
        let choice = if count == 1 { 0 } else { self.rng.u64(..count) as usize };
        TrainingGame::new(self.starts[choice].0.clone())
    }

    /// If the move ends the game, the next begins, and the mover's reward is returned.
    fn advance(&mut self, index: usize, action: usize) -> Option<f32> {
        let reward = self.games[index].step(action)?;
        let next = self.new_game();
        self.finished[index] = Some(mem::replace(&mut self.games[index], next).position.into());
        Some(reward)
    }
}

#[pymethods]
impl Games {
    /// They have to be reset, or given a state.
    #[new]
    fn new(starts: Vec<Position>) -> Games {
        Games { games: Vec::new(), finished: Vec::new(), starts, rng: Rng::new() }
    }

    fn reset(&mut self, games: f64, seed: Option<u64>) -> PyResult<()> {
        let count = whole("games", games, 1..=MAX_GAMES)? as usize;
        seed.inspect(|&seed| self.rng.seed(seed));
        self.games = (0..count).map(|_| self.new_game()).collect();
        self.finished = vec![None; count];
        Ok(())
    }

    /// The rewards, and which games ended. No game moves unless all can.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>)> {
        let (py, actions) = (actions.py(), actions.as_array().to_vec());
        self.check(&actions)?;
        let (rewards, finished) = py.detach(|| {
            let ends = (0..).zip(actions).map(|(index, at)| self.advance(index, at as usize));
            ends.map(|end| (end.unwrap_or(0.0), end.is_some())).unzip()
        });
        Ok((PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, finished)))
    }

    /// A move in one game, and its reward if that ends the game.
    fn play(&mut self, game: i64, action: i64) -> PyResult<Option<f32>> {
        let index = self.index(game)?;
        self.check_one(index, action)?;
        Ok(self.advance(index, action as usize))
    }

    /// Gives up one game for another, and does not count it as finished.
    fn restart(&mut self, game: i64) -> PyResult<()> {
        let index = self.index(game)?;
        self.games[index] = self.new_game();
        Ok(())
    }

    /// The observations, the masks and the players to move.
    fn observe<'py>(&self, py: Python<'py>) -> (Array<'py, i8>, Array<'py, bool>, Array<'py, i8>) {
        let cells = self.games.len() * self.size().area();
        let (mut planes, mut masks) = (Vec::with_capacity(2 * cells), Vec::with_capacity(cells));
        for game in &self.games {
            game.planes().into_iter().for_each(|plane| planes.extend_from_slice(plane));
            masks.extend_from_slice(game.mask());
        }
        let players = self.games.iter().map(|game| game.position.to_move() as i8);
        (planes.into_pyarray(py), masks.into_pyarray(py), PyArray1::from_iter(py, players))
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Array<'py, i64> {
        let actions = self.games.iter().map(|game| game.random_action(&mut self.rng) as i64);
        PyArray1::from_iter(py, actions)
    }

    fn random_number(&mut self) -> u64 {
        self.rng.u64(..)
    }

    fn position(&self, game: i64) -> PyResult<Position> {
        Ok(self.games[self.index(game)?].position.clone().into())
    }

    fn final_position(&self, game: i64) -> PyResult<Option<Position>> {
        Ok(self.finished[self.index(game)?].clone())
    }

    fn __getnewargs__(&self) -> (Vec<Position>,) {
        (self.starts.clone(),)
    }

    fn __getstate__(&self) -> State {
        let games = self.games.iter().map(|game| game.position.clone().into());

        (games.collect(), self.finished.clone(), self.rng.get_seed())
    }

    fn __setstate__(&mut self, state: State) {
        let (games, finished, seed) = state;
        self.games = games.into_iter().map(|game| TrainingGame::new(game.0)).collect();
        self.finished = finished;
        self.rng.seed(seed);
    }
}

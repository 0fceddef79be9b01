//! Games for a network that runs elsewhere, as the teacher in `trainer/` does: many at once, each
//! stopping where it needs a prediction. And the student that learns from those predictions.

mod inputs;
mod opening;
mod player;
mod prediction;
mod replay;
mod sampler;
mod student;
mod tactics;
#[cfg(test)]
mod tests;
mod tree;

use fastrand::Rng;

use crate::engine::board::{Board, Square};
use crate::game::{Color, Point, Position, Rule, Size};
pub use inputs::{LEGAL, TeacherCell};
use player::Player;
pub use player::engine_game;
use prediction::Prediction;
pub use prediction::{PREDICTED_MOVES, PREDICTION_LENGTH, PredictionRow};
pub use replay::{Example, LabelledGame, ReplayBuffer};
use sampler::Sampler;
pub use student::{Divergence, Student, StudentSample};

/// One game after another on a square board.
pub struct GameStream {
    source: Source,
    has_asked: bool,
}

enum Source {
    Playing(Box<Player>),
    Sampling(Box<Sampler>),
}

impl GameStream {
    /// The teacher plays itself.
    pub fn self_play(size: Size, seed: u64) -> GameStream {
        GameStream::of(Source::Playing(Player::new(size, Rng::with_seed(seed), None).into()))
    }

    /// The teacher plays freestyle against the engine, which has `nodes` a move.
    pub fn against_engine(size: Size, seed: u64, engine: Color, nodes: u64) -> GameStream {
        let player = Player::new(size, Rng::with_seed(seed), Some((engine, nodes)));
        GameStream::of(Source::Playing(player.into()))
    }

    /// Positions for a student, one for each prediction.
    pub fn sampling(size: Size, seed: u64) -> GameStream {
        GameStream::of(Source::Sampling(Sampler::new(size, Rng::with_seed(seed)).into()))
    }

    fn of(source: Source) -> GameStream {
        GameStream { source, has_asked: false }
    }

    /// Takes the prediction on the position that it showed last, if any, and goes on to the next that
    /// needs one. A move takes about `simulations` predictions.
    pub fn advance(&mut self, prediction: &PredictionRow, simulations: u32) {
        let prediction = self.has_asked.then(|| Prediction::read(prediction, self.board()));
        match &mut self.source {
            Source::Playing(player) => player.advance(prediction, simulations.max(1)),
            Source::Sampling(sampler) => sampler.advance(prediction),
        }
        self.has_asked = true;
    }

    /// Writes the position as the teacher sees it.
    pub fn show_teacher(&self, cells: &mut [TeacherCell]) {
        inputs::for_teacher(self.board(), cells);
    }

    /// The position with the teacher's `value` and its `policy` for each cell, for a student.
    pub fn label(&self, value: f32, policy: &[f32]) -> StudentSample {
        StudentSample::new(self.board(), value, policy)
    }

    /// The games of self-play that have ended since the last call.
    pub fn take_games(&mut self) -> Vec<LabelledGame> {
        match &mut self.source {
            Source::Playing(player) => std::mem::take(&mut player.finished),
            Source::Sampling(_) => Vec::new(),
        }
    }

    /// The teacher's points in its first game against the engine, once that has ended.
    pub fn points(&self) -> Option<f32> {
        match &self.source {
            Source::Playing(player) => player.points,
            Source::Sampling(_) => None,
        }
    }

    fn board(&self) -> &Board {
        match &self.source {
            Source::Playing(player) => &player.board,
            Source::Sampling(sampler) => &sampler.board,
        }
    }
}

/// A cell's number in an array, row by row from the top left.
fn place(square: Square, size: Size) -> usize {
    size.index(square.into())
}

fn square_at(place: usize, size: Size) -> Square {
    let width = usize::from(size.width());
    Point::new((place % width) as u8, (place / width) as u8).into()
}

fn empty_board(rule: Rule, size: Size) -> Board {
    Board::new(&Position::new(rule, size))
}

fn moves_of(board: &Board) -> impl Iterator<Item = Square> {
    board.journal().iter().map(|made| made.square)
}

fn position_of(board: &Board) -> Position {
    let mut position = Position::new(board.rule(), board.size());
    for square in moves_of(board) {
        position.play(square.into()).expect("only legal moves are made");
    }
    position
}

fn rewind(board: &mut Board, moves: usize) {
    while board.journal().len() > moves {
        board.unmake();
    }
}

/// Added to logits, it makes the largest a draw from their softmax.
fn gumbel(rng: &mut Rng) -> f32 {
    -(-rng.f32().max(1e-9).ln()).max(1e-9).ln()
}

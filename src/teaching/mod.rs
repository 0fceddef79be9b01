//! Games for a network that runs elsewhere, as the teacher in `trainer/` does: many at once, each
//! stopping where it needs a verdict.

mod inputs;
mod lessons;
mod opening;
mod player;
mod roamer;
mod student;
mod tactics;
#[cfg(test)]
mod tests;
mod tree;
mod verdict;

use fastrand::Rng;

use crate::board::{Board, Square};
use crate::game::{Color, Point, Position, Rule, Size};
pub use inputs::{LINKS, StudentInput, TeacherCell};
pub use lessons::{Example, Lessons, TaughtGame};
use player::Player;
pub use player::engine_game;
use roamer::Roamer;
pub use student::{description, engine_outputs, network_file, parameters, student_input};
use verdict::Verdict;
pub use verdict::{VERDICT_LENGTH, VerdictRow};

/// One game after another on a square board.
pub struct Table {
    game: Game,
    has_asked: bool,
}

enum Game {
    Playing(Box<Player>),
    Roaming(Box<Roamer>),
}

impl Table {
    /// The teacher plays itself.
    pub fn self_play(size: Size, seed: u64) -> Table {
        Table::of(Game::Playing(Player::new(size, Rng::with_seed(seed), None).into()))
    }

    /// The teacher plays freestyle against the engine, which has `nodes` a move.
    pub fn against_engine(size: Size, seed: u64, engine: Color, nodes: u64) -> Table {
        let player = Player::new(size, Rng::with_seed(seed), Some((engine, nodes)));
        Table::of(Game::Playing(player.into()))
    }

    /// Positions for a student, one for each verdict.
    pub fn roaming(size: Size, seed: u64) -> Table {
        Table::of(Game::Roaming(Roamer::new(size, Rng::with_seed(seed)).into()))
    }

    fn of(game: Game) -> Table {
        Table { game, has_asked: false }
    }

    /// Takes the verdict on the position that it showed last, if any, and goes on to the next that
    /// needs one. A move takes about `simulations` verdicts.
    pub fn advance(&mut self, verdict: &VerdictRow, simulations: u32) {
        let verdict = self.has_asked.then(|| Verdict::read(verdict, self.board()));
        match &mut self.game {
            Game::Playing(player) => player.advance(verdict, simulations.max(1)),
            Game::Roaming(roamer) => roamer.advance(verdict),
        }
        self.has_asked = true;
    }

    /// Writes the position as the teacher sees it.
    pub fn show_teacher(&self, cells: &mut [TeacherCell]) {
        inputs::for_teacher(self.board(), cells);
    }

    /// The position as the engine's network sees it.
    pub fn show_student(&self) -> StudentInput {
        StudentInput::of(self.board())
    }

    /// The games of self-play that have ended since the last call.
    pub fn take_games(&mut self) -> Vec<TaughtGame> {
        match &mut self.game {
            Game::Playing(player) => std::mem::take(&mut player.finished),
            Game::Roaming(_) => Vec::new(),
        }
    }

    /// The teacher's points in its first game against the engine, once that has ended.
    pub fn points(&self) -> Option<f32> {
        match &self.game {
            Game::Playing(player) => player.points,
            Game::Roaming(_) => None,
        }
    }

    fn board(&self) -> &Board {
        match &self.game {
            Game::Playing(player) => &player.board,
            Game::Roaming(roamer) => &roamer.board,
        }
    }
}

/// A cell's number in an array, row by row from the top left.
fn place(square: Square, size: Size) -> usize {
    square.y() * usize::from(size.width()) + square.x()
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

//! The teacher's replay buffer: finished games, and the examples drawn from them.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::inputs::{TeacherCell, for_teacher};
use super::{empty_board, moves_of, place, square_at};
use crate::engine::board::{Board, Square};
use crate::game::{Color, Position, Rule, Size, Symmetry};

/// How much of a value target comes from the next position's target: TD(λ).
const LAMBDA: f32 = 0.75;
const FUTURE_PLIES: usize = 6;
/// Above 1, newer targets are drawn more often.
const RECENCY: f64 = 1.3;

/// The training target of a position: what a search found there. Moves are cells, by their number.
#[derive(Deserialize, Serialize)]
pub(super) struct Target {
    pub(super) ply: usize,
    /// The mover's expected result.
    pub(super) value: f32,
    policy: Vec<(u16, f32)>,
    /// What follows a move that was not the best says nothing about the position.
    is_followed: bool,
}

impl Target {
    pub(super) fn new(
        board: &Board,
        value: f32,
        policy: &[(Square, f32)],
        is_followed: bool,
    ) -> Target {
        let cell = |&(square, odds): &(Square, f32)| (place(square, board.size()) as u16, odds);
        let policy = policy.iter().map(cell).collect();
        Target { ply: board.journal().len(), value, policy, is_followed }
    }
}

/// A game and its targets. Checkpoints store it, so its fields are a format.
#[derive(Deserialize, Serialize)]
pub struct LabelledGame {
    rule: u8,
    moves: Vec<u16>,
    pub(super) targets: Vec<Target>,
}

impl LabelledGame {
    /// `result` is for the side to move, if the game was played out.
    pub(super) fn new(
        board: &Board,
        mut targets: Vec<Target>,
        result: Option<f32>,
    ) -> LabelledGame {
        let blacks =
            |value: f32, ply: usize| if ply.is_multiple_of(2) { value } else { 1.0 - value };
        let mut later =
            result.map(|result| blacks(result, usize::from(board.to_move() == Color::White)));
        for target in targets.iter_mut().rev() {
            let own = blacks(target.value, target.ply);
            let is_open = target.is_followed && 0.0 < own && own < 1.0;
            let blend = |later| LAMBDA * later + (1.0 - LAMBDA) * own;
            let value = later.filter(|_| is_open).map_or(own, blend);
            (target.value, later) = (blacks(value, target.ply), Some(value));
        }
        let moves = moves_of(board).map(|square| place(square, board.size()) as u16).collect();
        LabelledGame { rule: board.rule().code(), moves, targets }
    }

    /// The position after `plies`, unless a move is illegal.
    pub(super) fn position(&self, size: Size, plies: usize) -> Result<Position> {
        let rule = Rule::from_code(self.rule).context("its rule is not known")?;
        let mut position = Position::new(rule, size);
        for &cell in self.moves.get(..plies).context("a position lies past its end")? {
            ensure!(usize::from(cell) < size.area(), "a move is off the board");
            position.play(square_at(cell.into(), size).into())?;
        }
        Ok(position)
    }

    fn check(&self, size: Size) -> Result<()> {
        ensure!(
            self.position(size, self.moves.len())?.outcome().and_then(|end| end.winner()).is_none(),
            "it goes on to a five or a foul"
        );
        for Target { ply, policy, .. } in &self.targets {
            let is_on_board = |&(cell, _): &(u16, f32)| usize::from(cell) < size.area();
            ensure!(
                *ply <= self.moves.len() && policy.iter().all(is_on_board),
                "a position is damaged"
            );
        }
        Ok(())
    }

    pub(super) fn example(&self, target: usize, size: Size, symmetry: Symmetry) -> Example {
        let (target, area) = (&self.targets[target], size.area());
        let turn =
            |cell: u16| Square::from(symmetry.apply(square_at(cell.into(), size).into(), size));
        let mut board = empty_board(Rule::from_code(self.rule).expect("a checked rule"), size);
        let (played, coming) = self.moves.split_at(target.ply);
        played.iter().for_each(|&cell| board.make(turn(cell)));
        let (cells, policy, future) = (vec![[0; 4]; area], vec![0.0; area], vec![0; area]);
        let mut example = Example { cells, policy, future, value: target.value };
        for_teacher(&board, &mut example.cells);
        for &(cell, odds) in &target.policy {
            example.policy[place(turn(cell), size)] = odds;
        }
        for (&cell, ply) in coming.iter().take(FUTURE_PLIES).zip(0..) {
            example.future[place(turn(cell), size)] = 1 + ply % 2;
        }
        example
    }
}

/// A position, and what the teacher should say of it.
pub struct Example {
    /// The position.
    pub cells: Vec<TeacherCell>,
    /// The odds of each cell.
    pub policy: Vec<f32>,
    /// 1 where the mover plays soon, and 2 where the opponent does.
    pub future: Vec<u8>,
    /// The mover's expected result.
    pub value: f32,
}

/// The latest games on one size of board.
pub struct ReplayBuffer {
    size: Size,
    capacity: usize,
    /// Each with the number of targets that came before it.
    games: VecDeque<(usize, LabelledGame)>,
    added: usize,
}

impl ReplayBuffer {
    /// Games are dropped once `capacity` targets have come after them.
    pub fn new(size: Size, capacity: usize) -> ReplayBuffer {
        ReplayBuffer { size, capacity: capacity.max(1), games: VecDeque::new(), added: 0 }
    }

    /// Takes a game from a [stream](super::GameStream) or an [engine](super::engine_game) of this size.
    pub fn add(&mut self, game: LabelledGame) {
        let before = self.added;
        self.added += game.targets.len();
        self.games.push_back((before, game));
        while self.games.get(1).is_some_and(|(start, _)| self.added - start >= self.capacity) {
            self.games.pop_front();
        }
    }

    /// Takes a game from a file, unless it is damaged.
    pub fn restore(&mut self, game: LabelledGame) -> Result<()> {
        game.check(self.size).map(|()| self.add(game))
    }

    /// The oldest first.
    pub fn games(&self) -> impl Iterator<Item = &LabelledGame> {
        self.games.iter().map(|(_, game)| game)
    }

    /// How many targets it has ever been given.
    pub fn added(&self) -> usize {
        self.added
    }

    /// How many it holds.
    pub fn held(&self) -> usize {
        self.added - self.games.front().map_or(0, |(start, _)| *start)
    }

    /// One of the last `window` targets, under any symmetry. `None` if there is none.
    pub fn draw(&self, window: usize, seed: u64) -> Option<Example> {
        let (mut rng, window) = (Rng::with_seed(seed), window.min(self.held()));
        let age = ((rng.f64().powf(RECENCY) * window as f64) as usize).min(window.checked_sub(1)?);
        let number = self.added - 1 - age;
        let (start, game) =
            &self.games[self.games.partition_point(|(start, _)| *start <= number) - 1];
        Some(game.example(number - start, self.size, Symmetry(rng.u8(0..8))))
    }
}

//! A game for reinforcement learning, which keeps its arrays up to date move by move.

use fastrand::Rng;

use super::positions::action;
use crate::board::{Board, Threat};
use crate::game::{Color, Point, Position, Rule, Size};

/// An endless series of games. An action is a point's number, row by row from the top left.
pub struct Game {
    position: Position,
    /// Only renju needs it, to find the forbidden points.
    board: Option<Box<Board>>,
    /// Black's stones and white's.
    planes: [Vec<i8>; 2],
    mask: Vec<bool>,
    /// The empty points that the mask leaves out.
    forbidden: Vec<usize>,
}

impl Game {
    /// An empty board.
    pub fn new(rule: Rule, size: Size) -> Game {
        let position = Position::new(rule, size);
        Game {
            board: rule.has_fouls(Color::Black).then(|| Box::new(Board::new(&position))),
            position,
            planes: Color::BOTH.map(|_| vec![0; size.area()]),
            mask: vec![true; size.area()],
            forbidden: Vec::new(),
        }
    }

    /// The game so far, which is never over.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The mover's stones, and the opponent's.
    pub fn planes(&self) -> [&[i8]; 2] {
        let us = self.position.to_move();
        [&self.planes[us], &self.planes[!us]]
    }

    /// The [legal moves](super::legal_moves).
    pub fn mask(&self) -> &[bool] {
        &self.mask
    }

    /// Whether `action` is an empty point, forbidden or not.
    pub fn is_empty(&self, action: usize) -> bool {
        self.mask.get(action) == Some(&true) || self.forbidden.contains(&action)
    }

    /// A legal move, each as likely as the others.
    pub fn random_action(&self, rng: &mut Rng) -> usize {
        let mut draws = std::iter::repeat_with(|| rng.u32(..self.mask.len() as u32) as usize);
        draws.find(|&action| self.mask[action]).expect("the draws never end")
    }

    /// Plays an [empty](Game::is_empty) point. If that ends the game, the next begins, and the
    /// mover's reward is returned.
    pub fn step(&mut self, action: usize) -> Option<f32> {
        let (mover, size) = (self.position.to_move(), self.position.size());
        let width = usize::from(size.width());
        let point = Point::new((action % width) as u8, (action / width) as u8);
        self.position.play(point).expect("an empty point");
        if let Some(outcome) = self.position.outcome() {
            self.reset();
            return Some(outcome.winner().map_or(0.0, |won| if won == mover { 1.0 } else { -1.0 }));
        }
        self.forbidden.drain(..).for_each(|action| self.mask[action] = true);
        (self.planes[mover][action], self.mask[action]) = (1, false);
        if let Some(board) = &mut self.board {
            board.make(point.into());
            if mover == Color::White {
                self.forbidden.extend(forbidden_actions(board, size));
                if self.forbidden.len() == board.moves_left() {
                    self.forbidden.clear();
                }
                self.forbidden.iter().for_each(|&action| self.mask[action] = false);
            }
        }
        None
    }

    /// Clears the board.
    pub fn reset(&mut self) {
        while self.position.undo().is_some() {}
        if let Some(board) = &mut self.board {
            (0..board.journal().len()).for_each(|_| board.unmake());
        }
        self.planes.iter_mut().for_each(|plane| plane.fill(0));
        self.mask.fill(true);
        self.forbidden.clear();
    }
}

fn forbidden_actions(board: &Board, size: Size) -> impl Iterator<Item = usize> {
    [Threat::Foul, Threat::DoubleThree, Threat::FourThree, Threat::OpenFour]
        .into_iter()
        .flat_map(|threat| board.squares(Color::Black, threat))
        .filter(|&square| board.is_forbidden(square, Color::Black))
        .map(move |square| action(size, square.into()))
}

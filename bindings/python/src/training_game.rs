//! A game for reinforcement learning, which keeps its arrays up to date move by move.

use fastrand::Rng;
use shisan::internal::FoulTracker;
use shisan::{Color, Point, Position, Rule, Size};

/// An endless series of games. An action is a point's number, row by row from the top left.
pub(crate) struct TrainingGame {
    position: Position,
    /// Only renju needs it, to find the forbidden points.
    fouls: Option<FoulTracker>,
    /// Black's stones and white's.
    planes: [Vec<i8>; 2],
    mask: Vec<bool>,
    /// The empty points that the mask leaves out.
    forbidden: Vec<usize>,
}

impl TrainingGame {
    /// An empty board.
    pub(crate) fn new(rule: Rule, size: Size) -> TrainingGame {
        let position = Position::new(rule, size);
        TrainingGame {
            fouls: (rule == Rule::Renju).then(|| FoulTracker::new(&position)),
            position,
            planes: Color::BOTH.map(|_| vec![0; size.area()]),
            mask: vec![true; size.area()],
            forbidden: Vec::new(),
        }
    }

    /// The game so far, which is never over.
    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// The mover's stones, and the opponent's.
    pub(crate) fn planes(&self) -> [&[i8]; 2] {
        let us = self.position.to_move();
        [&self.planes[us], &self.planes[!us]]
    }

    /// The [legal moves](Position::legal_moves).
    pub(crate) fn mask(&self) -> &[bool] {
        &self.mask
    }

    /// Whether `action` is an empty point, forbidden or not.
    pub(crate) fn is_empty(&self, action: usize) -> bool {
        self.mask.get(action) == Some(&true) || self.forbidden.contains(&action)
    }

    /// A legal move, each as likely as the others.
    pub(crate) fn random_action(&self, rng: &mut Rng) -> usize {
        let mut draws = std::iter::repeat_with(|| rng.u32(..self.mask.len() as u32) as usize);
        draws.find(|&action| self.mask[action]).expect("the draws never end")
    }

    /// Plays an [empty](TrainingGame::is_empty) point. If that ends the game, the next begins, and the
    /// mover's reward is returned.
    pub(crate) fn step(&mut self, action: usize) -> Option<f32> {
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
        if let Some(fouls) = &mut self.fouls {
            fouls.play(point);
            if mover == Color::White {
                self.forbidden.extend(fouls.forbidden().map(|point| size.index(point)));
                if self.forbidden.len() == size.area() - self.position.moves().len() {
                    self.forbidden.clear();
                }
                self.forbidden.iter().for_each(|&action| self.mask[action] = false);
            }
        }
        None
    }

    /// Clears the board.
    pub(crate) fn reset(&mut self) {
        while self.position.undo().is_some() {}
        self.fouls.iter_mut().for_each(FoulTracker::reset);
        self.planes.iter_mut().for_each(|plane| plane.fill(0));
        self.mask.fill(true);
        self.forbidden.clear();
    }
}

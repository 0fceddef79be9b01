//! A game for reinforcement learning, which keeps its arrays up to date move by move.

use fastrand::Rng;
use shisan::internal::FoulTracker;
use shisan::{Color, Point, Position, Rule, Stone};

/// An action is a point's number, row by row from the top left.
pub(crate) struct TrainingGame {
    pub(crate) position: Position,
    /// Only renju needs it, to find the forbidden points.
    fouls: Option<FoulTracker>,
    /// Black's stones and white's.
    planes: [Vec<i8>; 2],
    mask: Vec<bool>,
    /// The empty points that the mask leaves out.
    forbidden: Vec<usize>,
}

impl TrainingGame {
    /// It goes on from `position`, which is not over.
    pub(crate) fn new(position: Position) -> TrainingGame {
        let size = position.size();
        let mut planes = Color::BOTH.map(|_| vec![0; size.area()]);
        let mut mask = vec![true; size.area()];
        for (point, stone) in position.stones() {
            mask[size.index(point)] = false;
            if let Stone::Of(color) = stone {
                planes[color][size.index(point)] = 1;
            }
        }
        let fouls = (position.rule() == Rule::Renju).then(|| FoulTracker::new(&position));
        let mut game = TrainingGame { position, fouls, planes, mask, forbidden: Vec::new() };
        game.mask_fouls();
        game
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

    /// Plays an [empty](TrainingGame::is_empty) point. If that ends the game, the mover's reward is
    /// returned, and only the position is of any further use.
    pub(crate) fn step(&mut self, action: usize) -> Option<f32> {
        let (mover, size) = (self.position.to_move(), self.position.size());
        let width = usize::from(size.width());
        let point = Point::new((action % width) as u8, (action / width) as u8);
        self.position.play(point).expect("an empty point");
        if let Some(outcome) = self.position.outcome() {
            return Some(outcome.winner().map_or(0.0, |won| if won == mover { 1.0 } else { -1.0 }));
        }
        self.forbidden.drain(..).for_each(|action| self.mask[action] = true);
        (self.planes[mover][action], self.mask[action]) = (1, false);
        self.fouls.iter_mut().for_each(|fouls| fouls.play(point));
        self.mask_fouls();
        None
    }

    fn mask_fouls(&mut self) {
        let (Some(fouls), Color::Black) = (&self.fouls, self.position.to_move()) else { return };
        let size = self.position.size();
        self.forbidden.extend(fouls.forbidden().map(|point| size.index(point)));
        if self.forbidden.len() == self.mask.iter().filter(|&&is_empty| is_empty).count() {
            self.forbidden.clear();
        }
        self.forbidden.iter().for_each(|&action| self.mask[action] = false);
    }
}

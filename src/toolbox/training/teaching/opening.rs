//! How a game begins: stones are scattered until a prediction finds the position level enough.

use fastrand::Rng;

use super::{empty_board, rewind, tactics};
use crate::engine::board::{Board, Threat};
use crate::game::{Rule, Size};

/// Only freestyle is played on larger boards.
const USUAL_SIDE: u8 = 15;

pub(super) fn random_board(size: Size, rng: &mut Rng) -> Board {
    let rule = match rng.u32(0..100) {
        _ if size.width() > USUAL_SIDE => Rule::Freestyle,
        0..34 => Rule::Freestyle,
        34..56 => Rule::Standard,
        56..88 => Rule::Renju,
        88..93 => Rule::Caro,
        _ => Rule::CaroExact,
    };
    empty_board(rule, size)
}

/// The number of stones is drawn once, or easy counts would crowd out the others.
pub(super) struct Opening {
    stones: usize,
    /// Around the centre as people open, or else anywhere as tournaments do.
    is_central: bool,
    attempts: u32,
}

impl Opening {
    pub(super) fn random(rng: &mut Rng) -> Opening {
        let is_central = rng.u32(0..5) == 0;
        let stones = match rng.u32(0..20) {
            _ if is_central => rng.usize(2..=7),
            0 => rng.usize(1..=2),
            1 => rng.usize(11..=18),
            _ => rng.usize(3..=10),
        };
        Opening { stones, is_central, attempts: 0 }
    }

    /// The bar drops with each attempt, so that lopsided openings are played too.
    pub(super) fn accepts(&self, value: f32) -> bool {
        (value - 0.5).abs() < 0.12 + 0.012 * self.attempts as f32
    }

    /// Leaves the next attempt on the board. Its game is still open.
    pub(super) fn attempt(&mut self, board: &mut Board, rng: &mut Rng) {
        self.attempts += 1;
        while !(self.scatter(board, rng) && tactics::settle(board).is_none()) {}
    }

    /// Fails if a stone would make a threat.
    fn scatter(&self, board: &mut Board, rng: &mut Rng) -> bool {
        rewind(board, 0);
        let (side, spread) = (i32::from(board.size().width()), rng.i32(2..=4));
        let is_uniform = rng.u32(0..3) == 0;
        let [x, y] = [(); 2].map(|()| match (self.is_central, is_uniform) {
            (true, _) => side / 2,
            (_, true) => rng.i32(0..side),
            _ => (rng.i32(0..side) + rng.i32(0..=side)) / 2,
        });
        while board.journal().len() < self.stones {
            let reach = match rng.u32(0..16) {
                _ if self.is_central => spread.min(board.journal().len() as i32),
                0 => side,
                _ => spread,
            };
            let point =
                board.size().point(x + rng.i32(-reach..=reach), y + rng.i32(-reach..=reach));
            if let Some(square) = point.map(Into::into).filter(|&square| board.is_empty(square)) {
                if board.threat(square, board.to_move()) > Threat::None {
                    return false;
                }
                board.make(square);
            }
        }
        true
    }
}

//! How well a player played, in one game or many.

use super::{Fault, ReviewedMove};
use crate::game::Color;

/// A move that costs less win rate than this is accurate.
const SLIP: f64 = 0.05;

/// How well a player played.
///
/// [`Engine::review`](crate::Engine::review) has an example.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// The moves that were played while the game was not lost.
    pub judged: usize,
    /// Those of them that gave up less than five points of win rate in a hundred.
    pub accurate: usize,
    faults: [usize; Fault::ALL.len()],
}

impl Summary {
    pub(crate) fn of(moves: &[ReviewedMove], player: Color) -> Summary {
        let mut summary = Summary::default();
        summary.add(moves.iter().filter(|reviewed| reviewed.player == player));
        summary
    }

    pub(crate) fn add<'a>(&mut self, moves: impl Iterator<Item = &'a ReviewedMove>) {
        for ReviewedMove { cost, mark, .. } in moves {
            self.judged += usize::from(cost.is_some());
            self.accurate += usize::from(mark.is_none() && cost.is_some_and(|cost| cost < SLIP));
            mark.iter().for_each(|mark| self.faults[mark.fault as usize] += 1);
        }
    }

    /// The share of the judged moves that were accurate, if there were any.
    pub fn accuracy(&self) -> Option<f64> {
        (self.judged > 0).then(|| self.accurate as f64 / self.judged as f64)
    }

    /// How many mistakes of this kind were marked.
    pub fn count(&self, fault: Fault) -> usize {
        self.faults[fault as usize]
    }
}

//! Which moves have been causing cutoffs lately.

use super::depth::Depth;
use crate::board::Square;
use crate::game::Color;

pub(super) const LIMIT: i32 = 8192;

#[derive(Clone)]
pub(super) struct History([[i16; Square::COUNT]; 2]);

impl Default for History {
    fn default() -> History {
        History([[0; Square::COUNT]; 2])
    }
}

impl History {
    pub(super) fn get(&self, color: Color, square: Square) -> i32 {
        self.0[color][square].into()
    }

    /// Rewards the move that caused a cutoff, at the cost of those tried before it.
    pub(super) fn record(&mut self, color: Color, depth: Depth, best: Square, failed: &[Square]) {
        let bonus = (depth.times(120) + 30).min(LIMIT / 5);
        self.nudge(color, best, bonus);
        for &square in failed {
            self.nudge(color, square, -bonus);
        }
    }

    /// The nearer a value is to the limit, the less it moves towards it.
    fn nudge(&mut self, color: Color, square: Square, bonus: i32) {
        let value = self.get(color, square);
        self.0[color][square] = (value + bonus - value * bonus.abs() / LIMIT) as i16;
    }
}

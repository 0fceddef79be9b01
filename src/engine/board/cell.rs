//! What the board knows about one empty cell.

use super::tables::LineState;
use super::{Pattern, WindowId};
use crate::game::{Color, Direction};

/// What a cell sees along each of its lines, in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Cell(pub(super) [LineState; 4]);

impl Cell {
    /// The cell with another line state along `direction`.
    pub(super) fn with(mut self, direction: Direction, line_state: LineState) -> Cell {
        self.0[direction as usize] = line_state;
        self
    }

    /// What a stone of `color` here would make.
    #[inline]
    pub(crate) fn patterns(&self, color: Color) -> [Pattern; 4] {
        self.0.map(|line_state| line_state.pattern(color))
    }

    /// Whether a stone of `color` here would make an open three or more.
    #[inline(always)]
    pub(super) fn makes_threat(&self, color: Color) -> bool {
        let [a, b, c, d] = self.0;
        // Only those patterns have the top bit of their nibble set.
        (a.0 | b.0 | c.0 | d.0) >> (4 * color as u32) & 8 != 0
    }

    /// The line on which a stone of `color` would make a four. There must be just one, and nothing stronger.
    #[inline(always)]
    pub(super) fn line_of_four(&self, color: Color) -> Direction {
        let is_four =
            self.0.map(|line_state| usize::from(line_state.pattern(color) == Pattern::Four));
        Direction::ALL[(is_four[1] + 2 * is_four[2] + 3 * is_four[3]) % Direction::ALL.len()]
    }

    /// Its patterns for `color`, a nibble each and in no order.
    #[inline(always)]
    pub(super) fn packed_patterns(&self, color: Color) -> u16 {
        let nibbles = |low: LineState, high: LineState| {
            (u64::from(low.0) | u64::from(high.0) << 32) >> (4 * color as u32) & 0xF_0000_000F
        };
        let [a, b, c, d] = self.0;
        let pairs = nibbles(a, b) | nibbles(c, d) << 4;
        (pairs | pairs >> 24) as u16
    }

    /// Whether any of its windows holds a stone.
    #[inline(always)]
    pub(crate) fn sees_a_stone(&self) -> bool {
        let [a, b, c, d] = self.0;
        LineState(a.0 | b.0 | c.0 | d.0).window().has_stone()
    }

    #[inline(always)]
    pub(crate) fn windows(&self) -> [WindowId; 4] {
        let [a, b, c, d] = self.0;
        [a.window(), b.window(), c.window(), d.window()]
    }
}

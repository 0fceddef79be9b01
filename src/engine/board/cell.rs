//! What the board knows about one empty cell.

use super::tables::LineState;
use super::{LinePatterns, Pattern, WindowId};
use crate::game::Color;

/// What a cell sees along each of its lines, in the order of [`Direction::ALL`](crate::game::Direction::ALL).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Cell(pub(super) [LineState; 4]);

impl Cell {
    /// What a stone of `color` here would make.
    #[inline]
    pub(crate) fn patterns(&self, color: Color) -> [Pattern; 4] {
        self.0.map(|line_state| line_state.pattern(color))
    }

    /// Whether a stone of `color` here would make an open three or more.
    #[inline(always)]
    pub(super) fn makes_threat(&self, color: Color) -> bool {
        self.line_patterns(color).reaches(Pattern::OpenThree)
    }

    /// The same as [`Cell::patterns`], in one word.
    #[inline(always)]
    pub(super) fn line_patterns(&self, color: Color) -> LinePatterns {
        LinePatterns::new(self.packed_patterns(), color)
    }

    /// Both players' patterns: a byte for each direction, with black's nibble below white's.
    #[inline(always)]
    pub(crate) fn packed_patterns(&self) -> u32 {
        let [a, b, c, d] = &self.0;
        u32::from_le_bytes([a.0 as u8, b.0 as u8, c.0 as u8, d.0 as u8])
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

//! What the board knows about one empty cell.

use super::lines::Window;
use super::shape::unpack;
use super::tables::Tables;
use super::{Pattern, Shape};
use crate::game::{Color, Direction};

/// The default value stands for an occupied cell, where nobody can make anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    /// A nibble for each direction: black's four, then white's.
    patterns: u32,
    shapes: [Shape; 2],
}

impl Cell {
    /// The cell after its window along `direction` has become `window`.
    #[inline]
    pub(super) fn seeing(self, direction: Direction, window: Window, tables: &Tables) -> Cell {
        let shift = 4 * direction as u32;
        let others = self.patterns & !(0x000F_000F << shift);
        let patterns = others | tables.both_patterns(window) << shift;
        let shape = |color: Color| tables.shapes[color][usize::from(packed(patterns, color))];
        Cell { patterns, shapes: [shape(Color::Black), shape(Color::White)] }
    }

    /// What a stone of `color` here would make, in the order of [`Direction::ALL`].
    pub(crate) fn patterns(&self, color: Color) -> [Pattern; 4] {
        unpack(packed(self.patterns, color))
    }

    pub(crate) fn shape(&self, color: Color) -> Shape {
        self.shapes[color]
    }

    #[inline]
    pub(super) fn has_same_threats(&self, other: &Cell) -> bool {
        let differs = |c: Color| self.shapes[c].threat_slot() ^ other.shapes[c].threat_slot();
        differs(Color::Black) | differs(Color::White) == 0
    }
}

fn packed(patterns: u32, color: Color) -> u16 {
    (patterns >> (16 * color as u32)) as u16
}

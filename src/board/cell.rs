//! What the board knows about one empty cell.

use super::lines::Window;
use super::shape::unpack;
use super::tables::Tables;
use super::{Pattern, Shape, WindowId};
use crate::game::{Color, Direction};

/// The default value stands for an occupied cell, where nobody can make anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    /// A nibble for each direction: black's four, then white's.
    patterns: u32,
    shapes: [Shape; 2],
    /// A [`WindowId`] for each direction.
    windows: u64,
}

impl Cell {
    /// The cell after its window along `direction` has become `window`.
    #[inline]
    pub(super) fn seeing(self, direction: Direction, window: Window, tables: &Tables) -> Cell {
        let shift = 4 * direction as u32;
        let others = self.patterns & !(0x000F_000F << shift);
        let (pair, id) = tables.look_up(window);
        let patterns = others | pair << shift;
        let windows = self.windows & !(0xFFFF << (4 * shift)) | u64::from(id.0) << (4 * shift);
        let shape = |color: Color| tables.shapes[color][usize::from(packed(patterns, color))];
        Cell { patterns, shapes: [shape(Color::Black), shape(Color::White)], windows }
    }

    /// What a stone of `color` here would make, in the order of [`Direction::ALL`].
    pub(crate) fn patterns(&self, color: Color) -> [Pattern; 4] {
        unpack(packed(self.patterns, color))
    }

    #[inline(always)]
    pub(crate) fn windows(&self) -> [WindowId; 4] {
        let id = |shift: u32| WindowId((self.windows >> shift) as u16);
        [id(0), id(16), id(32), id(48)]
    }

    pub(crate) fn shape(&self, color: Color) -> Shape {
        self.shapes[color]
    }

    /// The same as `!=`, without its branches: the shapes follow from the patterns.
    #[inline(always)]
    pub(super) fn differs_from(&self, other: &Cell) -> bool {
        u64::from(self.patterns ^ other.patterns) | (self.windows ^ other.windows) != 0
    }

    #[inline(always)]
    pub(super) fn differs_in_threats_from(&self, other: &Cell) -> bool {
        let differs = |c: Color| self.shapes[c].threat_slot() ^ other.shapes[c].threat_slot();
        differs(Color::Black) | differs(Color::White) != 0
    }
}

fn packed(patterns: u32, color: Color) -> u16 {
    (patterns >> (16 * color as u32)) as u16
}

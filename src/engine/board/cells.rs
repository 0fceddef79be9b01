//! Every cell's line states, in a grid with a margin.
//!
//! A move updates all the cells on its four lines, occupied and off the board as well. That takes
//! no branch and no bounds check, and so is quicker than picking out the empty ones. Only an
//! empty cell's content means anything.

use std::ops::{Index, IndexMut};

use super::line_change::{Changes, Flips, LineChanges, STEPS};
use super::lines::{ARM, Lines};
use super::tables::Tables;
use super::{Cell, Square};
use crate::game::{Color, Direction};

/// One margin lies between each two rows.
const STRIDE: usize = 32 + ARM as usize;
/// From a cell to the farthest that it can change.
const SPAN: usize = ARM as usize * (STRIDE + 1);

#[derive(Clone)]
pub(super) struct Cells([Cell; 32 * STRIDE + 2 * SPAN]);

/// The cells that one move can change, with its own in the middle.
type Area = [Cell; 2 * SPAN + 1];

impl Cells {
    pub(super) fn new() -> Cells {
        Cells([Cell::default(); _])
    }

    /// Follows the `lines`, on which a stone of `color` has been put at `center`.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        center: Square,
        color: Color,
        lines: &Lines,
        tables: &Tables,
        saved: &mut [Flips; 4],
    ) -> Changes {
        let mut changes = Changes::default();
        LineChanges::with(
            #[inline(always)]
            |cache| {
                for_each_direction(
                    #[inline(always)]
                    |direction| {
                        let change = cache.of(tables, lines.stretch(center, direction), color);
                        saved[direction as usize] = change.flips;
                        self.flip(center, direction, &change.flips);
                        changes.add_line(change.cells, direction);
                    },
                );
            },
        );
        changes
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, center: Square, saved: &[Flips; 4]) {
        for_each_direction(
            #[inline(always)]
            |direction| self.flip(center, direction, &saved[direction as usize]),
        );
    }

    #[inline(always)]
    fn flip(&mut self, center: Square, direction: Direction, flips: &Flips) {
        let (area, (dx, dy)) = (self.area(center), direction.step());
        for (steps, flips) in STEPS.into_iter().zip(flips) {
            let offset = (dy * STRIDE as i32 + dx) * steps;
            area[(SPAN as i32 + offset) as usize].0[direction as usize].0 ^= flips;
        }
    }

    #[inline(always)]
    fn area(&mut self, center: Square) -> &mut Area {
        self.0[place(center) - SPAN..].first_chunk_mut().expect("the margin holds every area")
    }
}

/// Written out, so that each direction is a constant.
#[inline(always)]
fn for_each_direction(mut visit: impl FnMut(Direction)) {
    visit(Direction::Row);
    visit(Direction::Column);
    visit(Direction::Falling);
    visit(Direction::Rising);
}

#[inline(always)]
fn place(square: Square) -> usize {
    SPAN + square.y() * STRIDE + square.x()
}

impl Index<Square> for Cells {
    type Output = Cell;

    #[inline(always)]
    fn index(&self, square: Square) -> &Cell {
        &self.0[place(square)]
    }
}

impl IndexMut<Square> for Cells {
    fn index_mut(&mut self, square: Square) -> &mut Cell {
        &mut self.0[place(square)]
    }
}

//! Every cell's line states, in a grid with a margin.
//!
//! A move updates all the cells on its four lines, occupied and off the board as well. That takes
//! no branch and no bounds check, and so is quicker than picking out the empty ones. Only an
//! empty cell's content means anything.

use std::ops::{Index, IndexMut};

use super::lines::{ARM, Neighbours, Star};
use super::tables::{LineState, Tables};
use super::{Cell, Square};
use crate::game::Direction;

/// One margin lies between each two rows.
const STRIDE: usize = 32 + ARM as usize;
/// From a cell to the farthest that it can change.
const SPAN: usize = ARM as usize * (STRIDE + 1);

/// The line states that a move replaced, by direction and steps.
pub(super) type SavedLineStates = [[LineState; 2 * ARM as usize + 1]; 4];

#[derive(Clone)]
pub(super) struct Cells([Cell; 32 * STRIDE + 2 * SPAN]);

/// The cells that one move can change, with its own in the middle.
type Area = [Cell; 2 * SPAN + 1];

/// The empty cells around a move whose line states it changed.
pub(super) struct Changes {
    pub(super) all: Neighbours,
    /// Those that had or have a share in a threat along the move's line.
    pub(super) threatening: Neighbours,
}

impl Cells {
    pub(super) fn new() -> Cells {
        Cells([Cell::default(); _])
    }

    /// Looks along the lines of a `star` again, after a stone was put on its `center`.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        center: Square,
        star: &Star,
        tables: &Tables,
        saved: &mut SavedLineStates,
    ) -> Changes {
        let (area, mut all, mut flags) = (self.area(center), star.empty(tables.reach), [0; _]);
        for_each_neighbour(
            tables,
            #[inline(always)]
            |direction, steps| {
                let new = tables.look_up(star.window(direction, steps));
                let old = std::mem::replace(line_state(area, direction, steps), new);
                saved[direction as usize][(steps + ARM) as usize] = old;
                // Nearer cells have the stone in their windows.
                all.remove_if(steps.abs() == ARM && old == new, direction, steps);
                flags[Neighbours::index(direction, steps)] = old.threat_flag(new);
            },
        );
        // Left to itself, the compiler would keep forty flags in registers, and spill them all.
        Changes { all, threatening: Neighbours::flagged(std::hint::black_box(&flags)) & all }
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, center: Square, tables: &Tables, saved: &SavedLineStates) {
        let area = self.area(center);
        for_each_neighbour(
            tables,
            #[inline(always)]
            |direction, steps| {
                *line_state(area, direction, steps) =
                    saved[direction as usize][(steps + ARM) as usize];
            },
        );
    }

    #[inline(always)]
    fn area(&mut self, center: Square) -> &mut Area {
        self.0[place(center) - SPAN..].first_chunk_mut().expect("the margin holds every area")
    }
}

/// Written out, so that each direction and step is a constant.
#[inline(always)]
fn for_each_neighbour(tables: &Tables, mut visit: impl FnMut(Direction, i32)) {
    macro_rules! each_direction {
        ($($steps:expr),*) => {
            $(visit(Direction::Row, $steps);)*
            $(visit(Direction::Column, $steps);)*
            $(visit(Direction::Falling, $steps);)*
            $(visit(Direction::Rising, $steps);)*
        };
    }
    each_direction!(-4, -3, -2, -1, 1, 2, 3, 4);
    if tables.reach_cells == ARM {
        each_direction!(-ARM, ARM);
    }
}

#[inline(always)]
fn line_state(area: &mut Area, direction: Direction, steps: i32) -> &mut LineState {
    let (dx, dy) = direction.step();
    let offset = (dy * STRIDE as i32 + dx) * steps;
    &mut area[(SPAN as i32 + offset) as usize].0[direction as usize]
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

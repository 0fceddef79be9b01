//! Line bitboards: each row, column and diagonal is one `u64`, with two bits a cell.
//!
//! The low bit says that black can use the cell, and the high bit that white can. So a wall is
//! zero, and shifting a line fills the cells beyond the edge with walls.

use super::square::{Square, ones};
use crate::game::{Color, Direction, Size, Stone};

pub(super) const WALL: u32 = 0b00;
pub(super) const EMPTY: u32 = 0b11;

pub(super) const fn code(color: Color) -> u32 {
    1 << color as u32
}

/// The cells on each side of a window's centre.
pub(super) const ARM: i32 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lines([[u64; 64]; 4]);

impl Lines {
    pub(super) fn empty(size: Size) -> Lines {
        let mut lines = Lines([[0; 64]; 4]);
        for point in size.points() {
            lines.toggle(point.into(), Stone::Wall);
        }
        lines
    }

    /// Puts `stone` on an empty square, or takes it off again.
    #[inline]
    pub(super) fn toggle(&mut self, square: Square, stone: Stone) {
        let change = match stone {
            Stone::Of(color) => EMPTY ^ code(color),
            Stone::Wall => EMPTY ^ WALL,
        };
        for direction in Direction::ALL {
            let (line, cell) = locate(square, direction);
            self.0[direction as usize][line] ^= u64::from(change) << (2 * cell);
        }
    }

    /// Every line, by direction.
    #[inline(always)]
    pub(super) fn bits(&self) -> &[[u64; 64]; 4] {
        &self.0
    }

    pub(super) fn is_empty(&self, square: Square) -> bool {
        (self.0[Direction::Row as usize][square.y()] >> (2 * square.x())) as u32 & 3 == EMPTY
    }

    #[inline]
    pub(super) fn stretch(&self, square: Square, direction: Direction) -> Stretch {
        let (line, cell) = locate(square, direction);
        let padded = u128::from(self.0[direction as usize][line]) << (4 * ARM);
        Stretch((padded >> (2 * cell)) as u64)
    }

    pub(super) fn window(&self, square: Square, direction: Direction) -> Window {
        self.stretch(square, direction).window(0)
    }
}

/// Some of the cells within [`ARM`] steps of a centre, along its lines.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Neighbours(u64);

impl Neighbours {
    /// Adds the cell `steps` along the row, if something `holds`.
    #[inline(always)]
    pub(super) fn add_if(&mut self, holds: bool, steps: i32) {
        self.0 |= u64::from(holds) << (2 * (steps + ARM));
    }

    /// Adds the cells of a `row`, turned to `direction`.
    #[inline(always)]
    pub(super) fn add_line(&mut self, row: Neighbours, direction: Direction) {
        self.0 |= row.0 << FIRST_BITS[direction as usize];
    }

    #[inline(always)]
    pub(super) fn with_center(mut self) -> Neighbours {
        self.add_if(true, 0);
        self
    }

    #[inline(always)]
    pub(super) fn around(self, center: Square) -> impl Iterator<Item = Square> {
        ones(self.0).map(move |bit| center.shifted(OFFSETS[bit as usize % 64]))
    }
}

/// A window's empty cells take every other bit, so four windows interleave into one word.
const FIRST_BITS: [usize; 4] = [0, 1, 32, 33];

/// From the centre to the cell that each bit of that word stands for.
const OFFSETS: [i16; 64] = {
    let mut offsets = [0; 64];
    let mut index = 0;
    while index < 4 * (2 * ARM as usize + 1) {
        let (direction, cell) = (Direction::ALL[index % 4], index / 4);
        offsets[FIRST_BITS[index % 4] + 2 * cell] = Square::offset(direction, cell as i32 - ARM);
        index += 1;
    }
    offsets
};

/// The line through `square`, and the square's place in it.
#[inline]
fn locate(square: Square, direction: Direction) -> (usize, usize) {
    let (x, y) = (square.x(), square.y());
    match direction {
        Direction::Row => (y, x),
        Direction::Column => (x, y),
        Direction::Falling => (x + 31 - y, x),
        Direction::Rising => (x + y, x),
    }
}

/// Ten cells each way from a square: the windows of all the cells that a stone there affects.
#[derive(Clone, Copy)]
pub(super) struct Stretch(u64);

impl Stretch {
    /// The bits of the cells within twice `reach` of the middle, which are all that its neighbours see.
    #[inline(always)]
    pub(super) fn within(self, reach: i32) -> u64 {
        self.0 >> (4 * (ARM - reach)) & ((4 << (8 * reach)) - 1)
    }

    /// The stretch without the stone of `color` in its middle.
    pub(super) fn without(self, color: Color) -> Stretch {
        Stretch(self.0 ^ u64::from(EMPTY ^ code(color)) << (4 * ARM))
    }

    /// The window around the cell `steps` from the middle.
    #[inline]
    pub(super) fn window(self, steps: i32) -> Window {
        Window((self.0 >> (2 * (steps + ARM))) as u32)
    }
}

/// Five cells each way from a centre. Bits above those are ignored.
#[derive(Clone, Copy)]
pub(super) struct Window(u32);

impl Window {
    pub(super) const ARM_CODES: usize = 1 << (2 * ARM);

    /// The cells behind the centre, the farthest in the lowest bits.
    pub(super) fn behind(self) -> usize {
        self.0 as usize % Window::ARM_CODES
    }

    /// The cells ahead of the centre, the nearest in the lowest bits.
    pub(super) fn ahead(self) -> usize {
        (self.0 >> (2 * ARM + 2)) as usize % Window::ARM_CODES
    }

    /// The window with a stone on the empty cell `steps` from the centre.
    pub(super) fn with(self, steps: i32, color: Color) -> Window {
        Window(self.0 ^ (EMPTY ^ code(color)) << (2 * (steps + ARM)))
    }

    pub(super) fn is_empty(self, steps: i32) -> bool {
        self.0 >> (2 * (steps + ARM)) & EMPTY == EMPTY
    }

    /// The steps to the first cell behind the centre, and the first ahead, that lacks a stone of `color`.
    /// Each way there must be one.
    #[inline]
    pub(super) fn ends_of_run(self, color: Color) -> [i32; 2] {
        let run = (Window::ARM_CODES / 3) as u32 * code(color);
        let behind = (self.behind() as u32 ^ run) << (u32::BITS - 2 * ARM as u32);
        let ahead = self.ahead() as u32 ^ run;
        [-1 - behind.leading_zeros() as i32 / 2, 1 + ahead.trailing_zeros() as i32 / 2]
    }

    /// The steps from the centre to each other empty cell within `reach`.
    #[inline]
    pub(super) fn empty_steps(self, reach: Reach) -> impl Iterator<Item = i32> {
        ones(self.empty_bits(reach)).map(|bit| (bit / 2) as i32 - ARM)
    }

    fn empty_bits(self, reach: Reach) -> u64 {
        (self.0 & self.0 >> 1 & reach.0).into()
    }
}

/// The cells of a window that matter: the low bit of each, without the centre.
#[derive(Clone, Copy)]
pub(super) struct Reach(u32);

impl Reach {
    pub(super) fn new(cells: i32) -> Reach {
        let steps = (-cells..=cells).filter(|&steps| steps != 0);
        Reach(steps.map(|steps| 1 << (2 * (steps + ARM))).sum())
    }
}

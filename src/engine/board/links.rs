//! Links: five cells in a row that hold two or three stones of one player, and nothing in that
//! player's way. A move on one of a link's empty cells strengthens the others, so attacks run
//! along them.

use std::ops::Range;

use super::{Board, Square};
use crate::game::{Color, Direction, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) owner: Color,
    /// Which of its cells hold the stones, up to mirroring.
    pub(crate) kind: u8,
    /// Its empty cells. If there are only two, the last is one of its stones.
    pub(crate) cells: [Square; 3],
}

impl Link {
    pub(crate) const KINDS: usize = 12;
}

/// The bits that black can use, in a line.
const BLACK_BITS: u64 = 0x5555_5555_5555_5555;
/// One player's bits in five cells.
const FIVE_CELLS: usize = 0x155;

/// For the stones among five cells, the kind of link and the steps to its [cells](Link::cells).
const SHAPES: [Option<(u8, [u8; 3])>; FIVE_CELLS + 1] = {
    let (mut shapes, mut kinds) = ([None; _], 0);
    let mut stones = 0u8;
    while stones < 32 {
        let mirrored = stones.reverse_bits() >> 3;
        if matches!(stones.count_ones(), 2 | 3) && stones <= mirrored {
            shapes[spread(stones)] = Some((kinds, empty_steps(stones)));
            shapes[spread(mirrored)] = Some((kinds, empty_steps(mirrored)));
            kinds += 1;
        }
        stones += 1;
    }
    assert!(kinds as usize == Link::KINDS);
    shapes
};

/// Gives each cell two bits, as in a line.
const fn spread(stones: u8) -> usize {
    if stones == 0 { 0 } else { spread(stones >> 1) << 2 | (stones & 1) as usize }
}

const fn empty_steps(stones: u8) -> [u8; 3] {
    let (mut steps, mut empty, mut index) = ([stones.trailing_zeros() as u8; 3], !stones & 31, 0);
    while empty != 0 {
        steps[index] = empty.trailing_zeros() as u8;
        (empty, index) = (empty & (empty - 1), index + 1);
    }
    steps
}

impl Board {
    #[inline(always)]
    pub(crate) fn for_each_link(&self, mut visit: impl FnMut(Link)) {
        const LINES: usize = 64;
        let lines = self.lines.bits().as_flattened();
        let (mut starts, mut linked, mut count) = ([0; 4 * LINES], [0; 4 * LINES], 0);
        for (direction, long) in long_lines(self.size).into_iter().enumerate() {
            let long = direction * LINES + long.start..direction * LINES + long.end;
            for (starts, &line) in starts[long.clone()].iter_mut().zip(&lines[long.clone()]) {
                *starts = link_starts(line);
            }
            for index in long {
                linked[count % linked.len()] = index as u8;
                count += usize::from(starts[index] != 0);
            }
        }
        // One flat loop, since an inner one for each line would end unpredictably.
        let mut next = 0;
        while next < count {
            let index = usize::from(linked[next % linked.len()]);
            let bit = starts[index].trailing_zeros();
            starts[index] &= starts[index].wrapping_sub(1);
            next += usize::from(starts[index] == 0);
            if let Some((kind, steps)) = SHAPES[(stones(lines[index]) >> bit) as usize & FIVE_CELLS]
            {
                let (origin, per_line, per_cell) = GEOMETRY[index / LINES];
                let first =
                    origin + per_line * (index % LINES) as i32 + per_cell * (bit / 2) as i32;
                let cell =
                    |steps: u8| Square::from_index((first + per_cell * i32::from(steps)) as usize);
                let cells = [cell(steps[0]), cell(steps[1]), cell(steps[2])];
                visit(Link { owner: Color::BOTH[bit as usize % 2], kind, cells });
            }
        }
    }
}

/// For each direction, a square's index: at cell 0 of line 0, more for each line, and for each cell.
const GEOMETRY: [(i32, i32, i32); Direction::ALL.len()] =
    [(0, 32, 1), (0, 1, 32), (31 * 32, -32, 33), (0, 32, -31)];

/// In each direction, the lines of five cells or more.
#[inline(always)]
fn long_lines(size: Size) -> [Range<usize>; Direction::ALL.len()] {
    let (width, height) = (usize::from(size.width()), usize::from(size.height()));
    [0..height, 0..width, 36 - height..27 + width, 4..width + height - 5]
}

/// The owner's bit of each stone.
#[inline(always)]
fn stones(line: u64) -> u64 {
    let empty = line & line >> 1 & BLACK_BITS;
    line & !(empty | empty << 1)
}

/// The owner's bit of the first cell of any five that are open and hold two stones or more.
#[inline(always)]
fn link_starts(line: u64) -> u64 {
    let open_pair = line & line >> 2;
    let stones = stones(line);
    let (either, both) = (stones | stones >> 2, stones & stones >> 2);
    let two = both | both >> 4 | either & either >> 4 | (either | either >> 4) & stones >> 8;
    open_pair & open_pair >> 4 & line >> 8 & two
}

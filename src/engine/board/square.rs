//! Squares of the fast board, and sets of them.

use std::ops::{Index, IndexMut};

use crate::game::{Direction, Point};

/// A point as `y * 32 + x`, whatever the board's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Square(u16);

impl Square {
    pub(crate) const COUNT: usize = 1024;

    pub(crate) fn from_index(index: usize) -> Square {
        debug_assert!(index < Square::COUNT);
        Square(index as u16)
    }

    /// The remainder changes nothing, but spares every table a bounds check.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Square::COUNT
    }

    pub(crate) fn x(self) -> usize {
        self.index() % 32
    }

    pub(crate) fn y(self) -> usize {
        self.index() / 32
    }

    /// The square `steps` along `direction`, which must be on the board.
    pub(crate) fn walk(self, direction: Direction, steps: i32) -> Square {
        self.shifted(Square::offset(direction, steps))
    }

    pub(super) const fn offset(direction: Direction, steps: i32) -> i16 {
        let (dx, dy) = direction.step();
        ((dy * 32 + dx) * steps) as i16
    }

    /// The square whose index is `offset` higher, which must be on the board.
    pub(super) fn shifted(self, offset: i16) -> Square {
        Square(self.0.wrapping_add_signed(offset))
    }

    /// The direction of the line on which one five could hold both squares, if there is one.
    #[inline]
    pub(super) fn shared_line(self, other: Square) -> Option<Direction> {
        // Unlike comparisons, a table takes no branch.
        SHARED_LINES[WIDE_MIDDLE + other.wide_index() - self.wide_index()]
    }

    /// Its index in rows twice as long, where no two offsets have the same difference.
    #[inline(always)]
    fn wide_index(self) -> usize {
        self.index() + self.y() * 32
    }

    /// The direction and number of steps that lead to `other`, if a line joins the two.
    pub(crate) fn line_to(self, other: Square) -> Option<(Direction, i32)> {
        let dx = other.x() as i32 - self.x() as i32;
        let dy = other.y() as i32 - self.y() as i32;
        match (dx, dy) {
            (_, 0) => Some((Direction::Row, dx)),
            (0, _) => Some((Direction::Column, dy)),
            _ if dx == dy => Some((Direction::Falling, dx)),
            _ if dx == -dy => Some((Direction::Rising, dx)),
            _ => None,
        }
    }
}

const WIDE_MIDDLE: usize = 2 * Square::COUNT;

/// By the difference of two wide indices, from [`WIDE_MIDDLE`]. A square shares its row with itself.
static SHARED_LINES: [Option<Direction>; 2 * WIDE_MIDDLE] = {
    let (mut lines, mut index) = ([None; _], 0);
    while index < 4 * 9 {
        let (direction, steps) = (Direction::ALL[3 - index % 4], index as i32 / 4 - 4);
        let (dx, dy) = direction.step();
        lines[(WIDE_MIDDLE as i32 + (dy * 64 + dx) * steps) as usize] = Some(direction);
        index += 1;
    }
    lines
};

impl From<Point> for Square {
    fn from(point: Point) -> Square {
        Square(u16::from(point.y) * 32 + u16::from(point.x))
    }
}

impl From<Square> for Point {
    fn from(square: Square) -> Point {
        Point::new(square.x() as u8, square.y() as u8)
    }
}

impl<T> Index<Square> for [T; Square::COUNT] {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self[square.index()]
    }
}

impl<T> IndexMut<Square> for [T; Square::COUNT] {
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self[square.index()]
    }
}

/// A bitboard that is quick to walk when it holds only a few squares.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SquareSet {
    words: [u64; Square::COUNT / 64],
    /// A bit for each word that is not zero.
    used: u32,
}

impl SquareSet {
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.words[square.index() / 64] >> (square.index() % 64) & 1 != 0
    }

    pub(crate) fn toggle(&mut self, square: Square) {
        let word = square.index() / 64;
        self.words[word] ^= 1 << (square.index() % 64);
        self.used = self.used & !(1 << word) | u32::from(self.words[word] != 0) << word;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.used == 0
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Square> + Clone {
        let (mut used, mut word, mut bits) = (self.used, 0, 0u64);
        std::iter::from_fn(move || {
            if bits == 0 {
                if used == 0 {
                    return None;
                }
                word = used.trailing_zeros() as usize % self.words.len();
                used &= used - 1;
                bits = self.words[word];
            }
            let square = Square::from_index(word * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
            Some(square)
        })
    }
}

/// The positions of the set bits, lowest first.
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[test]
fn two_squares_share_a_line_if_they_are_under_five_steps_apart_on_it() {
    let squares = || (0..Square::COUNT).map(Square::from_index);
    for (a, b) in squares().flat_map(|a| squares().map(move |b| (a, b))) {
        let near = a.line_to(b).filter(|(_, steps)| steps.abs() < 5);
        assert_eq!(a.shared_line(b), near.map(|(direction, _)| direction), "{a:?} {b:?}");
    }
}

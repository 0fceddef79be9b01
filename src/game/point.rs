//! Points, and the four lines through one.

use std::fmt;

/// A point of the board. `0,0` is top left, as in the protocol, psq and SGF.
///
/// It displays as `x,y`; [`Size::label`](crate::Size::label) gives the `h8` that people read.
///
/// ```
/// use shisan::{Point, Size};
///
/// let corner = Point::new(14, 0);
/// assert_eq!((corner.to_string(), Size::default().label(corner)), ("14,0".into(), "o15".into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "portable", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The column, from the left.
    pub x: u8,
    /// The row, from the top.
    pub y: u8,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Point {
        Point { x, y }
    }

    /// The steps to `other`, diagonal ones included.
    pub(crate) fn distance(self, other: Point) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Row,
    Column,
    /// Down and to the right.
    Falling,
    /// Up and to the right.
    Rising,
}

impl Direction {
    pub(crate) const ALL: [Direction; 4] =
        [Direction::Row, Direction::Column, Direction::Falling, Direction::Rising];

    /// One step forward, as `(dx, dy)`.
    pub(crate) const fn step(self) -> (i32, i32) {
        match self {
            Direction::Row => (1, 0),
            Direction::Column => (0, 1),
            Direction::Falling => (1, 1),
            Direction::Rising => (1, -1),
        }
    }
}

//! The board's dimensions, and the labels that people give its points.

use std::fmt;

use super::{Direction, GameError, Point};

const LETTERS: u32 = 26;

/// The dimensions of a board: 5 to 32 on each side.
///
/// ```
/// use shisan::{Point, Size};
///
/// let size = Size::square(15)?;
/// assert_eq!(size.label(Point::new(0, 14)), "a1");
/// assert_eq!(size.parse_label("H8")?, size.center());
/// # Ok::<(), shisan::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The shortest side.
    pub const MIN_SIDE: u8 = 5;
    /// The longest side.
    pub const MAX_SIDE: u8 = 32;
    /// What stands for a pass among the labels of moves.
    pub const PASS: &str = "pass";

    /// A board `width` points wide and `height` points high.
    pub fn new(width: usize, height: usize) -> Result<Size, GameError> {
        let side = |length| match u8::try_from(length) {
            Ok(length @ Size::MIN_SIDE..=Size::MAX_SIDE) => Ok(length),
            _ => Err(GameError::BadSize),
        };
        Ok(Size { width: side(width)?, height: side(height)? })
    }

    /// A square board.
    pub fn square(side: usize) -> Result<Size, GameError> {
        Size::new(side, side)
    }

    /// The number of columns.
    pub fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u8 {
        self.height
    }

    /// The number of points.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The middle point; on an even side, the one to the right of or below the middle.
    pub fn center(self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }

    /// Whether `point` is on the board.
    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// Every point, row by row from the top left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    /// The place of `point` among the [points](Size::points): `y * width + x`.
    #[inline]
    pub fn index(self, point: Point) -> usize {
        usize::from(point.y) * usize::from(self.width) + usize::from(point.x)
    }

    /// The board with its rows as columns.
    pub(crate) fn transposed(self) -> Size {
        Size { width: self.height, height: self.width }
    }

    /// The point at `x,y`, if that is on the board.
    pub(crate) fn point(self, x: i32, y: i32) -> Option<Point> {
        let point = Point::new(x.try_into().ok()?, y.try_into().ok()?);
        self.contains(point).then_some(point)
    }

    /// The point `steps` along `direction`, if that is on the board.
    pub(crate) fn walk(self, from: Point, direction: Direction, steps: i32) -> Option<Point> {
        let (dx, dy) = direction.step();
        self.point(i32::from(from.x) + dx * steps, i32::from(from.y) + dy * steps)
    }

    /// Names a point of this board as renju players do: `a1` is bottom left, no letter is
    /// skipped, and `aa` follows `z`.
    pub fn label(self, point: Point) -> String {
        let column = u32::from(point.x);
        let prefix = if column >= LETTERS { "a" } else { "" };
        let letter = char::from(b'a' + (column % LETTERS) as u8);
        format!("{prefix}{letter}{}", self.height.saturating_sub(point.y))
    }

    /// The [label](Size::label) of each point.
    pub fn labels(self, points: &[Point]) -> Vec<String> {
        points.iter().map(|&point| self.label(point)).collect()
    }

    /// The [label](Size::label) of a move, which is `pass` for `None`.
    pub fn move_label(self, point: Option<Point>) -> String {
        point.map_or(Size::PASS.to_owned(), |point| self.label(point))
    }

    /// The [label](Size::move_label) of each move.
    pub fn move_labels(self, moves: impl IntoIterator<Item = Option<Point>>) -> Vec<String> {
        moves.into_iter().map(|point| self.move_label(point)).collect()
    }

    /// Reads a [label](Size::label), in either case.
    pub fn parse_label(self, label: &str) -> Result<Point, GameError> {
        let digits = label.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &label[..label.len() - digits.len()];
        if letters.is_empty() || digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return Err(GameError::BadLabel);
        }
        let column = letters.bytes().try_fold(0u8, |column, letter| {
            let value = letter.to_ascii_lowercase() - b'a' + 1;
            column.checked_mul(LETTERS as u8)?.checked_add(value)
        });
        let (Some(column), Ok(rank)) = (column, digits.parse::<u8>()) else {
            return Err(GameError::OffBoard);
        };
        self.point(i32::from(column) - 1, i32::from(self.height) - i32::from(rank))
            .ok_or(GameError::OffBoard)
    }
}

/// The usual board, 15 by 15.
impl Default for Size {
    fn default() -> Size {
        Size { width: 15, height: 15 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_label_reads_back() {
        let size = Size::new(32, 20).unwrap();
        assert_eq!(size.label(Point::new(26, 0)), "aa20");
        for point in size.points() {
            assert_eq!(size.parse_label(&size.label(point)), Ok(point));
        }
    }

    #[test]
    fn bad_labels_name_their_fault() {
        let size = Size::square(15).unwrap();
        for label in ["", "h", "8", "8h", "h-1", "h8x", "é8"] {
            assert_eq!(size.parse_label(label), Err(GameError::BadLabel), "{label}");
        }
        for label in ["p1", "a0", "a16", "zzzzzz1", "a99999999999"] {
            assert_eq!(size.parse_label(label), Err(GameError::OffBoard), "{label}");
        }
    }
}

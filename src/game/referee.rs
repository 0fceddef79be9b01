//! Fives and fouls, judged by counting stones. It is slow and obvious on purpose: the fast
//! board is tested against it.
//!
//! Each function asks what a stone at `point` makes, whether or not it stands there yet.
//! Fouls follow the [RIF rules](https://www.renju.net/rifrules/).

use std::fmt;

use smallvec::SmallVec;

use super::{Color, Direction, Grid, Point, Rule, Stone};

const BLACK: Option<Stone> = Some(Stone::Of(Color::Black));

/// Why a point is forbidden to black in renju.
///
/// ```
/// use shisan::{Foul, Position, Rule, Size};
///
/// let size = Size::default();
/// let position = Position::parse("f8 a1 g8 c1 h9 e1 h10 g1", Rule::Renju, size)?;
/// assert_eq!(position.foul_at(size.center()), Some(Foul::DoubleThree));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, in one line or in two.
    DoubleFour,
    /// Two open threes at once, each of which can legally become a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Foul::Overline => "overline",
            Foul::DoubleFour => "double four",
            Foul::DoubleThree => "double three",
        })
    }
}

/// An unbroken run of one colour, in steps from the point that it was measured at.
struct Run {
    first: i32,
    last: i32,
    closed: bool,
}

impl Run {
    fn through(grid: &Grid, point: Point, direction: Direction, color: Color) -> Run {
        let holds = |steps, color| {
            let point = grid.size().walk(point, direction, steps);
            point.is_some_and(|point| grid.get(point) == Some(Stone::Of(color)))
        };
        let (mut first, mut last) = (0, 0);
        while holds(first - 1, color) {
            first -= 1;
        }
        while holds(last + 1, color) {
            last += 1;
        }
        Run { first, last, closed: holds(first - 1, !color) && holds(last + 1, !color) }
    }

    fn len(&self) -> usize {
        (self.last - self.first + 1) as usize
    }
}

/// The winning run that a stone of `color` at `point` makes, from end to end.
pub(crate) fn five(grid: &Grid, rule: Rule, point: Point, color: Color) -> Option<Vec<Point>> {
    let direction =
        Direction::ALL.into_iter().find(|&d| wins_along(grid, rule, point, d, color))?;
    let run = Run::through(grid, point, direction, color);
    Some(
        (run.first..=run.last)
            .filter_map(|steps| grid.size().walk(point, direction, steps))
            .collect(),
    )
}

/// Whether a stone of `color` at `point` makes a winning run in `direction`.
pub(crate) fn wins_along(
    grid: &Grid,
    rule: Rule,
    point: Point,
    direction: Direction,
    color: Color,
) -> bool {
    let run = Run::through(grid, point, direction, color);
    rule.run_wins(color, run.len(), run.closed)
}

/// A stone of a winning line that already stands, and its colour.
pub(crate) fn standing_five(grid: &Grid, rule: Rule) -> Option<(Point, Color)> {
    grid.stones().find_map(|(point, stone)| match stone {
        Stone::Of(color) => five(grid, rule, point, color).map(|_| (point, color)),
        Stone::Wall => None,
    })
}

/// The foul that a black stone at `point` commits in renju. A five overrides every foul.
pub(crate) fn foul(grid: &Grid, point: Point) -> Option<Foul> {
    if five(grid, Rule::Renju, point, Color::Black).is_some() {
        return None;
    }
    let grid = with_black(grid, point);
    let directions = || Direction::ALL.into_iter();
    if directions().any(|d| Run::through(&grid, point, d, Color::Black).len() > 5) {
        Some(Foul::Overline)
    } else if directions().map(|d| count_fours(&grid, point, d)).sum::<usize>() > 1 {
        Some(Foul::DoubleFour)
    } else if is_double_three(&grid, point) {
        Some(Foul::DoubleThree)
    } else {
        None
    }
}

pub(crate) fn with_black(grid: &Grid, point: Point) -> Grid {
    let mut grid = grid.clone();
    grid.set(point, BLACK);
    grid
}

/// The empty points that would lengthen black's run through `point`: at most one at each end.
fn extensions(grid: &Grid, point: Point, direction: Direction) -> SmallVec<[Point; 2]> {
    let run = Run::through(grid, point, direction, Color::Black);
    [run.first - 1, run.last + 1]
        .into_iter()
        .filter_map(|steps| grid.size().walk(point, direction, steps))
        .filter(|&end| grid.get(end).is_none())
        .collect()
}

fn count_five_points(grid: &Grid, point: Point, direction: Direction) -> usize {
    let completes = |&end: &Point| Run::through(grid, end, direction, Color::Black).len() == 5;
    extensions(grid, point, direction).into_iter().filter(completes).count()
}

/// `.XXXX.`, where either end makes exactly five.
fn is_straight_four(grid: &Grid, point: Point, direction: Direction) -> bool {
    Run::through(grid, point, direction, Color::Black).len() == 4
        && count_five_points(grid, point, direction) == 2
}

/// A straight four is one four; `X.XXX.X` is two.
fn count_fours(grid: &Grid, point: Point, direction: Direction) -> usize {
    if is_straight_four(grid, point, direction) {
        1
    } else {
        count_five_points(grid, point, direction)
    }
}

/// The points that turn the line through `point` into a straight four, legal or not.
pub(crate) fn straight_four_points(
    grid: &Grid,
    point: Point,
    direction: Direction,
) -> SmallVec<[Point; 2]> {
    let mut ends = extensions(grid, point, direction);
    ends.retain(|&mut end| {
        Run::through(grid, end, direction, Color::Black).len() == 4
            && is_straight_four(&with_black(grid, end), end, direction)
    });
    ends
}

/// A three counts only if the move that makes it a straight four is neither a five nor a foul.
fn is_double_three(grid: &Grid, point: Point) -> bool {
    let is_plain_move = |&end: &Point| {
        five(grid, Rule::Renju, end, Color::Black).is_none() && foul(grid, end).is_none()
    };
    let is_real = |&d: &Direction| straight_four_points(grid, point, d).iter().any(is_plain_move);
    has_two_threes(grid, point) && Direction::ALL.into_iter().filter(is_real).count() > 1
}

/// Whether black's stone at `point` is in two threes, real or false.
pub(crate) fn has_two_threes(grid: &Grid, point: Point) -> bool {
    let is_three =
        |&direction: &Direction| !straight_four_points(grid, point, direction).is_empty();
    Direction::ALL.into_iter().filter(is_three).count() > 1
}

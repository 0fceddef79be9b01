//! Moves that are the same but for a turn or a reflection of the board.

use std::cmp::Reverse;

use crate::game::{Point, Position, Size};

/// Whether to mirror the columns, to mirror the rows, and to exchange the two.
type Symmetry = [bool; 3];

/// The points that another stands for. Of each kind, that is the one furthest up and then right,
/// as in books of openings.
pub(super) fn repeated_points(position: &Position) -> Vec<Point> {
    let size = position.size();
    let count = if size.width() == size.height() { 8 } else { 4 };
    let keeps_stones = |&symmetry: &Symmetry| {
        position
            .stones()
            .all(|(at, stone)| position.stone(image(at, symmetry, size)) == Some(stone))
    };
    let all = (1..count).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0));
    let symmetries: Vec<Symmetry> = all.filter(keeps_stones).collect();
    let rank = |point: Point| (point.y, Reverse(point.x));
    let is_repeated = |&point: &Point| {
        symmetries.iter().any(|&symmetry| rank(image(point, symmetry, size)) < rank(point))
    };
    size.points().filter(is_repeated).collect()
}

fn image(point: Point, [columns, rows, exchanges]: Symmetry, size: Size) -> Point {
    let x = if columns { size.width() - 1 - point.x } else { point.x };
    let y = if rows { size.height() - 1 - point.y } else { point.y };
    if exchanges { Point::new(y, x) } else { Point::new(x, y) }
}

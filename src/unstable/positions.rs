//! More of a position than the API tells.

use anyhow::{Result, ensure};

use crate::board::Board;
use crate::game::{Color, Point, Position, Size, Stone, Symmetry};
use crate::record::list;

/// The number of a point in an array, row by row from the top left.
pub fn action(size: Size, point: Point) -> usize {
    usize::from(point.y) * usize::from(size.width()) + usize::from(point.x)
}

/// Reads a list of moves such as `h8i9`.
pub fn read_moves(text: &str, size: Size) -> Result<Vec<Point>> {
    let line = list::read_line(text, size)?.main_line();
    let points = line.points();
    ensure!(points.len() == line.moves.len(), "a position's moves hold no pass; a record's may");
    Ok(points)
}

/// The empty points that are not forbidden; if all of them are, one must still be played.
pub fn legal_moves(position: &Position) -> Vec<Point> {
    if position.outcome().is_some() {
        return Vec::new();
    }
    let mut moves: Vec<_> =
        position.size().points().filter(|&point| position.stone(point).is_none()).collect();
    let us = position.to_move();
    if position.rule().has_fouls(us) {
        let board = Board::new(position);
        let is_allowed = |point: &Point| !board.is_forbidden((*point).into(), us);
        if moves.iter().any(is_allowed) {
            moves.retain(is_allowed);
        }
    }
    moves
}

/// Black's and white's stones before the first move, and who made that move.
pub fn set_up_stones(position: &Position) -> ([Vec<Point>; 2], Color) {
    let start = position.start();
    let of = |color| start.stones().filter(move |&(_, stone)| stone == Stone::Of(color));
    (Color::BOTH.map(|color| of(color).map(|(point, _)| point).collect()), start.to_move())
}

/// The same game under a symmetry, whose bits mirror the columns, mirror the rows and transpose.
pub fn transformed(position: &Position, symmetry: u8) -> Result<Position> {
    let size = position.size();
    let turn = move |point| Symmetry(symmetry).apply(point, size);
    let (start, size) =
        (position.start(), if symmetry & 4 == 0 { size } else { size.transposed() });
    let stones = start.stones().map(|(point, stone)| (turn(point), stone));
    let mut image = Position::set_up(position.rule(), size, stones, start.to_move())?;
    position.moves().iter().try_for_each(|&point| image.play(turn(point)))?;
    Ok(image)
}

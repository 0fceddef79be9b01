//! Moves that are the same but for a turn or a reflection.

use std::cmp::Reverse;

use super::{Point, Position, Size};

/// A turn or a reflection of the board, for [`Position::transformed`].
///
/// ```
/// use shisan::{Point, Size, Symmetry};
///
/// let (mirror, size) = (Symmetry::ALL[1], Size::default());
/// assert_eq!(mirror.apply(Point::new(0, 3), size), Point::new(14, 3));
/// assert_eq!(mirror.then(mirror), Symmetry::ALL[0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "portable", derive(serde::Serialize, serde::Deserialize))]
pub struct Symmetry(pub(crate) u8);

impl Symmetry {
    /// All eight. In an index, 1 mirrors the columns, 2 mirrors the rows, and 4 then transposes.
    pub const ALL: [Symmetry; 8] = {
        use Symmetry as S;
        [S(0), S(1), S(2), S(3), S(4), S(5), S(6), S(7)]
    };

    pub(super) fn apply_to_size(self, size: Size) -> Size {
        if self.0 & 4 == 0 { size } else { size.transposed() }
    }

    /// Those that take a board onto itself; the first changes nothing.
    pub(crate) fn of(size: Size) -> impl ExactSizeIterator<Item = Symmetry> + Clone {
        (0..if size.width() == size.height() { 8 } else { 4 }).map(Symmetry)
    }

    /// Where `point` of a board of this size goes.
    pub fn apply(self, point: Point, size: Size) -> Point {
        let last = |side: u8| i32::from(side) - 1;
        let [x, y] =
            self.about([point.x, point.y].map(i32::from), [size.width(), size.height()].map(last));
        Point::new(x as u8, y as u8)
    }

    /// This one, followed by `next`.
    pub fn then(self, next: Symmetry) -> Symmetry {
        if self.0 == 0 || next.0 == 0 {
            return Symmetry(self.0 | next.0);
        }
        let probe = |symmetry: Symmetry, place| symmetry.about(place, [0, 0]);
        let image = probe(next, probe(self, [1, 2]));
        (0..8).map(Symmetry).find(|&both| probe(both, [1, 2]) == image).expect("a group")
    }

    /// The one that undoes it. Only the two quarter turns are not their own inverse.
    pub fn inverse(self) -> Symmetry {
        Symmetry(if matches!(self.0, 5 | 6) { self.0 ^ 3 } else { self.0 })
    }

    /// A mirrored coordinate and its image add up to `sums`.
    fn about(self, [x, y]: [i32; 2], sums: [i32; 2]) -> [i32; 2] {
        let x = if self.0 & 1 == 0 { x } else { sums[0] - x };
        let y = if self.0 & 2 == 0 { y } else { sums[1] - y };
        if self.0 & 4 == 0 { [x, y] } else { [y, x] }
    }
}

/// Which points of a position stand for each other.
pub(crate) struct Twins {
    size: Size,
    symmetries: Vec<Symmetry>,
    /// The point that they turn about, times `scale`.
    pivot: [i32; 2],
    scale: i32,
}

impl Twins {
    /// By the symmetries of the board that the stones share. Such moves are worth exactly the same.
    pub(crate) fn on_board(position: &Position) -> Twins {
        let size = position.size();
        let pivot = [size.width(), size.height()].map(|side| i32::from(side) - 1);
        Twins { size, symmetries: Symmetry::of(size).collect(), pivot, scale: 2 }
            .shared_by(position)
    }

    /// By the symmetries of the stones about their centroid, as renju judges its offers.
    pub(crate) fn in_shape(position: &Position) -> Twins {
        let (mut pivot, mut scale) = ([0, 0], 0);
        for (Point { x, y }, _) in position.stones() {
            (pivot, scale) = ([pivot[0] + i32::from(x), pivot[1] + i32::from(y)], scale + 1);
        }
        if scale == 0 {
            return Twins::on_board(position);
        }
        let symmetries = Symmetry::ALL.to_vec();
        Twins { size: position.size(), symmetries, pivot, scale }.shared_by(position)
    }

    fn shared_by(self, position: &Position) -> Twins {
        let keeps_stones = |&symmetry: &Symmetry| {
            position.stones().all(|(at, stone)| {
                self.image(at, symmetry).and_then(|image| position.stone(image)) == Some(stone)
            })
        };
        Twins { symmetries: self.symmetries.iter().copied().filter(keeps_stones).collect(), ..self }
    }

    fn image(&self, point: Point, symmetry: Symmetry) -> Option<Point> {
        let Twins { pivot: [px, py], scale, .. } = *self;
        let offset = [scale * i32::from(point.x) - px, scale * i32::from(point.y) - py];
        let [dx, dy] = symmetry.about(offset, [0, 0]);
        let (x, y) = (px + dx, py + dy);
        self.size.point(x / scale, y / scale).filter(|_| x % scale == 0 && y % scale == 0)
    }

    /// The symmetries that the stones share. The first changes nothing.
    pub(crate) fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    /// The points that `point` stands for, itself among them.
    pub(crate) fn of(&self, point: Point) -> impl Iterator<Item = Point> {
        self.symmetries.iter().filter_map(move |&symmetry| self.image(point, symmetry))
    }

    /// Of each kind, the one furthest up and then right stands for the rest, as in books of openings.
    pub(crate) fn first(&self, point: Point) -> Point {
        self.of(point).min_by_key(|point| (point.y, Reverse(point.x))).unwrap_or(point)
    }

    /// The points that another stands for.
    pub(crate) fn repeats(&self) -> Vec<Point> {
        self.size.points().filter(|&point| self.first(point) != point).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    #[test]
    fn symmetries_chain_and_undo() {
        let (size, point) = (Size::square(15).unwrap(), Point::new(2, 5));
        for one in Symmetry::of(size) {
            assert_eq!(one.then(one.inverse()), Symmetry::default());
            for other in Symmetry::of(size) {
                let chained = other.apply(one.apply(point, size), size);
                assert_eq!(one.then(other).apply(point, size), chained);
            }
        }
    }

    #[test]
    fn a_shape_may_be_symmetric_where_the_board_is_not() {
        let size = Size::square(15).unwrap();
        let at = |label| size.parse_label(label).unwrap();
        let mut position = Position::new(Rule::Renju, size);
        ["h8", "h9", "i8", "i9"].iter().for_each(|label| position.play(at(label)).unwrap());
        assert_eq!(Twins::in_shape(&position).first(at("g7")), at("j7"));
        assert_eq!(Twins::in_shape(&position).of(at("a1")).count(), 1);
        assert_eq!(Twins::on_board(&position).repeats(), []);
        position.undo();
        position.undo();
        assert_eq!(Twins::on_board(&position).first(at("g8")), at("i8"));
    }
}

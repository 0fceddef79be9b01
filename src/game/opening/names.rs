//! Renju's 26 named openings.

use crate::game::{Point, Size, Symmetry};

/// From the centre, to the right and up.
type Steps = [i32; 2];
type Third = (&'static str, Steps);

/// The second stone, and the names for the third.
#[rustfmt::skip]
const NAMED: [(Steps, [Third; 13]); 2] = [
    ([0, 1], [
        ("Kansei", [0, 2]), ("Keigetsu", [1, 2]), ("Sosei", [2, 2]), ("Kagetsu", [1, 1]), ("Zangetsu", [2, 1]),
        ("Ugetsu", [1, 0]), ("Kinsei", [2, 0]), ("Shogetsu", [0, -1]), ("Kyugetsu", [1, -1]), ("Shingetsu", [2, -1]),
        ("Zuisei", [0, -2]), ("Sangetsu", [1, -2]), ("Yusei", [2, -2]),
    ]),
    ([1, 1], [
        ("Chosei", [2, 2]), ("Kyogetsu", [2, 1]), ("Kosei", [2, 0]), ("Suigetsu", [2, -1]), ("Ryusei", [2, -2]),
        ("Ungetsu", [1, 0]), ("Hogetsu", [1, -1]), ("Rangetsu", [1, -2]), ("Gingetsu", [0, -1]), ("Myojo", [0, -2]),
        ("Shagetsu", [-1, -1]), ("Meigetsu", [-1, -2]), ("Suisei", [-2, -2]),
    ]),
];

/// Each with its three stones: the direct ones, and then the indirect.
pub(crate) fn named_openings(size: Size) -> impl Iterator<Item = (&'static str, [Point; 3])> {
    let center = size.center();
    let at = move |[right, up]: Steps| {
        Point::new((i32::from(center.x) + right) as u8, (i32::from(center.y) - up) as u8)
    };
    NAMED.into_iter().flat_map(move |(second, thirds)| {
        thirds.map(|(name, third)| (name, [center, at(second), at(third)]))
    })
}

/// Stones near the centre, turned or mirrored about it.
pub(crate) fn turned(stones: [Point; 3], symmetry: Symmetry, size: Size) -> [Point; 3] {
    let square = Size::square(5).expect("the smallest board");
    let (left, top) = (size.center().x - 2, size.center().y - 2);
    stones.map(|Point { x, y }| {
        let Point { x, y } = symmetry.apply(Point::new(x - left, y - top), square);
        Point::new(x + left, y + top)
    })
}

/// The name of the opening that `moves` begin with, if it has one.
pub(crate) fn opening_name(moves: &[Point], size: Size) -> Option<&'static str> {
    let is_it =
        |stones| (0..8).any(|bits| moves.starts_with(&turned(stones, Symmetry(bits), size)));
    named_openings(size).find(|&(_, stones)| is_it(stones)).map(|(name, _)| name)
}

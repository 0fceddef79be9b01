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

/// The same names in Japanese, and in simplified and traditional Chinese where those differ.
#[rustfmt::skip]
const CHARACTERS: [[&str; 13]; 2] = [
    [
        "寒星", "渓月 溪月 谿月", "疎星 疏星", "花月", "残月 殘月", "雨月", "金星", "松月", "丘月", "新月",
        "瑞星", "山月", "遊星 游星",
    ],
    [
        "長星 长星", "峡月 峽月", "恒星 恆星", "水月", "流星", "雲月 云月", "浦月", "嵐月 岚月", "銀月 银月",
        "明星", "斜月", "名月", "彗星",
    ],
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

/// The stones of the opening with this name: `Kagetsu` in either case, or `花月`.
pub fn opening_named(name: &str, size: Size) -> Option<[Point; 3]> {
    // A long vowel is spelt in many ways: Shōgetsu, Shougetsu.
    let plain = name.to_lowercase().replace(['ō', 'ô'], "o").replace(['ū', 'û'], "u");
    let plain = plain.replace("ou", "o").replace("uu", "u");
    let mut openings = named_openings(size).zip(CHARACTERS.as_flattened());
    let found = openings.find(|((own, _), characters)| {
        own.eq_ignore_ascii_case(&plain) || characters.split(' ').any(|own| own == name)
    });
    found.map(|((_, stones), _)| stones)
}

/// The stones of the opening with this number: `D1` to `D13`, or `I1` to `I13`. In small letters
/// these are points.
pub fn opening_numbered(number: &str, size: Size) -> Option<[Point; 3]> {
    let numbers =
        ['D', 'I'].into_iter().flat_map(|kind| (1..=13).map(move |n| format!("{kind}{n}")));
    named_openings(size).zip(numbers).find(|(_, own)| own == number).map(|((_, stones), _)| stones)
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
///
/// ```
/// use shisan::Size;
/// use shisan::opening::{opening_name, opening_named, opening_numbered};
///
/// let size = Size::default();
/// let stones = opening_named("花月", size).unwrap();
/// assert_eq!(opening_numbered("D4", size), Some(stones));
/// assert_eq!(opening_name(&stones, size), Some("Kagetsu"));
/// ```
pub fn opening_name(moves: &[Point], size: Size) -> Option<&'static str> {
    let is_it =
        |stones| (0..8).any(|bits| moves.starts_with(&turned(stones, Symmetry(bits), size)));
    named_openings(size).find(|&(_, stones)| is_it(stones)).map(|(name, _)| name)
}

//! What a stone makes along all four lines together.

use std::sync::OnceLock;

use super::Pattern;

/// The strongest threat that a stone on an empty cell would make.
///
/// For black in renju, any of these with two open threes may yet be a foul: only
/// [`Board::is_forbidden`](super::Board::is_forbidden) can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Threat {
    /// One open three at most.
    #[default]
    None,
    /// An overline or a double four, by black in renju.
    Foul,
    DoubleThree,
    Four,
    FourThree,
    /// An open four or a double four: no single stone stops it.
    OpenFour,
    Five,
}

impl Threat {
    pub(super) const COUNT: usize = Threat::Five as usize + 1;

    fn of(patterns: [Pattern; 4], has_fouls: bool) -> Threat {
        let fours = patterns.iter().filter(|pattern| pattern.is_four()).count();
        let threes = patterns.iter().filter(|pattern| pattern.is_open_three()).count();
        let has = |pattern| patterns.contains(&pattern);
        match (fours, threes) {
            _ if has(Pattern::Five) => Threat::Five,
            _ if has(Pattern::Overline) || has(Pattern::SplitFours) => Threat::Foul,
            (2.., _) if has_fouls => Threat::Foul,
            (2.., _) => Threat::OpenFour,
            _ if has(Pattern::OpenFour) => Threat::OpenFour,
            (1, 1..) => Threat::FourThree,
            (1, 0) => Threat::Four,
            (0, 2..) => Threat::DoubleThree,
            _ => Threat::None,
        }
    }
}

/// One player's four patterns at a cell, in no order, and whether that player has fouls.
/// The top three bits hold the threat that follows from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape(u16);

impl Shape {
    /// The ways to choose four patterns, repeats allowed.
    const COMBINATIONS: usize = 2380;
    const INDEX_BITS: u32 = 13;
    /// Every [index](Shape::index) is below this.
    pub(crate) const COUNT: usize = 2 * Shape::COMBINATIONS;
    pub(crate) const SLOTS: usize = 1 << Shape::INDEX_BITS;

    pub(crate) fn new(mut patterns: [Pattern; 4], has_fouls: bool) -> Shape {
        patterns.sort_unstable();
        // The rank of a multiset in the combinatorial number system.
        let [a, b, c, d] = patterns.map(|pattern| pattern as usize);
        let rank =
            a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24;
        let index = rank + if has_fouls { Shape::COMBINATIONS } else { 0 };
        Shape((Threat::of(patterns, has_fouls) as u16) << Shape::INDEX_BITS | index as u16)
    }

    /// Every choice of four patterns, each once.
    #[cfg(feature = "portable")]
    pub(crate) fn combinations() -> impl Iterator<Item = [Pattern; 4]> {
        let up_to = |last: Pattern| Pattern::ALL.into_iter().take(last as usize + 1);
        Pattern::ALL.into_iter().flat_map(move |d| {
            up_to(d)
                .flat_map(move |c| up_to(c).flat_map(move |b| up_to(b).map(move |a| [a, b, c, d])))
        })
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Shape::SLOTS
    }

    pub(crate) fn threat(self) -> Threat {
        use Threat::*;
        // Unlike a `match`, this takes no branch.
        const THREATS: [Threat; 8] =
            [None, Foul, DoubleThree, Four, FourThree, OpenFour, Five, Five];
        THREATS[usize::from(self.0 >> Shape::INDEX_BITS)]
    }
}

/// The shape of any four patterns, packed a nibble each.
pub(super) type ShapeTable = [Shape; 1 << 16];

pub(super) fn shape_table(has_fouls: bool) -> &'static ShapeTable {
    static TABLES: [OnceLock<Box<ShapeTable>>; 2] = [const { OnceLock::new() }; 2];
    TABLES[usize::from(has_fouls)].get_or_init(|| {
        let shape = |packed| Shape::new(unpack(packed), has_fouls);
        let shapes: Box<[Shape]> = (0..=u16::MAX).map(shape).collect();
        shapes.try_into().expect("one shape for each u16")
    })
}

fn unpack(packed: u16) -> [Pattern; 4] {
    [0, 4, 8, 12].map(|shift| Pattern::from_nibble(u32::from(packed) >> shift))
}

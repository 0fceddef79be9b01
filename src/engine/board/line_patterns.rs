//! One player's patterns at a cell, in a form that stays in a register. An array would be written to
//! memory piece by piece, and reading it back whole stalls the CPU.

use super::{Pattern, ones};
use crate::game::{Color, Direction};

/// A one in each byte.
const ONES: u32 = 0x0101_0101;

/// A byte for each of [`Direction::ALL`], which holds the [nibble](Pattern::to_nibble) of its pattern.
#[derive(Clone, Copy)]
pub(super) struct LinePatterns(u32);

impl LinePatterns {
    /// From [`Cell::packed_patterns`](super::Cell::packed_patterns).
    #[inline(always)]
    pub(super) fn new(both: u32, color: Color) -> LinePatterns {
        LinePatterns(both >> (4 * color as u32) & (0xF * ONES))
    }

    #[inline(always)]
    pub(super) fn with(self, direction: Direction, pattern: Pattern) -> LinePatterns {
        let shift = 8 * direction as u32;
        LinePatterns(self.0 & !(0xF << shift) | u32::from(pattern.to_nibble()) << shift)
    }

    /// The nibbles side by side, in no order.
    #[inline(always)]
    pub(super) fn packed(self) -> u16 {
        (self.0 | self.0 >> 12) as u16
    }

    /// The lines whose pattern is `least` or stronger.
    #[inline(always)]
    pub(super) fn reaching(self, least: Pattern) -> Directions {
        Directions((self.0 + u32::from(0x10 - least.to_nibble()) * ONES) >> 4 & ONES)
    }

    #[inline(always)]
    pub(super) fn reaches(self, least: Pattern) -> bool {
        self.reaching(least).0 != 0
    }

    #[inline(always)]
    pub(super) fn open_threes(self) -> Directions {
        Directions(self.reaching(Pattern::OpenThree).0 ^ self.reaching(Pattern::Four).0)
    }
}

/// A byte for each of [`Direction::ALL`], which is one or zero.
#[derive(Clone, Copy)]
pub(super) struct Directions(u32);

impl Directions {
    #[inline(always)]
    pub(super) fn contains(self, direction: Direction) -> bool {
        self.0 >> (8 * direction as u32) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = Direction> {
        ones(self.0.into()).map(|bit| Direction::ALL[bit as usize / 8 % Direction::ALL.len()])
    }

    #[inline(always)]
    pub(super) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }
}

#[test]
fn they_answer_as_an_array_of_the_patterns_does() {
    let count = Pattern::ALL.len();
    let choice =
        |number: usize| [0, 1, 2, 3].map(|line| Pattern::ALL[number / count.pow(line) % count]);
    for patterns in (0..count.pow(4)).map(choice) {
        let both = patterns.map(|pattern| pattern.to_nibble() << 4 | Pattern::Overline.to_nibble());
        let compact = LinePatterns::new(u32::from_le_bytes(both), Color::White);
        let lines = |test: &dyn Fn(Pattern) -> bool| {
            Vec::from_iter(Direction::ALL.into_iter().filter(|&line| test(patterns[line as usize])))
        };
        for least in Pattern::ALL {
            assert!(compact.reaching(least).iter().eq(lines(&|pattern| pattern >= least)));
        }
        let threes = lines(&Pattern::is_open_three);
        assert_eq!(compact.open_threes().has_several(), threes.len() > 1);
        assert!(compact.open_threes().iter().eq(threes));
    }
}

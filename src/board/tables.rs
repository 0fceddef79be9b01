//! The tables that turn a window of a line into both players' patterns, built once per rule.

use std::sync::OnceLock;

use super::Pattern;
use super::lines::{self, ARM, EMPTY, Reach, WALL, Window};
use super::pattern::{Classifier, Span};
use super::shape::{ShapeTable, shape_table};
use crate::game::{Color, Rule};

/// Enough for every pair of five-cell arms.
const PATTERN_SLOTS: usize = 1 << 18;

/// The cells on one side of a window's centre, nearest first, up to the first wall. Arms are
/// numbered in bijective base three, so that the shorter ones come first.
#[derive(Clone, Copy)]
struct Arm(usize);

impl Arm {
    /// How many arms have at most `cells` cells.
    const fn count(cells: i32) -> usize {
        (3usize.pow(cells as u32 + 1) - 1) / 2
    }

    fn new(codes: impl Iterator<Item = u32>) -> Arm {
        let codes = codes.take_while(|&code| code != WALL).zip(0..);
        Arm(codes.map(|(code, place)| code as usize * 3usize.pow(place)).sum())
    }

    fn codes(self) -> impl Iterator<Item = u32> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let digit = rest.checked_sub(1)? % 3;
            rest = (rest - 1) / 3;
            Some(digit as u32 + 1)
        })
    }

    fn span(self, color: Color) -> Span {
        let mut span = Span::default();
        for code in self.codes() {
            if code == lines::code(!color) {
                return Span { closed: true, ..span };
            }
            span.own |= u8::from(code != EMPTY) << span.len;
            span.len += 1;
        }
        span
    }
}

pub(super) struct Tables {
    /// A stone changes the patterns of the cells this far along its lines.
    pub(super) reach_cells: i32,
    pub(super) reach: Reach,
    pub(super) shapes: [&'static ShapeTable; 2],
    /// The two arms' entries add up to an index into `patterns`.
    behind: [u32; Window::ARM_CODES],
    ahead: [u32; Window::ARM_CODES],
    /// Black's pattern in the low nibble, and white's in the high one.
    patterns: Box<[u8; PATTERN_SLOTS]>,
}

impl Tables {
    pub(super) fn of(rule: Rule) -> &'static Tables {
        static TABLES: [OnceLock<Box<Tables>>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| Box::new(Tables::build(rule)))
    }

    fn build(rule: Rule) -> Tables {
        // The fifth cell tells a five from an overline, and an open end from a closed one.
        let reach_cells = if rule == Rule::Freestyle { ARM - 1 } else { ARM };
        let arms = Arm::count(reach_cells);
        let spans: Vec<[Span; 2]> =
            (0..arms).map(|arm| Color::BOTH.map(|color| Arm(arm).span(color))).collect();
        let mut classifiers = Color::BOTH.map(|color| Classifier::new(rule, color));
        let mut patterns = vec![0; PATTERN_SLOTS].into_boxed_slice();
        for (row, behind) in patterns.chunks_exact_mut(arms).zip(&spans) {
            for (slot, ahead) in row.iter_mut().zip(&spans) {
                let [black, white] =
                    Color::BOTH.map(|c| classifiers[c].classify([behind[c], ahead[c]]) as u8);
                *slot = black | white << 4;
            }
        }

        let entries = |place: fn(i32) -> i32, stride: usize| {
            std::array::from_fn(|bits| {
                let codes = (0..reach_cells).map(|cell| bits as u32 >> (2 * place(cell)) & 3);
                (Arm::new(codes).0 * stride) as u32
            })
        };
        Tables {
            reach_cells,
            reach: Reach::new(reach_cells),
            shapes: Color::BOTH.map(|color| shape_table(rule.has_fouls(color))),
            behind: entries(|cell| ARM - 1 - cell, arms),
            ahead: entries(|cell| cell, 1),
            patterns: patterns.try_into().expect("the length is PATTERN_SLOTS"),
        }
    }

    /// Black's pattern in bits 0 to 3, and white's in bits 16 to 19.
    #[inline]
    pub(super) fn both_patterns(&self, window: Window) -> u32 {
        let index = self.behind[window.behind()] + self.ahead[window.ahead()];
        let pair = u32::from(self.patterns[index as usize % PATTERN_SLOTS]);
        (pair | pair << 12) & 0x000F_000F
    }

    #[inline]
    pub(super) fn pattern(&self, window: Window, color: Color) -> Pattern {
        Pattern::from_nibble(self.both_patterns(window) >> (16 * color as u32))
    }
}

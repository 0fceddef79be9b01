//! The tables that turn a window of a line into both players' patterns, built once per rule.

use std::sync::OnceLock;

use super::arm::{Arm, WindowId};
use super::lines::{ARM, Lines, Reach, Window};
use super::pattern::{Classifier, Span};
use super::shape::{ShapeTable, shape_table};
use super::threat_map::Threats;
use super::{Cell, LinePatterns, Pattern, Shape, Square, Threat};
use crate::game::{Color, Direction, Rule};

/// Enough to number every pair of five-cell arms.
const PATTERN_BITS: u32 = 18;
const PATTERN_SLOTS: usize = 1 << PATTERN_BITS;

/// What a cell sees along one line: black's pattern in the low nibble, white's in the next, and
/// its [`WindowId`] at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct LineState(pub(super) u32);

impl LineState {
    #[inline]
    pub(super) fn pattern(self, color: Color) -> Pattern {
        Pattern::from_nibble(self.0 >> (4 * color as u32))
    }

    #[inline(always)]
    pub(super) fn window(self) -> WindowId {
        WindowId((self.0 >> PATTERN_BITS) as u16)
    }

    /// Whether an open three or more that either player would make is another pattern in `other`.
    #[inline(always)]
    pub(super) fn differs_in_threats(self, other: LineState) -> bool {
        // Only those patterns have the top bit of their nibble set.
        let threats = ((self.0 | other.0) >> 3 & 0x11) * 0xF;
        (self.0 ^ other.0) & threats != 0
    }
}

pub(super) struct Tables {
    pub(super) rule: Rule,
    /// A stone changes the patterns of the cells this far along its lines.
    pub(super) reach_cells: i32,
    pub(super) reach: Reach,
    shapes: [&'static ShapeTable; 2],
    /// The two arms' entries add up to an index into `patterns`, with a [`WindowId`] above it.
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
            Arm::up_to(reach_cells).map(|arm| Color::BOTH.map(|color| arm.span(color))).collect();
        let mut classifiers = Color::BOTH.map(|color| Classifier::new(rule, color));
        let mut patterns = vec![0; PATTERN_SLOTS].into_boxed_slice();
        for (row, behind) in patterns.chunks_exact_mut(arms).zip(&spans) {
            for (slot, ahead) in row.iter_mut().zip(&spans) {
                let [black, white] =
                    Color::BOTH.map(|c| classifiers[c].classify([behind[c], ahead[c]]).to_nibble());
                *slot = black | white << 4;
            }
        }

        let entries = |place: fn(i32) -> i32, pattern_stride: usize, window_stride: usize| {
            std::array::from_fn(|bits| {
                let code = |cell| bits as u32 >> (2 * place(cell)) & 3;
                let arm = |cells| Arm::new((0..cells).map(code));
                let window = WindowId::code(arm(WindowId::CELLS)) * window_stride;
                (arm(reach_cells).index() * pattern_stride + (window << PATTERN_BITS)) as u32
            })
        };
        Tables {
            rule,
            reach_cells,
            reach: Reach::new(reach_cells),
            shapes: Color::BOTH.map(|color| shape_table(rule.has_fouls(color))),
            behind: entries(|cell| ARM - 1 - cell, arms, WindowId::CODES),
            ahead: entries(|cell| cell, 1, 1),
            patterns: patterns.try_into().expect("the length is PATTERN_SLOTS"),
        }
    }

    #[inline(always)]
    pub(super) fn look_up(&self, window: Window) -> LineState {
        let index = self.behind[window.behind()] + self.ahead[window.ahead()];
        let patterns = self.patterns[index as usize % PATTERN_SLOTS];
        LineState(index >> PATTERN_BITS << PATTERN_BITS | u32::from(patterns))
    }

    /// What `square` sees on some `lines`, whatever is on the square itself.
    #[inline(always)]
    pub(super) fn cell(&self, lines: &Lines, square: Square) -> Cell {
        let [a, b, c, d] = Direction::ALL;
        let look = |direction| self.look_up(lines.window(square, direction));
        Cell([look(a), look(b), look(c), look(d)])
    }

    /// The same for one player's patterns alone.
    #[inline(always)]
    pub(super) fn line_patterns(
        &self,
        lines: &Lines,
        square: Square,
        color: Color,
    ) -> LinePatterns {
        self.cell(lines, square).line_patterns(color)
    }

    /// Whether stones of `color` at the centre of a `window` and `steps` from it would make `pattern`.
    #[inline(always)]
    pub(super) fn makes(&self, window: Window, steps: i32, color: Color, pattern: Pattern) -> bool {
        window.is_empty(steps) & (self.look_up(window.with(steps, color)).pattern(color) == pattern)
    }

    /// The way from a `stone` of `color` that makes a single four to the point that completes it.
    #[inline(always)]
    pub(super) fn fifth_point(
        &self,
        lines: &Lines,
        stone: Square,
        patterns: LinePatterns,
        color: Color,
    ) -> (Direction, i32) {
        let direction = patterns.reaching(Pattern::Four).iter().next().expect("it makes a four");
        let window = lines.window(stone, direction);
        let [behind, ahead] = window.ends_of_run(color);
        let is_ahead = self.makes(window, ahead, color, Pattern::Five);
        (direction, std::hint::select_unpredictable(is_ahead, ahead, behind))
    }

    #[inline(always)]
    pub(super) fn shape(&self, patterns: LinePatterns, color: Color) -> Shape {
        self.shapes[color][usize::from(patterns.packed())]
    }

    #[inline(always)]
    pub(super) fn threat(&self, patterns: LinePatterns, color: Color) -> Threat {
        self.shape(patterns, color).threat()
    }

    #[inline(always)]
    pub(super) fn threats(&self, cell: &Cell) -> Threats {
        let threat = |color| self.threat(cell.line_patterns(color), color);
        [threat(Color::Black), threat(Color::White)]
    }
}

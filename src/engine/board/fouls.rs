//! Black's forbidden points in renju. The tables settle overlines and double fours; whether an
//! open three is real takes a recursive test.

use super::lines::Lines;
use super::tables::Tables;
use super::{Board, LinePatterns, Pattern, Square, Threat};
use crate::game::{Color, Direction, Rule, Stone};

impl Board {
    /// Whether `color` would lose by playing the empty `square`.
    #[inline]
    pub(crate) fn is_forbidden(&self, square: Square, color: Color) -> bool {
        self.may_be_forbidden(square, color)
            && (self.threat(square, color) == Threat::Foul
                || is_double_three(&mut self.lines.clone(), self.tables, square))
    }

    /// Whether `square` is forbidden to `color`, or could become so by one opposing stone.
    #[inline]
    pub(crate) fn may_be_forbidden(&self, square: Square, color: Color) -> bool {
        let patterns = self.cells[square].line_patterns(color);
        patterns.seems_forbidden(self.rule, color, self.threat(square, color))
    }
}

impl LinePatterns {
    /// Whether a stone of `color`, which would make this `threat` here, is a foul if all its open
    /// threes are real.
    #[inline(always)]
    pub(super) fn seems_forbidden(self, rule: Rule, color: Color, threat: Threat) -> bool {
        match threat {
            _ if !rule.has_fouls(color) => false,
            Threat::None | Threat::Four | Threat::Five => false,
            Threat::Foul | Threat::DoubleThree => true,
            Threat::FourThree | Threat::OpenFour => self.open_threes().has_several(),
        }
    }
}

fn is_double_three(lines: &mut Lines, tables: &Tables, square: Square) -> bool {
    let threes = tables.line_patterns(lines, square, Color::Black).open_threes();
    if !threes.has_several() {
        return false;
    }
    lines.toggle(square, Stone::Of(Color::Black));
    let real_threes = threes
        .iter()
        .filter(|&direction| is_real_three(lines, tables, square, direction))
        .take(2)
        .count();
    lines.toggle(square, Stone::Of(Color::Black));
    real_threes == 2
}

/// Whether a move that is neither a five nor a foul makes the three a straight four.
fn is_real_three(lines: &mut Lines, tables: &Tables, stone: Square, direction: Direction) -> bool {
    let window = lines.window(stone, direction);
    window.empty_steps(tables.reach).any(|steps| {
        let next = stone.walk(direction, steps);
        tables.look_up(window.with(steps, Color::Black)).pattern(Color::Black) == Pattern::OpenFour
            && tables.threat(tables.line_patterns(lines, next, Color::Black), Color::Black)
                == Threat::OpenFour
            && !is_double_three(lines, tables, next)
    })
}

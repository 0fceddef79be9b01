//! Black's forbidden points in renju. The tables settle overlines and double fours; whether an
//! open three is real takes a recursive test.

use super::lines::Lines;
use super::tables::Tables;
use super::{Board, Cell, Pattern, Shape, Square, Threat};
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
        self.cells[square].seems_forbidden(self.rule, color, self.threat(square, color))
    }
}

impl Cell {
    /// Whether a stone of `color`, which would make this `threat` here, is a foul if all its open
    /// threes are real.
    #[inline(always)]
    pub(super) fn seems_forbidden(&self, rule: Rule, color: Color, threat: Threat) -> bool {
        match threat {
            _ if !rule.has_fouls(color) => false,
            Threat::None | Threat::Four | Threat::Five => false,
            Threat::Foul | Threat::DoubleThree => true,
            Threat::FourThree | Threat::OpenFour => count_open_threes(self.patterns(color)) > 1,
        }
    }
}

fn count_open_threes(patterns: [Pattern; 4]) -> usize {
    patterns.iter().filter(|pattern| pattern.is_open_three()).count()
}

fn black_patterns(lines: &Lines, tables: &Tables, square: Square) -> [Pattern; 4] {
    tables.cell(lines, square).patterns(Color::Black)
}

fn is_double_three(lines: &mut Lines, tables: &Tables, square: Square) -> bool {
    let patterns = black_patterns(lines, tables, square);
    if count_open_threes(patterns) < 2 {
        return false;
    }
    lines.toggle(square, Stone::Of(Color::Black));
    let real_threes = Direction::ALL
        .into_iter()
        .filter(|&direction| patterns[direction as usize].is_open_three())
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
            && Shape::new(black_patterns(lines, tables, next), true).threat() == Threat::OpenFour
            && !is_double_three(lines, tables, next)
    })
}

//! What an empty cell sees along one line: the patterns that a stone would make, and the cells
//! that it could work with.

use super::lines::code;
use super::{Board, Pattern, Square};
use crate::game::{Color, Direction};

/// To the cells that can share a five with the centre.
const STEPS: [i32; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];

#[derive(Clone, Copy)]
pub(crate) struct LineView {
    /// Black's and white's.
    pub(crate) patterns: [Pattern; 2],
    /// Two bits for each of `STEPS`, as in a line.
    usable: u16,
}

impl LineView {
    /// The cells around `center`. Each comes with a bit for black and one above it for white, which
    /// is set if a five of that player could hold both. A cell with neither may be off the board.
    #[inline(always)]
    pub(crate) fn neighbours(
        self,
        center: Square,
        direction: Direction,
    ) -> impl Iterator<Item = (Square, usize)> {
        STEPS.into_iter().enumerate().map(move |(place, steps)| {
            let usable = usize::from(self.usable) >> (2 * place) & 3;
            (center.shifted(Square::offset(direction, steps)), usable)
        })
    }
}

impl Board {
    /// In the order of [`Direction::ALL`].
    #[inline(always)]
    pub(crate) fn line_views(&self, square: Square) -> [LineView; 4] {
        let [a, b, c, d] = Direction::ALL;
        [
            self.line_view(square, a),
            self.line_view(square, b),
            self.line_view(square, c),
            self.line_view(square, d),
        ]
    }

    #[inline(always)]
    fn line_view(&self, square: Square, direction: Direction) -> LineView {
        let window = self.lines.window(square, direction);
        let (mut behind, mut ahead) = ((window.behind() >> 2) as u8, window.ahead() as u8);
        // What blocks a player at one cell does so at all farther ones.
        for bits in [2, 4] {
            behind &= !(!behind >> bits);
            ahead &= !(!ahead << bits);
        }
        let state = self.cell(square).0[direction as usize];
        let patterns = [state.pattern(Color::Black), state.pattern(Color::White)];
        let alive = |color: Color| u32::from(patterns[color] != Pattern::Dead) * code(color);
        let alive = (alive(Color::Black) | alive(Color::White)) as u16 * 0x5555;
        LineView { patterns, usable: u16::from_le_bytes([behind, ahead]) & alive }
    }
}

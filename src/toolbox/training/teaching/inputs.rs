//! A board as the teacher sees it.

use super::{moves_of, place, tactics};
use crate::engine::board::Board;
use crate::game::Color;

/// A code for each direction, of twelve bits: the mover's pattern, the opponent's, and four flags.
pub type TeacherCell = [i16; 4];

/// The patterns of a cell with a stone.
const OCCUPIED: i16 = 0xFF;
const FLAGS_SHIFT: usize = 8;
/// The flags of a cell's first code. The other codes' tell its fouls and the rule.
pub(super) const OWN_STONE: i16 = 1 << FLAGS_SHIFT;
pub(super) const OPPOSING_STONE: i16 = 2 << FLAGS_SHIFT;
/// Set in the first code of a cell that is a move.
pub const LEGAL: i16 = 4 << FLAGS_SHIFT;

fn flags(bits: &[bool]) -> i16 {
    bits.iter().rev().fold(0, |flags, &bit| flags << 1 | i16::from(bit)) << FLAGS_SHIFT
}

pub(super) fn for_teacher(board: &Board, cells: &mut [TeacherCell]) {
    let (us, rule, size) = (board.to_move(), board.rule(), board.size());
    let is_exact = |color| !rule.run_wins(color, 6, false);
    let rules = flags(&[is_exact(us), is_exact(!us), rule.has_fouls(us), rule.has_fouls(!us)]);
    // The constant flag tells the board from the padding around it.
    let blank = [0, 0, rules, flags(&[true, rule.has_closed_ends()])];
    for (square, color) in moves_of(board).zip(Color::BOTH.into_iter().cycle()) {
        let cell = &mut cells[place(square, size)];
        *cell = blank.map(|code| code | OCCUPIED);
        cell[0] |= if color == us { OWN_STONE } else { OPPOSING_STONE };
    }
    for square in board.empty_squares() {
        let [own, opposing] = [us, !us].map(|color| board.cell(square).patterns(color));
        let cell = &mut cells[place(square, size)];
        *cell = std::array::from_fn(|at| blank[at] | own[at] as i16 | (opposing[at] as i16) << 4);
        cell[1] |= flags(&[us, !us].map(|color| board.is_forbidden(square, color)));
    }
    for square in tactics::legal_moves(board) {
        cells[place(square, size)][0] |= LEGAL;
    }
}

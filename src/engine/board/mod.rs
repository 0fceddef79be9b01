//! The fast state: line bitboards, per-cell patterns and threats, candidate moves and the hash,
//! all kept up to date move by move.

mod arm;
mod candidates;
mod cell;
mod cells;
mod chains;
mod fouls;
mod journal;
mod legal;
mod line_change;
mod line_patterns;
mod lines;
mod links;
mod pattern;
mod shape;
mod square;
mod tables;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod threat_map;
mod threat_space;
mod threats;
mod zobrist;

pub(crate) use arm::{Arm, WindowId};
use candidates::Candidates;
pub(crate) use cell::Cell;
use cells::Cells;
pub(crate) use chains::{Chains, FourLine};
use journal::{Journal, Made};
#[cfg(feature = "toolbox")]
pub use legal::FoulTracker;
use line_patterns::LinePatterns;
use lines::Lines;
pub(crate) use links::Link;
pub(crate) use pattern::Pattern;
pub(crate) use shape::{Shape, Threat};
pub(crate) use square::{Square, SquareSet, ones};
use tables::Tables;
use threat_map::ThreatMap;
pub(crate) use threat_space::ThreatSpace;
pub(crate) use threats::Defences;
pub(crate) use zobrist::scramble;

use crate::game::{Color, Position, Rule, Size, Stone};

/// With no more empty cells than this, every one of them is a candidate.
const CROWDED: usize = 64;

/// A position for searching. It does not notice the end of the game: a caller stops at a
/// [`Threat::Five`], or when no [moves are left](Board::moves_left).
#[derive(Clone)]
pub(crate) struct Board {
    rule: Rule,
    size: Size,
    tables: &'static Tables,
    lines: Lines,
    cells: Cells,
    threats: ThreatMap,
    candidates: Candidates,
    to_move: Color,
    moves_left: usize,
    hash: u64,
    journal: Journal,
}

impl Board {
    pub(crate) fn new(position: &Position) -> Board {
        let size = position.size();
        let mut board = Board {
            rule: position.rule(),
            size,
            tables: Tables::of(position.rule()),
            lines: Lines::empty(size),
            cells: Cells::new(),
            threats: ThreatMap::new(),
            candidates: Candidates::new(size),
            to_move: Color::Black,
            moves_left: position.moves_left(),
            hash: zobrist::game(position),
            journal: Journal::default(),
        };
        for (point, stone) in position.stones() {
            board.toggle(point.into(), stone);
            if stone != Stone::Wall {
                board.candidates.surround(point.into());
            }
        }
        let empty: Vec<Square> = board.empty_squares().collect();
        if empty.len() <= CROWDED {
            board.candidates.include_all();
        }
        for square in empty {
            let cell = board.tables.cell(&board.lines, square);
            board.cells[square] = cell;
            for (color, threat) in Color::BOTH.into_iter().zip(board.tables.threats(&cell)) {
                board.threats.replace(square, color, threat);
            }
        }
        if position.to_move() == Color::White {
            board.pass();
        }
        board
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn to_move(&self) -> Color {
        self.to_move
    }

    /// How many more moves fit before the game is a draw.
    pub(crate) fn moves_left(&self) -> usize {
        self.moves_left
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    /// The hash that the board would have after a move at `square`.
    pub(crate) fn hash_after(&self, square: Square) -> u64 {
        self.hash ^ zobrist::stone(square, Stone::Of(self.to_move)) ^ zobrist::WHITE_TO_MOVE
    }

    /// The move made `plies` before the last one, if it was made on this board.
    #[inline]
    pub(crate) fn recent_move(&self, plies: usize) -> Option<Square> {
        self.journal().iter().rev().nth(plies).map(|made| made.square)
    }

    /// Whether `square` is on the board and holds no stone.
    pub(crate) fn is_empty(&self, square: Square) -> bool {
        self.lines.is_empty(square)
    }

    /// The cell of an empty `square`.
    #[inline(always)]
    pub(crate) fn cell(&self, square: Square) -> &Cell {
        debug_assert!(self.is_empty(square));
        &self.cells[square]
    }

    /// What a stone of `color` on the empty `square` would make.
    #[inline(always)]
    pub(crate) fn shape(&self, square: Square, color: Color) -> Shape {
        self.tables.shape(self.cell(square).line_patterns(color), color)
    }

    /// The threat that a stone of `color` at `square` would make; none if it is occupied.
    #[inline]
    pub(crate) fn threat(&self, square: Square, color: Color) -> Threat {
        self.threats.at(square, color)
    }

    /// The empty cells within two of a stone, or three along a line. Some may be forbidden.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = Square> {
        self.candidates.near_stones()
    }

    pub(crate) fn empty_squares(&self) -> impl Iterator<Item = Square> {
        self.candidates.empty()
    }

    /// The moves made on this board and not taken back.
    pub(crate) fn journal(&self) -> &[Made] {
        self.journal.entries()
    }

    /// Plays on the empty `square` for the side to move.
    pub(crate) fn make(&mut self, square: Square) {
        debug_assert!(self.is_empty(square) && self.moves_left > 0);
        let us = self.to_move;
        self.toggle(square, Stone::Of(us));
        self.pass();
        self.moves_left -= 1;

        let (tables, made) = (self.tables, self.journal.push());
        let changes = self.cells.update(square, us, &self.lines, tables, &mut made.flips);
        (made.hash, made.square, made.changed) = (self.hash, square, changes.all);
        made.near = self.candidates.surround(square);
        let judge = |square| (square, tables.threats(&self.cells[square]));
        let threats = changes.threatening.around(square).map(judge);
        self.threats.update(square, threats, &mut made.threats);
    }

    /// Takes back the last move made.
    pub(crate) fn unmake(&mut self) {
        let made = self.journal.pop();
        let square = made.square;
        self.threats.restore(&made.threats);
        self.cells.restore(square, &made.flips);
        self.candidates.restore(square, &made.near);
        self.moves_left += 1;
        self.pass();
        self.toggle(square, Stone::Of(self.to_move));
    }

    /// Hands the turn over without a move. A second pass takes the first back.
    pub(crate) fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.hash ^= zobrist::WHITE_TO_MOVE;
    }

    #[inline]
    fn toggle(&mut self, square: Square, stone: Stone) {
        self.lines.toggle(square, stone);
        self.candidates.toggle_occupied(square);
        self.hash ^= zobrist::stone(square, stone);
    }
}

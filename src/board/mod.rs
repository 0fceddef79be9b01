//! The fast state: line bitboards, per-cell patterns and threats, candidate moves and the hash,
//! all kept up to date move by move.

mod candidates;
mod cell;
mod fouls;
mod lines;
mod pattern;
mod shape;
mod square;
mod tables;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod threats;
mod weights;
mod zobrist;

use candidates::{Candidates, SavedRows};
pub(crate) use cell::Cell;
use lines::Lines;
pub(crate) use pattern::Pattern;
pub(crate) use shape::{Shape, Threat};
pub(crate) use square::Square;
use square::SquareSet;
use tables::Tables;
pub(crate) use threats::Defences;
use weights::{Weights, Worth};
pub(crate) use zobrist::scramble;

use crate::game::{Color, Direction, Position, Rule, Stone};

/// With no more empty cells than this, every one of them is a candidate.
const CROWDED: usize = 64;

/// What [`Board::unmake`] needs to take one move back.
#[derive(Clone)]
struct Move {
    square: Square,
    first_change: usize,
    near: SavedRows,
    worth: [Worth; 2],
}

/// A position for searching. It does not notice the end of the game: a caller stops at a
/// [`Threat::Five`], or when no [moves are left](Board::moves_left).
#[derive(Clone)]
pub(crate) struct Board {
    rule: Rule,
    tables: &'static Tables,
    weights: &'static Weights,
    lines: Lines,
    cells: [Cell; Square::COUNT],
    /// The cells of each threat, for each player. The set for `Threat::None` means nothing.
    threats: [[SquareSet; Threat::SLOTS]; 2],
    candidates: Candidates,
    worth: [Worth; 2],
    to_move: Color,
    moves_left: usize,
    hash: u64,
    moves: Vec<Move>,
    /// Each cell that a move changed, as it was before.
    changes: Vec<(Square, Cell)>,
}

impl Board {
    pub(crate) fn new(position: &Position) -> Board {
        let size = position.size();
        let mut board = Board {
            rule: position.rule(),
            tables: Tables::of(position.rule()),
            weights: weights::weights(),
            lines: Lines::empty(size),
            cells: [Cell::default(); _],
            threats: Default::default(),
            candidates: Candidates::new(size),
            worth: Default::default(),
            to_move: Color::Black,
            moves_left: position.moves_left(),
            hash: zobrist::game(position),
            moves: Vec::new(),
            changes: Vec::new(),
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
            let cell = Direction::ALL.into_iter().fold(Cell::default(), |cell, direction| {
                cell.seeing(direction, board.lines.window(square, direction), board.tables)
            });
            board.change(square, cell);
        }
        board.changes.clear();
        if position.to_move() == Color::White {
            board.pass();
        }
        board
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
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
    pub(crate) fn recent_move(&self, plies: usize) -> Option<Square> {
        self.moves.iter().rev().nth(plies).map(|made| made.square)
    }

    /// Whether `square` is on the board and holds no stone.
    pub(crate) fn is_empty(&self, square: Square) -> bool {
        self.lines.is_empty(square)
    }

    #[inline]
    pub(crate) fn cell(&self, square: Square) -> &Cell {
        &self.cells[square]
    }

    /// The threat that a stone of `color` at `square` would make.
    #[inline]
    pub(crate) fn threat(&self, square: Square, color: Color) -> Threat {
        self.cells[square].shape(color).threat()
    }

    /// The empty cells within two of a stone, or three along a line. Some may be forbidden.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = Square> {
        self.candidates.near_stones()
    }

    pub(crate) fn empty_squares(&self) -> impl Iterator<Item = Square> {
        self.candidates.empty()
    }

    /// The weighted count of patterns, for the side to move.
    pub(crate) fn evaluation(&self) -> i32 {
        (self.worth[self.to_move].attack - self.worth[!self.to_move].waiting) / 6
    }

    /// What a move at `square` makes for the side to move, and takes from the other.
    pub(crate) fn urgency(&self, square: Square) -> i32 {
        let worth = |color| self.weights[self.cells[square].shape(color).index()];
        worth(self.to_move).attack + worth(!self.to_move).waiting
    }

    /// Plays on the empty `square` for the side to move.
    pub(crate) fn make(&mut self, square: Square) {
        debug_assert!(self.is_empty(square) && self.moves_left > 0);
        let near = self.candidates.surround(square);
        self.moves.push(Move { square, first_change: self.changes.len(), near, worth: self.worth });
        self.toggle(square, Stone::Of(self.to_move));
        self.change(square, Cell::default());
        self.update_line(square, Direction::Row);
        self.update_line(square, Direction::Column);
        self.update_line(square, Direction::Falling);
        self.update_line(square, Direction::Rising);
        self.moves_left -= 1;
        self.pass();
    }

    /// Takes back the last move made.
    pub(crate) fn unmake(&mut self) {
        let made = self.moves.pop().expect("a move was made");
        self.pass();
        self.moves_left += 1;
        for &(square, cell) in &self.changes[made.first_change..] {
            let old = std::mem::replace(&mut self.cells[square], cell);
            track_threats(&mut self.threats, square, &old, &cell);
        }
        self.changes.truncate(made.first_change);
        self.worth = made.worth;
        self.toggle(made.square, Stone::Of(self.to_move));
        self.candidates.restore(made.square, &made.near);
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

    /// Inlined so that the direction's shifts and strides are constants.
    #[inline(always)]
    fn update_line(&mut self, stone: Square, direction: Direction) {
        let tables = self.tables;
        let stretch = self.lines.stretch(stone, direction);
        for steps in stretch.window(0).empty_steps(tables.reach) {
            let square = stone.walk(direction, steps);
            let cell = self.cells[square].seeing(direction, stretch.window(steps), tables);
            self.change(square, cell);
        }
    }

    #[inline(always)]
    fn change(&mut self, square: Square, cell: Cell) {
        let old = std::mem::replace(&mut self.cells[square], cell);
        self.changes.push((square, old));
        for color in Color::BOTH {
            let worth = |cell: &Cell| self.weights[cell.shape(color).index()];
            self.worth[color].replace(worth(&old), worth(&cell));
        }
        track_threats(&mut self.threats, square, &old, &cell);
    }
}

#[inline(always)]
fn track_threats(
    threats: &mut [[SquareSet; Threat::SLOTS]; 2],
    square: Square,
    old: &Cell,
    new: &Cell,
) {
    if !old.has_same_threats(new) {
        for color in Color::BOTH {
            threats[color][old.shape(color).threat_slot()].toggle(square);
            threats[color][new.shape(color).threat_slot()].toggle(square);
        }
    }
}

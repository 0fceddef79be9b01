//! Relevance zones: where one more stone of the defender could spoil a win that has been checked.
//!
//! Such a stone changes nothing unless it takes a point that the win needs, helps the defender to
//! a five, or fills the board too soon. `docs/proofs.md` gives the argument.

use super::plain_board::{Layout, PlainBoard};
use crate::game::{Direction, Grid, Point, referee};

const FIVE: u8 = 5;

/// What a win asks of the board.
#[derive(Clone)]
pub(super) struct Demands {
    layout: Layout,
    /// Five planes. The first four are for the windows of five cells in each direction, by their
    /// first cell: the most stones that the defender adds to one before the attacker has a stone in
    /// it. The last has a 1 on each point where the defender must have no new stone.
    planes: Vec<u8>,
    /// The most stones that are played.
    plies: usize,
}

impl Demands {
    pub(super) fn none(layout: Layout) -> Demands {
        Demands { layout, planes: vec![0; 5 * layout.cells], plies: 0 }
    }

    /// Those of a win whose zone is the whole board.
    pub(super) fn everything(layout: Layout) -> Demands {
        Demands { layout, planes: vec![1; 5 * layout.cells], plies: 0 }
    }

    pub(super) fn need(&mut self, point: Point) {
        self.planes[4 * self.layout.cells + self.layout.cell(point)] = 1;
    }

    /// Needs the points that decide whether a black stone at `point` is a foul: those within five
    /// steps along its lines and, if it makes two threes, those that decide for their straight fours.
    pub(super) fn keep_verdict(&mut self, grid: &Grid, point: Point) {
        let grid = referee::with_black(grid, point);
        let has_two_threes = referee::has_two_threes(&grid, point);
        for direction in Direction::ALL {
            let line = (-5..=5).filter_map(|steps| grid.size().walk(point, direction, steps));
            line.for_each(|witness| self.need(witness));
            let ends = referee::straight_four_points(&grid, point, direction).into_iter();
            ends.filter(|_| has_two_threes).for_each(|end| self.keep_verdict(&grid, end));
        }
    }

    /// Puts a move of the attacker in front.
    pub(super) fn after_attack(mut self, point: Point) -> Demands {
        self.layout.windows(point).for_each(|window| self.planes[window] = 0);
        self.need(point);
        Demands { plies: self.plies + 1, ..self }
    }

    /// Puts a move of the defender in front.
    pub(super) fn after_defence(mut self, point: Point) -> Demands {
        for window in self.layout.windows(point) {
            self.planes[window] = (self.planes[window] + 1).min(FIVE);
        }
        Demands { plies: self.plies + 1, ..self }
    }

    /// Puts in front a move of the defender on any of `points`.
    pub(super) fn after_any_of(mut self, points: &[Point]) -> Demands {
        let mut cells = self.layout.filled_with(0);
        points.iter().for_each(|&point| cells[self.layout.cell(point)] = 1);
        for (added, count) in self.planes.iter_mut().zip(self.layout.window_sums(&cells)) {
            *added = (*added + count.min(1)).min(FIVE);
        }
        Demands { plies: self.plies + 1, ..self }
    }

    /// Allows for a move of the defender anywhere, which a five on one of `needed` answers.
    pub(super) fn allow_for_a_five(&mut self, needed: &[Point]) {
        self.planes[..4 * self.layout.cells].iter_mut().for_each(|added| *added = 1.max(*added));
        needed.iter().for_each(|&point| self.need(point));
        self.plies = self.plies.max(2);
    }

    /// Adds those of another line.
    pub(super) fn merge(&mut self, other: &Demands) {
        self.planes.iter_mut().zip(&other.planes).for_each(|(own, other)| *own = *other.max(own));
        self.plies = self.plies.max(other.plies);
    }

    /// The zone on `board`, where the win has been checked with the attacker to move.
    pub(super) fn zone(&self, board: &PlainBoard) -> Zone {
        let layout = self.layout;
        if self.plies >= board.moves_left() {
            return Zone { layout, cells: layout.filled_with(1) };
        }
        let mut cells = self.planes[4 * layout.cells..].to_vec();
        let loads = layout.window_sums(board.loads());
        for (window, (&load, &added)) in loads.iter().zip(&self.planes).enumerate() {
            if load < PlainBoard::BLOCKED && load + 1 + added >= FIVE {
                layout.cells_of(window).for_each(|cell| cells[cell] = 1);
            }
        }
        Zone { layout, cells }
    }
}

/// A win still stands after a defence outside of this.
pub(crate) struct Zone {
    layout: Layout,
    cells: Vec<u8>,
}

impl Zone {
    pub(crate) fn contains(&self, point: Point) -> bool {
        self.cells[self.layout.cell(point)] != 0
    }
}

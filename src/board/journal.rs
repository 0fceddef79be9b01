//! What each move changed, for taking it back and for the network to catch up.

use super::candidates::SavedRows;
use super::square::ones;
use super::{Cell, Square};

/// A move touches its own cell and 40 others at most. A power of two spares the bounds checks.
const CAPACITY: usize = 64;

/// One move, and the cells that it touched as they were before it.
#[derive(Clone)]
pub(crate) struct Made {
    /// The board's hash after the move.
    pub(crate) hash: u64,
    pub(super) near: SavedRows,
    len: usize,
    /// A bit for each cell that changed at all, and for each whose threats did.
    changed: u64,
    new_threats: u64,
    /// The move's own square comes first.
    squares: [Square; CAPACITY],
    cells: [Cell; CAPACITY],
}

impl Made {
    pub(super) fn square(&self) -> Square {
        self.squares[0]
    }

    #[inline]
    pub(crate) fn changed(&self) -> impl Iterator<Item = Square> {
        ones(self.changed).map(|index| self.squares[index as usize % CAPACITY])
    }

    #[inline]
    pub(super) fn new_threats(&self) -> impl Iterator<Item = (Square, &Cell)> {
        let indices = ones(self.new_threats).map(|index| index as usize % CAPACITY);
        indices.map(|index| (self.squares[index], &self.cells[index]))
    }

    #[inline]
    pub(super) fn old_cells(&self) -> impl Iterator<Item = (Square, &Cell)> {
        self.squares.iter().copied().zip(&self.cells).take(self.len)
    }

    pub(super) fn log(&mut self) -> Log<'_> {
        Log { made: self, len: 0, changed: 0, new_threats: 0 }
    }
}

/// Fills in a [`Made`]. Its counts stay in registers, and recording takes no branch.
pub(super) struct Log<'a> {
    made: &'a mut Made,
    len: usize,
    changed: u64,
    new_threats: u64,
}

impl Log<'_> {
    #[inline(always)]
    pub(super) fn record(&mut self, square: Square, old: Cell, new: Cell) {
        let index = self.len % CAPACITY;
        (self.made.squares[index], self.made.cells[index]) = (square, old);
        self.changed |= u64::from(old.differs_from(&new)) << index;
        self.new_threats |= u64::from(old.differs_in_threats_from(&new)) << index;
        self.len += 1;
    }

    pub(super) fn finish(self) {
        let made = self.made;
        (made.len, made.changed, made.new_threats) = (self.len, self.changed, self.new_threats);
    }
}

/// A stack whose entries are large, and so are reused instead of being written afresh.
#[derive(Clone, Default)]
pub(super) struct Journal {
    entries: Vec<Made>,
    len: usize,
}

impl Journal {
    pub(super) fn entries(&self) -> &[Made] {
        &self.entries[..self.len]
    }

    #[inline]
    pub(super) fn begin(&mut self, hash: u64, near: SavedRows) -> &mut Made {
        if self.len == self.entries.len() {
            self.grow();
        }
        let made = &mut self.entries[self.len];
        (made.hash, made.near) = (hash, near);
        self.len += 1;
        made
    }

    pub(super) fn pop(&mut self) -> &Made {
        self.len -= 1;
        &self.entries[self.len]
    }

    #[cold]
    fn grow(&mut self) {
        self.entries.push(Made {
            hash: 0,
            near: Default::default(),
            len: 0,
            changed: 0,
            new_threats: 0,
            squares: [Square::default(); _],
            cells: [Cell::default(); _],
        });
    }
}

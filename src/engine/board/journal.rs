//! What each move changed, for taking it back and for the network to catch up.

use super::Square;
use super::candidates::SavedRows;
use super::line_change::Flips;
use super::lines::Neighbours;
use super::threat_map::SavedThreats;

/// One move, and what it replaced.
#[derive(Clone, Default)]
pub(crate) struct Made {
    /// The board's hash after the move.
    pub(crate) hash: u64,
    pub(crate) square: Square,
    pub(super) changed: Neighbours,
    pub(super) near: SavedRows,
    pub(super) flips: [Flips; 4],
    pub(super) threats: SavedThreats,
}

impl Made {
    /// Its own square, and the empty cells that it changed.
    #[inline(always)]
    pub(crate) fn changed(&self) -> impl Iterator<Item = Square> {
        self.changed.with_center().around(self.square)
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

    /// A new entry, to be filled in.
    #[inline]
    pub(super) fn push(&mut self) -> &mut Made {
        if self.len == self.entries.len() {
            self.grow();
        }
        self.len += 1;
        &mut self.entries[self.len - 1]
    }

    #[inline]
    pub(super) fn pop(&mut self) -> &Made {
        self.len -= 1;
        &self.entries[self.len]
    }

    #[cold]
    fn grow(&mut self) {
        self.entries.push(Made::default());
    }
}

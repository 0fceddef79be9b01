//! Each cell's threat for each player, and the cells of each threat.

use super::{Square, SquareSet, Threat};
use crate::game::Color;

/// A move changes its own cell and 40 others at most. A power of two spares the bounds checks.
const CAPACITY: usize = 64;

/// Black's threat at a cell, and white's.
pub(super) type Threats = [Threat; 2];

/// The cells whose threats a move changed, with the threats that they had before.
#[derive(Clone)]
pub(super) struct SavedThreats {
    len: usize,
    cells: [(Square, Threats); CAPACITY],
}

impl Default for SavedThreats {
    fn default() -> SavedThreats {
        SavedThreats { len: 0, cells: [Default::default(); _] }
    }
}

#[derive(Clone)]
pub(super) struct ThreatMap {
    by_square: [Threats; Square::COUNT],
    /// The set for `Threat::None` means nothing.
    by_threat: [[SquareSet; Threat::COUNT]; 2],
}

impl ThreatMap {
    pub(super) fn new() -> ThreatMap {
        ThreatMap { by_square: [Threats::default(); _], by_threat: Default::default() }
    }

    #[inline]
    pub(super) fn at(&self, square: Square, color: Color) -> Threat {
        self.by_square[square][color]
    }

    #[inline]
    pub(super) fn squares(&self, color: Color, threat: Threat) -> &SquareSet {
        &self.by_threat[color][threat as usize]
    }

    /// Sets the threats of a cell, and returns those that it had.
    #[inline(always)]
    pub(super) fn replace(&mut self, square: Square, new: Threats) -> Threats {
        let old = std::mem::replace(&mut self.by_square[square], new);
        for color in Color::BOTH {
            self.by_threat[color][old[color] as usize].toggle(square);
            self.by_threat[color][new[color] as usize].toggle(square);
        }
        old
    }

    /// Clears the cell that a move has `taken`, and sets the threats of `others`.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        taken: Square,
        others: impl Iterator<Item = (Square, Threats)>,
        saved: &mut SavedThreats,
    ) {
        // Many stay as they are. Sifting those out first takes no branch.
        let mut len = 0;
        let mut sift = |(square, new): (Square, Threats)| {
            saved.cells[len % CAPACITY] = (square, new);
            let old = self.by_square[square];
            len += usize::from((old[0] != new[0]) | (old[1] != new[1]));
        };
        sift((taken, Threats::default()));
        others.for_each(sift);
        saved.len = len;
        for (square, threats) in saved.cells.iter_mut().take(len) {
            *threats = self.replace(*square, *threats);
        }
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, saved: &SavedThreats) {
        for &(square, old) in saved.cells.iter().take(saved.len) {
            self.replace(square, old);
        }
    }
}

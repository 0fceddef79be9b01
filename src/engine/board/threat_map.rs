//! Each cell's threat for each player, and the cells of each threat.

use super::{Square, SquareSet, Threat};
use crate::game::Color;

/// A move changes both players' threats at its own cell and 40 others at most. A power of two spares
/// the bounds checks.
const CAPACITY: usize = 128;

/// Black's threat at a cell, and white's.
pub(super) type Threats = [Threat; 2];

/// The threats that a move changed, as they were before it.
#[derive(Clone)]
pub(super) struct SavedThreats {
    len: usize,
    cells: [(Square, Color, Threat); CAPACITY],
}

impl Default for SavedThreats {
    fn default() -> SavedThreats {
        SavedThreats { len: 0, cells: [(Square::default(), Color::Black, Threat::None); _] }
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

    /// Sets a threat at a cell, and returns the one that it had.
    #[inline(always)]
    pub(super) fn replace(&mut self, square: Square, color: Color, new: Threat) -> Threat {
        let old = std::mem::replace(&mut self.by_square[square][color], new);
        self.by_threat[color][old as usize].toggle(square);
        self.by_threat[color][new as usize].toggle(square);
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
            for color in Color::BOTH {
                saved.cells[len % CAPACITY] = (square, color, new[color]);
                len += usize::from(self.by_square[square][color] != new[color]);
            }
        };
        sift((taken, Threats::default()));
        others.for_each(sift);
        saved.len = len;
        for (square, color, threat) in saved.cells.iter_mut().take(len) {
            *threat = self.replace(*square, *color, *threat);
        }
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, saved: &SavedThreats) {
        for &(square, color, old) in saved.cells.iter().take(saved.len) {
            self.replace(square, color, old);
        }
    }
}

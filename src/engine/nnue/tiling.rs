//! How a board is cut into tiles of 3×3 cells. Each 2×2 tiles make a region, so regions overlap.
//!
//! The tiles are centred on the board, which keeps its symmetries. They are numbered row by row,
//! with a margin of empty ones that each row shares with the next. A region has the number of its
//! top left tile.

use crate::engine::board::Square;
use crate::game::Size;

const SIDE: usize = 3;
pub(super) const CELLS: usize = SIDE * SIDE;

#[derive(Clone, Copy)]
pub(crate) struct Tiling {
    /// The cells of the first tiles that lie off the board, to the left and above.
    overhang: [usize; 2],
    stride: usize,
    rows: usize,
}

impl Tiling {
    /// Above the number of any tile.
    pub(crate) const MAX_TILES: usize = 256;

    pub(crate) fn of(size: Size) -> Tiling {
        let sides = [size.width(), size.height()].map(usize::from);
        let [columns, rows] = sides.map(|side| (side + 2 * (side % SIDE)) / SIDE);
        Tiling { overhang: sides.map(|side| side % SIDE), stride: columns + 1, rows }
    }

    pub(crate) fn tiles(self) -> usize {
        (self.rows + 2) * self.stride + 1
    }

    /// The tile of a square, and which of its cells that is.
    pub(crate) fn locate(self, square: Square) -> (usize, usize) {
        let (x, y) = (square.x() + self.overhang[0], square.y() + self.overhang[1]);
        ((y / SIDE + 1) * self.stride + x / SIDE + 1, y % SIDE * SIDE + x % SIDE)
    }

    /// From a region to each of its tiles.
    #[inline(always)]
    pub(crate) fn corners(self) -> [usize; 4] {
        [0, 1, self.stride, self.stride + 1]
    }
}

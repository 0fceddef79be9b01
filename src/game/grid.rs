//! Stones on a board, with no history and no rules.

use super::{Point, Size, Stone};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    size: Size,
    cells: Vec<Option<Stone>>,
}

impl Grid {
    pub(crate) fn new(size: Size) -> Grid {
        Grid { size, cells: vec![None; size.area()] }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// What stands on `point`; beyond the edge, a wall.
    pub(crate) fn get(&self, point: Point) -> Option<Stone> {
        if self.size.contains(point) {
            self.cells[self.size.index(point)]
        } else {
            Some(Stone::Wall)
        }
    }

    pub(crate) fn set(&mut self, point: Point, stone: Option<Stone>) {
        debug_assert!(self.size.contains(point));
        let index = self.size.index(point);
        self.cells[index] = stone;
    }

    /// Every stone and wall, row by row.
    pub(crate) fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.size.points().filter_map(|point| Some((point, self.get(point)?)))
    }
}

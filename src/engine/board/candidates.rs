//! The empty cells near stones: the moves that a search considers.

use super::square::{Square, ones};
use crate::game::Size;

const RADIUS: usize = 3;

/// Two cells in any direction, and three along the lines.
const NEIGHBOURHOOD: [u64; 2 * RADIUS + 1] =
    [0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001];

/// The rows that a stone changed, as they were before it.
pub(super) type SavedRows = [u32; 2 * RADIUS + 1];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Candidates {
    /// A word for each row, with `RADIUS` spare rows above and below.
    near: [u32; 32 + 2 * RADIUS],
    empty: [u32; 32],
    height: usize,
}

impl Candidates {
    pub(super) fn new(size: Size) -> Candidates {
        let height = usize::from(size.height());
        let mut empty = [0; 32];
        empty[..height].fill(u32::MAX >> (32 - size.width()));
        Candidates { near: [0; _], empty, height }
    }

    pub(super) fn toggle_occupied(&mut self, square: Square) {
        self.empty[square.y()] ^= 1 << square.x();
    }

    #[inline]
    pub(super) fn surround(&mut self, square: Square) -> SavedRows {
        std::array::from_fn(|offset| {
            let row = &mut self.near[square.y() + offset];
            let saved = *row;
            *row |= (NEIGHBOURHOOD[offset] << square.x() >> RADIUS) as u32;
            saved
        })
    }

    #[inline]
    pub(super) fn restore(&mut self, square: Square, saved: &SavedRows) {
        self.near[square.y()..][..saved.len()].copy_from_slice(saved);
    }

    pub(super) fn include_all(&mut self) {
        self.near.fill(u32::MAX);
    }

    pub(super) fn near_stones(&self) -> impl Iterator<Item = Square> {
        self.squares(|y| self.near[y + RADIUS] & self.empty[y])
    }

    pub(super) fn empty(&self) -> impl Iterator<Item = Square> {
        self.squares(|y| self.empty[y])
    }

    fn squares(&self, row: impl Fn(usize) -> u32) -> impl Iterator<Item = Square> {
        (0..self.height).flat_map(move |y| {
            ones(row(y).into()).map(move |x| Square::from_index(y * 32 + x as usize))
        })
    }
}

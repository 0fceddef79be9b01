//! The random keys that hash a position.

use super::Square;
use crate::game::{Position, Stone};

pub(super) const WHITE_TO_MOVE: u64 = scramble(u64::MAX);

static STONES: [[u64; Square::COUNT]; 3] = {
    let mut keys = [[0; Square::COUNT]; 3];
    let mut index = 0;
    while index < 3 * Square::COUNT {
        keys[index / Square::COUNT][index % Square::COUNT] = scramble(index as u64);
        index += 1;
    }
    keys
};

pub(super) fn stone(square: Square, stone: Stone) -> u64 {
    match stone {
        Stone::Of(color) => STONES[color as usize][square],
        Stone::Wall => STONES[2][square],
    }
}

/// Keeps games apart whose stones agree, but whose rule, size or draw limit does not.
pub(super) fn game(position: &Position) -> u64 {
    let size = position.size();
    let limit = position.stones().count() + position.moves_left();
    let fields = [position.rule().code(), size.width(), size.height(), 1];
    scramble(u64::from(u32::from_le_bytes(fields)) | (limit as u64) << 32)
}

/// Folds two wide multiplications, so that every input bit reaches every output bit.
pub(crate) const fn scramble(value: u64) -> u64 {
    /// 2^64 divided by the golden ratio.
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    const fn fold(a: u64, b: u64) -> u64 {
        let product = a as u128 * b as u128;
        product as u64 ^ (product >> 64) as u64
    }
    let once = fold(value ^ GOLDEN.rotate_left(29), GOLDEN);
    fold(once ^ GOLDEN.rotate_left(11), once.rotate_left(32) | 1)
}

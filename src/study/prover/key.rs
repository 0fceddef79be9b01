//! One key for a position and all its images.

use crate::engine::board::scramble;
use crate::game::{Position, Stone, Symmetry};

/// A hash of the stones and the side to move, and what takes `position` to the image that was
/// hashed. It is stored with the prover's work, so it must never change.
pub(super) fn key(position: &Position) -> (u64, Symmetry) {
    let size = position.size();
    let stones = Vec::from_iter(position.stones());
    let hash = |symmetry: Symmetry| {
        let stones = stones.iter().map(|&(point, stone)| {
            let kind = if let Stone::Of(color) = stone { color as usize } else { 2 };
            scramble((3 * size.index(symmetry.apply(point, size)) + kind) as u64)
        });
        stones.fold(position.to_move() as u64, |hash, stone| hash ^ stone)
    };
    let images = Symmetry::of(size).map(|symmetry| (hash(symmetry), symmetry));
    images.min_by_key(|&(hash, _)| hash).expect("a position is its own image")
}

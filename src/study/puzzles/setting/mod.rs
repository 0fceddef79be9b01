//! Setting puzzles: finding them in games, grading them, and checking their proofs.

mod checking;
mod finding;
mod grading;
mod puzzle;

pub(crate) use puzzle::Puzzle;

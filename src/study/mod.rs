//! The study of games, as far as it needs no operating system: records, proofs, the solver, reviews,
//! and the requests of the board's page.

pub(crate) mod input;
pub(crate) mod labelled;
pub(crate) mod mutex;
pub(crate) mod problem;
pub(crate) mod proof;
pub(crate) mod prover;
pub(crate) mod puzzles;
pub mod record;
pub(crate) mod requests;
pub(crate) mod review;
pub(crate) mod solver;

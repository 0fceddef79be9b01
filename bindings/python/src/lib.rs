//! `shisan._native`, on which the Python package is built. `shisan/_native.pyi` gives its types.

mod arguments;
mod batch;
mod book;
mod cluster;
mod engine;
mod environment;
mod errors;
mod matches;
mod position;
mod programs;
mod proofs;
mod records;
mod results;
mod selfplay;
mod teaching;
mod training_game;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        book::Book,
        cluster::{Worker, run_driver},
        engine::{Engine, verify},
        environment::Games,
        errors::IllegalMoveError,
        matches::play_match,
        position::{Outcome, Position},
        programs::{run_engine, run_toolbox, serve},
        proofs::Proof,
        records::{Node, Reader, Record, check_output, encode, replace_file},
        selfplay::Batches,
        teaching::{GameStreams, ReplayBuffer, Student, cores},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

//! What the bindings in this repository need beyond the library's API. **Any release may change it.**

mod analysis;
mod environment;
mod positions;
mod records;
mod samples;

pub use analysis::{Effort, engine, review, search, solve, verify};
pub use environment::Game;
pub use positions::{action, diagram, legal_moves, read_moves, set_up_stones, transformed};
pub use records::{Field, Node, Record, Writer, read_records};
pub use samples::{Batch, Selfplay, read_selfplay};

pub use crate::cli::main_with as run_toolbox;
pub use crate::protocol::launch::main_with as run_engine;

/// A thread with the stack that the searches need.
pub fn thread() -> std::thread::Builder {
    crate::stack::thread_with_large_stack()
}

/// Writes a file whole, or leaves the old one as it was.
pub fn replace_file(path: &std::path::Path, bytes: &[u8]) -> anyhow::Result<()> {
    crate::files::replace_file(path, bytes).map(drop)
}

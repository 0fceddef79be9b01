//! What the bindings in this repository need beyond the library's API. **Any release may change it.**

mod analysis;
mod environment;
mod page;
mod positions;
mod records;
#[cfg(feature = "toolbox")]
mod samples;
#[cfg(feature = "toolbox")]
mod system;

pub use analysis::{Effort, engine, review, search, solve, verify};
pub use environment::Game;
pub use page::{Page, file_of_games, games_of_file, position_of_json, stop_when};
pub use positions::{action, legal_moves, read_moves, set_up_stones, transformed};
pub use records::{Field, Node, Record, Writer, read_records};
#[cfg(feature = "toolbox")]
pub use samples::{Batch, Selfplay, read_selfplay};
#[cfg(feature = "toolbox")]
pub use system::{check_output, diagram, replace_file, run_engine, run_toolbox, thread};

pub use crate::protocol::polled::{Input, serve as serve_polled};

/// What `trainer/` is built on.
#[cfg(feature = "toolbox")]
pub mod teaching {
    pub use crate::teaching::*;
}

//! Those that only Python calls.

pub mod cluster;
mod selfplay;

use std::path::Path;

use anyhow::{Context, Result};

pub use crate::binaries::engine as run_engine;
pub use crate::engine::board::FoulTracker;
pub use crate::engine::stack::thread_with_large_stack;
pub use crate::protocol::adapter::Adapter;
pub use crate::study::record::selfplay::{Ply, SelfplayGame};
pub use crate::toolbox::arena::tournament::Function;
pub use crate::toolbox::cli::function_match::{MatchResults, play_match};
pub use crate::toolbox::cli::main_with as run_toolbox;
use crate::toolbox::files::{self, cannot_write, check_extension, has_content};
pub use selfplay::{Selfplay, read_selfplay};

/// What `trainer/` is built on.
pub mod teaching {
    pub use crate::toolbox::training::teaching::*;
}

/// Refuses a name that promises another format, and says whether a file would be replaced.
pub fn check_output(path: &Path, format: &str) -> Result<bool> {
    check_extension(path, &format.to_ascii_lowercase()).with_context(|| cannot_write(path))?;
    Ok(has_content(path))
}

/// Writes a file whole, or leaves the old one as it was.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    files::replace_file(path, bytes).map(drop)
}

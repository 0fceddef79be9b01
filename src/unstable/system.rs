//! The programs, and what else needs an operating system.

use anyhow::Context;

pub use crate::cli::main_with as run_toolbox;
use crate::files::{cannot_write, check_extension, has_content};
use crate::game::Position;
pub use crate::protocol::launch::main_with as run_engine;

/// A thread with the stack that the searches need.
pub fn thread() -> std::thread::Builder {
    crate::stack::thread_with_large_stack()
}

/// Refuses a name that promises another format, and says whether a file would be replaced.
pub fn check_output(path: &std::path::Path, format: &str) -> anyhow::Result<bool> {
    check_extension(path, &format.to_ascii_lowercase()).with_context(|| cannot_write(path))?;
    Ok(has_content(path))
}

/// Writes a file whole, or leaves the old one as it was.
pub fn replace_file(path: &std::path::Path, bytes: &[u8]) -> anyhow::Result<()> {
    crate::files::replace_file(path, bytes).map(drop)
}

/// The board as the toolbox prints it.
pub fn diagram(position: &Position) -> String {
    position.diagram(&[])
}

//! The entry points that the bindings in this repository call. They are no part of the library's
//! API, and any release may change them.

#[cfg(feature = "toolbox")]
pub mod cluster;
mod page;
#[cfg(feature = "toolbox")]
mod selfplay;

pub use crate::protocol::polled::{Input, serve as serve_polled};
pub use crate::study::requests::record_to_json;
pub use page::{Page, position_from_json, record_from_json};
#[cfg(feature = "toolbox")]
pub use {
    crate::binaries::engine as run_engine,
    crate::engine::board::FoulTracker,
    crate::engine::stack::thread_with_large_stack,
    crate::protocol::adapter::Adapter,
    crate::study::record::selfplay::{Ply, SelfplayGame},
    crate::toolbox::arena::tournament::Function,
    crate::toolbox::cli::function_match::{MatchResults, play_match},
    crate::toolbox::cli::main_with as run_toolbox,
    selfplay::{Selfplay, read_selfplay},
};

/// What `trainer/` is built on.
#[cfg(feature = "toolbox")]
pub mod teaching {
    pub use crate::toolbox::training::teaching::*;
}

/// Refuses a name that promises another format, and says whether a file would be replaced.
#[cfg(feature = "toolbox")]
pub fn check_output(path: &std::path::Path, format: &str) -> anyhow::Result<bool> {
    use crate::toolbox::files::{cannot_write, check_extension, has_content};
    check_extension(path, &format.to_ascii_lowercase())
        .map_err(|error| error.context(cannot_write(path)))?;
    Ok(has_content(path))
}

/// Writes a file whole, or leaves the old one as it was.
#[cfg(feature = "toolbox")]
pub fn replace_file(path: &std::path::Path, bytes: &[u8]) -> anyhow::Result<()> {
    crate::toolbox::files::replace_file(path, bytes).map(drop)
}

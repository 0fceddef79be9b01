//! A gomoku, renju and caro engine.
//!
//! Build a [`Position`], and give it to [`Engine::search`] with some [`Limits`]. [`Report`]s come
//! back as the search deepens, and the last holds the move to play.

// The core also serves the toolbox, and the full build finds what nothing uses.
#![cfg_attr(not(feature = "toolbox"), allow(dead_code, unused_imports))]

mod balance;
mod board;
mod engine;
mod game;
mod memory;
mod nnue;
mod opener;
mod protocol;
mod search;
mod stack;
mod strength;

#[cfg(feature = "portable")]
mod files;
#[cfg(feature = "portable")]
mod proof;
#[cfg(feature = "portable")]
mod questions;
#[cfg(feature = "portable")]
mod record;
#[cfg(feature = "portable")]
mod review;
#[cfg(feature = "portable")]
mod solver;
#[cfg(all(feature = "portable", any(test, feature = "unstable")))]
#[doc(hidden)]
pub mod unstable;

#[cfg(feature = "toolbox")]
mod arena;
#[cfg(feature = "toolbox")]
mod book;
#[cfg(feature = "toolbox")]
mod cli;
#[cfg(all(feature = "toolbox", any(test, fuzzing)))]
pub mod fuzzing;
#[cfg(feature = "toolbox")]
mod generations;
#[cfg(feature = "toolbox")]
mod report;
#[cfg(all(feature = "toolbox", any(test, feature = "unstable")))]
mod teaching;
#[cfg(feature = "toolbox")]
mod train;
#[cfg(feature = "toolbox")]
mod web;

pub use engine::Engine;
pub use game::{Color, Foul, GameError, Outcome, Point, Position, Rule, Size, Stone};
pub use search::{Limits, Line, Report, Score, Stop};
#[cfg(feature = "portable")]
pub use solver::Budget;

/// The entry points of this package's binaries. They are not part of the library's API.
#[doc(hidden)]
pub mod binaries {
    #[cfg(feature = "toolbox")]
    pub use crate::cli::main as toolbox;
    pub use crate::protocol::main as engine;
}

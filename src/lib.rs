//! A gomoku, renju and caro engine, with a solver, game reviews and readers for game files.
//!
//! | To | Use |
//! |---|---|
//! | Keep a game by the rules | [`Position`] |
//! | Find a move | [`Engine::search`], within [`Limits`], perhaps at a [`Level`] |
//! | Prove a win, or stop one | [`Engine::solve`], [`Engine::defences`] and [`Proof`] |
//! | Find the mistakes of a game | [`Engine::review`] |
//! | Read and write games | [`record`] |
//! | Keep games and analysis by position | [`book`] and [`Engine::use_book`] |
//! | Play Swap2, or a renju opening | [`opening`] and [`Engine::decide`] |
//!
//! ```
//! use shisan::{Engine, Limits, Position, Stop};
//!
//! let mut position: Position = "h8i9".parse()?;
//! let mut limits = Limits::default();
//! limits.nodes = Some(10_000);
//! let report = Engine::new().search(&position, &limits, &Stop::default(), |_| {})?;
//! position.play(report.best_move())?;
//! println!("{position} scores {}", report.score());
//! # Ok::<(), shisan::Error>(())
//! ```
//!
//! Without the default features, the crate has the rules and the search. The feature `portable`
//! adds the reading of moves and files, the solver and reviews, and needs no operating system.
//! The book needs the default feature `toolbox`.

// The core also serves the toolbox, and the full build finds what nothing uses.
#![cfg_attr(not(feature = "toolbox"), allow(dead_code, unused_imports))]

mod balance;
mod board;
mod engine;
mod error;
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
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "portable")]
mod proof;
#[cfg(feature = "portable")]
mod questions;
#[cfg(feature = "portable")]
pub mod record;
#[cfg(feature = "portable")]
mod review;
#[cfg(feature = "portable")]
mod solver;

#[cfg(feature = "toolbox")]
mod arena;
#[cfg(feature = "toolbox")]
pub mod book;
#[cfg(feature = "toolbox")]
mod cli;
#[cfg(all(feature = "toolbox", any(test, fuzzing)))]
pub mod fuzzing;
#[cfg(feature = "toolbox")]
mod generations;
#[cfg(feature = "toolbox")]
mod report;
#[cfg(feature = "toolbox")]
mod teaching;
#[cfg(feature = "toolbox")]
mod train;
#[cfg(feature = "toolbox")]
mod web;

pub use engine::Engine;
pub use error::{Error, ErrorKind};
pub use game::{Color, Foul, GameError, Outcome, Point, Position, Rule, Size, Stone, Symmetry};
pub use nnue::Network;
#[cfg(feature = "portable")]
pub use proof::{Check, Flaw, Proof};
#[cfg(feature = "portable")]
pub use review::{Fault, Mark, Review, ReviewedMove, Summary};
pub use search::{Limits, Line, Report, Score, Stop};
#[cfg(feature = "portable")]
pub use solver::{Budget, Defences, Method, Solution, Verdict};
pub use strength::Level;

/// The opening rules, by which the first stones are placed and the colours chosen.
pub mod opening {
    pub use crate::game::{Action, Opening, OpeningRule, Step, Zone};
}

/// The entry points of this package's binaries. They are not part of the library's API.
#[doc(hidden)]
pub mod binaries {
    #[cfg(feature = "toolbox")]
    pub use crate::cli::main as toolbox;
    pub use crate::protocol::main as engine;
}

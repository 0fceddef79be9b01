//! A gomoku, renju and caro engine, with a solver, game reviews and readers for game files.
//!
//! | To | Use |
//! |---|---|
//! | Keep a game by the rules | [`Position`] |
//! | Find a move | [`Engine::search`], within [`Limits`], perhaps at a [`Level`] |
//! | Prove a win, or stop one | [`Engine::solve`], [`Engine::defences`] and [`Proof`] |
//! | Prove a win that needs quiet moves | [`Prover`], perhaps from a [`Carpet`] |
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

mod engine;
mod error;
mod game;
#[cfg(feature = "portable")]
#[doc(hidden)]
pub mod internal;
mod protocol;
#[cfg(feature = "portable")]
mod study;
#[cfg(feature = "toolbox")]
mod toolbox;

pub use engine::Engine;
pub use engine::nnue::Network;
pub use engine::search::{Limits, Line, Report, Score, Stop};
pub use engine::strength::Level;
pub use error::{Error, ErrorKind};
pub use game::{Color, Foul, GameError, Outcome, Point, Position, Rule, Size, Stone, Symmetry};
#[cfg(feature = "portable")]
pub use study::{
    proof::{Check, Flaw, Proof},
    prover::{Carpet, Conclusion, Defence, Progress, Prover, Standing},
    record,
    review::{Fault, Mark, Review, ReviewedMove, Summary},
    solver::{Budget, Defences, Method, Solution, Verdict},
};
#[cfg(feature = "toolbox")]
pub use toolbox::book;
#[cfg(all(feature = "toolbox", any(test, fuzzing)))]
pub use toolbox::fuzzing;

/// The opening rules, by which the first stones are placed and the colours chosen.
pub mod opening {
    pub use crate::game::{Action, Opening, OpeningRule, Step, Zone};
    pub use crate::game::{opening_name, opening_named, opening_numbered};
}

/// The entry points of this package's binaries. They are not part of the library's API.
#[doc(hidden)]
pub mod binaries {
    /// Runs the engine. The first argument is the program's name.
    pub fn engine(arguments: Vec<std::ffi::OsString>) -> std::process::ExitCode {
        let book: Option<Box<dyn crate::protocol::book::SessionBook>> = cfg_select! {
            feature = "toolbox" => Some(Box::new(crate::toolbox::book::SessionFile::default())),
            _ => None,
        };
        crate::protocol::main(arguments, book)
    }

    #[cfg(feature = "toolbox")]
    pub use crate::toolbox::cli::main as toolbox;
}

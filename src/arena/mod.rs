//! Games between engines: matches of Gomocup-protocol programs, and self-play in process.

pub(crate) mod duel;
pub(crate) mod openings;
pub(crate) mod parallel;
mod process;
pub(crate) mod selfplay;
pub(crate) mod settings_file;
mod shard;
mod statistics;
pub(crate) mod tournament;
#[cfg(feature = "tune")]
pub(crate) mod tuner;

pub(crate) use process::CommandLine;
pub(crate) use shard::Shard;
pub(crate) use statistics::{Elo, Pairs, Sprt};

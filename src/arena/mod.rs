//! Games between engines: matches of Gomocup-protocol programs, and self-play in process.

pub(crate) mod openings;
mod parallel;
mod process;
pub(crate) mod selfplay;
mod shard;
mod statistics;
pub(crate) mod tournament;
#[cfg(feature = "tune")]
pub(crate) mod tuner;

pub(crate) use process::CommandLine;
pub(crate) use shard::Shard;
pub(crate) use statistics::Sprt;

//! Matches between Gomocup programs: their openings, statistics and reports.

pub(crate) mod bench;
pub(crate) mod cluster;
pub(crate) mod executor;
pub(crate) mod openings;
pub(crate) mod parallel;
mod process;
pub(crate) mod report;
pub(crate) mod settings_file;
mod shard;
mod statistics;
pub(crate) mod tournament;
pub(crate) mod wire;

pub(crate) use process::CommandLine;
pub(crate) use shard::Shard;
pub(crate) use statistics::{Elo, EloModel, Pairs, Sprt};

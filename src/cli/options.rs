//! Options that the subcommands which play games have in common.

use std::thread;

use clap::builder::{RangedU64ValueParser, TypedValueParser};
use clap::value_parser;

use crate::game::{Rule, Size};
use crate::memory::affordable_threads;

/// More than any machine has cores, and few enough for any machine to start.
const MAX_JOBS: u64 = 1024;

/// The game, and the seed of its openings.
#[derive(clap::Args)]
pub(super) struct GameOptions {
    /// freestyle, standard, renju, caro or caro-exact [default: freestyle]
    #[arg(long)]
    pub(super) rule: Option<Rule>,
    /// The board: 15, or 20x15 for a rectangle
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    pub(super) size: Size,
    /// The seed of the balanced openings
    #[arg(long, default_value_t = 1)]
    pub(super) seed: u64,
}

impl GameOptions {
    pub(super) fn rule(&self) -> Rule {
        self.rule.unwrap_or(Rule::Freestyle)
    }
}

/// No result depends on the jobs, so those that memory has no room for are left out.
pub(super) fn jobs_parser() -> impl TypedValueParser<Value = usize> {
    RangedU64ValueParser::from(1..=MAX_JOBS).map(affordable_threads)
}

pub(super) fn count_parser() -> RangedU64ValueParser<usize> {
    (1..=u64::from(u32::MAX)).into()
}

pub(super) fn nodes_parser() -> RangedU64ValueParser<u64> {
    value_parser!(u64).range(1..)
}

pub(super) fn cores() -> usize {
    affordable_threads(thread::available_parallelism().map_or(1, usize::from))
}

//! Options that subcommands have in common.

use std::fmt::Display;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::builder::{RangedU64ValueParser, TypedValueParser};
use clap::value_parser;
use serde::{Deserialize, Deserializer};

use super::toml_value::{Text, parsed};
use crate::engine::memory::affordable_threads;
use crate::engine::nnue::Network;
use crate::game::{Rule, Size};
use crate::study::record::{Decoding, Encoding};

/// More than any machine has cores, and few enough for any machine to start.
const MAX_JOBS: u64 = 1024;
const DEFAULT_SEED: u64 = 1;

/// The game, and the seed of its openings.
#[derive(clap::Args, Deserialize)]
#[serde(default)]
pub(super) struct GameOptions {
    /// freestyle, standard, renju, caro or caro-exact [default: freestyle]
    #[arg(long)]
    #[serde(deserialize_with = "parsed")]
    pub(super) rule: Option<Rule>,
    /// The board: 15, or 20x15 for a rectangle
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    #[serde(deserialize_with = "parsed_size")]
    pub(super) size: Size,
    /// The seed of the balanced openings
    #[arg(long, default_value_t = DEFAULT_SEED)]
    pub(super) seed: u64,
}

impl Default for GameOptions {
    fn default() -> GameOptions {
        GameOptions { rule: None, size: Size::default(), seed: DEFAULT_SEED }
    }
}

fn parsed_size<'de, D: Deserializer<'de>>(value: D) -> Result<Size, D::Error> {
    super::parse_size(&Text::deserialize(value)?.0).map_err(serde::de::Error::custom)
}

impl GameOptions {
    pub(super) fn rule(&self) -> Rule {
        self.rule.unwrap_or(Rule::Freestyle)
    }
}

#[derive(clap::Args)]
pub(super) struct NetworkOption {
    /// A network from `shisan train`, in place of the built-in one
    #[arg(long = "net", id = "net", value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
}

impl NetworkOption {
    pub(super) fn load(&self) -> Result<Network> {
        Ok(self.file.as_deref().map_or_else(|| Ok(Network::embedded()), Network::load)?)
    }
}

#[derive(Clone, Copy, Default, clap::Args, Deserialize)]
#[serde(default)]
pub(super) struct EncodingOption {
    /// The encoding of files that are not in UTF-8, such as gbk, big5, shift_jis or windows-1251,
    /// and of a .lib that is written [default: what the input states, or a guess]
    #[arg(long, value_name = "LABEL")]
    #[serde(deserialize_with = "parsed")]
    pub(super) encoding: Option<Encoding>,
}

/// Says so if the text of the file `name` may have been misread.
pub(super) fn warn_of_decoding(name: impl Display, decoding: Decoding) {
    if let Some(warning) = decoding.warning("--encoding") {
        super::warn(format_args!("{name}: {warning}"));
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

pub(super) fn ms_parser() -> impl TypedValueParser<Value = Duration> {
    value_parser!(u32).range(1..).map(|ms| Duration::from_millis(ms.into()))
}

pub(super) fn cores() -> usize {
    affordable_threads(thread::available_parallelism().map_or(1, usize::from))
}

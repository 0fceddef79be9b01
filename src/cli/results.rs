//! `shisan results`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::paths::Stdout;
use crate::arena::tournament::{self, Summary, Tally};

/// Print the results of a match from its folder, or from the folders of its shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan results runs/shard-*")]
pub(super) struct Args {
    /// Folders that `shisan match --out` wrote, finished or not
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    print(&tournament::merge(&args.folders)?, args.json)
}

pub(super) fn print(tally: &Tally, json: bool) -> Result<()> {
    let summary = Summary::of(tally);
    let text = if json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
    Ok(Stdout.write_all(text.as_bytes())?)
}

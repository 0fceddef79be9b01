//! `shisan bench`: a fixed search, whose node count is the engine's signature.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use crate::engine::nnue::Simd;
use crate::toolbox::arena::bench::search_all;

/// Search a fixed set of positions in all rules, and print the nodes and the speed
///
/// The node count is the same on every machine.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan bench | tail -1")]
pub(super) struct Args {
    /// How deep to search each position
    #[arg(long, default_value_t = 18, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
    /// Print one line for each instruction set that this CPU has
    #[arg(long)]
    paths: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut out = io::stdout().lock();
    if args.paths {
        for simd in Simd::available() {
            let total = describe(search_all(simd, args.depth, &mut io::sink())?);
            writeln!(out, "{simd:<7} {total}")?;
        }
    } else {
        let total = describe(search_all(Simd::widest(), args.depth, &mut out)?);
        writeln!(out, "{total}")?;
    }
    Ok(())
}

fn describe((nodes, time): (u64, Duration)) -> String {
    format!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64())
}

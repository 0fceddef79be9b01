//! `shisan openings`.

use std::io::Write;

use anyhow::Result;

use super::options::{self, GameOptions};
use super::paths::Stdout;
use crate::study::record::list;
use crate::toolbox::arena::openings::{Generator, small_engine};

/// Print balanced openings in pos notation, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan openings --rule renju --count 500 > renju15.txt")]
pub(super) struct Args {
    /// How many openings; all differ
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = options::count_parser())]
    count: usize,
    #[command(flatten)]
    game: GameOptions,
    /// The search that must find each opening level
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = options::nodes_parser())]
    nodes: u64,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::jobs_parser())]
    jobs: Option<usize>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (rule, GameOptions { size, seed, .. }) = (args.game.rule(), args.game);
    let generator = Generator { rule, size, seed, nodes: args.nodes, draw_after: None };
    let jobs = args.jobs.unwrap_or_else(options::cores).min(args.count);
    let mut engines: Vec<_> = (0..jobs).map(|_| small_engine()).collect();
    generator.distinct(&mut engines, args.count, |opening| {
        Ok(writeln!(Stdout, "{}", list::write_pos(opening.moves(), size))?)
    })
}

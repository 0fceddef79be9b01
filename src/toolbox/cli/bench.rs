//! `shisan bench`: a fixed search, whose node count is the engine's signature.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use crate::engine::Engine;
use crate::engine::nnue::Simd;
use crate::engine::search::{Limits, Stop};
use crate::game::{Position, Rule, Size};
use crate::study::record::list;

/// Early and middle games from self-play: the rule, the side of the board, and the moves.
const POSITIONS: &str = include_str!("bench.txt");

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
            let total = search_all(simd, args.depth, &mut io::sink())?;
            writeln!(out, "{simd:<7} {total}")?;
        }
    } else {
        let total = search_all(Simd::widest(), args.depth, &mut out)?;
        writeln!(out, "{total}")?;
    }
    Ok(())
}

/// Writes a line for each position, and returns the line for them all.
fn search_all(simd: Simd, depth: u32, out: &mut impl Write) -> Result<String> {
    let mut engine = Engine::new();
    engine.set_memory(24 << 20);
    engine.set_simd(simd);
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for line in POSITIONS.lines() {
        let fields: Vec<&str> = line.split(' ').collect();
        let (rule, size): (Rule, _) = (fields[0].parse()?, Size::square(fields[1].parse()?)?);
        let mut position = Position::new(rule, size);
        for point in list::read_moves(fields[2], size)? {
            position.play(point)?;
        }
        engine.clear();
        let report = engine.search(&position, &limits, &Stop::default(), |_| {})?;
        let (best, score) = (size.label(report.best_move()), report.score());
        writeln!(out, "{rule:<10} {size} {best:>4} {score:>5} {:>9} nodes", report.nodes)?;
        nodes += report.nodes;
        time += report.elapsed;
    }
    Ok(format!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64()))
}

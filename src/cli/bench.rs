//! `shisan bench`: a fixed search, whose node count is the engine's signature.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use crate::record;
use crate::{Engine, Limits, Rule, Size, Stop};

/// Early and middle games from self-play: the rule, the side of the board, and the moves.
const POSITIONS: &str = include_str!("bench.txt");

/// Search a fixed set of positions in all rules, and print the nodes and the speed
///
/// The node count is the same on every machine.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan bench | tail -1")]
pub(super) struct Args {
    /// How deep to search each position
    #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut out = io::stdout().lock();
    let mut engine = Engine::new();
    engine.set_memory(24 << 20);
    let limits = Limits { depth: Some(args.depth), ..Limits::default() };
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for line in POSITIONS.lines() {
        let fields: Vec<&str> = line.split(' ').collect();
        let (rule, size): (Rule, _) = (fields[0].parse()?, Size::square(fields[1].parse()?)?);
        let mut position = crate::Position::new(rule, size);
        for &point in &record::read_games(fields[2].as_bytes(), size)?[0].moves {
            position.play(point)?;
        }
        engine.clear();
        let report = engine.search(&position, &limits, &Stop::default(), |_| {})?;
        let (best, score) = (size.label(report.best_move()), report.score());
        writeln!(out, "{rule:<10} {size} {best:>4} {score:>5} {:>9} nodes", report.nodes)?;
        nodes += report.nodes;
        time += report.elapsed;
    }
    writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64())?;
    Ok(())
}

//! The bench: a fixed search, whose node count tells one engine from another, and whose speed one
//! machine from another.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use super::openings::small_engine;
use crate::engine::nnue::Simd;
use crate::engine::search::{Limits, Stop};
use crate::game::{Position, Rule, Size};

/// Early and middle games from self-play: the rule, the side of the board, and the moves.
const POSITIONS: &str = include_str!("bench.txt");
const SIGNATURE_DEPTH: u32 = 5;
const SPEED_DEPTH: u32 = 8;
/// The fastest counts, since a run can only be disturbed for the worse.
const SPEED_RUNS: usize = 3;

/// A node count that is the same on every machine, and differs between engines that play differently.
pub(super) fn signature() -> Result<u64> {
    Ok(search_all(Simd::widest(), SIGNATURE_DEPTH, &mut io::sink())?.0)
}

/// This machine's nodes a second.
pub(super) fn speed() -> Result<f64> {
    (0..SPEED_RUNS).try_fold(0.0, |fastest: f64, _| {
        let (nodes, time) = search_all(Simd::widest(), SPEED_DEPTH, &mut io::sink())?;
        Ok(fastest.max(nodes as f64 / time.as_secs_f64()))
    })
}

/// Writes a line for each position, and returns the nodes and the time of them all.
pub(crate) fn search_all(simd: Simd, depth: u32, out: &mut impl Write) -> Result<(u64, Duration)> {
    let mut engine = small_engine();
    engine.set_simd(simd);
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for line in POSITIONS.lines() {
        let fields: Vec<&str> = line.split(' ').collect();
        let (rule, size): (Rule, _) = (fields[0].parse()?, Size::square(fields[1].parse()?)?);
        let position = Position::parse(fields[2], rule, size)?;
        engine.clear();
        let report = engine.search(&position, &limits, &Stop::default(), |_| {})?;
        let (best, score) = (size.label(report.best_move()), report.score());
        writeln!(out, "{rule:<10} {size} {best:>4} {score:>5} {:>9} nodes", report.nodes)?;
        nodes += report.nodes;
        time += report.elapsed;
    }
    Ok((nodes, time))
}

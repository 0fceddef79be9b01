//! `shisan review`.

mod inputs;
mod report;

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;
use std::{iter, thread};

use anyhow::Result;

use super::engines::AnalysisOptions;
use super::options::{count_parser, jobs_parser};
use super::overwrite::Overwrite;
use super::paths::finish_output;
use super::positions::Options;
use super::progress::Progress;
use super::stop_on_interrupt;
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::study::review::{REVIEW_NODES, ReviewedMove};
use crate::study::solver::Budget;
use crate::toolbox::arena::parallel::in_order;
use crate::toolbox::files::Output;
use inputs::{Entry, Inputs};
use report::Report;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);

/// Mark the moves of a game that missed a forced win, allowed one, or lost much win rate
#[derive(clap::Args)]
#[command(after_help = "The default limit is 100,000 nodes a move, and more where the game turned.

Examples:
  shisan review game.psq --rule renju --sgf reviewed.sgf
  shisan review season/ --from 6 --jobs 4")]
pub(super) struct Args {
    #[command(flatten)]
    options: Options,
    /// More files of games; any input may be a folder
    more: Vec<PathBuf>,
    /// The first move to review [default: the first after an imposed opening]
    #[arg(long, value_name = "N", value_parser = count_parser())]
    from: Option<usize>,
    /// How many games to review at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = jobs_parser())]
    jobs: usize,
    /// Write the games to this SGF file, with win rates, marks and the better moves; - is standard output
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let inputs = Inputs::find(&args.options, &args.more)?;
    if let Some(path) = &args.sgf {
        args.overwrite.check(path, "sgf", inputs.paths().chain(args.analysis.files()))?;
    }
    let new_engine = args.analysis.engine.maker(None, args.analysis.open_book(0)?)?;
    let mut engines: Vec<Engine> = iter::repeat_with(new_engine).take(args.jobs).collect();
    let stop = stop_on_interrupt()?;
    let mut report = Report::new(args.options.json, args.sgf.as_deref());
    let (mut output, mut printed) = (args.sgf.as_deref().map(Output::new), Ok(()));
    let (read, written) = thread::scope(|scope| {
        let (sender, entries) = mpsc::sync_channel(0);
        let (inputs, stop) = (&inputs, &stop);
        let take = move |entry| !stop.is_raised() && sender.send(entry).is_ok();
        let reader = scope.spawn(move || inputs.read(take));
        let work = |engine: &mut Engine, entry| Ok(review(engine, entry, &args, stop));
        let written = in_order(&mut engines, entries.into_iter(), work, |(mut entry, moves)| {
            if printed.is_ok() {
                printed = report.game(&entry, &moves);
            }
            // A closed pipe does not cut the file short.
            let Some(output) = &mut output else { return Ok(printed.is_ok()) };
            entry.game.annotate(&mut entry.record, &moves);
            output.append(entry.record.to_sgf().as_bytes()).map(|()| true)
        });
        (reader.join().expect("the reader has not panicked"), written)
    });
    written?;
    if let Some(output) = output {
        finish_output(output, read.is_ok() && !stop.is_raised())?;
    }
    let printed = printed.and_then(|()| report.players());
    read.and(printed.map_err(Into::into))
}

fn review(
    engine: &mut Engine,
    mut entry: Entry,
    args: &Args,
    stop: &Stop,
) -> (Entry, Vec<ReviewedMove>) {
    let time = args.options.ms;
    let nodes = args.options.nodes.or(time.is_none().then_some(REVIEW_NODES));
    if let Some(number) = args.from {
        entry.game.judge_from(number);
    }
    // Several bars would draw over each other, and the games' own lines show the progress then.
    let total = entry.game.numbers().len() as u64;
    let mut progress = (args.jobs == 1).then(|| Progress::new(total, PROGRESS_INTERVAL));
    let status = format!("moves of game {}", entry.number);
    engine.clear();
    let moves = entry.game.review(engine, Budget { time, nodes }, stop, |done| {
        progress.iter_mut().for_each(|progress| progress.update(done.len() as u64, status.clone()))
    });
    (entry, moves)
}

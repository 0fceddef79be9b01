//! The `shisan` command line, with a file for each subcommand.

mod analyse;
mod bench;
mod book;
mod claim;
pub(crate) mod cluster;
pub(crate) mod cluster_proof;
mod completions;
mod convert;
mod engines;
pub(crate) mod function_match;
mod games;
mod match_engines;
mod matches;
mod openings;
mod options;
mod overwrite;
mod paths;
mod play;
mod positions;
mod prepare;
mod progress;
mod proof_file;
mod prove;
mod puzzles;
mod results;
mod review;
mod selfplay;
mod solve;
mod sprt_options;
mod suite;
mod toml_value;
mod tournament;
mod tournament_file;
mod train;
#[cfg(feature = "tune")]
mod tune;
mod verify;

use std::env;
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};

use crate::engine::search::Stop;
use crate::engine::stack::run_on_large_stack;
use crate::game::Size;

/// The toolbox around the Shisan gomoku engine.
#[derive(Parser)]
#[command(name = "shisan", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Analyse(analyse::Args),
    Review(review::Args),
    Solve(solve::Args),
    Prove(prove::Args),
    Verify(verify::Args),
    Puzzles(puzzles::Args),
    Prepare(prepare::Args),
    Book(book::Args),
    Bench(bench::Args),
    Train(train::Args),
    #[cfg(feature = "tune")]
    Tune(tune::Args),
    Match(Box<matches::Args>),
    Tournament(tournament::Args),
    Results(results::Args),
    Suite(Box<suite::Args>),
    Selfplay(selfplay::Args),
    Openings(openings::Args),
    Convert(convert::Args),
    Completions(completions::Args),
}

/// Runs the toolbox on the process's arguments.
pub fn main() -> ExitCode {
    main_with(env::args_os().collect())
}

/// Runs the toolbox on `arguments`, the first of which is the program's name.
pub fn main_with(arguments: Vec<OsString>) -> ExitCode {
    run_to_the_end(|| run(Cli::parse_from(arguments).command))
}

/// Runs a command, and reports its error.
fn run_to_the_end(command: impl FnOnce() -> Result<()> + Send + 'static) -> ExitCode {
    run_on_large_stack(|| match command() {
        Err(error) if !is_closed_pipe(&error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    })
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Analyse(args) => analyse::run(args),
        Command::Review(args) => review::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Prove(args) => prove::run(args, None),
        Command::Verify(args) => verify::run(args),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Prepare(args) => prepare::run(args),
        Command::Book(args) => book::run(args),
        Command::Play(args) => play::run(args),
        #[cfg(feature = "tune")]
        Command::Tune(args) => tune::run(args),
        Command::Train(args) => train::run(args, None),
        Command::Bench(args) => bench::run(args),
        Command::Match(args) => matches::run(*args, None),
        Command::Tournament(args) => tournament::run(args),
        Command::Results(args) => results::run(args),
        Command::Suite(args) => suite::run(*args),
        Command::Selfplay(args) => selfplay::run(args, None),
        Command::Openings(args) => openings::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    }
}

/// A warning that nobody reads is no reason to stop.
fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {text}");
}

/// A signal that Ctrl-C raises.
fn stop_on_interrupt() -> Result<Stop> {
    let stop = Stop::default();
    let signal = stop.clone();
    ctrlc::set_handler(move || signal.raise())?;
    Ok(stop)
}

/// Whether the reader of our output has had enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Reads a `--size`: `15`, or `20x15` for a rectangle.
fn parse_size(text: &str) -> Result<Size> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |side: &str| side.parse().ok().context("a size is 15, or 20x15 for a rectangle");
    Ok(Size::new(side(width)?, side(height)?)?)
}

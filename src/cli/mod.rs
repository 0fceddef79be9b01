//! The `shisan` command line, with a file for each subcommand.

use std::process::ExitCode;

use clap::Parser;

/// The toolbox around the Shisan gomoku engine.
#[derive(Parser)]
#[command(name = "shisan", version)]
struct Cli {}

/// Runs the toolbox on the process's arguments.
pub fn main() -> ExitCode {
    Cli::parse();
    ExitCode::SUCCESS
}

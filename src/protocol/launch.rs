//! The command line of `pbrain-shisan`.

use std::env;
use std::ffi::OsString;
use std::io::{self, BufReader, Write};
use std::process::ExitCode;

use super::inbox::Inbox;
use super::lines::Lines;
use super::parse::Commands;
use super::replies::Replies;
use super::session::{Library, Session};
use crate::engine::Engine;
use crate::nnue::Network;
use crate::stack::run_on_large_stack;

const VERSION: &str = concat!("pbrain-shisan ", env!("CARGO_PKG_VERSION"));
const HELP: &str = "\
A gomoku, renju and caro engine. It speaks the Gomocup protocol on standard input and output.

Usage: pbrain-shisan [OPTIONS]

Options:
      --net <FILE>  Play with a network from `shisan train`, not the built-in one
      --book <FILE> Play from an opening book of `shisan book`
      --force-utf8  No effect; Yixin-Board passes it
  -h, --help        Print help
  -V, --version     Print version

Example: type START 15, then BEGIN, then TURN 8,8 for your own move; END quits.
protocol.md lists every command.";

/// Runs the engine on standard input and output.
pub fn main() -> ExitCode {
    main_with(env::args_os().collect())
}

/// The same with these `arguments`, the first of which is the program's name.
pub fn main_with(arguments: Vec<OsString>) -> ExitCode {
    let (mut network, mut library) = (None, Library::default());
    let mut arguments = arguments.into_iter().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_string_lossy().as_ref() {
            "--force-utf8" => {}
            "-h" | "--help" => return print(HELP),
            "-V" | "--version" => return print(VERSION),
            "--net" => match arguments.next().map(|path| Network::load(path.as_ref())) {
                Some(Ok(loaded)) => network = Some(loaded),
                Some(Err(error)) => return refuse(&format!("{error:#}")),
                None => return refuse("--net needs a file"),
            },
            "--book" => match arguments.next().map(|path| Library::open(path.as_ref())) {
                Some(Ok(opened)) => library = opened,
                Some(Err(error)) => return refuse(&format!("{error:#}")),
                None => return refuse("--book needs a file"),
            },
            unknown => return refuse(&format!("unknown argument {unknown:?}; try --help")),
        }
    }
    run_on_large_stack(|| serve(network.map_or_else(Engine::new, Engine::with_network), library))
}

fn refuse(cause: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {cause}");
    ExitCode::from(2)
}

fn print(text: &str) -> ExitCode {
    // A reader that has gone wanted no more.
    let _ = writeln!(io::stdout(), "{text}");
    ExitCode::SUCCESS
}

fn serve(engine: Engine, library: Library) -> ExitCode {
    let inbox = Inbox::reading(Commands::new(Lines::new(BufReader::new(io::stdin()))));
    Session::new(engine, library, inbox, Replies::new(io::stdout())).run();
    ExitCode::SUCCESS
}

//! The command line of `pbrain-shisan`.

use std::io::{self, BufReader, Write};
use std::process::ExitCode;
use std::{env, thread};

use super::inbox::Inbox;
use super::lines::Lines;
use super::parse::Commands;
use super::replies::Replies;
use super::session::Session;
use crate::engine::Engine;
use crate::nnue::Network;

const VERSION: &str = concat!("pbrain-shisan ", env!("CARGO_PKG_VERSION"));
const HELP: &str = "\
A gomoku, renju and caro engine. It speaks the Gomocup protocol on standard input and output.

Usage: pbrain-shisan [OPTIONS]

Options:
      --net <FILE>  Play with a network from `shisan train`, not the built-in one
      --force-utf8  No effect; Yixin-Board passes it
  -h, --help        Print help
  -V, --version     Print version

Example: type START 15, then BEGIN, then TURN 8,8 for your own move; END quits.
protocol.md lists every command.";

/// The search recurses, and Windows gives the main thread as little as 1 MiB.
const STACK_BYTES: usize = 8 << 20;

/// Runs the engine on standard input and output.
pub fn main() -> ExitCode {
    let mut engine = Engine::new();
    let mut arguments = env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_string_lossy().as_ref() {
            "--force-utf8" => {}
            "-h" | "--help" => return print(HELP),
            "-V" | "--version" => return print(VERSION),
            "--net" => match arguments.next().map(|path| Network::load(path.as_ref())) {
                Some(Ok(network)) => engine.set_network(network),
                Some(Err(error)) => return refuse(&format!("{error:#}")),
                None => return refuse("--net needs a file"),
            },
            unknown => return refuse(&format!("unknown argument {unknown:?}; try --help")),
        }
    }
    serve(engine)
}

fn refuse(cause: &str) -> ExitCode {
    eprintln!("error: {cause}");
    ExitCode::from(2)
}

fn print(text: &str) -> ExitCode {
    // A reader that has gone wanted no more.
    let _ = writeln!(io::stdout(), "{text}");
    ExitCode::SUCCESS
}

fn serve(engine: Engine) -> ExitCode {
    let inbox = Inbox::reading(Commands::new(Lines::new(BufReader::new(io::stdin()))));
    let session = move || Session::new(engine, inbox, Replies::new(io::stdout())).run();
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(session);
    match thread.expect("a thread for the session").join() {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    }
}

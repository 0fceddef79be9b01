//! The command line of `pbrain-shisan`.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufReader, Write};
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, bail};

use super::book::SessionBook;
use super::inbox::Inbox;
use super::parse::Commands;
use super::session;
use super::settings::{Resources, share_of_machine};
use crate::engine::Engine;
use crate::engine::memory;
use crate::engine::nnue::Network;
use crate::engine::stack::run_on_large_stack;

const VERSION: &str = concat!("pbrain-shisan ", env!("CARGO_PKG_VERSION"));
const HELP: &str = "\
A gomoku, renju and caro engine. It speaks the Gomocup protocol on standard input and output.

Usage: pbrain-shisan [OPTIONS]

Options:
      --net <FILE>     Play with a network from `shisan train`, not the built-in one
      --book <FILE>    Play from an opening book of `shisan book`
      --threads <N>    Search threads, unless the manager sets them; 0 is all cores [default: 1]
      --memory <SIZE>  The most memory, such as 512M or 8G; 0 is a quarter of the machine's
      --ponder         Think on the opponent's time, unless the manager turns that off
      --force-utf8     No effect; Yixin-Board passes it
  -h, --help           Print help
  -V, --version        Print version

Example: type START 15, then BEGIN, then TURN 8,8 for your own move; END quits.
protocol.md lists every command.";

/// Runs the engine on standard input and output. The first argument is the program's name.
pub(crate) fn main(arguments: Vec<OsString>, book: Option<Box<dyn SessionBook>>) -> ExitCode {
    match parse(arguments, book) {
        // A reader that has gone wanted no more.
        Ok(Request::Print(text)) => drop(writeln!(io::stdout(), "{text}")),
        Ok(Request::Serve(options)) => return run_on_large_stack(|| serve(options)),
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

enum Request {
    Print(&'static str),
    Serve(Options),
}

#[derive(Default)]
struct Options {
    network: Option<Network>,
    book: Option<Box<dyn SessionBook>>,
    resources: Resources,
}

fn parse(arguments: Vec<OsString>, book: Option<Box<dyn SessionBook>>) -> Result<Request> {
    let mut options = Options { book, ..Options::default() };
    if cfg!(feature = "unlimited") {
        options.resources = Resources { threads: Some(cores()), memory: None, ponders: true };
    }
    let mut arguments = arguments.into_iter().skip(1);
    while let Some(argument) = arguments.next() {
        let name = argument.to_string_lossy();
        let mut value = |kind| arguments.next().with_context(|| format!("{name} needs {kind}"));
        match name.as_ref() {
            "--force-utf8" => {}
            "-h" | "--help" => return Ok(Request::Print(HELP)),
            "-V" | "--version" => return Ok(Request::Print(VERSION)),
            "--net" => options.network = Some(Network::load(value("a file")?)?),
            "--book" => {
                let path = value("a file")?;
                options.book.as_mut().context("this build has no book")?.open(path.as_ref())?;
            }
            "--threads" => options.resources.threads = Some(threads(&value("a number")?)?),
            "--memory" => {
                let bytes = memory::parse_bytes(&value("a size")?.to_string_lossy());
                let bytes = bytes.context("--memory")?;
                options.resources.memory =
                    Some(if bytes == 0 { share_of_machine() } else { bytes });
            }
            "--ponder" => options.resources.ponders = true,
            unknown => bail!("unknown argument {unknown:?}; try --help"),
        }
    }
    Ok(Request::Serve(options))
}

fn threads(text: &OsStr) -> Result<u64> {
    match text.to_string_lossy().parse() {
        Ok(0) => Ok(cores()),
        Ok(threads) if threads <= Engine::MAX_THREADS as u64 => Ok(threads),
        _ => bail!("--threads takes a number from 0 to {}, not {text:?}", Engine::MAX_THREADS),
    }
}

fn cores() -> u64 {
    thread::available_parallelism().map_or(1, |cores| cores.get() as u64)
}

fn serve(Options { network, book, resources }: Options) -> ExitCode {
    let engine = network.map_or_else(Engine::new, Engine::with_network);
    let inbox = Inbox::reading(Commands::new(BufReader::new(io::stdin())));
    session::serve(engine, resources, book, inbox, io::stdout());
    ExitCode::SUCCESS
}

#[test]
fn the_command_line_sets_the_resources_or_names_its_fault() {
    let parse = |line: &str| match parse(line.split(' ').map(OsString::from).collect(), None) {
        Ok(Request::Serve(options)) => Ok(options.resources),
        Ok(Request::Print(text)) => Err(text.to_owned()),
        Err(error) => Err(format!("{error:#}")),
    };
    let resources = |threads, memory| {
        Ok(Resources { threads: Some(threads), memory: Some(memory), ponders: true })
    };
    assert_eq!(parse("x --threads 3 --memory 2G --ponder"), resources(3, 2 << 30));
    assert_eq!(parse("x --ponder --memory 0 --threads 0"), resources(cores(), share_of_machine()));
    for (line, cause) in [
        ("x --threads", "--threads needs a number"),
        ("x --threads 257", "from 0 to 256"),
        ("x --memory 512", "--memory: "),
        ("x --memory lots", "such as 512M"),
    ] {
        assert!(parse(line).unwrap_err().contains(cause), "{line}");
    }
}

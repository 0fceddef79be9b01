//! `shisan play`: the board in a browser.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::engines::AnalysisOptions;
use super::paths::Stdout;
use crate::toolbox::web::{Archive, Server};

/// Several searches may run at once, each with a table of its own.
const HASH_MIB: usize = 64;
/// More than the glances that draw the graph and the heat map.
const LEAST_KEPT_NODES: u64 = 40_000;

/// Play and analyse on a board in your browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan play --port 8080 --no-open")]
pub(super) struct Args {
    /// The port on 127.0.0.1, or 0 for any [default: the first free one from 5555]
    #[arg(long)]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Where the board's games are kept [default: .shisan/games.sqlite in your home folder]
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let book = args.analysis.open_book(LEAST_KEPT_NODES)?;
    let new_engine = args.analysis.engine.maker(Some(HASH_MIB), book.clone())?;
    let path = args.games.or_else(|| Some(env::home_dir()?.join(".shisan").join("games.sqlite")));
    let archive = (path.map(Archive::at).transpose())
        .map_err(|error| anyhow!("{error:#}; name another file with --games"))?;
    let server = Server::bind(args.port)?;
    let url = server.url();
    writeln!(Stdout, "The board is at {url}\nStop it with Quit on the page, or Ctrl-C.")?;
    if !args.no_open && open::that_detached(&url).is_err() {
        writeln!(io::stderr(), "No browser could be started; open the address in one.")?;
    }
    server.run(Box::new(new_engine), book, archive);
    Ok(())
}

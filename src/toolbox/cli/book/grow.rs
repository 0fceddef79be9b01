//! `shisan book grow`.

use std::io::{self, Write};
use std::iter;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::{BookPosition, show};
use crate::game::GameError;
use crate::toolbox::book::{Book, Facts, Grower, SharedBook};
use crate::toolbox::cli::engines::EngineOptions;
use crate::toolbox::cli::{options, stop_on_interrupt, warn};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);
const HASH_MIB: usize = 64;

/// Deepen the book below a position, best lines first; the same command goes on after a stop
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    at: BookPosition,
    /// Milliseconds in all [default: until Ctrl-C, or until the position is decided]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    ms: Option<u32>,
    /// Nodes for each position
    #[arg(long, default_value_t = Grower::USUAL_NODES, value_parser = clap::value_parser!(u64).range(1000..))]
    nodes: u64,
    /// Positions at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::jobs_parser())]
    jobs: Option<usize>,
    /// Print the position at the end as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let new_engine = args.engine.maker(Some(HASH_MIB), None)?;
    let book = Book::open_or_create(&args.at.common.book)?;
    let root = args.at.position(&book)?;
    ensure!(root.outcome().is_none(), GameError::GameOver);
    let mut engines: Vec<_> =
        iter::repeat_with(new_engine).take(args.jobs.unwrap_or_else(options::cores)).collect();
    let (book, stop) = (SharedBook::new(book, 0, warn), stop_on_interrupt()?);
    let deadline = args.ms.map(|ms| Instant::now() + Duration::from_millis(ms.into()));
    let (mut stored, mut last_line) = (0u64, None::<Instant>);
    let progress = || {
        stored += 1;
        if last_line.is_none_or(|at| at.elapsed() >= PROGRESS_INTERVAL)
            && let Ok(page) = book.lock().page(&root)
            && let Some(value) = page.facts.as_ref().and_then(Facts::value)
            && let Some(best) = page.best_scored()
        {
            last_line = Some(Instant::now());
            let (best, rate) = (root.size().label(best), 100.0 * value.score.win_rate());
            let _ = writeln!(io::stderr(), "{stored} positions stored; best {best}, {rate:.1}%");
        }
    };
    Grower { book: &book, root: &root, nodes: args.nodes, deadline, stop: &stop }
        .run(&mut engines, progress)?;
    show::print(&book.lock(), &root, None, args.json)
}

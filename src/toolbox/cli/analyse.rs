//! `shisan analyse`.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::engines::AnalysisOptions;
use super::paths::{Stdout, show_board};
use super::positions::Options;
use super::stop_on_interrupt;
use crate::engine::search::{Limits, Line, Report};
use crate::game::{Size, Twins};

const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// Show the best moves, with their win rates and variations
#[derive(clap::Args)]
#[command(after_help = "Win rates are for the side to move. The default limit is 5 s.

Example:
  shisan analyse h8i9i7 --rule renju --lines 3 --ms 2000")]
pub(super) struct Args {
    #[command(flatten)]
    options: Options,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value = "3", value_parser = clap::value_parser!(u16).range(1..=1024))]
    lines: u16,
    /// List one of each set of symmetric moves
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut input = args.options.open()?;
    let mut games = args.options.read(input.as_mut())?;
    let stop = stop_on_interrupt()?;
    let mut limits = Limits {
        turn: args.options.time(DEFAULT_TIME),
        nodes: args.options.nodes,
        lines: args.lines.into(),
        ..Limits::default()
    };
    let book = args.analysis.open_book(0)?;
    let mut engine = args.analysis.engine.maker(None, book.clone())?();
    while !stop.is_raised()
        && let Some((position, moves)) = &games.next(|record| args.options.position(&record))
    {
        let is_table = !games.is_collection() && !args.options.json;
        // A terminal shows each depth in place of the last; a pipe gets them one after another.
        let is_stream = is_table && !io::stdout().is_terminal();
        let size = position.size();
        let live =
            if is_table && !is_stream { ProgressBar::no_length() } else { ProgressBar::hidden() };
        live.set_style(ProgressStyle::with_template("{msg}")?);
        let mut streamed = Ok(());
        engine.clear();
        if args.distinct {
            limits.excluded = Twins::on_board(position).repeats();
        }
        let report = engine.search(position, &limits, &stop, |report| {
            if !is_stream {
                live.set_message(table(report, size));
            } else if let Err(error) = writeln!(Stdout, "{}", table(report, size)) {
                streamed = Err(error);
                stop.raise();
            }
        })?;
        live.finish_and_clear();
        streamed?;
        let page = book.as_ref().map(|book| book.lock().page(position)).transpose()?;
        if args.options.json {
            let mut object = json!(report.labelled(size));
            object["position"] = json!(moves);
            object["to_move"] = json!(position.to_move().to_string());
            page.iter().for_each(|page| object["book"] = json!(page.to_json()));
            writeln!(Stdout, "{object}")?;
        } else if !is_table {
            let lines: Vec<String> = report.lines.iter().map(|line| row(line, size)).collect();
            writeln!(Stdout, "depth {}; {}", report.depth, lines.join("; "))?;
        } else if !is_stream {
            show_board(position, &report.lines[0].moves)?;
            writeln!(Stdout, "{}", table(&report, size))?;
        }
        if let Some(page) = page.filter(|_| is_table) {
            writeln!(Stdout, "in the book:\n{}", super::book::table(&page, position))?;
        }
    }
    games.finish()
}

fn table(report: &Report, size: Size) -> String {
    let (depth, nodes, ms) = (report.depth, report.nodes, report.elapsed.as_millis());
    let ranked = report.lines.iter().zip(1..);
    let rows = ranked.map(|(line, rank)| format!("\n{rank:>3}. {}", row(line, size)));
    format!("depth {depth}, {nodes} nodes, {ms} ms{}", rows.collect::<String>())
}

/// A move with its win rate, its score and its line.
pub(super) fn row(line: &Line, size: Size) -> String {
    let (percent, moves) = (100.0 * line.score.win_rate(), size.labels(&line.moves));
    format!("{:<3} {percent:5.1}% {:>5}  {}", moves[0], line.score, moves.join(" "))
}

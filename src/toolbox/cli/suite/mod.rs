//! `shisan suite`.

mod report;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::games::Input;
use super::match_engines::EngineOptions;
use super::options::{self, EncodingOption};
use super::paths::Stdout;
use super::progress::Progress;
use super::stop_on_interrupt;
use crate::game::{Rule, Size};
use crate::study::puzzles::Exercise;
use crate::study::record::{Defaults, Record};
use crate::toolbox::arena::tournament::{Question, examine};
use report::{Report, Row};

/// Give each position of a test suite to Gomocup engines, and compare what they solve
#[derive(clap::Args)]
#[command(
    after_help = "A position is solved by a move that is marked right, or else by one that is not marked \
wrong. Where no move is marked, it is solved by announcing a win.

Example:
  shisan suite puzzles.sgf ./pbrain-shisan ./pbrain-other --turn-ms 1000"
)]
pub(super) struct Args {
    /// An SGF file with right or wrong moves marked, a list of positions, or - for standard input
    file: PathBuf,
    /// Each engine's command; quote one that has arguments
    #[arg(required = true, value_name = "ENGINE")]
    engines: Vec<String>,
    /// freestyle, standard, renju, caro or caro-exact [default: the file's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, unless the file states one
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    size: Size,
    /// Positions at a time; engines that share a core find less
    #[arg(long, value_name = "N", default_value = "1", value_parser = options::jobs_parser())]
    jobs: usize,
    /// How late a move may be
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    tolerance_ms: u32,
    /// Print a JSON object for each position, and last one with the totals
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    engine_options: EngineOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let engines = args.engine_options.settings(&args.engines)?;
    let mut input = Input::open(&args.file, args.encoding)?;
    let mut games =
        input.read(Defaults { rule: args.rule.unwrap_or(Rule::Freestyle), size: args.size });
    let read = |mut record: Record| -> Result<Vec<_>> {
        args.rule.into_iter().for_each(|rule| record.header.set_rule(rule));
        let ask = |exercise: Exercise| {
            Ok((Question::new(&exercise.position, &exercise.stones)?, exercise))
        };
        Exercise::all_in(&record)?.into_iter().map(ask).collect()
    };
    let (mut questions, mut exercises) = (Vec::new(), Vec::new());
    while let Some(asked) = games.next(read) {
        let has_several = asked.len() > 1;
        for (question, exercise) in asked {
            let stones = exercise.position.stones().count();
            let name = games.number().to_string()
                + &if has_several { format!("/{stones}") } else { String::new() };
            questions.push(question);
            exercises.push((name, exercise));
        }
    }
    let stop = stop_on_interrupt()?;
    let names = engines.iter().map(|engine| engine.name.clone()).collect();
    let (mut report, mut exercises) = (Report { names, rows: Vec::new() }, exercises.into_iter());
    let mut progress = Progress::new(questions.len() as u64, Duration::from_secs(10));
    let ran = examine(&engines, args.tolerance_ms, &questions, args.jobs, &stop, |responses| {
        let Some((name, exercise)) = exercises.next() else { return };
        for (engine, response) in report.names.iter().zip(&responses) {
            if let Err(reason) = response {
                progress.note(&format!("warning: position {name}: {engine} {reason}"));
            }
        }
        report.rows.push(Row { name, exercise, responses });
        progress.update(report.rows.len() as u64, report.status());
    });
    drop(progress);
    let text = if args.json { report.json() } else { report.to_string() };
    let printed = if report.rows.is_empty() { Ok(()) } else { write!(Stdout, "{text}") };
    ran.and(games.finish())?;
    let (done, total) = (report.rows.len(), questions.len());
    ensure!(!stop.is_raised(), "stopped after {done} of {total} positions");
    Ok(printed?)
}

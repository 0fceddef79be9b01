//! `shisan prepare`.

mod report;
mod study;
mod tree;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::engines::AnalysisOptions;
use super::options::{ms_parser, nodes_parser};
use super::overwrite::Overwrite;
use super::paths::{Stdout, tree_format};
use super::stop_on_interrupt;
use crate::engine::opener::Terms;
use crate::engine::search::Limits;
use crate::game::{Action, Opening, OpeningRule, Position, Rule, Size, Step};
use crate::study::record::{Record, Writer, list};
use crate::toolbox::files::{is_standard, replace_file};
use study::Analyst;

/// For each search, by the number of stones that are given.
const USUAL_MS: [u64; 6] = [200, 200, 200, 1000, 5000, 5000];

/// Rank a renju opening's next stones as its opening rule weighs them, from any step
#[derive(clap::Args)]
#[command(after_help = "Win rates are black's.

Examples:
  shisan prepare sosei --opening-rule soosyrv-8 --book renju.book --out sosei.lib
  shisan prepare h8h9j10i9 --opening-rule taraguchi-10 --ms 20000")]
pub(super) struct Args {
    /// Up to five stones, or an opening's name [default: the empty board]
    #[arg(default_value = "", hide_default_value = true)]
    position: String,
    /// rif, yamaguchi, soosyrv-8 or taraguchi-10
    #[arg(long, value_name = "NAME")]
    opening_rule: OpeningRule,
    /// The number of fifth moves, where the rule lets a player declare it [default: the most level]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    fifths: Option<u8>,
    /// freestyle, standard, renju, caro or caro-exact
    #[arg(long, default_value = "renju")]
    rule: Rule,
    /// The board
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    size: Size,
    /// Milliseconds for each search [default: 5000 from four stones on, 1000 with three, 200 with fewer]
    #[arg(long, value_parser = ms_parser())]
    ms: Option<Duration>,
    /// Nodes for each; without --ms, the result is repeatable
    #[arg(long, value_parser = nodes_parser())]
    nodes: Option<u64>,
    /// Also write the lines to this file: a RenLib library if its name ends in .lib, and else SGF
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    analysis: AnalysisOptions,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(super) fn run(args: Args) -> Result<()> {
    let position = position(&args)?;
    let output = args.out.as_deref().map(|path| (path, tree_format(path)));
    if let Some((path, format)) = output {
        ensure!(!is_standard(path), "the report takes standard output; name a file with --out");
        args.overwrite.check(path, format.name(), args.analysis.files())?;
        let is_book = args.analysis.book.as_deref() == Some(path);
        ensure!(!is_book, "{} is the book; give --out another name", path.display());
        // A board that the format cannot hold is refused before the work.
        Writer::new(format, None).write(&Record::of(&position))?;
    }
    let usual = args.nodes.is_none().then_some(USUAL_MS[position.moves().len()]);
    let turn = args.ms.or(usual.map(Duration::from_millis));
    let mut analyst = Analyst {
        engine: args.analysis.engine.maker(None, args.analysis.open_book(0)?)?(),
        rule: args.opening_rule,
        terms: Terms::new(args.opening_rule, args.fifths),
        limits: Limits { turn, nodes: args.nodes, ..Limits::default() },
        stop: stop_on_interrupt()?,
    };
    let study = analyst.study(&position)?;
    if let Some((path, format)) = output {
        let mut writer = Writer::new(format, None);
        let text = writer.write(&tree::record(&study, &position, args.opening_rule))?;
        replace_file(path, &[text.into_bytes(), writer.end()?].concat())?;
    }
    let text = match args.json {
        true => report::json(&study, &position, args.opening_rule)?,
        false => report::text(&study, &position, args.opening_rule),
    };
    Ok(writeln!(Stdout, "{text}")?)
}

/// The stones, once the rule's referee has let them pass.
fn position(args: &Args) -> Result<Position> {
    let rule = args.opening_rule;
    let stones = list::read_position(&args.position, args.size)?.main_line().points();
    if !rule.has_offers() {
        bail!("{rule} has no fifth moves to prepare; `shisan analyse` scores its openings");
    }
    if stones.len() >= USUAL_MS.len() {
        bail!("the opening is over after five stones; `shisan analyse` scores what follows");
    }
    match (rule, args.fifths) {
        (OpeningRule::Rif, None | Some(2)) | (OpeningRule::Taraguchi10, None | Some(10)) => {}
        (OpeningRule::Yamaguchi, _) | (OpeningRule::Soosyrv8, None | Some(..=8)) => {}
        (_, count) => bail!("{rule} does not allow {} fifth moves", count.unwrap_or(0)),
    }
    let mut opening = Opening::new(rule, args.rule, args.size)?;
    for &stone in stones.iter().take(4) {
        while let Some((_, step @ (Step::Choose(_) | Step::Declare(_)))) = opening.next() {
            opening.act(if let Step::Declare(most) = step {
                Action::Declare(most)
            } else {
                Action::Stay
            })?;
        }
        opening.act(Action::Point(stone)).with_context(|| args.size.label(stone))?;
    }
    // A fifth move that is offered may stand anywhere.
    let mut position = opening.position().clone();
    stones.get(4).map_or(Ok(()), |&fifth| position.play(fifth))?;
    Ok(position)
}

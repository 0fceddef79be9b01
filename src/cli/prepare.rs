//! `shisan prepare`.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::engines::EngineOptions;
use super::json::rounded;
use super::options::nodes_parser;
use super::paths::Stdout;
use super::progress::Progress;
use super::stop_on_interrupt;
use crate::balance::with_stones;
use crate::game::{Action, Opening, OpeningRule, Point, Position, Rule, Size, Step, opening_name};
use crate::opener::{Terms, best_fifths, lead};
use crate::record::list;
use crate::search::{Limits, Line};

const FIFTHS_TIME: Duration = Duration::from_secs(5);
const TIME_FOR_EACH_FOURTH: Duration = Duration::from_secs(1);

/// List the fifth moves of a renju opening, or rank its fourth moves by how level they leave it
#[derive(clap::Args)]
#[command(after_help = "Win rates are black's.

Examples:
  shisan prepare h8h9j10 --opening-rule soosyrv-8
  shisan prepare h8h9j10i9 --opening-rule taraguchi-10 --ms 20000")]
pub(super) struct Args {
    /// Three stones, to rank the fourth moves; or four, to list the fifth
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
    /// Milliseconds for each position of four stones [default: 5000 for one, 1000 for each of many]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    ms: Option<u32>,
    /// Nodes for each; without --ms, the result is repeatable
    #[arg(long, value_parser = nodes_parser())]
    nodes: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

/// A position of four stones.
struct Row {
    fourth: Point,
    fifths: Vec<Line>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (position, size, terms) =
        (position(&args)?, args.size, Terms::new(args.opening_rule, args.fifths));
    let (three, is_one) = (&position.moves()[..3], position.moves().len() == 4);
    let fourths = if is_one { position.moves()[3..].to_vec() } else { terms.fourths(&position) };
    let usual_time =
        args.nodes.is_none().then_some(if is_one { FIFTHS_TIME } else { TIME_FOR_EACH_FOURTH });
    let turn = args.ms.map(|ms| Duration::from_millis(ms.into())).or(usual_time);
    let limits = Limits { turn, nodes: args.nodes, lines: terms.lines(), ..Limits::default() };
    let (mut engine, stop) = (args.engine.maker(None, None)?(), stop_on_interrupt()?);
    let (mut progress, mut rows) = (Progress::new(fourths.len() as u64, FIFTHS_TIME), Vec::new());
    for fourth in fourths.into_iter().take_while(|_| !stop.is_raised()) {
        let four = with_stones(&position.start(), &[three, &[fourth]].concat())?;
        let report = best_fifths(&mut engine, &four, &limits, &stop)?;
        ensure!(
            report.depth > 0 || stop.is_raised(),
            "that limit is too short to score {} moves",
            limits.lines
        );
        rows.extend((report.depth > 0).then_some(Row { fourth, fifths: report.lines }));
        if !is_one {
            progress.update(rows.len() as u64, "fourth moves".to_owned());
        }
    }
    drop(progress);
    rows.sort_by_key(|row| lead(terms.worth(&row.fifths).1).abs());

    let name = opening_name(three, size);
    if args.json {
        let mut value = json!({ "position": list::write_pos(position.moves(), size), "opening_rule": args.opening_rule.to_string(), "opening": name });
        let mut objects = rows.iter().map(|row| object(row, &terms, size));
        match objects.next_back().filter(|_| is_one) {
            Some(mut only) => ["fifths", "count", "win_rate"]
                .into_iter()
                .for_each(|key| value[key] = only[key].take()),
            None => value["fourths"] = rows.iter().map(|row| object(row, &terms, size)).collect(),
        }
        return Ok(writeln!(Stdout, "{value}")?);
    }
    writeln!(Stdout, "{}, {}; win rates are black's", name.unwrap_or_default(), args.opening_rule)?;
    for (Row { fourth, fifths }, rank) in rows.iter().zip(1..) {
        let (count, worth) = terms.worth(fifths);
        let rate = 100.0 * worth.win_rate();
        if is_one {
            for (Line { score, moves }, rank) in fifths.iter().zip(1..) {
                let (rate, moves) = (100.0 * score.win_rate(), size.labels(moves));
                writeln!(
                    Stdout,
                    "{rank:>3}. {:<3} {rate:5.1}% {score:>5}  {}",
                    moves[0],
                    moves.join(" ")
                )?;
            }
            writeln!(Stdout, "with {count} offers: {rate:.1}%")?;
        } else {
            let offers: Vec<_> =
                fifths.iter().take(count).map(|line| size.label(line.moves[0])).collect();
            writeln!(
                Stdout,
                "{rank:>3}. {:<3} {rate:5.1}% with {count:>2} offers: {}",
                size.label(*fourth),
                offers.join(" ")
            )?;
        }
    }
    Ok(())
}

/// The stones, once the rule's referee has let them pass.
fn position(args: &Args) -> Result<Position> {
    let (rule, stones) = (args.opening_rule, list::read_moves(&args.position, args.size)?);
    ensure!(
        rule.has_offers(),
        "{rule} has no fifth moves to prepare; `shisan analyse` scores its openings"
    );
    ensure!(matches!(stones.len(), 3 | 4), "give three stones or four, not {}", stones.len());
    match (rule, args.fifths) {
        (OpeningRule::Rif, None | Some(2)) | (OpeningRule::Taraguchi10, None | Some(10)) => {}
        (OpeningRule::Yamaguchi, _) | (OpeningRule::Soosyrv8, None | Some(..=8)) => {}
        (_, count) => bail!("{rule} does not allow {} fifth moves", count.unwrap_or(0)),
    }
    let mut opening = Opening::new(rule, args.rule, args.size)?;
    for &stone in &stones {
        while let Some((_, step @ (Step::Choose(_) | Step::Declare(_)))) = opening.next() {
            opening.act(if let Step::Declare(most) = step {
                Action::Declare(most)
            } else {
                Action::Stay
            })?;
        }
        opening.act(Action::Point(stone)).with_context(|| args.size.label(stone))?;
    }
    Ok(opening.position().clone())
}

fn object(Row { fourth, fifths }: &Row, terms: &Terms, size: Size) -> Value {
    let (count, worth) = terms.worth(fifths);
    let fifth = |Line { score, moves }: &Line| json!({ "move": size.label(moves[0]), "win_rate": rounded(score.win_rate()), "score": score.to_string(), "line": size.labels(moves) });
    json!({ "move": size.label(*fourth), "count": count, "win_rate": rounded(worth.win_rate()), "fifths": Vec::from_iter(fifths.iter().map(fifth)) })
}

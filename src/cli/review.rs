//! `shisan review`.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::json::rounded;
use super::paths::{Kind, finish_output, report};
use super::positions::Options;
use super::progress::Progress;
use super::{diagram, stop_on_interrupt};
use crate::engine::Engine;
use crate::files::Output;
use crate::game::Color;
use crate::record::{Format, list};
use crate::review::{Effort, Fault, Game, ReviewedMove, remark};

const DEFAULT_TIME: Duration = Duration::from_millis(500);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);

/// Mark the moves of a game that missed a forced win, allowed one, or lost much win rate
#[derive(clap::Args)]
#[command(after_help = "The default limit is 500 ms a move.

Example:
  shisan review game.psq --rule renju --sgf reviewed.sgf")]
pub(super) struct Args {
    #[command(flatten)]
    options: Options,
    /// Write the games to this SGF file, with win rates, marks and the better moves; - is standard output
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.sgf
        .iter()
        .try_for_each(|path| args.options.check_output(path, Kind::Games(Format::Sgf)))?;
    let mut input = args.options.open()?;
    let mut games = args.options.read(input.as_mut())?;
    let stop = stop_on_interrupt()?;
    let effort = Effort { time: args.options.time(DEFAULT_TIME), nodes: args.options.nodes };
    let mut engine = Engine::new();
    let (mut output, mut printed) = (args.sgf.as_deref().map(Output::new), Ok(()));
    while !stop.is_raised()
        && let Some((game, mut record)) =
            games.next(|mut record| Ok((args.options.game(&mut record)?, record)))
    {
        let mut progress = Progress::new(game.line().points().len() as u64, PROGRESS_INTERVAL);
        let status = format!("moves of game {}", games.number());
        engine.clear();
        let moves = game.review(&mut engine, effort, &stop, |done| {
            progress.update(done as u64, status.clone())
        });
        drop(progress);
        printed = printed.and_then(|()| print(&game, &moves, &args, games.is_collection()));
        // A closed pipe does not cut the file short.
        if let Some(output) = &mut output {
            game.annotate(&mut record, &moves);
            output.append(record.to_sgf().as_bytes())?;
        } else if printed.is_err() {
            break;
        }
    }
    if let Some((output, path)) = output.zip(args.sgf) {
        finish_output(output, &path, games.is_whole() && !stop.is_raised())?;
    }
    games.finish().and(printed.map_err(Into::into))
}

fn print(game: &Game, moves: &[ReviewedMove], args: &Args, is_listed: bool) -> io::Result<()> {
    let (size, points) = (game.start().size(), game.line().points());
    if args.options.json {
        return report(object(game, moves), args.sgf.as_deref());
    }
    let marks = moves.iter().filter_map(|reviewed| {
        let ReviewedMove { number, player, point, .. } = *reviewed;
        let remark = remark(reviewed, reviewed.mark?, size);
        Some(format!("move {number}, {player} {}: {remark}", size.label(point)))
    });
    let mut lines: Vec<String> = marks.collect();
    lines.extend(Color::BOTH.map(|player| summary(moves, player)));
    if moves.len() < points.len() {
        lines.push(format!(
            "stopped: the last {} of {} moves were reviewed",
            moves.len(),
            points.len()
        ));
    }
    if !is_listed {
        diagram::show(&game.start(), &points)?;
    }
    report(lines.join(if is_listed { "; " } else { "\n" }), args.sgf.as_deref())
}

fn summary(moves: &[ReviewedMove], player: Color) -> String {
    let marks = moves.iter().filter(|m| m.player == player).filter_map(|m| m.mark);
    let [missed, allowed, drops] = [Fault::MissedWin, Fault::AllowedWin, Fault::Drop]
        .map(|fault| marks.clone().filter(|mark| mark.fault == fault).count());
    format!("{player}: wins missed {missed}, wins allowed {allowed}, large drops {drops}")
}

fn object(game: &Game, moves: &[ReviewedMove]) -> Value {
    let (size, points) = (game.start().size(), game.line().points());
    let entry = |reviewed: &ReviewedMove| {
        json!({
            "number": reviewed.number,
            "player": reviewed.player.to_string(),
            "move": size.label(reviewed.point),
            "win_rate": rounded(reviewed.win_rate),
            "mark": reviewed.mark.map(|mark| mark.fault.name()),
            "better": reviewed.mark.map(|mark| size.label(mark.better)),
            "better_win_rate": reviewed.mark.map(|mark| rounded(mark.better_win_rate)),
        })
    };
    json!({
        "position": list::write_pos(game.end().moves(), size),
        "complete": moves.len() == points.len(),
        "moves": moves.iter().map(entry).collect::<Vec<_>>(),
    })
}

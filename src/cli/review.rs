//! `shisan review`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::json::{pos, rounded};
use super::positions::Options;
use super::progress::Progress;
use super::{diagram, stop_on_interrupt};
use crate::engine::Engine;
use crate::files::replace_file;
use crate::game::{Color, Position, Size};
use crate::record::Game;
use crate::record::sgf::{MOVE, Tree, point_value};
use crate::review::{self, Effort, Fault, Mark, ReviewedMove};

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
    /// Write the games to this SGF file, with win rates, marks and the better moves
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let games = args.options.games()?;
    args.sgf.iter().try_for_each(|path| args.options.check_output(path))?;
    let stop = stop_on_interrupt()?;
    let effort = Effort { time: args.options.time(DEFAULT_TIME), nodes: args.options.nodes };
    let mut engine = Engine::new();
    let (mut annotated, mut printed) = (String::new(), Ok(()));
    for ((game, position), number) in games.iter().zip(1..).take_while(|_| !stop.is_raised()) {
        let mut progress = Progress::new(game.moves.len() as u64, PROGRESS_INTERVAL);
        let status = format!("moves of game {number} of {}", games.len());
        engine.clear();
        let moves = review::review(&mut engine, position, effort, &stop, |done| {
            progress.update(done as u64, status.clone())
        });
        drop(progress);
        if args.sgf.is_some() {
            annotated += &annotate(game, &moves).to_string();
        }
        printed =
            printed.and_then(|()| print(position, &moves, args.options.json, games.len() > 1));
        // A closed pipe does not cut the file short.
        if printed.is_err() && args.sgf.is_none() {
            break;
        }
    }
    if let Some(path) = &args.sgf {
        replace_file(path, annotated.as_bytes())?;
    }
    Ok(printed?)
}

fn print(game: &Position, moves: &[ReviewedMove], json: bool, is_listed: bool) -> io::Result<()> {
    let size = game.size();
    if json {
        return writeln!(io::stdout(), "{}", object(game, moves));
    }
    let marks = moves.iter().filter_map(|reviewed| {
        let ReviewedMove { number, player, point, .. } = *reviewed;
        let remark = remark(reviewed, reviewed.mark?, size);
        Some(format!("move {number}, {player} {}: {remark}", size.label(point)))
    });
    let mut lines: Vec<String> = marks.collect();
    lines.extend(Color::BOTH.map(|player| summary(moves, player)));
    if moves.len() < game.moves().len() {
        lines.push(format!(
            "stopped: the last {} of {} moves were reviewed",
            moves.len(),
            game.moves().len()
        ));
    }
    if !is_listed {
        diagram::show(&Position::new(game.rule(), size), game.moves())?;
    }
    writeln!(io::stdout(), "{}", lines.join(if is_listed { "; " } else { "\n" }))
}

fn remark(reviewed: &ReviewedMove, mark: Mark, size: Size) -> String {
    let fault = match mark.fault {
        Fault::MissedWin => "missed a forced win",
        Fault::AllowedWin => "allowed a forced win",
        Fault::Drop => "a large drop",
    };
    let (played, better) = (100.0 * reviewed.win_rate, 100.0 * mark.better_win_rate);
    format!("{fault} ({played:.0}%), better {} ({better:.0}%)", size.label(mark.better))
}

fn summary(moves: &[ReviewedMove], player: Color) -> String {
    let marks = moves.iter().filter(|m| m.player == player).filter_map(|m| m.mark);
    let [missed, allowed, drops] = [Fault::MissedWin, Fault::AllowedWin, Fault::Drop]
        .map(|fault| marks.clone().filter(|mark| mark.fault == fault).count());
    format!("{player}: wins missed {missed}, wins allowed {allowed}, large drops {drops}")
}

fn object(game: &Position, moves: &[ReviewedMove]) -> Value {
    let size = game.size();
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
        "position": pos(&Game::of(game)),
        "complete": moves.len() == game.moves().len(),
        "moves": moves.iter().map(entry).collect::<Vec<_>>(),
    })
}

/// The game with a comment on each reviewed move, and each better move as a variation.
fn annotate(game: &Game, moves: &[ReviewedMove]) -> Tree {
    let mut game = game.clone();
    game.comments.resize(game.moves.len(), String::new());
    for reviewed in moves {
        let note = match reviewed.mark {
            Some(mark) => remark(reviewed, mark, game.size),
            None => format!("win rate {:.0}%", 100.0 * reviewed.win_rate),
        };
        let comment = &mut game.comments[reviewed.number - 1];
        *comment = format!("{comment}\n{}: {note}", reviewed.player).trim_start().to_owned();
    }
    let mut tree = Tree::of(&game);
    let next = |&id: &_| tree[id].children().first().copied();
    let line: Vec<_> = std::iter::successors(Some(Tree::ROOT), next).collect();
    for (reviewed, mark) in moves.iter().filter_map(|m| Some((m, m.mark?))) {
        tree[line[reviewed.number]].add("BM", if mark.fault == Fault::Drop { "1" } else { "2" });
        let better = tree.add_child(line[reviewed.number - 1]);
        tree[better].add(MOVE[reviewed.player], point_value(mark.better)).add("TE", "1");
    }
    tree
}

//! Reads a file of games, reviews each, and proves the wins that were missed:
//! `cargo run --release --example study games.sgf`.

use std::fs::File;
use std::io::Read;
use std::process::ExitCode;

use shisan::record::{self, Defaults, Record};
use shisan::{Budget, Check, Engine, Error, Fault, Method, Position, Stop};

/// What there is to say about each game of a file.
fn study(file: impl Read, nodes: u64) -> Result<Vec<String>, Error> {
    let (mut engine, stop, mut remarks) = (Engine::new(), Stop::default(), Vec::new());
    let mut source = record::open(file, None)?;
    remarks.extend(source.warning());
    for game in source.games(Defaults::default()) {
        let game = game?;
        remarks.push(game.header.players.join(" - "));
        for reviewed in engine.review(&game, Budget::nodes(nodes), &stop, |_| {})?.moves {
            let Some(mark) = reviewed.mark else { continue };
            let (number, played) = (reviewed.number, game.size().label(reviewed.point));
            remarks.push(format!("move {number} ({played}): {}", mark.fault.name()));
            if mark.fault != Fault::MissedWin {
                continue;
            }
            let before = position_before(&game, number)?;
            let solution = engine.solve(&before, Method::Vct, Budget::nodes(10 * nodes), &stop)?;
            if solution.verdict.proof().is_some_and(|proof| proof.check(&stop) == Check::Valid) {
                let line = game.size().labels(&solution.line()).join(" ");
                remarks.push(format!("  {} wins by {line}; the proof holds", reviewed.player));
            }
        }
    }
    Ok(remarks)
}

/// The position in which the move with this number was played.
fn position_before(game: &Record, number: usize) -> Result<Position, Error> {
    let mut moves = game.main_variation().filter(|&node| game[node].played.is_some());
    let node = moves.nth(number - 1).and_then(|node| game.parent(node));
    game.position(node.expect("a move of the game"))
}

fn main() -> Result<ExitCode, Error> {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: study FILE");
        return Ok(ExitCode::FAILURE);
    };
    println!("{}", study(File::open(path)?, 100_000)?.join("\n"));
    Ok(ExitCode::SUCCESS)
}

#[test]
fn a_missed_win_is_found_and_proven() {
    let file = "(;SZ[15]PB[Ana]PW[Bo];B[hh];W[ao];B[ih];W[co];B[jh];W[eo];B[aa])";
    let remarks = study(file.as_bytes(), 2000).unwrap();
    let [title, .., mistake, win] = &remarks[..] else { panic!("{remarks:?}") };
    assert_eq!([title, mistake], ["Ana - Bo", "move 7 (a15): missed-win"]);
    assert!(win.starts_with("  black wins by ") && win.ends_with("the proof holds"), "{win}");
}

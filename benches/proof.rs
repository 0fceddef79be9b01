//! Plays by a proof against the engine and against random defences: `cargo bench --bench proof FILE`.

use std::env;
use std::fs::File;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use shisan::{Engine, Limits, Point, Position, Proof, Stop};

const ENGINE_NODES: u64 = 10_000;

fn main() -> Result<()> {
    let path = env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let proof = Proof::read(File::open(path.context("name the file of a proof")?)?)?.remove(0);
    let (mut engine, mut limits, mut rng) = (Engine::new(), Limits::default(), Rng::with_seed(1));
    limits.nodes = Some(ENGINE_NODES);
    // The engine always plays the same game, so its first two defences are chosen for it.
    play(&proof, "the engine", 200, |position, earlier| match earlier {
        0 | 1 => Ok(near(position, 2, &mut rng)),
        _ => Ok(engine.search(position, &limits, &Stop::default(), |_| {})?.best_move()),
    })?;
    play(&proof, "any point", 200, |position, _| Ok(near(position, u8::MAX, &mut rng)))?;
    play(&proof, "points beside a stone", 5000, |position, _| Ok(near(position, 1, &mut rng)))
}

/// A random legal move within `reach` of a stone, if there is one.
fn near(position: &Position, reach: u8, rng: &mut Rng) -> Point {
    let is_near = |at: &Point| {
        position
            .stones()
            .any(|(stone, _)| stone.x.abs_diff(at.x).max(stone.y.abs_diff(at.y)) <= reach)
    };
    let mut moves = position.legal_moves();
    rng.shuffle(&mut moves);
    moves.iter().copied().find(is_near).unwrap_or(moves[0])
}

/// `defend` also gets the number of its earlier moves in the game.
fn play(
    proof: &Proof,
    name: &str,
    games: usize,
    mut defend: impl FnMut(&Position, usize) -> Result<Point>,
) -> Result<()> {
    let (mut wins, mut longest) = (0, 0);
    for _ in 0..games {
        let (mut position, mut played) = (proof.position().clone(), Vec::new());
        while position.outcome().is_none() {
            let point = match position.to_move() == proof.winner() {
                true => {
                    proof.answer(&played).with_context(|| format!("no answer after {position}"))?
                }
                false => defend(&position, played.len() / 2)?,
            };
            position.play(point)?;
            played.push(point);
        }
        wins +=
            usize::from(position.outcome().and_then(|end| end.winner()) == Some(proof.winner()));
        longest = longest.max(played.len());
    }
    println!("against {name}: {wins} of {games} games won, the longest in {longest} plies");
    ensure!(wins == games, "the proof is wrong");
    Ok(())
}

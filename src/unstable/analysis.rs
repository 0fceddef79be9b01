//! The search, the solver, the checker and the review, with their answers as JSON.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::Record;
use crate::engine::Engine;
use crate::files::read_all;
use crate::game::{GameError, Position, Score, Size};
use crate::nnue::Network;
use crate::proof::{Check, Proof};
use crate::review::{LegalLine, ReviewedMove};
use crate::search::{Limits, Line, Report, Stop};
use crate::solver::{self, Budget, Method, Resources};

/// The time and the nodes that one position may take.
pub type Effort = (Option<Duration>, Option<u64>);

/// An engine with the network in a file, or with the built-in one.
pub fn engine(network: Option<&Path>) -> Result<Engine> {
    Ok(network.map(Network::load).transpose()?.map_or_else(Engine::new, Engine::with_network))
}

/// As [`Engine::search`]. `seed` chooses the mistakes of a level.
pub fn search(
    engine: &mut Engine,
    position: &Position,
    limits: Limits,
    seed: u64,
    stop: &Stop,
    on_report: Option<&dyn Fn(String)>,
) -> Result<String> {
    let (limits, size) = (Limits { seed, ..limits }, position.size());
    let tell = |found: &Report| on_report.into_iter().for_each(|tell| tell(report(found, size)));
    Ok(report(&engine.search(position, &limits, stop, tell)?, size))
}

fn report(report: &Report, size: Size) -> String {
    let line = |Line { score, moves }: &Line| {
        let plies = score.plies().map(|plies| plies as i32 * if score.is_win() { 1 } else { -1 });
        let points = plies.is_none().then(|| score.above(Score::DRAW));
        json!({
            "score": {"points": points, "plies": plies, "win_rate": score.win_rate()},
            "moves": size.labels(moves),
        })
    };
    json!({
        "lines": report.lines.iter().map(line).collect::<Vec<_>>(),
        "depth": report.depth,
        "nodes": report.nodes,
        "ms": report.elapsed.as_secs_f64() * 1000.0,
    })
    .to_string()
}

/// Searches for a forced win by the side to move, guided by the engine's network.
pub fn solve(
    engine: &Engine,
    position: &Position,
    fours_only: bool,
    (time, nodes): Effort,
    stop: &Stop,
) -> Result<String> {
    ensure!(position.outcome().is_none(), GameError::GameOver);
    ensure!(position.standing_five().is_none(), "a five stands among the stones that are set up");
    let method = if fours_only { Method::Vcf } else { Method::Vct };
    let resources = Resources {
        budget: Budget { time, nodes },
        is_cancelled: &|| stop.is_raised(),
        network: engine.network(),
    };
    let solution = solver::solve(position, method, resources);
    let proof = solution.verdict.proof();
    Ok(json!({
        "verdict": solution.verdict.name(),
        "line": position.size().labels(&proof.map(Proof::main_line).unwrap_or_default()),
        "proof": proof.map(Proof::to_sgf),
        "nodes": solution.nodes,
    })
    .to_string())
}

/// The positions that a file of proofs claims to win, each with its flaw, if it has one.
pub fn verify(file: impl Read, stop: &Stop) -> Result<Vec<(Position, Option<String>)>> {
    let check = |proof: &Proof| {
        let flaw = match proof.check(stop) {
            Check::Valid => None,
            Check::Invalid(flaw) => Some(flaw.to_string()),
            Check::Cancelled => Some("the check was cut short".to_owned()),
        };
        (proof.position().clone(), flaw)
    };
    Ok(Proof::from_sgf(&read_all(file)?)?
        .iter()
        .take_while(|_| !stop.is_raised())
        .map(check)
        .collect())
}

/// Reviews a record's main line: its moves, and a copy of the record with the marks on it.
pub fn review(
    engine: &mut Engine,
    record: &Record,
    (time, nodes): Effort,
    stop: &Stop,
    on_progress: impl FnMut(usize),
) -> Result<(String, Record)> {
    let (rule, size, mut marked) = (record.rule(), record.size(), record.inner.clone());
    marked.header.set_rule(rule);
    let mut game = LegalLine::new(marked.main_line(), rule)?;
    game.skip_opening(&marked);
    engine.clear();
    let moves = game.review(engine, Budget { time, nodes }, stop, on_progress);
    game.annotate(&mut marked, &moves);
    let entry = |&ReviewedMove { number, player, point, win_rate, ref mark, .. }: &ReviewedMove| {
        json!({
            "number": number,
            "player": player.to_string(),
            "move": size.label(point),
            "win_rate": win_rate,
            "mark": mark.as_ref().map(|mark| mark.fault.name()),
            "better": mark.as_ref().map(|mark| size.label(mark.better())),
        })
    };
    Ok((Value::from_iter(moves.iter().map(entry)).to_string(), Record::new(marked, rule)))
}

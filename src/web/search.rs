//! The engine's answers: best lines, a score for every point, and the review of a game.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::position::Setting;
use super::reply::Reply;
use crate::engine::Engine;
use crate::game::{GameError, Position, Size};
use crate::review::{self, Effort};
use crate::search::{Limits, Report, Score, Stop};

const MAX_MS: u64 = 60_000;
const MAX_LINES: usize = 8;
/// Each search has an engine of its own, so that analysis cannot make a weak level stronger.
const MEMORY: usize = 96 << 20;
/// The heat map goes over the board once with each of these budgets for a point.
const HEAT_NODES: [u64; 3] = [400, 3000, 15_000];
const HEAT_TIME: Duration = Duration::from_secs(10);
/// A review's time for each move, unless the game is too long to fit into [`REVIEW_TIME`] so.
const REVIEW_MOVE_TIME: Duration = Duration::from_millis(500);
/// Half of the limit on a search, since a mistake takes extra searches.
const REVIEW_TIME: Duration = Duration::from_millis(MAX_MS / 2);

#[derive(Deserialize)]
pub(super) struct Request {
    position: Setting,
    ms: u64,
    nodes: Option<u64>,
    lines: Option<usize>,
    strength: Option<u8>,
    #[serde(default)]
    seed: u64,
}

fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_memory(MEMORY);
    engine
}

/// Sends a report for each depth, and the final one last.
pub(super) fn best_lines(request: &Request, reply: &Reply) -> Result<()> {
    let position = request.position.judge()?;
    let usual = Limits::default();
    let limits = Limits {
        turn: Some(Duration::from_millis(request.ms)),
        nodes: request.nodes,
        lines: request.lines.unwrap_or(usual.lines),
        strength: request.strength.unwrap_or(usual.strength),
        seed: request.seed,
        ..usual
    };
    ensure!(request.ms <= MAX_MS, "a search takes at most {MAX_MS} ms");
    ensure!((1..=MAX_LINES).contains(&limits.lines), "a search has 1 to {MAX_LINES} lines");
    let send = |report: &Report| reply.send(analysis(report, position.size()));
    send(&engine().search(&position, &limits, reply.stop, send)?);
    Ok(())
}

fn analysis(report: &Report, size: Size) -> Value {
    let lines = report.lines.iter().map(|line| {
        let mut value = score(line.score);
        value["moves"] = size.labels(&line.moves).into();
        value
    });
    json!({ "depth": report.depth, "lines": lines.collect::<Vec<_>>() })
}

fn score(score: Score) -> Value {
    json!({ "rate": score.win_rate(), "plies": score.plies() })
}

/// Sends ever better scores for all the empty points. Each has a search of its own, since a
/// search for the best move never looks at most of them.
pub(super) fn heat(mut position: Position, reply: &Reply) -> Result<()> {
    ensure!(position.outcome().is_none(), GameError::GameOver);
    let (size, mut engine, started) = (position.size(), engine(), Instant::now());
    let has_fouls = position.rule().has_fouls(position.to_move());
    for nodes in HEAT_NODES {
        let mut heat = Map::new();
        for point in size.points() {
            if reply.stop.is_raised() || started.elapsed() > HEAT_TIME {
                return Ok(());
            }
            if !(has_fouls && position.foul_at(point).is_some()) && position.play(point).is_ok() {
                let worth = last_move_score(&mut engine, &position, nodes, reply.stop)?;
                heat.insert(size.label(point), score(worth));
                position.undo();
            }
        }
        reply.send(json!({ "heat": heat }));
    }
    Ok(())
}

fn last_move_score(
    engine: &mut Engine,
    after: &Position,
    nodes: u64,
    stop: &Stop,
) -> Result<Score> {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    Ok(match after.outcome().map(|outcome| outcome.winner()) {
        Some(Some(_)) => Score::win_in(1),
        Some(None) => Score::DRAW,
        None => -engine.search(after, &limits, stop, |_: &Report| {})?.score().delayed(1),
    })
}

/// Sends the count of moves done as it grows, and then the moves.
pub(super) fn review(game: &Position, reply: &Reply) -> Result<()> {
    let share = REVIEW_TIME / game.moves().len().max(1) as u32;
    let effort = Effort { time: Some(share.min(REVIEW_MOVE_TIME)), nodes: None };
    let started = Instant::now();
    let moves = review::review(&mut engine(), game, effort, reply.stop, |count| {
        reply.send(json!({ "reviewed": count }));
        if started.elapsed() > Duration::from_millis(MAX_MS) {
            reply.stop.raise();
        }
    });
    ensure!(moves.len() == game.moves().len(), "the review ran out of time");
    let moves = moves.iter().map(|reviewed| {
        let mark = reviewed.mark.map(
            |mark| json!({ "fault": mark.fault.name(), "better": game.size().label(mark.better) }),
        );
        json!({ "number": reviewed.number, "rate": reviewed.win_rate, "mark": mark })
    });
    reply.send(json!({ "moves": moves.collect::<Vec<_>>() }));
    Ok(())
}

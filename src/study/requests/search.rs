//! The engine's answers: best lines, a score for every point, and the review of a game.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::position::Setting;
use super::reply::Reply;
use crate::engine::Engine;
use crate::engine::search::{Limits, Report, Score, Stop};
use crate::engine::strength::Level;
use crate::game::{GameError, Position, Twins};
use crate::study::labelled::{LabelledMove, LabelledReport, LabelledScore};
use crate::study::review::{LegalLine, REVIEW_NODES};
use crate::study::solver::Budget;

pub(super) const MAX_MS: u64 = 60_000;
const MAX_LINES: usize = 10;
/// The heat map goes over the board once with each of these budgets for a point.
const HEAT_NODES: [u64; 3] = [400, 3000, 15_000];
const HEAT_TIME: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SearchRequest", optional_fields))]
pub(super) struct Request {
    position: Setting,
    ms: u64,
    nodes: Option<u64>,
    lines: Option<usize>,
    level: Option<u8>,
    seed: Option<u64>,
}

/// Sends a report for each depth, and the final one last.
pub(super) fn best_lines(mut engine: Engine, request: &Request, reply: &Reply) -> Result<()> {
    let position = request.position.judge()?;
    let level =
        request.level.map_or(Some(Level::MAX), Level::new).context("there is no such level")?;
    let usual = Limits::default();
    let mut limits = Limits {
        turn: Some(Duration::from_millis(request.ms)),
        nodes: request.nodes,
        lines: request.lines.unwrap_or(usual.lines),
        strength: level.strength(),
        seed: request.seed.unwrap_or_default(),
        ..usual
    };
    ensure!(request.ms <= MAX_MS, "a search takes at most {MAX_MS} ms");
    ensure!((1..=MAX_LINES).contains(&limits.lines), "a search has 1 to {MAX_LINES} lines");
    if limits.lines > 1 {
        limits.excluded = Twins::on_board(&position).repeats();
    }
    let send = |report: &Report| reply.send(LabelledReport::new(report, position.size()));
    send(&engine.search(&position, &limits, reply.stop, send)?);
    Ok(())
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Heat {
    heat: BTreeMap<String, LabelledScore>,
}

/// Sends ever better scores for all the empty points. Each has a search of its own, since a
/// search for the best move never looks at most of them.
pub(super) fn heat(mut engine: Engine, mut position: Position, reply: &Reply) -> Result<()> {
    ensure!(position.outcome().is_none(), GameError::GameOver);
    let (size, started) = (position.size(), Instant::now());
    for nodes in HEAT_NODES {
        let mut heat = BTreeMap::new();
        for point in size.points() {
            if reply.stop.is_raised() || started.elapsed() > HEAT_TIME {
                return Ok(());
            }
            if !position.is_forbidden(point) && position.play(point).is_ok() {
                let worth = last_move_score(&mut engine, &position, nodes, reply.stop)?;
                heat.insert(size.label(point), worth.into());
                position.undo();
            }
        }
        reply.send(Heat { heat });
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

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReviewRequest {
    position: Setting,
    /// The number of the first move to judge.
    #[serde(default)]
    from: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReviewProgress {
    reviewed: usize,
    moves: Vec<LabelledMove>,
}

/// Sends each move as it is judged, so that a review that is stopped keeps them. The move judged
/// before it comes again, since its mark may have been lifted.
pub(super) fn review(mut engine: Engine, request: &ReviewRequest, reply: &Reply) -> Result<()> {
    let record = request.position.record()?;
    let (size, mut game) = (record.header.size, LegalLine::new(record.main_line(), record.rule())?);
    game.judge_from(request.from);
    let budget = Budget::nodes(REVIEW_NODES);
    game.review(&mut engine, budget, reply.stop, |done| {
        let latest = done.iter().rev().take(2).map(|reviewed| LabelledMove::new(reviewed, size));
        reply.send(ReviewProgress { reviewed: done.len(), moves: latest.collect() });
    });
    Ok(())
}

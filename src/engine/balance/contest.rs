//! Compares placements of stones within a limit.
//!
//! Many get a brief search, and the best third of each round go on to a search three times as
//! long. This is asynchronous successive halving (<https://arxiv.org/abs/1810.05934>), which can be
//! stopped at any time.

use std::time::Duration;

use web_time::Instant;

use super::rounds::Rounds;
use crate::engine::search::{Limits, Report, Stop, usable_time};
use crate::game::{GameError, Point};

/// The time to take when only a depth is given, which bounds each search but not their number.
const DEPTH_ONLY_TIME: Duration = Duration::from_secs(1);
/// The placement takes one part in this many of the game's time.
const CLOCK_SHARES: u32 = 15;
/// Kept back besides the reserve of each search.
const RESERVE: Duration = Duration::from_millis(10);

/// What a placement costs, the less the better, and the search that says so.
pub(crate) type Verdict = Result<(i32, Report), GameError>;

#[derive(Clone, Copy)]
pub(crate) struct Contest<'a> {
    pub(crate) limits: &'a Limits,
    pub(crate) stop: &'a Stop,
    /// How many lines each search must score.
    pub(crate) lines: usize,
}

impl Contest<'_> {
    /// The placement that costs least, with its report. `progress` gets each new leader's, and last
    /// the result. With no placement, the game is as good as over.
    pub(crate) fn run(
        self,
        mut fresh: impl Iterator<Item = Vec<Point>>,
        mut judge: impl FnMut(&[Point], &Limits) -> Verdict,
        mut progress: impl FnMut(&Report),
    ) -> Result<(Vec<Point>, Report), GameError> {
        let (began, time) = (Instant::now(), time_for_a_step(self.limits));
        let (mut rounds, mut nodes) = (Rounds::default(), 0);
        let most_nodes = self.limits.nodes.unwrap_or(u64::MAX);
        let mut best: Option<(Vec<Point>, Report)> = None;
        while let Some(trial) = rounds.next_trial(&mut fresh) {
            let start = began.elapsed();
            let brief = Limits {
                nodes: Some((trial.nodes() * self.lines as u64).min(most_nodes - nodes)),
                turn: time.map(|time| time.saturating_sub(start + RESERVE + time / 40)),
                depth: self.limits.depth,
                lines: self.lines,
                ..Limits::default()
            };
            let (cost, report) = judge(&trial.stones, &brief)?;
            nodes += report.nodes;

            // A search that was cut short counts only when there is no other.
            let is_late =
                brief.turn.is_some_and(|turn| began.elapsed() >= start + usable_time(turn));
            let is_last = is_late || self.stop.is_raised() || nodes >= most_nodes;
            if !is_last || best.is_none() {
                rounds.record(trial, cost, report);
            }
            let (stones, report) = rounds.leader();
            let leader = Report { nodes, elapsed: began.elapsed(), ..report.clone() };
            if !is_last && best.is_none_or(|(_, best)| best.lines != leader.lines) {
                progress(&leader);
            }
            best = Some((stones.to_vec(), leader));
            if is_last {
                break;
            }
        }
        best.inspect(|(_, report)| progress(report)).ok_or(GameError::GameOver)
    }
}

/// The time for a step that is not one search, and so cannot share out the clock by itself.
pub(crate) fn time_for_a_step(limits: &Limits) -> Option<Duration> {
    let share = limits.clock.map(|clock| (clock / CLOCK_SHARES + limits.increment).min(clock / 2));
    let has_depth_only = limits.depth.is_some() && limits.nodes.is_none();
    limits.turn.into_iter().chain(share).min().or(has_depth_only.then_some(DEPTH_ONLY_TIME))
}

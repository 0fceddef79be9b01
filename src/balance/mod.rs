//! Finds stones that leave a position even, for swap2 and for analysis.
//!
//! Many placements get a brief search, and the most even third of each round go on to a search
//! three times as long. This is asynchronous successive halving
//! (<https://arxiv.org/abs/1810.05934>), which can be stopped at any time.

mod placements;
mod rounds;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use self::rounds::Rounds;
use crate::engine::Engine;
use crate::game::{GameError, Point, Position};
use crate::search::{Limits, Line, Report, Score, Stop};

/// The time to take when only a depth is given, which bounds each search but not their number.
const DEPTH_ONLY_TIME: Duration = Duration::from_secs(1);
/// The placement takes one part in this many of the game's time.
const CLOCK_SHARES: u32 = 15;
/// Kept back for the last search to stop, and for the answer to arrive.
const RESERVE: Duration = Duration::from_millis(15);

/// What to look for.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    /// How many stones to add, in alternating colours from the side to move.
    pub(crate) stones: usize,
    /// The score to come close to, for the side to move.
    pub(crate) target: Score,
}

impl Request {
    pub(crate) const SWAP2_OPENING: Request = Request { stones: 3, target: Score::DRAW };

    /// Searches for the stones, which begin the report's one line. Placements are drawn at
    /// random, so the answer varies. None ends the game; if all would, that is an error.
    /// `progress` gets each new leader, and last the result. When time is up, this raises `stop`.
    pub(crate) fn search(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        progress: impl FnMut(&Report),
    ) -> Result<Report, GameError> {
        thread::scope(|scope| {
            let (_running, finished) = mpsc::channel::<()>();
            if let Some(time) = time_allowed(limits) {
                scope.spawn(move || {
                    if finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                        stop.raise();
                    }
                });
            }
            self.compare_placements(engine, position, limits, stop, progress)
        })
    }

    /// The stones that a [search](Request::search) chose.
    pub(crate) fn stones_of(self, report: &Report) -> &[Point] {
        &report.lines[0].moves[..self.stones]
    }

    fn compare_placements(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, GameError> {
        let began = Instant::now();
        let mut fresh = placements::draw(position, self.stones, &limits.excluded);
        let mut rounds = Rounds::default();
        let mut nodes_left = limits.nodes.unwrap_or(u64::MAX);
        let mut nodes = 0;
        let mut best: Option<Report> = None;
        while let Some(trial) = rounds.next_trial(&mut fresh) {
            let allowed = trial.nodes().min(nodes_left);
            let brief = Limits { nodes: Some(allowed), depth: limits.depth, ..Limits::default() };
            let report = self.judge(engine, position, &trial.stones, &brief, stop)?;
            nodes += report.nodes;
            nodes_left = nodes_left.saturating_sub(report.nodes);

            // A search that was cut short counts only when there is no other.
            let is_last = stop.is_raised() || nodes_left == 0;
            if !is_last || best.is_none() {
                rounds.record(trial, report.score().above(self.target).abs(), report);
            }
            let leader = Report { nodes, elapsed: began.elapsed(), ..rounds.leader().clone() };
            if !is_last && best.is_none_or(|best| best.lines != leader.lines) {
                progress(&leader);
            }
            best = Some(leader);
            if is_last {
                break;
            }
        }
        best.inspect(progress).ok_or(GameError::GameOver)
    }

    /// Searches the position after `stones`, and reports it as a line from before them.
    fn judge(
        self,
        engine: &mut Engine,
        position: &Position,
        stones: &[Point],
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Report, GameError> {
        let mut after = position.clone();
        stones.iter().try_for_each(|&point| after.play(point))?;
        let mut report = engine.search(&after, limits, stop, |_| {})?;
        let Line { score, moves } = &mut report.lines[0];
        let turned = if after.to_move() == position.to_move() { *score } else { -*score };
        *score = turned.delayed(self.stones as i32);
        moves.splice(..0, stones.iter().copied());
        Ok(report)
    }
}

/// From a search of a swap2 opening, where white is to move: that move, or `None` to take black.
///
/// The third choice, to add two stones, is never made: it hands the choice of colour to the
/// opponent, so it gives an even game at best.
pub(crate) fn swap2_choice(report: &Report) -> Option<Point> {
    (report.score() >= Score::DRAW).then(|| report.best_move())
}

fn time_allowed(limits: &Limits) -> Option<Duration> {
    let share = limits.clock.map(|clock| (clock / CLOCK_SHARES + limits.increment).min(clock / 2));
    match limits.turn.into_iter().chain(share).min() {
        Some(time) => Some((time - time / 20).saturating_sub(RESERVE)),
        None => (limits.depth.is_some() && limits.nodes.is_none()).then_some(DEPTH_ONLY_TIME),
    }
}

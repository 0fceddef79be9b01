//! Finds stones that leave a position even, for openings and for analysis.

mod contest;
mod placements;
mod rounds;

use crate::engine::Engine;
use crate::engine::search::{Limits, Line, Report, Score, Stop};
use crate::game::{GameError, Point, Position};
pub(crate) use contest::{Contest, Verdict, time_for_a_step};
pub(crate) use placements::RandomHasher;

/// What to look for.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    /// How many stones to add, in alternating colours from the side to move.
    pub(crate) stones: usize,
    /// The score to come close to, for the side to move.
    pub(crate) target: Score,
}

impl Request {
    /// Searches for the stones, which begin the report's one line. Placements are drawn at
    /// random, so the answer varies. None ends the game; if all would, that is an error.
    /// `progress` gets each new leader, and last the result.
    pub(crate) fn search(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        progress: impl FnMut(&Report),
    ) -> Result<Report, GameError> {
        let fresh = placements::draw(position, self.stones, &limits.excluded);
        let judge = |stones: &[Point], brief: &Limits| {
            let report = search_after(engine, position, stones, brief, stop)?;
            Ok((report.score().above(self.target).abs(), report))
        };
        Ok(Contest { limits, stop, lines: 1 }.run(fresh, judge, progress)?.1)
    }

    /// The stones that a [search](Request::search) chose.
    pub(crate) fn stones_of(self, report: &Report) -> &[Point] {
        &report.lines[0].moves[..self.stones]
    }
}

/// Searches the position after `stones`, and reports it as a line from before them.
pub(crate) fn search_after(
    engine: &mut Engine,
    position: &Position,
    stones: &[Point],
    limits: &Limits,
    stop: &Stop,
) -> Result<Report, GameError> {
    let after = position.with_stones(stones)?;
    let mut report = engine.search(&after, limits, stop, |_| {})?;
    let Line { score, moves } = &mut report.lines[0];
    let turned = if after.to_move() == position.to_move() { *score } else { -*score };
    *score = turned.delayed(stones.len() as i32);
    moves.splice(..0, stones.iter().copied());
    Ok(report)
}

//! Puzzles: finding them in games, their file, and judging a player's tries.
//!
//! The engine's search finds what is worth asking, and the solver proves it.

mod attempt;
mod exercise;
mod proving;
#[cfg(feature = "toolbox")]
pub(crate) mod setting;

use crate::engine::Engine;
use crate::engine::board::{Board, Threat};
use crate::engine::search::{Limits, Report, Stop};
use crate::error::Error;
use crate::game::{Color, Point, Position};
use crate::study::solver::{Budget, Method, Verdict};
pub(crate) use attempt::{Goal, Judgement};
pub(crate) use exercise::{Exercise, key};

/// The least ratings of the grades from 2 up.
const GRADES: [u32; 4] = [1000, 1300, 1600, 1900];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A win by fours.
    Vcf,
    /// A win by threats, where fours alone fail.
    Vct,
    /// White's win by a four that black may not block.
    Foul,
    /// The one move that stops a forced win.
    Defence,
}

impl Kind {
    pub(crate) const ALL: [Kind; 4] = [Kind::Vcf, Kind::Vct, Kind::Foul, Kind::Defence];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Kind::Vcf => "vcf",
            Kind::Vct => "vct",
            Kind::Foul => "foul",
            Kind::Defence => "defence",
        }
    }
}

/// What a puzzle of ours asks, and how hard it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    pub(crate) kind: Kind,
    /// On the scale of the page's rating of a player, who solves half of the puzzles that equal it.
    pub(crate) rating: u32,
}

impl Task {
    /// From 1 to 5.
    pub(crate) fn grade(self) -> u8 {
        1 + GRADES.partition_point(|&least| least <= self.rating) as u8
    }
}

/// Sets and judges puzzles. All its limits are in nodes, so its results are the same on every machine.
pub(crate) struct Examiner<'a> {
    pub(crate) engine: &'a mut Engine,
    /// Once it is raised, the results mean nothing.
    pub(crate) stop: &'a Stop,
}

impl Examiner<'_> {
    fn search(
        &mut self,
        position: &Position,
        nodes: u64,
        excluded: &[Point],
    ) -> Result<Report, Error> {
        let limits =
            Limits { nodes: Some(nodes), excluded: excluded.to_vec(), ..Limits::default() };
        Ok(self.engine.search(position, &limits, self.stop, |_| {})?)
    }

    /// A game that is over has no win to find.
    fn solve(&self, position: &Position, method: Method, nodes: u64) -> Verdict {
        let solution = self.engine.solve(position, method, Budget::nodes(nodes), self.stop);
        solution.map_or(Verdict::NoForcingWin, |solution| solution.verdict)
    }

    /// Whether the side that has just moved would win by fours after a pass.
    fn is_threatened(&self, position: &Position, nodes: u64) -> bool {
        self.solve(&position.passed(), Method::Vcf, nodes).proof().is_some()
    }
}

/// Whether `color` has a four, and so would make five with its next stone.
fn has_four(position: &Position, color: Color) -> bool {
    Board::new(position).has(color, Threat::Five)
}

fn faces_four(position: &Position) -> bool {
    has_four(position, !position.to_move())
}

//! The library's answers as dictionaries, whose keys are the fields of Python's dataclasses.

use pyo3::prelude::*;
use shisan::Size;

#[derive(IntoPyObject)]
pub(crate) struct Score {
    points: Option<i32>,
    plies: Option<i32>,
    win_rate: f64,
}

impl From<shisan::Score> for Score {
    fn from(score: shisan::Score) -> Score {
        let sign = if score.is_win() { 1 } else { -1 };
        let plies = score.plies().map(|plies| sign * plies as i32);
        Score { points: score.points(), plies, win_rate: score.win_rate() }
    }
}

#[derive(IntoPyObject)]
pub(crate) struct Report {
    lines: Vec<(Vec<String>, Score)>,
    depth: u32,
    nodes: u64,
    ms: f64,
}

impl Report {
    pub(crate) fn new(report: &shisan::Report, size: Size) -> Report {
        let lines = report.lines.iter().map(|line| (size.labels(&line.moves), line.score.into()));
        let ms = report.elapsed.as_secs_f64() * 1000.0;
        Report { lines: lines.collect(), depth: report.depth, nodes: report.nodes, ms }
    }
}

#[derive(IntoPyObject)]
pub(crate) struct Solution {
    verdict: &'static str,
    line: Vec<String>,
    proof: Option<String>,
    nodes: u64,
}

impl Solution {
    pub(crate) fn new(solution: &shisan::Solution, size: Size) -> Solution {
        Solution {
            verdict: solution.verdict.name(),
            line: size.labels(&solution.line()),
            proof: solution.verdict.proof().map(shisan::Proof::to_sgf),
            nodes: solution.nodes,
        }
    }
}

#[derive(IntoPyObject)]
pub(crate) struct ReviewedMove {
    number: usize,
    player: String,
    #[pyo3(item("move"))]
    played: String,
    win_rate: f64,
    mark: Option<&'static str>,
    better: Option<String>,
}

impl ReviewedMove {
    pub(crate) fn new(reviewed: &shisan::ReviewedMove, size: Size) -> ReviewedMove {
        ReviewedMove {
            number: reviewed.number,
            player: reviewed.player.to_string(),
            played: size.label(reviewed.point),
            win_rate: reviewed.win_rate,
            mark: reviewed.mark.as_ref().map(|mark| mark.fault.name()),
            better: reviewed.mark.as_ref().map(|mark| size.label(mark.better())),
        }
    }
}

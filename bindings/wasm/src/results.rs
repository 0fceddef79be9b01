//! The library's answers in the shapes that `shisan.d.ts` declares.

use serde::Serialize;
use shisan::{Proof, Size};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct Score {
    win_rate: f64,
    points: Option<i32>,
    plies: Option<i32>,
}

impl From<shisan::Score> for Score {
    fn from(score: shisan::Score) -> Score {
        let sign = if score.is_win() { 1 } else { -1 };
        let plies = score.plies().map(|plies| sign * plies as i32);
        Score { win_rate: score.win_rate(), points: score.points(), plies }
    }
}

#[derive(Serialize)]
struct Line {
    moves: Vec<String>,
    score: Score,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Report {
    best_move: String,
    score: Score,
    lines: Vec<Line>,
    depth: u32,
    nodes: u64,
    ms: f64,
}

impl Report {
    pub(crate) fn new(report: &shisan::Report, size: Size) -> Report {
        let lines = report.lines.iter();
        Report {
            best_move: size.label(report.best_move()),
            score: report.score().into(),
            lines: lines
                .map(|line| Line { moves: size.labels(&line.moves), score: line.score.into() })
                .collect(),
            depth: report.depth,
            nodes: report.nodes,
            ms: report.elapsed.as_secs_f64() * 1000.0,
        }
    }
}

#[derive(Serialize)]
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
            proof: solution.verdict.proof().map(Proof::to_sgf),
            nodes: solution.nodes,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Defences {
    pub(crate) threat: Solution,
    pub(crate) holding: Option<Vec<String>>,
    pub(crate) undecided: Option<Vec<String>>,
}

pub(crate) fn json(answer: impl Serialize) -> String {
    serde_json::to_string(&answer).expect("an answer has only texts as keys")
}

//! The results of a search, a review and the solver with labels for points: the one shape in which
//! the page, the bindings and `--json` get each.

use serde::Serialize;
use serde_json::json;

use crate::engine::search::Report;
use crate::game::{Color, Score, Size};
use crate::study::proof::Proof;
use crate::study::review::ReviewedMove;
use crate::study::solver::{Defences, Solution};

/// A [`Report`] to serialise.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Analysis"))]
pub(crate) struct LabelledReport {
    depth: u32,
    /// The best first.
    lines: Vec<LabelledLine>,
    nodes: u64,
    ms: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Line"))]
struct LabelledLine {
    r#move: String,
    line: Vec<String>,
    #[serde(flatten)]
    score: LabelledScore,
}

/// For the side to move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Score"))]
pub(crate) struct LabelledScore {
    win_rate: f64,
    score: String,
    /// The evaluation, unless the result is forced.
    points: Option<i32>,
    /// The plies to a forced win, or below zero to a forced loss.
    plies: Option<i32>,
}

/// A [`ReviewedMove`] to serialise. Win rates are those of the player who moved.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReviewedMove"))]
pub(crate) struct LabelledMove {
    number: usize,
    player: Color,
    r#move: String,
    win_rate: f64,
    #[cfg_attr(test, ts(type = "Fault | null"))]
    mark: Option<&'static str>,
    better: Option<String>,
    better_win_rate: Option<f64>,
    better_line: Option<Vec<String>>,
}

/// A win rate as every file and answer gives it.
pub(crate) fn rounded(win_rate: f64) -> f64 {
    (1000.0 * win_rate).round() / 1000.0
}

impl From<Score> for LabelledScore {
    fn from(score: Score) -> LabelledScore {
        let sign = if score.is_win() { 1 } else { -1 };
        LabelledScore {
            win_rate: score.win_rate(),
            score: score.to_string(),
            points: score.points(),
            plies: score.plies().map(|plies| sign * plies as i32),
        }
    }
}

impl LabelledScore {
    fn rounded(score: Score) -> LabelledScore {
        LabelledScore { win_rate: rounded(score.win_rate()), ..score.into() }
    }
}

impl LabelledReport {
    pub(crate) fn new(report: &Report, size: Size) -> LabelledReport {
        let lines = report.lines.iter().map(|line| LabelledLine {
            r#move: size.label(line.moves[0]),
            line: size.labels(&line.moves),
            score: LabelledScore::rounded(line.score),
        });
        let (depth, nodes, ms) = (report.depth, report.nodes, report.elapsed.as_millis() as u64);
        LabelledReport { depth, lines: lines.collect(), nodes, ms }
    }
}

impl LabelledMove {
    pub(crate) fn new(reviewed: &ReviewedMove, size: Size) -> LabelledMove {
        let mark = reviewed.mark.as_ref();
        LabelledMove {
            number: reviewed.number,
            player: reviewed.player,
            r#move: size.label(reviewed.point),
            win_rate: rounded(reviewed.win_rate),
            mark: mark.map(|mark| mark.fault.name()),
            better: mark.map(|mark| size.label(mark.better())),
            better_win_rate: mark.map(|mark| rounded(mark.better_win_rate)),
            better_line: mark.map(|mark| size.labels(&mark.line)),
        }
    }
}

impl Report {
    /// The report as `shisan analyse --json` prints it, with the labels of a board of this size.
    pub fn labelled(&self, size: Size) -> impl Serialize + use<> {
        LabelledReport::new(self, size)
    }
}

impl ReviewedMove {
    /// The move as `shisan review --json` prints it, with the labels of a board of this size.
    pub fn labelled(&self, size: Size) -> impl Serialize + use<> {
        LabelledMove::new(self, size)
    }
}

impl Score {
    /// The score as a line of a [labelled](Report::labelled) report has it.
    pub fn labelled(self) -> impl Serialize {
        LabelledScore::rounded(self)
    }
}

impl Solution {
    /// Its `verdict`, `line`, `proof` as SGF and `nodes`, with the labels of a board of this size.
    pub fn labelled(&self, size: Size) -> impl Serialize + use<> {
        let (line, proof) = (size.labels(&self.line()), self.verdict.proof().map(Proof::to_sgf));
        json!({ "verdict": self.verdict.name(), "line": line, "proof": proof, "nodes": self.nodes })
    }

    /// As a `threat`, beside the moves that are `holding` and `undecided` against it.
    pub fn labelled_with(&self, defences: Option<Defences>, size: Size) -> impl Serialize + use<> {
        let labels = |found: Defences| (size.labels(&found.holding), size.labels(&found.undecided));
        let (holding, undecided) = defences.map(labels).unzip();
        json!({ "threat": self.labelled(size), "holding": holding, "undecided": undecided })
    }
}

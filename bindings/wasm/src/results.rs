//! The library's answers in the shapes that `shisan.d.ts` declares.

use serde::Serialize;
use shisan::{Proof, Size};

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

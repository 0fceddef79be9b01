//! Ending a game early, when both engines agree on its result.

use std::str::FromStr;

use anyhow::{Error, bail};
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::game::{Color, Score};
use crate::study::record::GameResult;

/// Both engines' scores must be beyond `score` for a win, or within it for a draw, for `moves`
/// moves each, and the board must hold `stones`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct AdjudicationRule {
    score: u16,
    moves: u16,
    stones: u16,
}

impl AdjudicationRule {
    /// Whether each of the latest scores passes `test` against the threshold.
    fn holds(self, scores: &[Option<Score>], test: impl Fn(i32, i32) -> bool) -> bool {
        let needed = 2 * usize::from(self.moves);
        let passes = |score: &Option<Score>| {
            score.is_some_and(|score| test(score.above(Score::DRAW), self.score.into()))
        };
        scores.len() >= needed.max(self.stones.into())
            && scores.iter().rev().take(needed).all(passes)
    }
}

/// The result and its reason, given black's view of the score behind each stone.
pub(super) fn verdict(
    settings: &Settings,
    scores: &[Option<Score>],
) -> Option<(GameResult, String)> {
    let reason = |what: &str, AdjudicationRule { moves, .. }| {
        format!("adjudicated: both engines saw {what} for {moves} moves")
    };
    if let Some(win) = settings.adjudicate_win {
        for (color, sign) in [(Color::Black, 1), (Color::White, -1)] {
            if win.holds(scores, |score, least| sign * score >= least.max(1)) {
                return Some((GameResult::Win(color), reason(&format!("{color} winning"), win)));
            }
        }
    }
    let draw = settings.adjudicate_draw?;
    let is_level = draw.holds(scores, |score, most| score.abs() <= most);
    is_level.then(|| (GameResult::Draw, reason("a level game", draw)))
}

impl FromStr for AdjudicationRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<AdjudicationRule, Error> {
        let numbers: Result<Vec<_>, _> = text.split(',').map(|n| n.trim().parse::<u16>()).collect();
        match numbers.as_deref() {
            Ok(&[score, moves @ (1..)]) => Ok(AdjudicationRule { score, moves, stones: 0 }),
            Ok(&[score, moves @ (1..), stones]) => Ok(AdjudicationRule { score, moves, stones }),
            _ => bail!("give a score, at least one move, and perhaps the stones, such as 1000,3"),
        }
    }
}

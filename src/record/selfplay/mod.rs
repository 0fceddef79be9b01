//! Self-play games, which hold a score and a best move for each position.

pub(crate) mod compact;
pub(crate) mod jsonl;

use super::{Game, GameResult};
use crate::game::{Point, Rule, Score, Size};
pub(crate) use compact::Reader;

pub(crate) const CUT_OFF: &str = "the last game is cut off, and was left out";

/// A position of a game after its opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ply {
    pub(crate) played: Point,
    pub(crate) best: Point,
    /// For the side to move, before it plays.
    pub(crate) score: Score,
}

/// A whole game, played to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SelfplayGame {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) opening: Vec<Point>,
    pub(crate) plies: Vec<Ply>,
    pub(crate) result: GameResult,
}

impl SelfplayGame {
    /// Every move, from the empty board on.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Point> {
        self.opening.iter().copied().chain(self.plies.iter().map(|ply| ply.played))
    }

    /// The game with its scores and best moves as comments.
    pub(crate) fn record(&self) -> Game {
        let comment = |ply: &Ply| format!("score {} best {}", ply.score, self.size.label(ply.best));
        let opening = self.opening.iter().map(|_| String::new());
        Game {
            rule: Some(self.rule),
            result: Some(self.result),
            comments: opening.chain(self.plies.iter().map(comment)).collect(),
            ..Game::new(self.size, self.moves().collect())
        }
    }
}

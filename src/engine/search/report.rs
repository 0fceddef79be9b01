//! What a search tells its caller.

use std::time::Duration;

use super::Score;
use crate::game::Point;

/// A move, its score and the play expected after it.
///
/// [`Report`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What the first move is worth to the side that plays it.
    pub score: Score,
    /// The move and its continuation; never empty.
    pub moves: Vec<Point>,
}

/// The state of a search, after a finished depth or at its end.
///
/// ```
/// use shisan::{Engine, Limits, Stop};
///
/// let mut limits = Limits::default();
/// (limits.depth, limits.lines) = (Some(2), 3);
/// let report = Engine::new().search(&"h8i9i7".parse()?, &limits, &Stop::default(), |_| {})?;
/// assert_eq!((report.lines.len(), report.lines[0].moves[0]), (3, report.best_move()));
/// assert!(report.lines[0].score >= report.lines[2].score);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The last depth finished.
    pub depth: u32,
    /// The longest line looked at, in plies; at least `depth`.
    pub selective_depth: u32,
    /// Entries to the main search, and to the VCF and VCT searches.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// The best lines, best first: at least one, and at most as many as were asked for.
    pub lines: Vec<Line>,
}

/// What a search is doing.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Report(&'a Report),
    /// It begins on a move of the root, or is done with it for this depth.
    Trying(Point),
    Tried(Point),
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The score of the move to play.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}

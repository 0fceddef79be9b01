//! What bounds a search.

use std::time::Duration;

use crate::game::Point;

/// What bounds one search. The first limit reached ends it; with none, it runs until it is
/// [stopped](super::Stop) or the result is forced.
///
/// ```
/// let mut limits = shisan::Limits::default();
/// limits.nodes = Some(10_000);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The time by which the move must have arrived. The search keeps a reserve for that.
    pub turn: Option<Duration>,
    /// The time left for the rest of the game.
    pub clock: Option<Duration>,
    /// What each move adds to the clock.
    pub increment: Duration,
    /// The last depth to search.
    pub depth: Option<u32>,
    /// The nodes to search. On one thread, with no time limit, a new or cleared engine then
    /// always gives the same result.
    pub nodes: Option<u64>,
    /// How many of the best moves get an exact score and a line of their own.
    pub lines: usize,
    /// Points not to play now. They are ignored if they leave no move.
    pub excluded: Vec<Point>,
    /// From 0, which a beginner can beat, to 100, the default. Below 100 the engine makes human
    /// mistakes, and reports only its choice. A search for several lines ignores it. Each
    /// [`Level`](crate::Level) of play is one such strength.
    pub strength: u8,
    /// Chooses the mistakes below full strength: one seed always makes the same ones in a position.
    pub seed: u64,
}

impl Limits {
    pub(crate) const FULL_STRENGTH: u8 = 100;

    /// How many lines a root with this many `moves` ranks.
    pub(super) fn lines_among(&self, moves: usize) -> usize {
        self.lines.clamp(1, moves)
    }

    pub(crate) fn is_endless(&self) -> bool {
        matches!(self, Limits { turn: None, clock: None, depth: None, nodes: None, .. })
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            turn: None,
            clock: None,
            increment: Duration::ZERO,
            depth: None,
            nodes: None,
            lines: 1,
            excluded: Vec::new(),
            strength: Limits::FULL_STRENGTH,
            seed: 0,
        }
    }
}

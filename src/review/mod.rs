//! Where a game went wrong: the engine's win rates and the solver's forced wins, move by move.

mod annotation;
mod line;
mod reviewer;
mod summary;

use crate::game::{Color, Point};
pub(crate) use annotation::Annotation;
pub(crate) use line::LegalLine;
pub(crate) use summary::Summary;

/// The nodes for each position, where the user has set no limit.
pub(crate) const REVIEW_NODES: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The player had a forced win, and the move gives it up.
    MissedWin,
    /// The move gives the opponent a forced win.
    AllowedWin,
    /// The move loses much of the player's win rate.
    Drop,
}

impl Fault {
    const ALL: [Fault; 3] = [Fault::MissedWin, Fault::AllowedWin, Fault::Drop];

    /// `missed-win`, `allowed-win` or `drop`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Fault::MissedWin => "missed-win",
            Fault::AllowedWin => "allowed-win",
            Fault::Drop => "drop",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Fault> {
        Fault::ALL.into_iter().find(|fault| fault.name() == name)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) fault: Fault,
    /// The better move and the play expected after it; never empty.
    pub(crate) line: Vec<Point>,
    /// The player's win rate with the better move.
    pub(crate) better_win_rate: f64,
}

impl Mark {
    pub(crate) fn better(&self) -> Point {
        self.line[0]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReviewedMove {
    /// Its place in the game, from 1.
    pub(crate) number: usize,
    pub(crate) player: Color,
    pub(crate) point: Point,
    /// The player's win rate after the move, from 0 to 1.
    pub(crate) win_rate: f64,
    pub(crate) mark: Option<Mark>,
    /// The win rate that the move gave up; `None` if the game was lost already.
    cost: Option<f64>,
}

impl ReviewedMove {
    pub(crate) fn annotation(&self) -> Annotation {
        Annotation { win_rate: self.win_rate, mark: self.mark.clone() }
    }
}

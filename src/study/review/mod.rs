//! Where a game went wrong: the engine's win rates and the solver's forced wins, move by move.

mod annotation;
mod line;
mod reviewer;
mod summary;

use anyhow::Context;

use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::error::Error;
use crate::game::{Color, Point};
use crate::study::record::Record;
use crate::study::solver::Budget;
pub(crate) use annotation::Annotation;
pub(crate) use line::LegalLine;
pub use summary::Summary;

/// The nodes for each position, where the user has set no limit.
pub(crate) const REVIEW_NODES: u64 = 100_000;

/// The result of [`Engine::review`].
///
/// [`Engine::review`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The moves that were judged, in the order of play.
    pub moves: Vec<ReviewedMove>,
    /// A copy of the record, with a comment on each of those moves and the better ones as variations.
    pub record: Record,
}

impl Review {
    /// How well one side played.
    pub fn summary(&self, player: Color) -> Summary {
        Summary::of(&self.moves, player)
    }
}

impl Engine {
    /// Finds the mistakes in a record's main variation, apart from an opening that the record shows
    /// to be imposed. The engine is cleared first.
    ///
    /// `budget` is for one position, and must set a limit; where the game turned, a position takes
    /// several times as much. The review works from the last move back, so once `stop` is raised it
    /// has only the last moves. `on_progress` gets the number of moves done.
    ///
    /// # Errors
    ///
    /// If the budget has no limit, or a move is illegal under the record's [rule](Record::rule).
    ///
    /// ```
    /// use shisan::record::Record;
    /// use shisan::{Budget, Color, Engine, Fault, Stop};
    ///
    /// let game = Record::of(&"h8 a1 i8 c1 j8 e1 a15".parse()?);
    /// let review = Engine::new().review(&game, Budget::nodes(2000), &Stop::default(), |_| {})?;
    /// assert_eq!(review.moves[6].mark.as_ref().map(|mark| mark.fault), Some(Fault::MissedWin));
    /// assert_eq!(review.summary(Color::Black).count(Fault::MissedWin), 1);
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn review(
        &mut self,
        record: &Record,
        budget: Budget,
        stop: &Stop,
        mut on_progress: impl FnMut(usize),
    ) -> Result<Review, Error> {
        if budget == Budget::default() {
            return Err(anyhow::anyhow!("a review needs a limit on time or nodes").into());
        }
        let (rule, mut record) = (record.rule(), record.clone());
        record.header.set_rule(rule);
        let line = LegalLine::new(record.main_line(), rule);
        let mut line = line.with_context(|| format!("under the {rule} rule"))?;
        line.skip_opening(&record);
        self.clear();
        let moves = line.review(self, budget, stop, |done| on_progress(done.len()));
        line.annotate(&mut record, &moves);
        Ok(Review { moves, record })
    }
}

/// A kind of mistake.
///
/// [`Engine::review`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The player had a forced win, and the move gives it up.
    MissedWin,
    /// The move gives the opponent a forced win.
    AllowedWin,
    /// The move loses much of the player's win rate.
    Drop,
}

impl Fault {
    pub(crate) const ALL: [Fault; 3] = [Fault::MissedWin, Fault::AllowedWin, Fault::Drop];

    /// `missed-win`, `allowed-win` or `drop`.
    pub fn name(self) -> &'static str {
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

/// A mistake, and what was better.
///
/// [`Engine::review`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// What is wrong with the move.
    pub fault: Fault,
    /// The better move and the play expected after it; never empty.
    pub line: Vec<Point>,
    /// The player's win rate with the better move.
    pub better_win_rate: f64,
}

impl Mark {
    /// The better move.
    pub fn better(&self) -> Point {
        self.line[0]
    }
}

/// A move of a [`Review`].
///
/// [`Engine::review`] has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    /// Its place in the game, from 1.
    pub number: usize,
    /// Who played it.
    pub player: Color,
    /// Where.
    pub point: Point,
    /// The player's win rate after the move, from 0 to 1.
    pub win_rate: f64,
    /// Its mistake, if it is one.
    pub mark: Option<Mark>,
    /// The win rate that the move gave up; `None` if the game was lost already.
    cost: Option<f64>,
}

impl ReviewedMove {
    pub(crate) fn annotation(&self) -> Annotation {
        Annotation { win_rate: self.win_rate, mark: self.mark.clone() }
    }
}

//! Self-play games, which hold a score and a best move for each position.

pub(crate) mod compact;
pub(super) mod jsonl;

use anyhow::Result;

use super::node::{Evaluation, Note};
use super::replay::LineBuilder;
use super::{GameResult, Record};
#[cfg(feature = "toolbox")]
use crate::game::Position;
use crate::game::{Point, Rule, Score, Size};
#[cfg(feature = "toolbox")]
pub(crate) use compact::Reader;

pub(crate) const CUT_OFF: &str = "the last game is cut off, and was left out";

/// A position of a game after its opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The move that was played.
    pub played: Point,
    /// The search's choice.
    pub best: Point,
    /// For the side to move, before it plays.
    pub score: Score,
}

/// A game, or a side line from the search of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfplayGame {
    /// Its rule.
    pub rule: Rule,
    /// Its board.
    pub size: Size,
    /// The moves that were not searched.
    pub opening: Vec<Point>,
    /// The moves after them.
    pub plies: Vec<Ply>,
    /// A side line has none.
    pub result: Option<GameResult>,
}

/// What training asks of a game.
#[cfg(feature = "toolbox")]
impl SelfplayGame {
    /// All its moves.
    pub fn moves(&self) -> impl Iterator<Item = Point> {
        self.opening.iter().copied().chain(self.plies.iter().map(|ply| ply.played))
    }

    /// The position after the first `stones` moves, or after all if there are fewer.
    pub(crate) fn position_after(&self, stones: usize) -> Result<Position> {
        let mut position = Position::new(self.rule, self.size);
        self.moves().take(stones).try_for_each(|point| position.play(point))?;
        Ok(position)
    }

    /// The game of a record that has a rule, a result and scores.
    pub(crate) fn of(record: &Record) -> Option<SelfplayGame> {
        let (header, line) = (&record.header, record.main_line().plain().ok()?);
        let (mut opening, plies) = (line.points(), jsonl::scored(record, &line));
        opening.truncate(opening.len() - plies.len());
        let (rule, size, result) = (header.rule()?, header.size, Some(header.result()?));
        (!plies.is_empty()).then_some(SelfplayGame { rule, size, opening, plies, result })
    }
}

impl SelfplayGame {
    pub(crate) fn record(&self) -> Result<Record> {
        let mut builder = LineBuilder::new(self.size);
        builder.record.header.set_rule(self.rule);
        builder.record.header.set_result(self.result);
        self.opening.iter().try_for_each(|&point| builder.add(Some(point)).map(drop))?;
        self.plies.iter().try_for_each(|ply| ply.add_to(&mut builder))?;
        Ok(builder.finish())
    }
}

impl Ply {
    fn add_to(self, builder: &mut LineBuilder) -> Result<()> {
        let Ply { played, best, score } = self;
        builder.add(Some(played))?.add(Note::Evaluation(Evaluation { score, best }));
        Ok(())
    }
}

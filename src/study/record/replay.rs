//! Moves, checked as a reader meets them.

use anyhow::{Context, Result, anyhow};

use super::log::Log;
use super::{Move, Node, NodeId, Record, renlib};
use crate::game::{Color, GameError, Point, Position, Rule, Size};
use crate::study::problem::{AtMove, check_limit};

/// A five of exact caro is a five under every rule. Files seldom state their rule, so readers
/// check by this one, and refuse only what every rule does.
pub(super) const STRICTEST: Rule = Rule::CaroExact;

/// Only passes can make a line this long.
pub(crate) const MAX_MOVES: usize = 10_000;

/// A position that counts its moves, passes included, so that an error can name one.
pub(super) struct Replay {
    pub(super) position: Position,
    pub(super) count: usize,
}

impl Replay {
    pub(super) fn new(position: Position) -> Replay {
        Replay { position, count: 0 }
    }

    pub(super) fn play(&mut self, played: Move) -> Result<()> {
        self.count += 1;
        let Some(point) = played.point else { return Ok(()) };
        if played.color != self.position.to_move() {
            self.position = self.position.passed();
        }
        self.position.play(point).with_context(|| AtMove {
            number: self.count,
            point: self.position.size().label(point),
            remark: " is illegal".into(),
        })
    }
}

/// Builds the record of a format that has one line of moves, from the empty board.
pub(super) struct LineBuilder {
    pub(super) record: Record,
    replay: Replay,
    last: NodeId,
}

impl LineBuilder {
    pub(super) fn new(size: Size) -> LineBuilder {
        let replay = Replay::new(Position::new(STRICTEST, size));
        LineBuilder { record: Record::new(size), replay, last: NodeId::ROOT }
    }

    /// For the formats of renju's programs, which name neither a rule nor a size.
    pub(super) fn renju() -> LineBuilder {
        let mut builder = LineBuilder::new(renlib::size());
        builder.record.header.set_rule(Rule::Renju);
        builder
    }

    pub(super) fn size(&self) -> Size {
        self.record.header.size
    }

    /// The number of the next move.
    pub(super) fn number(&self) -> usize {
        self.replay.count + 1
    }

    pub(super) fn turn(&self) -> Color {
        Color::BOTH[self.replay.count % 2]
    }

    pub(super) fn is_occupied(&self, point: Point) -> bool {
        self.replay.position.stone(point).is_some()
    }

    /// Adds a stone, or a pass for `None`.
    pub(super) fn add(&mut self, point: Option<Point>) -> Result<&mut Node> {
        check_limit(self.number(), MAX_MOVES, "moves a game")?;
        let played = Move { color: self.turn(), point };
        self.replay.play(played)?;
        self.last = self.record.tree.add(self.last, Node::of(played));
        Ok(&mut self.record.tree[self.last])
    }

    /// Adds a pass, with a warning, unless `color` is to move.
    pub(super) fn hand_turn(&mut self, color: Color, log: &mut Log) -> Result<()> {
        if color != self.turn() {
            log.warn(format_args!("move {} is missing, and was taken as a pass", self.number()));
            self.add(None)?;
        }
        Ok(())
    }

    /// Adds the stone that the file spells as `text` says; `point` is `None` if it is off the board.
    pub(super) fn place(
        &mut self,
        point: Option<Point>,
        text: impl FnOnce() -> String,
    ) -> Result<&mut Node> {
        if point.is_none() {
            let remark = format!(" is illegal on {}", self.size());
            let place = AtMove { number: self.number(), point: text(), remark };
            return Err(anyhow!(GameError::OffBoard).context(place));
        }
        self.add(point)
    }

    pub(super) fn finish(self) -> Record {
        self.record.with_result()
    }
}

//! A record's main line, and the positions along it.

use anyhow::{Context, Result};

use super::replay::{Replay, STRICTEST};
use super::{Move, NodeId, Record};
use crate::game::{Color, Point, Position, Rule, Size, Stone};
use crate::study::problem::Cause;

/// Stones that are set up, and the moves that follow.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    size: Size,
    set_up: [Vec<Point>; 2],
    first: Color,
    /// Each with its node. A stone that was set up, and is taken as a move, has none.
    pub(crate) moves: Vec<(Move, Option<NodeId>)>,
}

impl Record {
    pub(crate) fn main_line(&self) -> Line {
        let moves = self.tree.main_line().filter_map(|id| Some((self.tree[id].played?, Some(id))));
        let (size, set_up) = (self.header.size, self.set_up.clone());
        Line { size, set_up, first: self.first, moves: moves.collect() }
    }
}

impl Line {
    /// The same line from the empty board, if the stones that are set up can be played by turns.
    pub(crate) fn by_turns(&self) -> Option<Line> {
        let opening = Move::by_turns(&self.set_up, Color::Black);
        let fits = opening.iter().all(|played| played.point.is_some())
            && Color::BOTH[opening.len() % 2] == self.first;
        let moves = opening.into_iter().map(|played| (played, None)).chain(self.moves.clone());
        let (size, set_up) = (self.size, Default::default());
        fits.then(|| Line { size, set_up, first: Color::Black, moves: moves.collect() })
    }

    /// The line as formats of moves alone hold it: from the empty board, black first and without
    /// passes. It ends where a pass gives one side two stones in a row.
    pub(crate) fn plain(&self) -> Result<Line> {
        let mut line = self.by_turns().or_else(|| self.after_first_pass()).ok_or_else(|| {
            Cause::NotByTurns.saying(
                "its set-up position is no list of moves by turns, black first; SGF can hold it",
            )
        })?;
        line.moves.retain(|(played, _)| played.point.is_some());
        let in_turn =
            |&(index, (played, _)): &(usize, &(Move, _))| played.color == Color::BOTH[index % 2];
        line.moves.truncate(line.moves.iter().enumerate().take_while(in_turn).count());
        Ok(line)
    }

    /// A pass that comes first only hands the turn to the side that is due.
    fn after_first_pass(&self) -> Option<Line> {
        self.moves.first().filter(|(played, _)| played.point.is_none())?;
        Line { first: !self.first, ..self.clone() }.by_turns()
    }

    /// The points played, in order.
    pub(crate) fn points(&self) -> Vec<Point> {
        self.moves.iter().filter_map(|(played, _)| played.point).collect()
    }

    pub(crate) fn to_move(&self) -> Color {
        self.moves.last().map_or(self.first, |(played, _)| !played.color)
    }

    /// Those that are set up, and then those that are played.
    pub(super) fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        let played = self.moves.iter().filter_map(|(at, _)| Some((at.point?, Stone::Of(at.color))));
        self.set_up_stones().chain(played)
    }

    fn set_up_stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        let own =
            |color: Color| self.set_up[color].iter().map(move |&point| (point, Stone::Of(color)));
        Color::BOTH.into_iter().flat_map(own)
    }

    pub(crate) fn start(&self, rule: Rule) -> Result<Position> {
        let stones = self.set_up_stones();
        Position::set_up(rule, self.size, stones, self.first).context("the stones that are set up")
    }

    /// Plays the moves under `rule`, which fails if it ends the game before the last stone.
    ///
    /// A position knows no pass, so each change of turn by passing begins a new one, which is set
    /// up with the stones so far. The last of them is where the line ends.
    pub(crate) fn stretches(&self, rule: Rule) -> Result<Vec<Position>> {
        let (mut replay, mut stretches) = (Replay::new(self.start(rule)?), Vec::new());
        for &(played, _) in &self.moves {
            if played.point.is_some() && played.color != replay.position.to_move() {
                stretches.push(replay.position.clone());
            }
            replay.play(played)?;
        }
        let passed =
            (replay.position.to_move() != self.to_move()).then(|| replay.position.passed());
        stretches.extend([replay.position].into_iter().chain(passed));
        Ok(stretches)
    }

    /// Where the line ends. Its moves are those of the last [stretch](Line::stretches).
    pub(crate) fn position(&self, rule: Rule) -> Result<Position> {
        Ok(self.stretches(rule)?.pop().expect("at least one stretch"))
    }

    /// Fails if the line breaks every rule.
    pub(crate) fn check(&self) -> Result<()> {
        self.stretches(STRICTEST).map(drop)
    }

    /// All the stones at once, unless a five stands among them. A puzzle's stones come in any
    /// order, so on the way they may make a foul, or a five that a later stone spoils.
    pub(crate) fn diagram(&self, rule: Rule) -> Option<Position> {
        let position = Position::set_up(rule, self.size, self.stones(), self.to_move()).ok()?;
        position.standing_five().is_none().then_some(position)
    }
}

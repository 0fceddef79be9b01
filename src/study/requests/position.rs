//! A position as the page sends it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::view::View;
use crate::game::{Color, Point, Position, Rule, Size, Stone};
use crate::study::problem::{AtMove, Cause, Problem};
use crate::study::record::{Move, Node, NodeId, Record};

pub(super) const PASS: &str = "pass";
/// Only passes can make a line this long.
const MAX_MOVES: usize = 10_000;

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Color"))]
pub(crate) enum Side {
    Black,
    White,
}

impl Side {
    const BOTH: [Side; 2] = [Side::Black, Side::White];

    pub(super) fn of(color: Color) -> Side {
        Side::BOTH[color]
    }

    pub(crate) fn color(self) -> Color {
        Color::BOTH[self as usize]
    }
}

/// An unchecked position. A move is a point or "pass".
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Position"))]
pub(crate) struct Setting {
    #[cfg_attr(test, ts(type = "Rule"))]
    rule: String,
    width: usize,
    height: usize,
    /// Stones that stood before the first move.
    stones: BTreeMap<String, Side>,
    /// Who makes the first move.
    first: Side,
    moves: Vec<String>,
}

impl Setting {
    /// The main line.
    pub(super) fn of(record: &Record, rule: Rule) -> Setting {
        let size = record.header.size;
        let set_up = Color::BOTH.into_iter().flat_map(|color| {
            record.set_up[color].iter().map(move |&point| (size.label(point), Side::of(color)))
        });
        let moves = record.main_line().moves.into_iter();
        Setting {
            rule: rule.to_string(),
            width: size.width().into(),
            height: size.height().into(),
            stones: set_up.collect(),
            first: Side::of(record.first),
            moves: moves.map(|(played, _)| write_move(size, played.point)).collect(),
        }
    }

    pub(crate) fn judge(&self) -> Result<Position> {
        let mut position = self.start()?;
        self.play(&mut position).1.map(|()| position)
    }

    /// The positions from the start on, and the moves between them.
    pub(super) fn history(&self) -> Result<(Vec<Position>, Vec<Option<Point>>)> {
        let (size, mut positions) = (self.judge()?.size(), vec![self.start()?]);
        let moves = self.moves.iter().map(|label| read_move(size, label));
        let moves = moves.collect::<Result<Vec<_>>>()?;
        for (index, &point) in moves.iter().enumerate() {
            let mut next = positions[index].clone();
            make(&mut next, point)?;
            positions.push(next);
        }
        Ok((positions, moves))
    }

    /// Unlike a position, a record keeps the moves before a pass.
    pub(super) fn record(&self) -> Result<(Record, Rule)> {
        let position = self.judge()?;
        let (mut record, mut last) = (Record::of(&self.start()?), NodeId::ROOT);
        for (index, label) in self.moves.iter().enumerate() {
            let color = if index % 2 == 0 { record.first } else { !record.first };
            let point = read_move(position.size(), label)?;
            last = record.tree.add(last, Node::of(Move { color, point }));
        }
        Ok((record, position.rule()))
    }

    /// All that the page shows. If `is_partial`, an illegal move is no error: the view is of the
    /// position before it, and names the fault.
    pub(super) fn view(&self, is_partial: bool) -> Result<View> {
        let mut position = self.start()?;
        let (count, played) = self.play(&mut position);
        let mut view = View::new(&position, self.moves[..count].to_vec());
        match played {
            Err(error) if is_partial => view.fault = Some(Problem::of(&error)),
            played => played?,
        }
        Ok(view)
    }

    fn start(&self) -> Result<Position> {
        let size = Size::new(self.width, self.height)?;
        let mut stones = Vec::new();
        for (label, side) in &self.stones {
            let point = read_label(size, label).with_context(|| format!("stone {label:.12}"))?;
            stones.push((point, Stone::Of(side.color())));
        }
        Ok(Position::set_up(self.rule.parse()?, size, stones, self.first.color())?)
    }

    /// Plays the moves up to the first illegal one, and counts them.
    fn play(&self, position: &mut Position) -> (usize, Result<()>) {
        for (index, label) in self.moves.iter().enumerate() {
            let played = read_move(position.size(), label).and_then(|point| {
                ensure!(index < MAX_MOVES, "a line has at most {MAX_MOVES} moves");
                make(position, point)
            });
            if played.is_err() {
                let (number, point) = (index + 1, format!("{label:.12}"));
                return (index, played.context(AtMove { number, point, remark: String::new() }));
            }
        }
        (self.moves.len(), Ok(()))
    }
}

fn make(position: &mut Position, point: Option<Point>) -> Result<()> {
    match point {
        Some(point) => position.play(point)?,
        None => *position = position.passed(),
    }
    Ok(())
}

/// `None` is a pass.
pub(super) fn read_move(size: Size, label: &str) -> Result<Option<Point>> {
    (label != PASS).then(|| read_label(size, label)).transpose()
}

pub(super) fn write_move(size: Size, point: Option<Point>) -> String {
    point.map_or(PASS.to_owned(), |point| size.label(point))
}

/// The page compares labels as text, so each point has one spelling.
pub(super) fn read_label(size: Size, label: &str) -> Result<Point> {
    let point = size.parse_label(label)?;
    ensure!(size.label(point) == label, "write it as {}", size.label(point));
    Ok(point)
}

/// Refuses stones among which a winning line already stands.
pub(super) fn check_puzzle(position: &Position) -> Result<()> {
    let Some((point, color)) = position.standing_five() else { return Ok(()) };
    let (color, point) = (color.to_string(), position.size().label(point));
    let text = format!("{color} has already won, with the line through {point}");
    Err(Cause::AlreadyWon { color, point }.saying(text))
}

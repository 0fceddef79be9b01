//! A position as the page sends it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::view::View;
use crate::game::{Color, Point, Position, Rule, Size, Stone};
use crate::study::problem::{AtMove, Cause, Problem};
use crate::study::record::{MAX_MOVES, Record};

/// An unchecked position. A move is a point or "pass".
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Position"))]
pub(crate) struct Setting {
    #[cfg_attr(test, ts(type = "Rule"))]
    rule: String,
    width: usize,
    height: usize,
    /// Stones that stood before the first move.
    stones: BTreeMap<String, Color>,
    /// Who makes the first move.
    first: Color,
    moves: Vec<String>,
}

impl Setting {
    /// The main line.
    pub(super) fn of(record: &Record, rule: Rule) -> Setting {
        let size = record.header.size;
        let set_up = Color::BOTH.into_iter().flat_map(|color| {
            record.set_up[color].iter().map(move |&point| (size.label(point), color))
        });
        let moves = record.main_line().moves.into_iter();
        Setting {
            rule: rule.to_string(),
            width: size.width().into(),
            height: size.height().into(),
            stones: set_up.collect(),
            first: record.first,
            moves: size.move_labels(moves.map(|(played, _)| played.point)),
        }
    }

    pub(crate) fn judge(&self) -> Result<Position> {
        let mut position = self.start()?;
        self.play(&mut position).1.map(|()| position)
    }

    /// The positions from the start on, and the moves between them.
    pub(super) fn history(&self) -> Result<(Vec<Position>, Vec<Option<Point>>)> {
        let (moves, mut positions) = (self.checked_moves()?, vec![self.start()?]);
        for (index, &point) in moves.iter().enumerate() {
            positions.push(positions[index].after(point)?);
        }
        Ok((positions, moves))
    }

    /// Unlike a position, a record keeps the moves before a pass.
    pub(super) fn record(&self) -> Result<Record> {
        let mut record = Record::of(&self.start()?);
        record.add_main_line(self.checked_moves()?);
        Ok(record)
    }

    fn checked_moves(&self) -> Result<Vec<Option<Point>>> {
        let (moves, played) = self.play(&mut self.start()?);
        played.map(|()| moves)
    }

    /// All that the page shows. If `is_partial`, an illegal move is no error: the view is of the
    /// position before it, and names the fault.
    pub(super) fn view(&self, is_partial: bool) -> Result<View> {
        let mut position = self.start()?;
        let (moves, played) = self.play(&mut position);
        let mut view = View::new(&position, position.size().move_labels(moves));
        match played {
            Err(error) if is_partial => view.fault = Some(Problem::of(&error)),
            played => played?,
        }
        Ok(view)
    }

    fn start(&self) -> Result<Position> {
        let size = Size::new(self.width, self.height)?;
        let mut stones = Vec::new();
        for (label, &color) in &self.stones {
            let point = read_label(size, label).with_context(|| format!("stone {label:.12}"))?;
            stones.push((point, Stone::Of(color)));
        }
        Ok(Position::set_up(self.rule.parse()?, size, stones, self.first)?)
    }

    /// Plays the moves up to the first illegal one, and returns them.
    fn play(&self, position: &mut Position) -> (Vec<Option<Point>>, Result<()>) {
        let mut moves = Vec::new();
        let played = self.moves.iter().zip(1..).try_for_each(|(label, number)| {
            let played = read_move(position.size(), label).and_then(|point| {
                ensure!(number <= MAX_MOVES, "a line has at most {MAX_MOVES} moves");
                *position = position.after(point)?;
                moves.push(point);
                Ok(())
            });
            played.with_context(|| AtMove {
                number,
                point: format!("{label:.12}"),
                remark: String::new(),
            })
        });
        (moves, played)
    }
}

/// `None` is a pass.
pub(super) fn read_move(size: Size, label: &str) -> Result<Option<Point>> {
    (label != Size::PASS).then(|| read_label(size, label)).transpose()
}

/// The page compares labels as text, so each point has one spelling.
pub(super) fn read_label(size: Size, label: &str) -> Result<Point> {
    let point = size.parse_label(label)?;
    ensure!(size.label(point) == label, "write it as {}", size.label(point));
    Ok(point)
}

pub(super) fn read_labels(size: Size, labels: &[String]) -> Result<Vec<Point>> {
    labels.iter().map(|label| read_label(size, label)).collect()
}

/// Refuses stones among which a winning line already stands.
pub(super) fn check_puzzle(position: &Position) -> Result<()> {
    let Some((point, color)) = position.standing_five() else { return Ok(()) };
    let (color, point) = (color.to_string(), position.size().label(point));
    let text = format!("{color} has already won, with the line through {point}");
    Err(Cause::AlreadyWon { color, point }.saying(text))
}

//! A position as the page sends it, and what the rules say about it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::game::{Color, Outcome, Point, Position, Size, Stone};

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Black,
    White,
}

impl Side {
    const BOTH: [Side; 2] = [Side::Black, Side::White];

    fn color(self) -> Color {
        Color::BOTH[self as usize]
    }
}

/// An unchecked position. Points are labels.
#[derive(Deserialize, Serialize)]
pub(super) struct Setting {
    rule: String,
    width: usize,
    height: usize,
    /// Stones that stood before the first move.
    stones: BTreeMap<String, Side>,
    first: Side,
    moves: Vec<String>,
}

impl Setting {
    pub(super) fn of(position: &Position) -> Setting {
        let (start, size) = (position.start(), position.size());
        Setting {
            rule: position.rule().to_string(),
            width: size.width().into(),
            height: size.height().into(),
            stones: labelled_stones(&start),
            first: Side::BOTH[start.to_move()],
            moves: size.labels(position.moves()),
        }
    }

    pub(super) fn judge(&self) -> Result<Position> {
        let size = Size::new(self.width, self.height)?;
        let mut stones = Vec::new();
        for (label, side) in &self.stones {
            let point = read_label(size, label).with_context(|| format!("stone {label:.12}"))?;
            stones.push((point, Stone::Of(side.color())));
        }
        let mut position = Position::set_up(self.rule.parse()?, size, stones, self.first.color())?;
        for (label, number) in self.moves.iter().zip(1..) {
            read_label(size, label)
                .and_then(|point| Ok(position.play(point)?))
                .with_context(|| format!("move {number} ({label:.12})"))?;
        }
        Ok(position)
    }
}

/// The page compares labels as text, so each point has one spelling.
fn read_label(size: Size, label: &str) -> Result<Point> {
    let point = size.parse_label(label)?;
    ensure!(size.label(point) == label, "write it as {}", size.label(point));
    Ok(point)
}

fn stones_of(position: &Position, color: Color) -> impl Iterator<Item = Point> {
    position.stones().filter(move |&(_, stone)| stone == Stone::Of(color)).map(|(point, _)| point)
}

fn labelled_stones(position: &Position) -> BTreeMap<String, Side> {
    let label = |point| position.size().label(point);
    (Side::BOTH.into_iter())
        .flat_map(|side| stones_of(position, side.color()).map(move |point| (label(point), side)))
        .collect()
}

/// All that the page shows of a position.
pub(super) fn view(position: &Position) -> Value {
    let size = position.size();
    let is_bound = position.to_move() == Color::Black && position.outcome().is_none();
    let forbidden: Map<String, Value> = (size.points().filter(|_| is_bound))
        .filter_map(|point| Some((size.label(point), position.foul_at(point)?.to_string().into())))
        .collect();
    let outcome = position.outcome().map(|outcome| {
        let (line, foul) = match &outcome {
            Outcome::Five { line, .. } => (size.labels(line), None),
            Outcome::Foul(foul) => (Vec::new(), Some(foul.to_string())),
            Outcome::Draw => (Vec::new(), None),
        };
        let winner = outcome.winner().map(|winner| Side::BOTH[winner]);
        json!({ "winner": winner, "line": line, "foul": foul })
    });
    json!({
        "width": size.width(),
        "height": size.height(),
        "stones": labelled_stones(position),
        "moves": size.labels(position.moves()),
        "turn": Side::BOTH[position.to_move()],
        "forbidden": forbidden,
        "outcome": outcome,
    })
}

/// Refuses stones among which a winning line already stands.
pub(super) fn check_puzzle(position: &Position) -> Result<()> {
    if let Some((point, color)) = position.standing_five() {
        bail!("{color} has already won, with the line through {}", position.size().label(point));
    }
    Ok(())
}

//! A position as the page sends it, and what the rules say about it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::game::{Color, Outcome, Point, Position, Rule, Size, Stone, opening_name};
use crate::study::record::{Move, Node, NodeId, Record};

const PASS: &str = "pass";
/// Only passes can make a line this long.
const MAX_MOVES: usize = 10_000;

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Side {
    Black,
    White,
}

impl Side {
    const BOTH: [Side; 2] = [Side::Black, Side::White];

    pub(super) fn of(color: Color) -> Side {
        Side::BOTH[color]
    }

    pub(super) fn color(self) -> Color {
        Color::BOTH[self as usize]
    }
}

/// An unchecked position. Points are labels.
#[derive(Deserialize, Serialize)]
pub(crate) struct Setting {
    rule: String,
    width: usize,
    height: usize,
    /// Stones that stood before the first move.
    stones: BTreeMap<String, Side>,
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
    pub(super) fn view(&self, is_partial: bool) -> Result<Value> {
        let mut position = self.start()?;
        let (count, played) = self.play(&mut position);
        let mut view = view(&position, &self.moves[..count]);
        match played {
            Err(error) if is_partial => view["fault"] = format!("{error:#}").into(),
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
                match point {
                    Some(point) => position.play(point)?,
                    None => *position = position.passed(),
                }
                Ok(())
            });
            if played.is_err() {
                return (
                    index,
                    played.with_context(|| format!("move {} ({label:.12})", index + 1)),
                );
            }
        }
        (self.moves.len(), Ok(()))
    }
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

fn stones_of(position: &Position, color: Color) -> impl Iterator<Item = Point> {
    position.stones().filter(move |&(_, stone)| stone == Stone::Of(color)).map(|(point, _)| point)
}

fn labelled_stones(position: &Position) -> BTreeMap<String, Side> {
    let label = |point| position.size().label(point);
    (Side::BOTH.into_iter())
        .flat_map(|side| stones_of(position, side.color()).map(move |point| (label(point), side)))
        .collect()
}

pub(super) fn view(position: &Position, moves: &[String]) -> Value {
    let have_both_passed = matches!(moves, [.., one, other] if one == PASS && other == PASS);
    let (size, outcome) = (position.size(), position.outcome());
    let outcome = outcome.or(have_both_passed.then_some(Outcome::Draw));
    let is_bound = position.to_move() == Color::Black && outcome.is_none();
    let forbidden: Map<String, Value> = (size.points().filter(|_| is_bound))
        .filter_map(|point| Some((size.label(point), position.foul_at(point)?.to_string().into())))
        .collect();
    let outcome = outcome.map(|outcome| {
        let (line, foul) = match &outcome {
            Outcome::Five { line, .. } => (size.labels(line), None),
            Outcome::Foul(foul) => (Vec::new(), Some(foul.to_string())),
            Outcome::Draw => (Vec::new(), None),
        };
        let winner = outcome.winner().map(Side::of);
        json!({ "winner": winner, "line": line, "foul": foul })
    });
    let mut view = json!({
        "width": size.width(),
        "height": size.height(),
        "stones": labelled_stones(position),
        "moves": moves,
        "turn": Side::of(position.to_move()),
        "forbidden": forbidden,
        "outcome": outcome,
    });
    let is_named =
        position.rule() == Rule::Renju && position.stones().count() == position.moves().len();
    if let Some(name) = opening_name(position.moves(), size).filter(|_| is_named) {
        view["opening"] = name.into();
    }
    view
}

/// Refuses stones among which a winning line already stands.
pub(super) fn check_puzzle(position: &Position) -> Result<()> {
    if let Some((point, color)) = position.standing_five() {
        bail!("{color} has already won, with the line through {}", position.size().label(point));
    }
    Ok(())
}

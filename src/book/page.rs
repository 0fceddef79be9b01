//! A position of the book, with its moves.

use std::cmp::Reverse;

use anyhow::Result;
use serde_json::{Value, json};

use super::key::Diagram;
use super::{Book, Entry};
use crate::game::{Color, Point, Position, Score, Size, Twins};

pub(crate) struct Page {
    size: Size,
    to_move: Color,
    pub(crate) entry: Option<Entry>,
    /// One of each set of symmetric moves: the best scored first, and then the most played.
    pub(crate) moves: Vec<Move>,
}

/// A point that leads to a position of the book, or has a label.
pub(crate) struct Move {
    pub(crate) point: Point,
    pub(crate) label: String,
    /// Of the position after it.
    pub(crate) entry: Option<Entry>,
    mover: Color,
}

pub(super) fn label_index(Point { x, y }: Point) -> u16 {
    u16::from(y) * 32 + u16::from(x)
}

pub(super) fn labelled_point(index: u16) -> Point {
    Point::new((index % 32) as u8, (index / 32) as u8)
}

impl Move {
    /// For its player, as all that follows.
    pub(crate) fn score(&self) -> Option<Score> {
        Some(-self.entry.as_ref()?.score()?.delayed(1))
    }

    /// The games won, drawn and lost.
    pub(crate) fn results(&self) -> [u32; 3] {
        results(self.entry.as_ref(), self.mover)
    }

    pub(crate) fn mark(&self) -> Option<char> {
        self.entry.as_ref()?.details.mark
    }
}

fn results(entry: Option<&Entry>, color: Color) -> [u32; 3] {
    let [black, draws, white] = entry.map_or([0; 3], |entry| entry.games);
    if color == Color::Black { [black, draws, white] } else { [white, draws, black] }
}

impl Book {
    pub(crate) fn entry(&self, position: &Position) -> Result<Option<Entry>> {
        self.get(&Diagram::of(position).key())
    }

    pub(crate) fn page(&self, position: &Position) -> Result<Page> {
        let (size, mover) = (position.size(), position.to_move());
        let (mut diagram, twins) = (Diagram::of(position), Twins::on_board(position));
        self.read(|| {
            let (entry, mut moves) = (self.get(&diagram.key())?, Vec::new());
            for point in size.points().filter(|&point| twins.first(point) == point) {
                let labels = entry
                    .as_ref()
                    .map(|entry| &entry.details.labels)
                    .filter(|labels| !labels.is_empty());
                let label =
                    labels.and_then(|labels| labels.get(&label_index(diagram.stored_point(point))));
                let key = position
                    .stone(point)
                    .is_none()
                    .then(|| diagram.peek(point, mover, Diagram::key));
                let entry = key.map(|key| self.get(&key)).transpose()?.flatten();
                if entry.is_some() || label.is_some() {
                    moves.push(Move {
                        point,
                        label: label.cloned().unwrap_or_default(),
                        entry,
                        mover,
                    });
                }
            }
            moves.sort_by_key(|next| {
                let is_lost = next.score().is_some_and(Score::is_loss);
                (
                    is_lost,
                    Reverse((next.score(), next.results().map(u64::from).iter().sum::<u64>())),
                )
            });
            Ok(Page { size, to_move: mover, entry, moves })
        })
    }
}

impl Page {
    pub(crate) fn score(&self) -> Option<Score> {
        self.entry.as_ref()?.score()
    }

    /// The games that the side to move won, drew and lost.
    pub(crate) fn results(&self) -> [u32; 3] {
        results(self.entry.as_ref(), self.to_move)
    }

    /// Scores and results are those of the side to move.
    pub(crate) fn to_json(&self) -> Value {
        let of_move = |next: &Move| {
            let mut value = facts(next.entry.as_ref(), next.score(), next.results());
            value["move"] = self.size.label(next.point).into();
            value["label"] = next.label.as_str().into();
            value["mark"] = json!(next.mark());
            value
        };
        let mut value = facts(self.entry.as_ref(), self.score(), self.results());
        value["to_move"] = self.to_move.to_string().into();
        value["moves"] = self.moves.iter().map(of_move).collect();
        value
    }
}

fn facts(entry: Option<&Entry>, score: Option<Score>, [wins, draws, losses]: [u32; 3]) -> Value {
    let analysis = entry.and_then(|entry| entry.details.analysis);
    json!({
        "games": u64::from(wins) + u64::from(draws) + u64::from(losses),
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "score": score.map(|score| score.to_string()),
        "win_rate": score.map(|score| (1000.0 * score.win_rate()).round() / 1000.0),
        "result": score.filter(|score| score.is_forced()).map(|score| if score.is_win() { "win" } else { "loss" }),
        "proven": entry.is_some_and(Entry::is_proven),
        "depth": analysis.map(|analysis| analysis.depth),
        "nodes": analysis.map(|analysis| analysis.nodes),
        "comment": entry.map_or("", |entry| &entry.details.comment),
    })
}

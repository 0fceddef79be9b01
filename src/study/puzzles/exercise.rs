//! Problems in records, ours and other people's; `docs/puzzles.md` describes the format.

use anyhow::{Context, Result, ensure};

use super::{Kind, Task};
use crate::game::{Color, Point, Position, Stone, Symmetry};
use crate::study::problem::Cause;
use crate::study::record::{Node, NodeId, Record};

pub(super) const PROPERTY: &str = "XZ";
pub(super) const VERSION: &str = "1";
pub(super) const GOOD_MOVE: &str = "TE";
const BAD_MOVES: [&str; 2] = ["BM", "WV"];
/// Collections of problems often have no marks, and begin the comment that ends a right line so.
const PRAISE: [&str; 7] = ["right", "correct", "正解", "正确", "正確", "정답", "правильно"];

/// A position, and what its record says of the moves there.
pub(crate) struct Exercise {
    pub(crate) position: Position,
    /// Black's and white's stones, in the order in which the record has them.
    #[cfg_attr(not(feature = "toolbox"), expect(dead_code, reason = "only a suite sends them"))]
    pub(crate) stones: [Vec<Point>; 2],
    pub(crate) right: Vec<Point>,
    pub(crate) wrong: Vec<Point>,
    /// Only our own puzzles have one.
    pub(crate) task: Option<Task>,
    pub(crate) comment: String,
}

impl Exercise {
    /// A diagram is one problem, and its moves are the solution. A game has a problem wherever a move
    /// is marked, or else at its end.
    pub(crate) fn all_in(record: &Record) -> Result<Vec<Exercise>> {
        let nodes = record.main_line().moves.into_iter().filter_map(|(_, node)| node);
        let nodes: Vec<NodeId> = [NodeId::ROOT].into_iter().chain(nodes).collect();
        let is_marked = |&played: &usize| {
            let is_marked =
                |&(_, id): &(Point, NodeId)| is_good(&record[id]) || is_bad(&record[id]);
            next_moves(record, nodes[played]).iter().any(is_marked)
        };
        let mut places: Vec<usize> = (0..nodes.len()).filter(is_marked).collect();
        if record.set_up.iter().any(|stones| !stones.is_empty()) {
            places = vec![0];
        } else if places.is_empty() {
            places.push(nodes.len() - 1);
        }
        places.into_iter().map(|played| Exercise::at(record, played, nodes[played])).collect()
    }

    fn at(record: &Record, played: usize, node: NodeId) -> Result<Exercise> {
        let (rule, mut line) = (record.rule(), record.main_line());
        line.moves.truncate(played);
        // A problem's stones come in any order, and so may make a foul on the way.
        let position = line.position(rule).or_else(|error| line.diagram(rule).ok_or(error));
        let position = position.with_context(|| format!("under the {rule} rule"))?;
        let is_over = position.outcome().is_some() || position.standing_five().is_some();
        ensure!(
            !is_over,
            Cause::Game(crate::GameError::GameOver)
                .saying("it sets no problem: the game is over, and no move is marked")
        );
        let mut stones = record.set_up.clone();
        line.moves.iter().for_each(|(played, _)| stones[played.color].extend(played.point));

        let mut moves = next_moves(record, node);
        moves.retain(|&(point, _)| position.stone(point).is_none());
        let those = |is_one: &dyn Fn(NodeId) -> bool| -> Vec<Point> {
            moves.iter().filter(|&&(_, id)| is_one(id)).map(|&(point, _)| point).collect()
        };
        let wrong = those(&|id| is_bad(&record[id]));
        let mut right = those(&|id| is_good(&record[id]));
        if right.is_empty() && played == 0 {
            right = those(&|id| is_praised(record, id));
        }
        right.retain(|point| !wrong.contains(point));
        let own = record.header.properties.iter().find(|(name, _)| name == PROPERTY && played == 0);
        let task = own.and_then(|(_, value)| Task::read(value));
        let comment = record[node].comment().unwrap_or_default().to_owned();
        Ok(Exercise { position, stones, right, wrong, task, comment })
    }
}

fn is_good(node: &Node) -> bool {
    node.property(GOOD_MOVE).is_some()
}

fn is_bad(node: &Node) -> bool {
    BAD_MOVES.iter().any(|name| node.property(name).is_some())
}

/// Whether some line from `first` ends with praise.
fn is_praised(record: &Record, first: NodeId) -> bool {
    let mut pending = vec![first];
    while let Some(id) = pending.pop() {
        let comment = record[id].comment().unwrap_or_default().trim_start().to_lowercase();
        let is_end = record.children(id).next().is_none();
        if is_end && PRAISE.iter().any(|word| comment.starts_with(word)) {
            return true;
        }
        pending.extend(record.children(id));
    }
    false
}

/// The stones that may be played after `node`, past any nodes that only make a remark.
fn next_moves(record: &Record, node: NodeId) -> Vec<(Point, NodeId)> {
    let (mut pending, mut moves) = (vec![node], Vec::new());
    while let Some(parent) = pending.pop() {
        for id in record.children(parent) {
            match record[id].played {
                Some(played) => moves.extend(played.point.map(|point| (point, id))),
                None => pending.push(id),
            }
        }
    }
    moves
}

impl Task {
    fn read(value: &str) -> Option<Task> {
        let [VERSION, kind, rating] = value.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let kind = Kind::ALL.into_iter().find(|own| own.name() == kind)?;
        Some(Task { kind, rating: rating.parse::<u16>().ok()?.into() })
    }
}

/// A position's name, which is the same however it is turned or mirrored. Players' progress is stored
/// under it, so it must not change.
pub(crate) fn key(position: &Position) -> String {
    let size = position.size();
    let checksum = |symmetry: Symmetry| {
        let mut cells = vec![b'.'; size.area()];
        for (point, stone) in position.stones() {
            let is_black = stone == Stone::Of(Color::Black);
            cells[size.index(symmetry.apply(point, size))] = if is_black { b'x' } else { b'o' };
        }
        cells.extend(format!("{} {}", position.rule(), position.to_move()).bytes());
        crc32fast::hash(&cells)
    };
    format!("{:08x}", Symmetry::of(size).map(checksum).min().unwrap_or_default())
}

//! The record of a game while it is played, and its moves as they are read back.

use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use super::search_info::{SearchInfo, read_score};
use crate::game::{Opening, Point, Position};
use crate::study::mutex::lock;
use crate::study::record::imposed::OPENING_PROPERTY;
use crate::study::record::{Move, Node, NodeId, Record};

const OPENING: &str = "opening";
/// Properties of a move, and of the root.
const SCORE: &str = "XV";
const DEPTH: &str = "XD";
const NUMBER: &str = "GN";
const DATE: &str = "DT";

/// One job's game. Another thread may look at it.
#[derive(Default)]
pub(super) struct LiveRecord(Mutex<Option<(Record, NodeId)>>);

impl LiveRecord {
    pub(super) fn begin(&self, opening: &Position) {
        let mut record = Record::of(opening);
        let line: Vec<_> = record.tree.main_line().collect();
        line[1..].iter().for_each(|&id| record.tree[id].add_comment(OPENING));
        *lock(&self.0) = Some((record, line[line.len() - 1]));
    }

    /// Names black and white.
    pub(super) fn name_players(&self, players: [String; 2]) {
        if let Some((record, _)) = &mut *lock(&self.0) {
            record.header.players = players;
        }
    }

    pub(super) fn add(&self, played: Move, time: Duration, search_info: SearchInfo) {
        let mut node = Node { time: Some(time.as_millis() as u32), ..Node::of(played) };
        search_info.score.inspect(|score| node.set_property(SCORE, &score.to_string()));
        search_info.depth.inspect(|depth| node.set_property(DEPTH, &depth.to_string()));
        if let Some((record, last)) = &mut *lock(&self.0) {
            *last = record.tree.add(*last, node);
        }
    }

    pub(super) fn note_opening(&self, opening: &Opening) {
        if let Some((record, _)) = &mut *lock(&self.0) {
            record.tree[NodeId::ROOT].set_property(OPENING_PROPERTY, &opening.transcript());
        }
    }

    pub(super) fn copy(&self) -> Option<Record> {
        lock(&self.0).as_ref().map(|(record, _)| record.clone())
    }

    /// The game that has [begun](LiveRecord::begin), as game `number` from 0, played today.
    pub(super) fn finish(&self, number: u64, reason: &str) -> Record {
        let (mut record, _) = lock(&self.0).take().expect("a game that has begun");
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let root = &mut record.tree[NodeId::ROOT];
        root.add_comment(reason);
        root.set_property(NUMBER, &(number + 1).to_string());
        root.set_property(DATE, &now[.."2000-01-01".len()]);
        record
    }
}

/// A stone of a match's game. One of the opening has no time.
pub(crate) struct Placed {
    pub(crate) point: Point,
    pub(crate) time: Option<u32>,
    pub(crate) search_info: SearchInfo,
}

pub(crate) fn stones_of(record: &Record) -> impl Iterator<Item = Placed> {
    record.tree.main_line().map(|id| &record.tree[id]).filter_map(|node| {
        let score = node.property(SCORE).and_then(read_score);
        let depth = node.property(DEPTH).and_then(|depth| depth.parse().ok());
        let search_info = SearchInfo { score, depth };
        Some(Placed { point: node.played?.point?, time: node.time, search_info })
    })
}

/// The stones that the game began with.
pub(super) fn opening_of(record: &Record) -> impl Iterator<Item = Point> {
    stones_of(record).take_while(|stone| stone.time.is_none()).map(|stone| stone.point)
}

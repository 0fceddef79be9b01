//! A game as the book keeps it, and what makes two accounts the same game.

use serde::{Deserialize, Serialize};

use super::key::{Diagram, Key, move_code};
use super::{BookError, Result};
use crate::engine::board::scramble;
use crate::game::{Color, Outcome, Point, Rule, Symmetry};
use crate::study::record::{GameResult, Move, Node, NodeId, Note, Record, sgf};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct StoredGame {
    /// The position before the first move, as it was played.
    pub(super) start: Key,
    /// `None` is a pass.
    pub(super) moves: Vec<Option<Point>>,
    /// How many of them lead to positions that count the game: not a foul, or passes, at its end.
    pub(super) counted: usize,
    pub(super) result: GameResult,
    /// Black and white. A text is empty where it is unknown.
    pub(super) players: [String; 2],
    pub(super) date: String,
    pub(super) event: String,
    pub(super) round: String,
    pub(super) details: Details,
}

/// The rest of what a record says of its game as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Details {
    /// The file's words, where they say more than the rule and the result.
    #[serde(skip_serializing_if = "String::is_empty")]
    rule: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    result: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    properties: Vec<(String, String)>,
}

/// In the order of an entry's counts.
pub(super) const RESULTS: [GameResult; 3] =
    [GameResult::Win(Color::Black), GameResult::Draw, GameResult::Win(Color::White)];

pub(super) fn result_index(result: GameResult) -> usize {
    RESULTS.iter().position(|&own| own == result).expect("every result")
}

/// A name without the differences of case, spaces and punctuation that files make.
pub(super) fn folded(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || matches!(c, ',' | '\'' | '"'));
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ").to_lowercase()
}

impl StoredGame {
    /// With no names. The moves end before any that is on an occupied point.
    pub(super) fn new(
        start: &Diagram,
        mut moves: Vec<Option<Point>>,
        result: GameResult,
    ) -> StoredGame {
        let mut board = start.position();
        let mut taken = vec![false; 1 << 10];
        let is_free = |point: &&Option<Point>| {
            point.is_none_or(|at| {
                board.stone(at).is_none()
                    && !std::mem::replace(&mut taken[usize::from(move_code(Some(at)))], true)
            })
        };
        moves.truncate(moves.iter().take_while(is_free).count());
        let last_stone = |moves: &[Option<Point>]| moves.iter().rposition(Option::is_some);
        let mut last = last_stone(&moves);
        if let Some(index) = last.filter(|_| start.rule == Rule::Renju && result == RESULTS[2]) {
            let mut diagram = start.clone();
            moves[..index].iter().for_each(|&point| diagram.play(point).expect("a free point"));
            board = diagram.position();
            let _ = board.play(moves[index].expect("a stone"));
            if matches!(board.outcome(), Some(Outcome::Foul(_))) {
                last = last_stone(&moves[..index]);
            }
        }
        let (players, [date, event, round], details) = Default::default();
        let (start, counted) = (start.unturned_key(), last.map_or(0, |index| index + 1));
        StoredGame { start, moves, counted, result, players, date, event, round, details }
    }

    /// The main line of a record, which begins at `start`.
    pub(super) fn of(record: &Record, start: &Diagram, result: GameResult) -> StoredGame {
        let nodes = record.tree.main_line().map(|id| &record.tree[id]);
        let played = nodes.take_while(|node| !sgf::carries_stones(node)).filter_map(|n| n.played);
        let mut moves: Vec<_> = played.map(|played| played.point).collect();
        // Other formats have an opening that is set up as moves.
        let opening = (start.stone_count() > 0).then(|| record.main_line().by_turns()).flatten();
        let mut start = start.clone();
        if let Some(line) = opening {
            moves.splice(..0, line.moves[..start.stone_count()].iter().map(|own| own.0.point));
            start = Diagram::new(start.rule, start.size, Color::Black);
        }
        let (header, root) = (&record.header, &record.tree[NodeId::ROOT]);
        let own_properties = root.notes.iter().filter_map(|note| match note {
            Note::Property(name, value) => Some((name.to_string(), value.to_string())),
            _ => None,
        });
        let beyond = |text: &String, is_plain| if is_plain { String::new() } else { text.clone() };
        StoredGame {
            players: header.players.clone(),
            date: header.date.clone(),
            event: header.event.clone(),
            round: header.round.clone(),
            details: Details {
                rule: beyond(&header.rule, header.rule.parse() == Ok(start.rule)),
                result: beyond(&header.result, matches!(&*header.result, "B+" | "W+" | "0")),
                comment: root.comment().unwrap_or_default().to_owned(),
                properties: header.properties.iter().cloned().chain(own_properties).collect(),
            },
            ..StoredGame::new(&start, moves, result)
        }
    }

    pub(super) fn to_record(&self) -> Result<Record> {
        let start = Diagram::from_key(&self.start)?;
        let mut record = Record::of(&start.position());
        let header = &mut record.header;
        header.rule.clone_from(&self.details.rule);
        header.set_rule(start.rule);
        header.result.clone_from(&self.details.result);
        if header.result() != Some(self.result) {
            header.set_result(Some(self.result));
        }
        header.players.clone_from(&self.players);
        [header.date, header.event, header.round] =
            [&self.date, &self.event, &self.round].map(String::clone);
        header.properties.clone_from(&self.details.properties);
        record.tree[NodeId::ROOT].add_comment(&self.details.comment);
        let (mut last, mut color) = (NodeId::ROOT, start.to_move);
        for &point in &self.moves {
            (last, color) = (record.tree.add(last, Node::of(Move { color, point })), !color);
        }
        Ok(record)
    }

    /// Visits each position that counts the game, with the move that follows there if that does.
    pub(super) fn replay(
        &self,
        mut visit: impl FnMut(&Diagram, Option<Option<Point>>),
    ) -> Result<()> {
        let mut diagram = Diagram::from_key(&self.start)?;
        for &point in self.moves.iter().take(self.counted) {
            visit(&diagram, Some(point));
            diagram.play(point).map_err(|_| BookError::Damaged("a game"))?;
        }
        visit(&diagram, None);
        Ok(())
    }

    /// The same for all accounts of its moves and result, however the board is turned.
    pub(super) fn fingerprint(&self) -> Result<i64> {
        let start = Diagram::from_key(&self.start)?;
        let head = start.key().into_iter().chain([result_index(self.result) as u8]);
        let seed = head.fold(0, |hash, byte| scramble(hash ^ u64::from(byte)));
        let hash = |symmetry: Symmetry| {
            self.moves.iter().take(self.counted).fold(seed, |hash, point| {
                let code = move_code(point.map(|point| symmetry.apply(point, start.size)));
                scramble(hash ^ u64::from(code))
            })
        };
        Ok(start.orientations().map(hash).min().expect("an orientation") as i64)
    }

    /// What tells games with one fingerprint apart. A part is empty where it is unknown.
    pub(super) fn identity(&self) -> [String; 5] {
        let [black, white] = &self.players;
        let digits = self.date.replace(|c: char| !c.is_ascii_digit(), "");
        [folded(black), folded(white), digits, folded(&self.event), folded(&self.round)]
    }

    /// Takes from another account of the same game what this one does not say.
    pub(super) fn complete(&mut self, other: &StoredGame) {
        let StoredGame { players: [black, white], date, event, round, details, .. } = self;
        let Details { rule, result, comment, properties } = details;
        let (theirs, [their_black, their_white]) = (&other.details, &other.players);
        for (own, text) in [
            (black, their_black),
            (white, their_white),
            (date, &other.date),
            (event, &other.event),
            (round, &other.round),
            (rule, &theirs.rule),
            (result, &theirs.result),
        ] {
            if own.is_empty() {
                own.clone_from(text);
            }
        }
        super::notes::join_texts(comment, &[&theirs.comment], '\n');
        if properties.is_empty() {
            properties.clone_from(&theirs.properties);
        }
    }
}

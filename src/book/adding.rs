//! Games, libraries and other books into a book.
//!
//! Each game is listed in the book, and counted only once. So a run that was cut short, or a merge,
//! can simply be done again.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use rusqlite::params;

use super::Book;
use super::entry::Details;
use super::key::{Diagram, Key};
use super::page::{label_index, labelled_point};
use crate::board::scramble;
use crate::game::{Color, Point, Rule};
use crate::record::{GameResult, Move, NodeId, Note, Record, sgf};

/// The positions that are sorted and stored together. A sorted batch visits each page of the file once.
const BATCH: usize = 1 << 20;
const BATCH_OF_DETAILS: usize = 1 << 16;
const PASS: u16 = u16::MAX;

/// What has been stored so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Added {
    pub(crate) games: u64,
    /// Games that the book had already.
    pub(crate) known: u64,
    /// Positions from libraries, variations and databases, known or not.
    pub(crate) positions: u64,
}

/// A game as the book lists it.
struct Game {
    id: i64,
    start: Key,
    /// Two bytes each, as the key of the start has the board turned.
    moves: Vec<u8>,
    /// An index of [`Entry::games`](super::Entry::games).
    result: u8,
}

/// Collects what one file adds, and stores it in batches.
pub(crate) struct Adder<'a> {
    book: &'a Book,
    games: Vec<Game>,
    moves: usize,
    positions: Vec<(Key, Details)>,
    /// How often each game has come up. Two that look alike in one file are still two.
    repeats: HashMap<u64, u64>,
    pub(crate) added: Added,
}

impl Adder<'_> {
    pub(crate) fn new(book: &Book) -> Adder<'_> {
        Adder {
            book,
            games: Vec::new(),
            moves: 0,
            positions: Vec::new(),
            repeats: HashMap::new(),
            added: Added::default(),
        }
    }

    /// Takes in every line of a record with its notes. If it has a result, its main line is a game.
    pub(crate) fn add(&mut self, record: &Record, rule: Rule) -> Result<()> {
        let mut start = Diagram::new(rule, record.header.size, record.first);
        for color in Color::BOTH {
            record.set_up[color].iter().try_for_each(|&point| start.put(point, color))?;
        }
        // A library's first line may happen to end in a five.
        let shown = || record.outcome().filter(|_| !record.tree.has_variations());
        let result = record.header.result().or_else(shown);
        if let Some(result) = result {
            let game = self.game(record, &start, result);
            self.add_game(game)?;
        }
        let has_notes = |id| {
            record.tree[id]
                .notes
                .iter()
                .any(|note| matches!(note, Note::Comment(_) | Note::Label(..)))
        };
        if result.is_none()
            || record.tree.has_variations()
            || record.tree.main_line().skip(1).any(has_notes)
        {
            self.add_tree(record, start, result.is_some())?;
        }
        Ok(())
    }

    fn game(&mut self, record: &Record, start: &Diagram, result: GameResult) -> Game {
        let (header, turn) = (&record.header, start.orientations().next().expect("an orientation"));
        let line = record
            .tree
            .main_line()
            .map(|id| &record.tree[id])
            .take_while(|node| !sgf::carries_stones(node));
        let number = |played: Move| {
            played.point.map_or(PASS, |point| label_index(turn.apply(point, start.size)))
        };
        let moves: Vec<u8> = line
            .filter_map(|node| node.played)
            .flat_map(|played| number(played).to_be_bytes())
            .collect();
        let (start, result) = (
            start.key(),
            match result {
                GameResult::Win(Color::Black) => 0,
                GameResult::Draw => 1,
                GameResult::Win(Color::White) => 2,
            },
        );
        let texts = header
            .players
            .iter()
            .chain([&header.date, &header.event, &header.round])
            .map(String::as_bytes);
        let outcome = [result];
        let parts = texts.chain([&start[..], &moves[..], &outcome[..]]);
        let bytes =
            parts.flat_map(|part| part.iter().map(|&byte| u64::from(byte)).chain([u64::MAX]));
        let hash = bytes.fold(0, |hash, byte| scramble(hash ^ byte));
        let repeat = self.repeats.entry(hash).and_modify(|count| *count += 1).or_default();
        Game { id: scramble(hash ^ *repeat) as i64, start, moves, result }
    }

    fn add_game(&mut self, game: Game) -> Result<()> {
        self.moves += game.moves.len() / 2 + 1;
        self.games.push(game);
        if self.moves >= BATCH { self.store() } else { Ok(()) }
    }

    /// The comment on a game's root is about that game, and not about the position.
    fn add_tree(&mut self, record: &Record, mut diagram: Diagram, is_game: bool) -> Result<()> {
        let mut path: Vec<Option<Move>> = Vec::new();
        record.tree.descend(0, |id, depth| {
            let node = &record.tree[id];
            for Move { color, point } in path.drain(depth..).rev().flatten() {
                point.inspect(|&point| diagram.flip(point, color));
                diagram.to_move = color;
            }
            if sgf::carries_stones(node)
                || node
                    .played
                    .and_then(|played| played.point)
                    .is_some_and(|point| !diagram.is_empty_at(point))
            {
                return Ok(None);
            }
            if let Some(Move { color, point }) = node.played {
                point.inspect(|&point| diagram.flip(point, color));
                diagram.to_move = !color;
            }
            path.push(node.played);
            let mut details = Details::default();
            for note in &node.notes {
                match note {
                    Note::Comment(text) if !(is_game && id == NodeId::ROOT) => {
                        details.comment.clone_from(text)
                    }
                    Note::Label(point, text) => drop(
                        details
                            .labels
                            .insert(label_index(diagram.stored_point(*point)), text.clone()),
                    ),
                    _ => {}
                }
            }
            self.add_position(diagram.key(), details)?;
            Ok(Some(depth + 1))
        })
    }

    pub(super) fn add_position(&mut self, key: Key, details: Details) -> Result<()> {
        self.positions.push((key, details));
        if self.positions.len() >= BATCH_OF_DETAILS { self.store() } else { Ok(()) }
    }

    /// Takes in all that another book has.
    pub(crate) fn merge(&mut self, other: &Book) -> Result<()> {
        other.read(|| {
            let mut query = other.connection.prepare("SELECT * FROM games")?;
            let mut rows = query.query([])?;
            while let Some(row) = rows.next()? {
                let start = Key::from_slice(row.get_ref(1)?.as_blob()?);
                self.add_game(Game {
                    id: row.get(0)?,
                    start,
                    moves: row.get(2)?,
                    result: row.get(3)?,
                })?;
            }
            other.for_each(&[], |key, entry| {
                match entry.details != Details::default() || entry.games == [0; 3] {
                    true => self.add_position(Key::from_slice(key), entry.details),
                    false => Ok(()),
                }
            })
        })
    }

    /// Stores what has been collected. Only then does it count as [`added`](Adder::added).
    pub(crate) fn store(&mut self) -> Result<()> {
        let Adder { book, games, positions, .. } = self;
        let mut added =
            Added { positions: self.added.positions + positions.len() as u64, ..self.added };
        book.write(|| {
            let mut list = book
                .connection
                .prepare_cached("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)")?;
            let mut visits: Vec<(Key, u8)> = Vec::with_capacity(std::mem::take(&mut self.moves));
            for game in games.drain(..) {
                if list.execute(params![game.id, &game.start[..], game.moves, game.result])? == 0 {
                    added.known += 1;
                } else {
                    added.games += 1;
                    game.visit(|key| visits.push((key, game.result)))
                        .context("a game is damaged")?;
                }
            }
            visits.sort_unstable_by(|a, b| a.0[..].cmp(&b.0[..]));
            book.count(visits.chunk_by(|a, b| a.0 == b.0).map(|same| {
                (
                    &same[0].0,
                    [0, 1, 2]
                        .map(|result| same.iter().filter(|visit| visit.1 == result).count() as u32),
                )
            }))?;
            positions.sort_by(|a, b| a.0[..].cmp(&b.0[..]));
            positions
                .drain(..)
                .try_for_each(|(key, details)| book.update(&key, |known| known.join(details)))
        })?;
        self.added = added;
        Ok(())
    }
}

impl Game {
    fn visit(&self, mut visit: impl FnMut(Key)) -> Result<()> {
        ensure!(self.result < 3, "its result is not known");
        let mut diagram = Diagram::from_key(&self.start)?;
        visit(diagram.key());
        for &bytes in self.moves.as_chunks().0 {
            let point: Option<Point> = Some(u16::from_be_bytes(bytes))
                .filter(|&number| number != PASS)
                .map(labelled_point);
            if point.is_some_and(|point| diagram.put(point, diagram.to_move).is_err()) {
                break;
            }
            diagram.to_move = !diagram.to_move;
            visit(diagram.key());
        }
        Ok(())
    }
}

//! The book's list of games, in which each stands once.

use ahash::{AHashMap, AHashSet};
use rusqlite::{OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use super::game::{Details, RESULTS, folded, result_index};
use super::key::{Key, coded_move, move_code};
use super::store::{Store, from_bytes, json_column, to_bytes, to_json};
use super::{Book, BookError, Result, StoredGame, Variant};
use crate::game::Color;
use crate::study::record::{GameResult, Record};

const SELECT: &str = "SELECT games.id, start, moves, counted, result, b.name, w.name, date, event,
    round, details FROM games LEFT JOIN players b ON b.id = black LEFT JOIN players w ON w.id = white";

/// A game's number in its book.
///
/// [`PlayerFilter`](super::PlayerFilter) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameId(pub(super) i64);

/// A row of a list of games. A text is empty where it is unknown.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookGame"))]
pub(crate) struct GameSummary {
    #[cfg_attr(test, ts(type = "number"))]
    pub(crate) id: GameId,
    pub(crate) black: String,
    pub(crate) white: String,
    /// `black`, `white` or `draw`.
    #[cfg_attr(test, ts(type = "Color | 'draw'"))]
    pub(crate) result: &'static str,
    pub(crate) date: String,
    pub(crate) event: String,
    pub(crate) round: String,
    /// The number of its moves.
    pub(crate) moves: usize,
}

impl Book {
    fn listed_game(&self, id: GameId) -> Result<StoredGame> {
        let mut games = self.read(|store| store.games_where("games.id", id.0))?;
        games.pop().map(|(_, game)| game).ok_or(BookError::UnknownGame)
    }

    /// A game as it was played, with its header.
    pub fn game(&self, id: GameId) -> Result<Record> {
        self.listed_game(id)?.to_record()
    }

    pub(crate) fn game_summary(&self, id: GameId) -> Result<GameSummary> {
        let StoredGame { players: [black, white], result, date, event, round, moves, .. } =
            self.listed_game(id)?;
        let result = match result {
            GameResult::Win(Color::Black) => "black",
            GameResult::Win(Color::White) => "white",
            GameResult::Draw => "draw",
        };
        Ok(GameSummary { id, black, white, result, date, event, round, moves: moves.len() })
    }

    /// Visits the games of a rule and size, in the order that they were added.
    pub(crate) fn for_each_game(
        &self,
        variant: Variant,
        mut visit: impl FnMut(Record),
    ) -> Result<()> {
        self.read(|store| {
            store.for_each_game(|game| match game.start.starts_with(&variant.prefix()) {
                true => game.to_record().map(&mut visit),
                false => Ok(()),
            })
        })
    }
}

impl Store<'_> {
    fn games_where(self, column: &str, value: i64) -> Result<Vec<(GameId, StoredGame)>> {
        let mut query = self.0.prepare_cached(&format!("{SELECT} WHERE {column} = ?"))?;
        query.query_and_then([value], read_game)?.collect()
    }

    pub(super) fn for_each_game(
        self,
        mut visit: impl FnMut(StoredGame) -> Result<()>,
    ) -> Result<()> {
        let mut query = self.0.prepare(&format!("{SELECT} ORDER BY games.id"))?;
        query.query_and_then([], read_game)?.try_for_each(|row| visit(row?.1))
    }

    /// Lists those of `games` that are new, and returns them. The others complete their first account.
    ///
    /// Two games of one file are two, however alike they look. So each listed game is matched only
    /// once, and `taken` holds those that the file has added or matched so far.
    pub(super) fn list_games(
        self,
        games: Vec<StoredGame>,
        taken: &mut AHashSet<GameId>,
    ) -> Result<Vec<StoredGame>> {
        let fingerprints = games.iter().map(StoredGame::fingerprint).collect::<Result<Vec<_>>>()?;
        let mut order = Vec::from_iter(0..games.len());
        order.sort_by_key(|&index| fingerprints[index]);
        let mut is_known = vec![false; games.len()];
        for alike in order.chunk_by(|&a, &b| fingerprints[a] == fingerprints[b]) {
            let fingerprint = fingerprints[alike[0]];
            let mut listed = self.games_where("fingerprint", fingerprint)?;
            listed.retain(|(id, _)| !taken.contains(id));
            if listed.is_empty() {
                continue;
            }
            let identities = Vec::from_iter(alike.iter().map(|&index| games[index].identity()));
            let listed_identities = Vec::from_iter(listed.iter().map(|(_, game)| game.identity()));
            for (new, old) in pair_up(&identities, &listed_identities) {
                let (id, game) = &listed[old];
                let mut completed = game.clone();
                completed.complete(&games[alike[new]]);
                if completed != *game {
                    self.put_game(Some(*id), fingerprint, &completed)?;
                }
                is_known[alike[new]] = true;
                taken.insert(*id);
            }
        }
        let mut new = Vec::new();
        for (index, game) in games.into_iter().enumerate().filter(|(index, _)| !is_known[*index]) {
            taken.insert(self.put_game(None, fingerprints[index], &game)?);
            new.push(game);
        }
        Ok(new)
    }

    fn put_game(self, id: Option<GameId>, fingerprint: i64, game: &StoredGame) -> Result<GameId> {
        let StoredGame { start, counted, players: [black, white], date, event, round, .. } = game;
        let moves = to_bytes(&Vec::from_iter(game.moves.iter().copied().map(move_code)));
        let (black, white) = (self.player(black)?, self.player(white)?);
        let details = (game.details != Details::default()).then(|| to_json(&game.details));
        let (id, start, result) = (id.map(|id| id.0), &start[..], result_index(game.result));
        let statement = "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.0.prepare_cached(statement)?.execute(params![
            id,
            fingerprint,
            start,
            moves,
            counted,
            result,
            black,
            white,
            date,
            event,
            round,
            details
        ])?;
        Ok(GameId(self.0.last_insert_rowid()))
    }

    /// The number of a player, who is added if new.
    fn player(self, name: &str) -> Result<Option<i64>> {
        if name.is_empty() {
            return Ok(None);
        }
        let mut query = self.0.prepare_cached("SELECT id FROM players WHERE name = ?")?;
        if let Some(id) = query.query_row([name], |row| row.get(0)).optional()? {
            return Ok(Some(id));
        }
        let mut statement = self.0.prepare_cached("INSERT INTO players VALUES (NULL, ?, ?)")?;
        Ok(Some(statement.insert([name, &folded(name)])?))
    }
}

/// Pairs of indices of the same game: first those that say the same, and then those that do not
/// contradict each other, the most telling first.
fn pair_up(new: &[[String; 5]], old: &[[String; 5]]) -> Vec<(usize, usize)> {
    let mut free = AHashMap::<&[String; 5], Vec<usize>>::new();
    (0..old.len()).rev().for_each(|index| free.entry(&old[index]).or_default().push(index));
    let (mut pairs, mut unpaired) = (Vec::new(), Vec::new());
    for (index, identity) in new.iter().enumerate() {
        match free.get_mut(identity).and_then(Vec::pop) {
            Some(same) => pairs.push((index, same)),
            None => unpaired.push(index),
        }
    }
    let blanks = |identity: &[String; 5]| identity.iter().filter(|part| part.is_empty()).count();
    let mut free = Vec::from_iter(free.into_values().flatten());
    free.sort_by_key(|&index| (blanks(&old[index]), index));
    unpaired.sort_by_key(|&index| blanks(&new[index]));
    for index in unpaired {
        let agree = |(a, b): (&String, &String)| a.is_empty() || b.is_empty() || a == b;
        let fits = |&other: &usize| new[index].iter().zip(&old[other]).all(agree);
        pairs.extend(free.iter().position(fits).map(|place| (index, free.remove(place))));
    }
    pairs
}

pub(super) fn read_result(row: &Row, index: usize) -> Result<GameResult> {
    RESULTS.get(row.get::<_, usize>(index)?).copied().ok_or(BookError::Damaged("a game's result"))
}

fn read_game(row: &Row) -> Result<(GameId, StoredGame)> {
    let name = |index| row.get::<_, Option<String>>(index).map(Option::unwrap_or_default);
    let game = StoredGame {
        start: Key::from_slice(row.get_ref(1)?.as_blob()?),
        moves: from_bytes(row.get_ref(2)?.as_blob()?).map(coded_move).collect(),
        counted: row.get(3)?,
        result: read_result(row, 4)?,
        players: [name(5)?, name(6)?],
        date: row.get(7)?,
        event: row.get(8)?,
        round: row.get(9)?,
        details: json_column(row, 10)?.unwrap_or_default(),
    };
    Ok((GameId(row.get(0)?), game))
}

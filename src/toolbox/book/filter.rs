//! The games that pass through a position, of all players or of one.

use rusqlite::Row;

use super::game::folded;
use super::game_list::read_result;
use super::key::{Diagram, coded_move, move_code};
use super::store::{Store, from_bytes};
use super::{Book, BookError, GameId, Result, Variant};
use crate::game::{Color, Point, Position, Stone, Symmetry};
use crate::study::record::GameResult;

/// The most names that an error lists.
const NAMED_IN_ERROR: usize = 8;

/// The games of one player.
///
/// ```
/// use shisan::book::{Book, PlayerFilter};
/// use shisan::record::{self, Defaults};
///
/// let file = "(;SZ[15]PB[Ana]RE[B+R];B[hh];W[ig])(;SZ[15]PB[Bo]RE[W+R];B[hh];W[hg])";
/// let games = record::open(file.as_bytes(), None)?.games(Defaults::default()).collect::<Result<Vec<_>, _>>()?;
/// let book = Book::temporary()?;
/// book.add_games(&games)?;
/// let found = book.games(&"h8".parse()?, Some(&PlayerFilter { name: "Bo".into(), color: None }))?;
/// assert_eq!((found.len(), &*book.game(found[0])?.header.players[0]), (1, "Bo"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlayerFilter {
    /// The whole name in either case, or words that occur in no other player's.
    pub name: String,
    /// Only the games in which the player had this colour.
    pub color: Option<Color>,
}

/// A game that reaches a position.
pub(super) struct Passage {
    id: GameId,
    date: String,
    pub(super) result: GameResult,
    /// The stone that was played there, as the position is turned.
    pub(super) next: Option<Point>,
}

impl Book {
    /// The games that reach a position by any order of moves, the latest first.
    pub fn games(&self, position: &Position, player: Option<&PlayerFilter>) -> Result<Vec<GameId>> {
        let mut passages = self.read(|store| store.passages(position, player))?;
        passages.sort_unstable_by(|a, b| (&b.date, a.id).cmp(&(&a.date, b.id)));
        Ok(passages.into_iter().map(|passage| passage.id).collect())
    }

    /// The whole name of the one player who is meant.
    pub(crate) fn player_named(&self, name: &str) -> Result<String> {
        self.read(|store| Ok(store.resolve(name)?.0))
    }

    /// The names in which every word of `text` occurs, in alphabetical order, as far as `limit`.
    pub fn players(&self, text: &str, limit: usize) -> Result<Vec<String>> {
        let names = self.read(|store| store.players_like(&folded(text), limit))?;
        Ok(names.into_iter().map(|(name, _)| name).collect())
    }
}

impl Store<'_> {
    /// Each name with its folded form.
    fn players_like(self, words: &str, limit: usize) -> Result<Vec<(String, String)>> {
        let mut query = self.0.prepare_cached(
            "SELECT min(name), folded FROM players WHERE instr(folded, ?) GROUP BY folded",
        )?;
        let first = words.split(' ').next().unwrap_or_default();
        let rows = query.query_map([first], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))?;
        let fits = |name: &str| words.split(' ').all(|word| name.contains(word));
        let fitting = rows.filter(|row| row.as_ref().map_or(true, |(_, name)| fits(name)));
        Ok(fitting.take(limit).collect::<Result<_, _>>()?)
    }

    /// The name of the one player who is meant, with its folded form.
    fn resolve(self, name: &str) -> Result<(String, String)> {
        let words = folded(name);
        let mut query = self.0.prepare_cached("SELECT min(name) FROM players WHERE folded = ?")?;
        if let Some(whole) = query.query_row([&words], |row| row.get(0))? {
            return Ok((whole, words));
        }
        let mut found = self.players_like(&words, NAMED_IN_ERROR)?;
        match found.len() {
            0 => Err(BookError::UnknownPlayer(name.to_owned())),
            1 => Ok(found.remove(0)),
            _ => {
                let names = found.into_iter().map(|(name, _)| name).collect();
                Err(BookError::AmbiguousPlayer(name.to_owned(), names))
            }
        }
    }

    pub(super) fn passages(
        self,
        position: &Position,
        player: Option<&PlayerFilter>,
    ) -> Result<Vec<Passage>> {
        let is_theirs = |color| format!("{color} IN (SELECT id FROM players WHERE folded = ?1)");
        let (black, white) = (is_theirs(Color::Black), is_theirs(Color::White));
        let select = "SELECT id, start, moves, counted, result, date FROM games";
        let mut query = self.0.prepare_cached(&match player.map(|player| player.color) {
            None => select.to_owned(),
            Some(Some(color)) => format!("{select} WHERE {}", is_theirs(color)),
            // An OR would not be answered from the indices alone.
            Some(None) => format!(
                "{select} WHERE {black} UNION ALL {select} WHERE {white} AND ({black}) IS NOT true"
            ),
        })?;
        let name = player.map(|player| self.resolve(&player.name)).transpose()?;
        let mut rows = query.query(rusqlite::params_from_iter(name.map(|(_, folded)| folded)))?;
        let (matcher, mut passages) = (Matcher::new(position), Vec::new());
        while let Some(row) = rows.next()? {
            if let Some(next) = matcher.next_move(row)? {
                let (id, date, result) = (GameId(row.get(0)?), row.get(5)?, read_result(row, 4)?);
                passages.push(Passage { id, date, result, next });
            }
        }
        Ok(passages)
    }
}

/// Tells at the cost of a few look-ups whether a game reaches a position.
struct Matcher<'a> {
    position: &'a Position,
    stones: usize,
    /// The start of most games.
    empty_board: super::key::Key,
    /// For each colour and point's code, a bit for each symmetry that puts such a stone there.
    images: [Vec<u8>; 2],
}

impl Matcher<'_> {
    fn new(position: &Position) -> Matcher<'_> {
        let (size, mut images) = (position.size(), [vec![0; 1 << 10], vec![0; 1 << 10]]);
        for (point, stone) in position.stones() {
            let Stone::Of(color) = stone else { continue };
            for symmetry in Symmetry::of(size) {
                let code = move_code(Some(symmetry.apply(point, size)));
                images[color][usize::from(code)] |= 1 << symmetry.0;
            }
        }
        let empty_board = Diagram::new(position.rule(), size, Color::Black).key();
        Matcher { position, stones: position.stones().count(), empty_board, images }
    }

    /// `None` if the game does not reach the position, and else the stone that it plays there.
    fn next_move(&self, row: &Row) -> Result<Option<Option<Point>>> {
        let start = row.get_ref(1)?.as_blob()?;
        let (mut symmetries, mut stones, mut turn) = (u8::MAX, 0, Color::Black);
        let fitting = |code: u16, color: Color| -> u8 {
            self.images[color].get(usize::from(code)).copied().unwrap_or(0)
        };
        if start != &self.empty_board[..] {
            if !start.starts_with(&Variant::of(self.position).prefix()) {
                return Ok(None);
            }
            let start = Diagram::from_key(start)?;
            for color in Color::BOTH {
                start
                    .stones(color)
                    .for_each(|at| symmetries &= fitting(move_code(Some(at)), color));
            }
            (stones, turn) = (start.stone_count(), start.to_move);
        }
        let mut moves = from_bytes(row.get_ref(2)?.as_blob()?).take(row.get(3)?);
        while symmetries != 0 {
            let next = moves.next();
            if (stones, turn) == (self.stones, self.position.to_move()) {
                let (back, size) =
                    (Symmetry(symmetries.trailing_zeros() as u8).inverse(), self.position.size());
                let point = next.and_then(coded_move).filter(|&point| size.contains(point));
                return Ok(Some(point.map(|point| back.apply(point, size))));
            }
            let Some(code) = next else { break };
            if coded_move(code).is_some() {
                (symmetries, stones) = (symmetries & fitting(code, turn), stones + 1);
            }
            turn = !turn;
        }
        Ok(None)
    }
}

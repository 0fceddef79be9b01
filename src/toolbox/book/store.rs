//! The book's tables, and the rows of positions and settings.

use rusqlite::types::{FromSql, ToSql};
use rusqlite::{Connection, OptionalExtension, Row, Statement, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::entry::Entry;
use super::key::Key;
use super::{BookError, Result, Variant};
use crate::study::record::Encoding;

pub(super) const SCHEMA: &str = "
    CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
    CREATE TABLE positions (
        key BLOB PRIMARY KEY,
        black_wins INTEGER NOT NULL, draws INTEGER NOT NULL, white_wins INTEGER NOT NULL,
        entered BLOB NOT NULL, analysis TEXT, notes TEXT
    ) WITHOUT ROWID;
    CREATE INDEX analysed ON positions (key) WHERE analysis IS NOT NULL;
    CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, folded TEXT NOT NULL);
    CREATE INDEX players_by_folded ON players (folded);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, fingerprint INTEGER NOT NULL,
        start BLOB NOT NULL, moves BLOB NOT NULL, counted INTEGER NOT NULL, result INTEGER NOT NULL,
        black INTEGER REFERENCES players, white INTEGER REFERENCES players,
        date TEXT NOT NULL, event TEXT NOT NULL, round TEXT NOT NULL, details TEXT
    );
    CREATE INDEX games_by_fingerprint ON games (fingerprint);
    -- These hold all that a look-up for a player needs, so that it reads a few pages in a row.
    CREATE INDEX games_by_black ON games (black, date, result, counted, start, moves)
        WHERE black IS NOT NULL;
    CREATE INDEX games_by_white ON games (white, black, date, result, counted, start, moves)
        WHERE white IS NOT NULL;";

const MAIN_VARIANT: &str = "variant";
/// Stands in for it while the book holds only searches that were made for another purpose.
const ANALYSED_VARIANT: &str = "analysed variant";
/// The name of the setting that holds the first code page that a file was read in.
pub(super) const CODE_PAGE: &str = "code page";
/// The name of the setting that says that a `.db` has all that the book has. Every change removes it.
pub(super) const SAVED: &str = "saved";

/// A book's tables, within a transaction.
#[derive(Clone, Copy)]
pub(super) struct Store<'a>(pub(super) &'a Connection);

/// What is greater than every key that starts with `prefix`, and less than all later ones.
pub(super) fn end_of(prefix: &[u8]) -> Vec<u8> {
    [prefix, &[u8::MAX]].concat()
}

impl Store<'_> {
    pub(super) fn get(self, key: &[u8]) -> Result<Option<Entry>> {
        self.reader()?(key)
    }

    /// An empty one if the position is new.
    pub(super) fn entry(self, key: &[u8]) -> Result<Entry> {
        Ok(self.get(key)?.unwrap_or_default())
    }

    /// As [`get`](Store::get), for many keys in a row.
    pub(super) fn reader(self) -> Result<impl FnMut(&[u8]) -> Result<Option<Entry>>> {
        let mut query = self.0.prepare_cached("SELECT * FROM positions WHERE key = ?")?;
        Ok(move |key: &[u8]| query.query([key])?.next()?.map(read_entry).transpose())
    }

    pub(super) fn put(self, key: &[u8], entry: &mut Entry) -> Result<()> {
        let statement = "INSERT OR REPLACE INTO positions VALUES (?, ?, ?, ?, ?, ?, ?)";
        write_entry(&mut *self.0.prepare_cached(statement)?, key, entry).map(drop)
    }

    /// Puts an entry unless the position is known, and tells whether it did.
    pub(super) fn put_new(self, key: &[u8], entry: &mut Entry) -> Result<bool> {
        let statement = "INSERT OR IGNORE INTO positions VALUES (?, ?, ?, ?, ?, ?, ?)";
        write_entry(&mut *self.0.prepare_cached(statement)?, key, entry)
    }

    /// Changes what is known of a position, which is added if it is new.
    pub(super) fn update(self, key: &[u8], change: impl FnOnce(&mut Entry)) -> Result<()> {
        let mut entry = self.entry(key)?;
        change(&mut entry);
        self.put(key, &mut entry)
    }

    pub(super) fn remove(self, key: &[u8]) -> Result<()> {
        self.0.prepare_cached("DELETE FROM positions WHERE key = ?")?.execute([key])?;
        Ok(())
    }

    /// Visits the positions whose keys start with `prefix`, those with the most stones first.
    pub(super) fn for_each(
        self,
        prefix: &[u8],
        mut visit: impl FnMut(&[u8], Entry) -> Result<()>,
    ) -> Result<()> {
        let mut query = self
            .0
            .prepare("SELECT * FROM positions WHERE key > ? AND key < ? ORDER BY key DESC")?;
        let mut rows = query.query([prefix, &end_of(prefix)])?;
        while let Some(row) = rows.next()? {
            visit(row.get_ref(0)?.as_blob()?, read_entry(row)?)?;
        }
        Ok(())
    }

    /// The number of positions whose keys start with `prefix`, as far as `limit`.
    pub(super) fn count(self, prefix: &[u8], limit: usize) -> Result<usize> {
        let query =
            "SELECT count(*) FROM (SELECT 1 FROM positions WHERE key > ? AND key < ? LIMIT ?)";
        Ok(self.0.query_row(query, params![prefix, end_of(prefix), limit], |row| row.get(0))?)
    }

    /// The number of positions that have an analysis, as far as `limit`.
    pub(super) fn count_analysed(self, limit: usize) -> Result<usize> {
        let query = "SELECT count(*) FROM
            (SELECT 1 FROM positions INDEXED BY analysed WHERE analysis IS NOT NULL LIMIT ?)";
        Ok(self.0.query_row(query, [limit], |row| row.get(0))?)
    }

    /// The keys of the analysed positions between two bounds, the last first, as far as `limit`.
    pub(super) fn analysed(self, above: &[u8], below: &[u8], limit: i64) -> Result<Vec<Key>> {
        let mut query = self.0.prepare_cached(
            "SELECT key FROM positions INDEXED BY analysed
            WHERE analysis IS NOT NULL AND key > ? AND key < ? ORDER BY key DESC LIMIT ?",
        )?;
        let key = |row: &Row| Ok(Key::from_slice(row.get_ref(0)?.as_blob()?));
        query.query_and_then(params![above, below, limit], key)?.collect()
    }

    pub(super) fn variants(self) -> Result<Vec<Variant>> {
        let mut query = self.0.prepare_cached("SELECT min(key) FROM positions WHERE key > ?")?;
        let (mut variants, mut after) = (Vec::new(), vec![0]);
        while let Some(key) = query.query_row([&after], |row| row.get::<_, Option<Vec<u8>>>(0))? {
            let variant = Variant::of_key(&key)?;
            after = end_of(&variant.prefix());
            variants.push(variant);
        }
        Ok(variants)
    }

    pub(super) fn main_variant(self) -> Result<Option<Variant>> {
        let prefix = self.setting::<Vec<u8>>(MAIN_VARIANT)?.or(self.setting(ANALYSED_VARIANT)?);
        prefix.map(|prefix| Variant::of_key(&prefix)).transpose()
    }

    /// Makes this the main variant, if the book has none yet.
    pub(super) fn offer_variant(self, variant: Variant) -> Result<()> {
        self.set_once(MAIN_VARIANT, variant.prefix())
    }

    /// As [`offer_variant`](Store::offer_variant), until that is called.
    pub(super) fn offer_analysed_variant(self, variant: Variant) -> Result<()> {
        self.set_once(ANALYSED_VARIANT, variant.prefix())
    }

    pub(super) fn code_page(self) -> Result<Option<Encoding>> {
        Ok(self.setting::<String>(CODE_PAGE)?.and_then(|name| name.parse().ok()))
    }

    pub(super) fn setting<T: FromSql>(self, name: &str) -> Result<Option<T>> {
        let mut query = self.0.prepare_cached("SELECT value FROM settings WHERE name = ?")?;
        Ok(query.query_row([name], |row| row.get(0)).optional()?)
    }

    /// A setting that has a value keeps it.
    pub(super) fn set_once(self, name: &str, value: impl ToSql) -> Result<()> {
        let statement = "INSERT OR IGNORE INTO settings VALUES (?, ?)";
        self.0.prepare_cached(statement)?.execute(params![name, value])?;
        Ok(())
    }

    pub(super) fn unset(self, name: &str) -> Result<()> {
        self.0.execute("DELETE FROM settings WHERE name = ?", [name])?;
        Ok(())
    }
}

fn write_entry(statement: &mut Statement, key: &[u8], entry: &mut Entry) -> Result<bool> {
    entry.tidy();
    let Entry { games: [black, draws, white], entered, analysis, notes } = &*entry;
    let (analysis, notes) = (analysis.as_ref().map(to_json), notes.as_ref().map(to_json));
    let values = params![key, black, draws, white, to_bytes(entered), analysis, notes];
    Ok(statement.execute(values)? > 0)
}

fn read_entry(row: &Row) -> Result<Entry> {
    Ok(Entry {
        games: [row.get(1)?, row.get(2)?, row.get(3)?],
        entered: from_bytes(row.get_ref(4)?.as_blob()?).collect(),
        analysis: json_column(row, 5)?,
        notes: json_column(row, 6)?,
    })
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}

pub(super) fn json_column<T: DeserializeOwned>(row: &Row, index: usize) -> Result<Option<T>> {
    let value = row.get_ref(index)?.as_str_or_null()?.map(serde_json::from_str).transpose();
    value.map_err(|_| BookError::Damaged("a row's JSON"))
}

/// The codes of moves, in two bytes each.
pub(super) fn to_bytes(codes: &[u16]) -> Vec<u8> {
    codes.iter().flat_map(|code| code.to_be_bytes()).collect()
}

pub(super) fn from_bytes(bytes: &[u8]) -> impl Iterator<Item = u16> + Clone {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair))
}

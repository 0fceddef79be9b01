//! The book's file, which `docs/openings.md` lays out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{
    Connection, ErrorCode, OpenFlags, OptionalExtension, Row, Transaction, TransactionBehavior,
    params,
};

use super::entry::{Details, Entry};
use super::key::{Diagram, Key};
use crate::game::{Rule, Size};

/// "SHSB".
const APPLICATION: i32 = 0x5348_5342;
const VERSION: i32 = 1;
/// How long to wait for another program's write, which may be a large batch.
const PATIENCE: Duration = Duration::from_secs(120);
const CACHE_KIB: i32 = 32 << 10;

const SCHEMA: &str = "
    CREATE TABLE positions (
        key BLOB PRIMARY KEY, black_wins INTEGER NOT NULL, draws INTEGER NOT NULL, white_wins INTEGER NOT NULL,
        details TEXT
    ) WITHOUT ROWID;
    CREATE TABLE games (id INTEGER PRIMARY KEY, start BLOB NOT NULL, moves BLOB NOT NULL, result INTEGER NOT NULL);";

/// A file of positions. Several programs may have it open at once.
pub(crate) struct Book {
    pub(super) connection: Connection,
    path: PathBuf,
}

impl Book {
    /// Opens a book that exists.
    pub(crate) fn open(path: &Path) -> Result<Book> {
        ensure!(
            path.exists(),
            "there is no book {}; `shisan book add` or `grow` makes one",
            path.display()
        );
        Book::open_or_create(path)
    }

    pub(crate) fn open_or_create(path: &Path) -> Result<Book> {
        let open = || {
            ensure!(!path.is_dir(), "it is a folder");
            let flags = OpenFlags::SQLITE_OPEN_READ_WRITE
                | OpenFlags::SQLITE_OPEN_CREATE
                | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            // SQLite gives some relative names a meaning of their own.
            let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
            connection.busy_timeout(PATIENCE)?;
            let book = Book { connection, path: path.to_owned() };
            match book.prepare() {
                Err(error)
                    if error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code)
                        == Some(ErrorCode::NotADatabase) =>
                {
                    bail!("it is not a Shisan book; `shisan book add` takes other files into one")
                }
                prepared => prepared.map(|()| book),
            }
        };
        open().with_context(|| format!("cannot open the book {}", path.display()))
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn in_memory() -> Book {
        let connection = Connection::open_in_memory().expect("memory");
        connection.execute_batch(SCHEMA).expect("a valid schema");
        Book { connection, path: PathBuf::new() }
    }

    fn prepare(&self) -> Result<()> {
        let number =
            |name| self.connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        if number("page_count")? == 0 {
            ensure!(self.path.metadata()?.len() == 0, "it is not a Shisan book");
            self.write(|| {
                if number("application_id")? == 0 {
                    self.connection.execute_batch(SCHEMA)?;
                    self.connection.pragma_update(None, "application_id", APPLICATION)?;
                    self.connection.pragma_update(None, "user_version", VERSION)?;
                }
                Ok(())
            })?;
        }
        ensure!(
            number("application_id")? == APPLICATION,
            "it is a database, but not a Shisan book"
        );
        let version = number("user_version")?;
        ensure!(version == VERSION, "its format is version {version}; this reads {VERSION}");
        if !self.connection.is_readonly("main")? {
            // Readers then never wait for a writer.
            self.connection.pragma_update(None, "journal_mode", "WAL")?;
        }
        Ok(self.connection.pragma_update(None, "cache_size", -CACHE_KIB)?)
    }

    /// Stores all that `work` writes, or none of it.
    pub(super) fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let written = self.within(TransactionBehavior::Immediate, work);
        written.map_err(|error| match error.is::<rusqlite::Error>() {
            true => error.context(format!("cannot write to the book {}", self.path.display())),
            false => error,
        })
    }

    /// Lets `work` see one state of the book, and pay for one lock.
    pub(super) fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.within(TransactionBehavior::Deferred, work)
    }

    fn within<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if !self.connection.is_autocommit() {
            return work();
        }
        let transaction = Transaction::new_unchecked(&self.connection, behavior)?;
        let result = work()?;
        transaction.commit()?;
        Ok(result)
    }

    pub(super) fn get(&self, key: &[u8]) -> Result<Option<Entry>> {
        let mut query = self.connection.prepare_cached("SELECT * FROM positions WHERE key = ?")?;
        query.query_row([key], |row| Ok(entry(row))).optional()?.transpose()
    }

    /// Changes what is known of a position, which is added if it is new.
    pub(super) fn update(&self, key: &[u8], change: impl FnOnce(&mut Details)) -> Result<()> {
        let mut details = self.get(key)?.unwrap_or_default().details;
        change(&mut details);
        let text =
            (details != Details::default()).then(|| serde_json::to_string(&details)).transpose()?;
        let statement = "INSERT INTO positions VALUES (?, 0, 0, 0, ?) ON CONFLICT DO UPDATE SET details = excluded.details";
        self.connection.prepare_cached(statement)?.execute(params![key, text])?;
        Ok(())
    }

    /// Adds to the games of positions. It is quickest with the keys in order.
    pub(super) fn count<'a>(
        &self,
        counts: impl Iterator<Item = (&'a Key, [u32; 3])>,
    ) -> Result<()> {
        let mut statement = self.connection.prepare_cached(
            "INSERT INTO positions VALUES (?1, ?2, ?3, ?4, NULL) ON CONFLICT DO UPDATE
            SET black_wins = black_wins + ?2, draws = draws + ?3, white_wins = white_wins + ?4",
        )?;
        for (key, [black, draws, white]) in counts {
            statement.execute(params![&key[..], black, draws, white])?;
        }
        Ok(())
    }

    pub(super) fn remove(&self, key: &[u8]) -> Result<()> {
        self.connection.prepare_cached("DELETE FROM positions WHERE key = ?")?.execute([key])?;
        Ok(())
    }

    /// Visits the positions whose keys start with `prefix`, those with the fewest stones first.
    pub(super) fn for_each(
        &self,
        prefix: &[u8],
        mut visit: impl FnMut(&[u8], Entry) -> Result<()>,
    ) -> Result<()> {
        let mut query = self
            .connection
            .prepare("SELECT * FROM positions WHERE key > ? AND key < ? ORDER BY key")?;
        let mut rows = query.query([prefix, &[prefix, &[u8::MAX]].concat()])?;
        while let Some(row) = rows.next()? {
            visit(row.get_ref(0)?.as_blob()?, entry(row)?)?;
        }
        Ok(())
    }

    /// The rules and sizes that it has positions of.
    pub(crate) fn variants(&self) -> Result<Vec<(Rule, Size)>> {
        let mut query = self.connection.prepare("SELECT min(key) FROM positions WHERE key > ?")?;
        let (mut variants, mut after) = (Vec::new(), vec![0]);
        while let Some(key) = query.query_row([&after], |row| row.get::<_, Option<Vec<u8>>>(0))? {
            let Diagram { rule, size, .. } = Diagram::from_key(&key)?;
            variants.push((rule, size));
            after = [&key[..3], &[u8::MAX]].concat();
        }
        Ok(variants)
    }
}

fn entry(row: &Row) -> Result<Entry> {
    let details = row.get_ref(4)?.as_str_or_null()?.map(serde_json::from_str).transpose();
    let details = details.context("the book is damaged: a position's details cannot be read")?;
    Ok(Entry {
        games: [row.get(1)?, row.get(2)?, row.get(3)?],
        details: details.unwrap_or_default(),
    })
}

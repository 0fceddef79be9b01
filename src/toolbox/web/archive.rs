//! A copy of the page's games on disk. A browser's storage belongs to one port, and this is how the
//! page finds its games at any other.
//!
//! The games are the page's own JSON, and are not read here. Of each key, the latest version is kept.
//! The attempts at puzzles lie beside them, each with a version of its own, and never change.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, Row, TransactionBehavior, params};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::study::requests::Reply;

/// "SHSG".
const APPLICATION: i32 = 0x5348_5347;
/// That of the browser's storage, whose games it holds.
const VERSION: i32 = 3;
/// How long to wait for another `shisan play`.
const PATIENCE: Duration = Duration::from_secs(10);

const SCHEMA: &str = "CREATE TABLE games (
    key TEXT PRIMARY KEY, revision INTEGER NOT NULL, summary TEXT, game TEXT
)";
const ATTEMPTS: &str =
    "CREATE TABLE IF NOT EXISTS attempts (id TEXT PRIMARY KEY, attempt TEXT NOT NULL)";
const STORE: &str = "INSERT INTO games VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET revision = excluded.revision, summary = excluded.summary, game = excluded.game
    WHERE (excluded.revision, excluded.summary IS NULL) > (revision, summary IS NULL)";

/// A removal is later than the revision that it removes.
#[derive(Clone, Copy, Deserialize, PartialEq, PartialOrd)]
struct Version {
    revision: i64,
    removed: bool,
}

/// A game, or with no summary the mark of one that was deleted or replaced.
#[derive(Deserialize, Serialize)]
struct Entry {
    key: String,
    revision: i64,
    summary: Option<Value>,
    game: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Entries {
    entries: Vec<Entry>,
}

/// What a browser has, by key.
#[derive(Deserialize)]
pub(super) struct Versions {
    versions: BTreeMap<String, Version>,
}

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Attempts {
    attempts: Vec<Value>,
}

/// Its file is made by the first game. Several servers may share one.
pub(crate) struct Archive {
    path: PathBuf,
}

impl Archive {
    /// Refuses a file that is something else.
    pub(crate) fn at(path: PathBuf) -> Result<Archive> {
        let archive = Archive { path: std::path::absolute(path)? };
        if archive.path.exists() {
            archive.with_connection(|_| Ok(()))?;
        }
        Ok(archive)
    }

    pub(super) fn store(&self, Entries { entries }: Entries) -> Result<()> {
        self.with_connection(|connection| {
            let transaction = connection.transaction()?;
            for Entry { key, revision, summary, game } in entries {
                ensure!(summary.is_some() == game.is_some(), "a game and its summary go together");
                let summary = summary.map(|summary| summary.to_string());
                transaction.execute(STORE, params![key, revision, summary, game])?;
            }
            Ok(transaction.commit()?)
        })
    }

    /// Sends each entry that is later than the browser's, the removals last; and then the keys of
    /// which the browser has a later one.
    pub(super) fn compare(&self, Versions { mut versions }: Versions, reply: &Reply) -> Result<()> {
        let mut send_later = |connection: &mut Connection| {
            let list = "SELECT key, revision, summary IS NULL FROM games ORDER BY 3";
            let kept = (connection.prepare(list)?)
                .query_map([], |row| {
                    Ok((row.get(0)?, Version { revision: row.get(1)?, removed: row.get(2)? }))
                })?
                .collect::<Result<Vec<(String, _)>, _>>()?;
            for (key, kept) in kept {
                let browsers = versions.get(&key).copied();
                if browsers <= Some(kept) {
                    versions.remove(&key);
                }
                if browsers < Some(kept) {
                    reply.send(read(connection, key)?);
                }
            }
            Ok(())
        };
        if self.path.exists() {
            self.with_connection(&mut send_later)?;
        }
        reply.send(json!({ "wanted": Vec::from_iter(versions.keys()) }));
        Ok(())
    }

    pub(super) fn store_attempts(&self, Attempts { attempts }: Attempts) -> Result<()> {
        self.with_connection(|connection| {
            let transaction = connection.transaction()?;
            transaction.execute(ATTEMPTS, [])?;
            for attempt in attempts {
                let id = attempt["id"].as_str().context("an attempt has an id")?;
                let store = "INSERT OR IGNORE INTO attempts VALUES (?, ?)";
                transaction.execute(store, params![id, attempt.to_string()])?;
            }
            Ok(transaction.commit()?)
        })
    }

    pub(super) fn attempts(&self) -> Result<Attempts> {
        if !self.path.exists() {
            return Ok(Attempts::default());
        }
        self.with_connection(|connection| {
            connection.execute(ATTEMPTS, [])?;
            let mut query = connection.prepare("SELECT attempt FROM attempts ORDER BY rowid")?;
            let read = |row: &Row| Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)?);
            Ok(Attempts { attempts: query.query_and_then([], read)?.collect::<Result<_>>()? })
        })
    }

    fn with_connection<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let done = self.connect().and_then(|mut connection| work(&mut connection));
        done.with_context(|| format!("cannot keep games in {}", self.path.display()))
    }

    fn connect(&self) -> Result<Connection> {
        ensure!(!self.path.is_dir(), "it is a folder");
        self.path.parent().map(fs::create_dir_all).transpose()?;
        let mut connection = Connection::open(&self.path)?;
        connection.busy_timeout(PATIENCE)?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        let is_empty = || self.path.metadata().map(|file| file.len() == 0);
        if is_empty()? {
            let transaction = connection.transaction()?;
            // Another server may have been quicker.
            if is_empty()? {
                transaction.execute(SCHEMA, [])?;
                transaction.pragma_update(None, "application_id", APPLICATION)?;
                transaction.pragma_update(None, "user_version", VERSION)?;
            }
            transaction.commit()?;
        }
        let number = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        ensure!(number("application_id")? == APPLICATION, "it holds something else");
        let version = number("user_version")?;
        ensure!(version == VERSION, "its format is version {version}; this reads {VERSION}");
        Ok(connection)
    }
}

fn read(connection: &Connection, key: String) -> Result<Entry> {
    let query = "SELECT revision, summary, game FROM games WHERE key = ?";
    let (revision, summary, game): (_, Option<String>, _) =
        connection.query_row(query, [&key], |row| row.try_into())?;
    let summary = summary.map(|text| serde_json::from_str(&text)).transpose()?;
    Ok(Entry { key, revision, summary, game })
}

//! Opening a book's file, and its transactions.

use std::cell::{Cell, RefCell};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};
use tempfile::TempDir;

use super::store::{SAVED, SCHEMA, Store};
use super::{BookError, Result, Variant, migration};
use crate::game::{Rule, Size};
use crate::toolbox::files::{check_extension, destination, with_suffix};

/// "SHSB".
const APPLICATION: i32 = 0x5348_5342;
const VERSION: i32 = 2;
/// How long to wait for another program's write, which may be a large batch or a migration.
const PATIENCE: Duration = Duration::from_secs(600);
const CACHE_KIB: i32 = 32 << 10;
const STATEMENTS: usize = 32;

/// A file of positions and games. Several programs may have it open at once.
///
/// ```
/// use shisan::book::{Book, BookError, Variant};
/// use shisan::record::Record;
/// use shisan::{Rule, Size};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("my.book");
/// assert!(matches!(Book::open(&path), Err(BookError::NotFound(_))));
/// let added = Book::open_or_create(&path)?.add_games([&Record::of(&"h8i9".parse()?)])?;
/// assert!(added.positions > 0);
/// let variant = Variant { rule: Rule::Freestyle, size: Size::default() };
/// assert_eq!(Book::open_read_only(&path)?.variants()?, [variant]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Book {
    path: PathBuf,
    connection: RefCell<Connection>,
    access: Cell<Access>,
    /// Holds a copy of a read-only book, if it could not be read in place.
    _copy: Option<TempDir>,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    /// There is no file yet, and an empty book in memory answers for it.
    Pending,
    Writable,
    ReadOnly,
}

/// Whether a file that starts with `head` may be a book.
pub(crate) fn is_book(head: &[u8]) -> bool {
    head.starts_with(b"SQLite format 3\0")
}

/// Whether Yixin and Rapfi would take a file of this name for one of theirs.
pub(crate) fn is_database_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("db"))
}

fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

impl Book {
    /// Opens a book that exists. One of version 1 is migrated.
    pub fn open(path: &Path) -> Result<Book> {
        require(path)?;
        Book::open_or_create(path)
    }

    /// Opens a book that need not exist. Its file is made when there is something to store.
    pub fn open_or_create(path: &Path) -> Result<Book> {
        let open = || {
            if path.is_dir() {
                return Err(BookError::IsFolder);
            }
            if has_content(path) {
                return match connect(path) {
                    Ok(connection) => Ok(Book::new(path, connection, Access::Writable)),
                    Err(error) if is_denial(&error) => Book::read_only(path),
                    Err(error) => Err(error),
                };
            }
            if is_database_name(path) || check_extension(path, "book").is_err() {
                return Err(BookError::ReservedName);
            }
            if !std::path::absolute(path)?.parent().is_some_and(Path::is_dir) {
                return Err(BookError::NoFolder);
            }
            Ok(Book::new(path, scratch()?, Access::Pending))
        };
        open().map_err(|error| error.opening(path))
    }

    /// Opens a book that exists, and leaves its file as it is.
    pub fn open_read_only(path: &Path) -> Result<Book> {
        require(path)?;
        if !path.is_file() || !has_content(path) {
            return Book::open_or_create(path);
        }
        Book::read_only(path).map_err(|error| error.opening(path))
    }

    /// A book that is gone when it is dropped.
    pub fn temporary() -> Result<Book> {
        Ok(Book::new(Path::new(""), scratch()?, Access::Writable))
    }

    fn new(path: &Path, connection: Connection, access: Access) -> Book {
        Book {
            path: path.into(),
            connection: connection.into(),
            access: access.into(),
            _copy: None,
        }
    }

    fn read_only(path: &Path) -> Result<Book> {
        let path_of_log = with_suffix(&destination(path)?, "-wal");
        let attempt = |uri: String, flags| {
            let connection = Connection::open_with_flags(uri, flags | OpenFlags::SQLITE_OPEN_URI)?;
            tune(&connection)?;
            Ok((version(&connection)?, connection))
        };
        let (reading, writing) =
            (OpenFlags::SQLITE_OPEN_READ_ONLY, OpenFlags::SQLITE_OPEN_READ_WRITE);
        let mut copy = None;
        // A connection that may write removes its log when it closes; this one writes nothing else.
        let (version, mut connection) = match attempt(uri(path)?, writing) {
            // SQLite wants files of its own beside the book, and cannot make them.
            Err(error) if is_denial(&error) && !has_content(&path_of_log) => {
                attempt(uri(path)? + "?immutable=1", reading)?
            }
            Err(error) if is_denial(&error) => {
                let new_path = copy.insert(tempfile::tempdir()?).path().join("book");
                for (from, suffix) in [(path, ""), (&path_of_log, "-wal")] {
                    let mut to = std::fs::File::create(with_suffix(&new_path, suffix))?;
                    std::io::copy(&mut std::fs::File::open(from)?, &mut to)?;
                }
                attempt(uri(&new_path)?, writing)?
            }
            other => other?,
        };
        match version {
            Some(VERSION) => {}
            None => connection = scratch()?,
            Some(_) => {
                let new = scratch()?;
                within(&connection, TransactionBehavior::Deferred, |_| {
                    within(&new, TransactionBehavior::Immediate, |store| {
                        migration::copy(&connection, "", store)
                    })
                })?;
                connection = new;
            }
        }
        Ok(Book { _copy: copy, ..Book::new(path, connection, Access::ReadOnly) })
    }

    pub(crate) fn is_read_only(&self) -> bool {
        self.access.get() == Access::ReadOnly
    }

    /// Fails as a change would, before any work is spent on one.
    pub(super) fn require_writable(&self) -> Result<()> {
        if self.is_read_only() { Err(BookError::ReadOnly.writing(&self.path)) } else { Ok(()) }
    }

    fn attach(&self) -> Result<()> {
        *self.connection.borrow_mut() = connect(&self.path)?;
        self.access.set(Access::Writable);
        Ok(())
    }

    /// Stores all that `work` writes, or none of it.
    pub(super) fn write<T>(&self, work: impl FnOnce(Store) -> Result<T>) -> Result<T> {
        self.require_writable()?;
        let write = || {
            if self.access.get() == Access::Pending {
                self.attach()?;
            }
            within(&self.connection.borrow(), TransactionBehavior::Immediate, |store| {
                store.unset(SAVED)?;
                work(store)
            })
        };
        write().map_err(|error| error.writing(&self.path))
    }

    /// Lets `work` see one state of the book, and pay for one lock.
    pub(super) fn read<T>(&self, work: impl FnOnce(Store) -> Result<T>) -> Result<T> {
        // Another program may have made the file meanwhile.
        if self.access.get() == Access::Pending && has_content(&self.path) {
            self.attach().map_err(|error| error.opening(&self.path))?;
        }
        within(&self.connection.borrow(), TransactionBehavior::Deferred, work)
    }

    /// The rules and sizes that it has positions of.
    pub fn variants(&self) -> Result<Vec<Variant>> {
        self.read(|store| store.variants())
    }

    /// The rule and size of the first thing that was added, grown or edited, or else of the first search.
    pub(crate) fn main_variant(&self) -> Result<Option<Variant>> {
        self.read(|store| store.main_variant())
    }

    /// Fills in a rule or size that is not given: from the main variant, or else from the first
    /// other that fits.
    pub(crate) fn variant(&self, rule: Option<Rule>, size: Option<Size>) -> Result<Variant> {
        let main = self.main_variant()?;
        let fits = |own: &Variant| own.fits(rule, size);
        let usual = Variant { rule: Rule::Freestyle, size: Size::default() };
        let known = main.into_iter().chain(self.variants()?).find(fits).or(main).unwrap_or(usual);
        Ok(Variant { rule: rule.unwrap_or(known.rule), size: size.unwrap_or(known.size) })
    }
}

fn require(path: &Path) -> Result<()> {
    if path.exists() { Ok(()) } else { Err(BookError::NotFound(path.to_owned())) }
}

/// Whether the file or its folder may not be written to.
fn is_denial(error: &BookError) -> bool {
    let codes = [Some(ErrorCode::ReadOnly), Some(ErrorCode::CannotOpen)];
    matches!(error, BookError::ReadOnly)
        || matches!(error, BookError::Storage(error) if codes.contains(&error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code)))
}

fn uri(path: &Path) -> Result<String> {
    let mut uri = "file:".to_owned();
    for byte in std::path::absolute(path)?.as_os_str().as_encoded_bytes() {
        let _ = write!(uri, "%{byte:02x}");
    }
    Ok(uri)
}

fn tune(connection: &Connection) -> Result<()> {
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(STATEMENTS);
    Ok(connection.pragma_update(None, "cache_size", -CACHE_KIB)?)
}

/// An empty book, which stays in memory as long as it is small.
fn scratch() -> Result<Connection> {
    let connection = Connection::open("")?;
    tune(&connection)?;
    connection.execute_batch(SCHEMA)?;
    Ok(connection)
}

/// `None` for an empty file.
fn version(connection: &Connection) -> Result<Option<i32>> {
    let query = "SELECT * FROM pragma_page_count, pragma_application_id, pragma_user_version";
    let numbers = |row: &rusqlite::Row| Ok((row.get::<_, i64>(0)?, row.get(1)?, row.get(2)?));
    match connection.query_row(query, [], numbers)? {
        (_, APPLICATION, version @ 1..=VERSION) => Ok(Some(version)),
        (_, APPLICATION, version) => Err(BookError::UnknownVersion(version)),
        // Within a transaction, a new file has its first page already.
        (pages, 0, 0) if pages <= i64::from(!connection.is_autocommit()) => Ok(None),
        _ => Err(BookError::NotABook),
    }
}

/// Opens a file for writing, and brings it to this version.
fn connect(path: &Path) -> Result<Connection> {
    // SQLite takes a file of one byte for an empty one.
    if path.metadata().is_ok_and(|file| file.len() == 1) {
        return Err(BookError::NotABook);
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE
        | OpenFlags::SQLITE_OPEN_CREATE
        | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // SQLite gives some relative names a meaning of their own.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    if connection.is_readonly("main")? {
        return Err(BookError::ReadOnly);
    }
    tune(&connection)?;
    if version(&connection)? != Some(VERSION) {
        // One transaction, so that a kill leaves the old book or the new one.
        let is_migrated = within(&connection, TransactionBehavior::Immediate, |store| {
            let found = version(&connection)?;
            match found {
                None => connection.execute_batch(SCHEMA)?,
                Some(VERSION) => {}
                Some(_) => migration::in_place(store)?,
            }
            connection.pragma_update(None, "application_id", APPLICATION)?;
            connection.pragma_update(None, "user_version", VERSION)?;
            Ok(found.is_some_and(|version| version < VERSION))
        })?;
        if is_migrated {
            // The old tables' room is used again, if there is no space to give it back now.
            let _ = connection.execute_batch("VACUUM");
        }
    }
    // Readers then never wait for a writer.
    connection.pragma_update(None, "journal_mode", "WAL")?;
    if Store(&connection).needs_backup()? {
        within(&connection, TransactionBehavior::Immediate, |store| store.finish_backup())?;
    }
    Ok(connection)
}

fn within<T>(
    connection: &Connection,
    behavior: TransactionBehavior,
    work: impl FnOnce(Store) -> Result<T>,
) -> Result<T> {
    let transaction = Transaction::new_unchecked(connection, behavior)?;
    let result = work(Store(connection))?;
    transaction.commit()?;
    Ok(result)
}

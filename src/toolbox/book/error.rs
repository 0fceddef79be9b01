//! Why a book could not do what was asked.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::Variant;
use crate::game::{GameError, Rule};

/// Why a book could not do what was asked.
///
/// [`Book`](super::Book) has an example.
#[derive(Debug)]
#[non_exhaustive]
pub enum BookError {
    /// There is no file of that name.
    NotFound(PathBuf),
    /// The file cannot be opened, for the reason inside.
    CannotOpen(PathBuf, Box<BookError>),
    /// A change cannot be stored, for the reason inside.
    CannotWrite(PathBuf, Box<BookError>),
    /// The name is that of a folder.
    IsFolder,
    /// The folder of a new book does not exist.
    NoFolder,
    /// The file is something else.
    NotABook,
    /// A new book may not be named as a file of another format, such as `*.db`.
    ReservedName,
    /// A later release wrote the file.
    UnknownVersion(i32),
    /// The book may not be changed.
    ReadOnly,
    /// The file is damaged; this is the part that cannot be read.
    Damaged(&'static str),
    /// A `.db` file has a fault at an entry, counted from 1.
    BadDatabase {
        /// Its number, or 0 for the header.
        entry: u32,
        /// The entries of the file.
        count: u32,
        /// What is wrong.
        fault: String,
    },
    /// A `.db` file cannot hold this rule.
    RuleNotInDatabase(Rule),
    /// A text does not fit the encoding that was asked for.
    Unencodable(String),
    /// An export would be over its limit of positions.
    TooLargeToExport {
        /// The rule and board of the export.
        variant: Variant,
        /// The most that it may hold.
        limit: usize,
    },
    /// No player has this name.
    UnknownPlayer(String),
    /// A name fits several players, among them these.
    AmbiguousPlayer(String, Vec<String>),
    /// No game has this number.
    UnknownGame,
    /// A board or a move is against the rules.
    Game(GameError),
    /// The database failed, for the reason inside.
    Storage(Box<dyn std::error::Error + Send + Sync>),
    /// The system refused.
    Io(io::Error),
}

impl BookError {
    pub(super) fn opening(self, path: &Path) -> BookError {
        BookError::CannotOpen(path.to_owned(), Box::new(self))
    }

    pub(super) fn writing(self, path: &Path) -> BookError {
        BookError::CannotWrite(path.to_owned(), Box::new(self))
    }
}

impl fmt::Display for BookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use BookError::*;
        match self {
            NotFound(path) => write!(
                f,
                "there is no book {}; `shisan book add` or `grow` makes one",
                path.display()
            ),
            CannotOpen(path, cause) => {
                write!(f, "cannot open the book {}: {cause}", path.display())
            }
            CannotWrite(path, cause) => {
                write!(f, "cannot write to the book {}: {cause}", path.display())
            }
            IsFolder => f.write_str("it is a folder"),
            NoFolder => f.write_str("its folder does not exist"),
            NotABook => {
                f.write_str("it is not a Shisan book; `shisan book add` takes other files into one")
            }
            ReservedName => f.write_str(
                "other programs would take a file of that name for one of theirs; name it *.book",
            ),
            UnknownVersion(version) => {
                write!(f, "its format is version {version}, which this release does not know")
            }
            ReadOnly => f.write_str("it is read-only"),
            Damaged(part) => write!(f, "the book is damaged: {part} cannot be read"),
            BadDatabase { entry: 0, fault, .. } => f.write_str(fault),
            BadDatabase { entry, count, fault } => write!(f, "entry {entry} of {count}: {fault}"),
            RuleNotInDatabase(rule) => write!(f, "a .db cannot hold {rule}"),
            Unencodable(fault) => f.write_str(fault),
            TooLargeToExport { variant, limit } => write!(
                f,
                "an export holds at most {limit} positions of {variant}; begin it at a later position"
            ),
            UnknownPlayer(name) => write!(f, "the book has no player named {name:?}"),
            AmbiguousPlayer(name, names) => {
                write!(f, "{name:?} fits several players, among them {names:?}")
            }
            UnknownGame => f.write_str("the book has no such game"),
            Game(error) => error.fmt(f),
            Storage(error) => error.fmt(f),
            Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for BookError {}

impl From<GameError> for BookError {
    fn from(error: GameError) -> BookError {
        BookError::Game(error)
    }
}

impl From<io::Error> for BookError {
    fn from(error: io::Error) -> BookError {
        BookError::Io(error)
    }
}

impl From<rusqlite::Error> for BookError {
    fn from(error: rusqlite::Error) -> BookError {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::NotADatabase) => BookError::NotABook,
            _ => BookError::Storage(error.into()),
        }
    }
}

impl From<rusqlite::types::FromSqlError> for BookError {
    fn from(_: rusqlite::types::FromSqlError) -> BookError {
        BookError::Damaged("a column")
    }
}

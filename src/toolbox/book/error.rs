//! Why a book could not do what was asked.

use std::io;
use std::path::{Path, PathBuf};

use super::Variant;
use crate::game::{GameError, Rule};

/// Why a book could not do what was asked.
///
/// [`Book`](super::Book) has an example.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// There is no file of that name.
    #[error("there is no book {0}; `shisan book add` or `grow` makes one")]
    NotFound(PathBuf),
    /// The file cannot be opened, for the reason inside.
    #[error("cannot open the book {0}: {1}")]
    CannotOpen(PathBuf, Box<BookError>),
    /// A change cannot be stored, for the reason inside.
    #[error("cannot write to the book {0}: {1}")]
    CannotWrite(PathBuf, Box<BookError>),
    /// The name is that of a folder.
    #[error("it is a folder")]
    IsFolder,
    /// The folder of a new book does not exist.
    #[error("its folder does not exist")]
    NoFolder,
    /// The file is something else.
    #[error("it is not a Shisan book; `shisan book add` takes other files into one")]
    NotABook,
    /// A new book may not be named as a file of another format, such as `*.db`.
    #[error("other programs would take a file of that name for one of theirs; name it *.book")]
    ReservedName,
    /// A later release wrote the file.
    #[error("its format is version {0}, which this release does not know")]
    UnknownVersion(i32),
    /// The book may not be changed.
    #[error("it is read-only")]
    ReadOnly,
    /// The file is damaged; this is the part that cannot be read.
    #[error("the book is damaged: {0} cannot be read")]
    Damaged(&'static str),
    /// A `.db` file has a fault at an entry, counted from 1.
    #[error("{}{fault}", if *entry > 0 { format!("entry {entry} of {count}: ") } else { "".into() })]
    BadDatabase {
        /// Its number, or 0 for the header.
        entry: u32,
        /// The entries of the file.
        count: u32,
        /// What is wrong.
        fault: String,
    },
    /// A `.db` file cannot hold this rule.
    #[error("a .db cannot hold {0}")]
    RuleNotInDatabase(Rule),
    /// A text does not fit the encoding that was asked for.
    #[error("{0}")]
    Unencodable(String),
    /// An export would be over its limit of positions.
    #[error("an export holds at most {limit} positions of {variant}; begin it at a later position")]
    TooLargeToExport {
        /// The rule and board of the export.
        variant: Variant,
        /// The most that it may hold.
        limit: usize,
    },
    /// No player has this name.
    #[error("the book has no player named {0:?}")]
    UnknownPlayer(String),
    /// A name fits several players, among them these.
    #[error("{0:?} fits several players, among them {1:?}")]
    AmbiguousPlayer(String, Vec<String>),
    /// No game has this number.
    #[error("the book has no such game")]
    UnknownGame,
    /// A board or a move is against the rules.
    #[error(transparent)]
    Game(#[from] GameError),
    /// The database failed, for the reason inside.
    #[error("{0}")]
    Storage(Box<dyn std::error::Error + Send + Sync>),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl BookError {
    pub(super) fn opening(self, path: &Path) -> BookError {
        BookError::CannotOpen(path.to_owned(), Box::new(self))
    }

    pub(super) fn writing(self, path: &Path) -> BookError {
        BookError::CannotWrite(path.to_owned(), Box::new(self))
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

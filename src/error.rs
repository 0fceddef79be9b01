//! The error of the library's API.

use std::{fmt, io};

use crate::game::GameError;

/// Why something failed. It displays as one line that names the place and the cause.
///
/// ```
/// use shisan::{ErrorKind, GameError, Position};
///
/// let error = "h8i9h8".parse::<Position>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Game(GameError::Occupied));
/// assert!(error.to_string().starts_with("move 3 (h8)"));
/// # Ok::<(), shisan::Error>(())
/// ```
pub struct Error(pub(crate) anyhow::Error);

/// What an [`Error`] comes down to.
///
/// [`Error`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rules of the game refuse a board or a move.
    Game(GameError),
    /// A file or a stream could not be read or written.
    Io(io::ErrorKind),
    /// Anything else that is wrong with an input, such as a damaged file.
    Invalid,
}

impl Error {
    /// The kind of its cause.
    pub fn kind(&self) -> ErrorKind {
        let kind = |cause: &(dyn std::error::Error + 'static)| {
            let inner = cause.downcast_ref().map(Error::kind);
            let game = || cause.downcast_ref().copied().map(ErrorKind::Game);
            inner.or_else(game).or_else(|| cause.downcast_ref().map(io_kind))
        };
        self.0.chain().find_map(kind).unwrap_or(ErrorKind::Invalid)
    }
}

/// Decoders report damaged content as an I/O error too.
fn io_kind(error: &io::Error) -> ErrorKind {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    match (error.kind(), error.raw_os_error()) {
        (InvalidData | InvalidInput | UnexpectedEof, None) => ErrorKind::Invalid,
        (kind, _) => ErrorKind::Io(kind),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

/// As `Display`, since this is what `main` and `unwrap` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Error {
        Error(error)
    }
}

impl From<GameError> for Error {
    fn from(error: GameError) -> Error {
        Error(error.into())
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error(error.into())
    }
}

//! An error or a warning as codes and places, for a page that speaks other languages than English.

use std::fmt::{self, Debug, Display};

use serde::Serialize;

use crate::error::Error;
use crate::game::GameError;
use crate::study::record::Loss;

/// What went wrong. The page has a message `problem-CODE` for each.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Cause {
    // The rules refuse something.
    BadSize,
    UnknownRule,
    BadLabel,
    OffBoard,
    Occupied,
    GameOver,
    AlreadyWon {
        color: String,
        point: String,
    },
    SmallBoard,
    RefusedStep {
        action: String,
    },
    RepeatedOffer {
        point: String,
    },
    // No proof has a move.
    NoAnswer,
    // A file cannot be read or written.
    UnknownFormat,
    NoGame,
    OtherGame,
    CutOff,
    OverLimit,
    Damaged,
    MoreBadGames {
        count: usize,
    },
    NotByTurns,
    LibrarySize,
    Unencodable {
        encoding: String,
        letter: char,
    },
    // It can, with a warning.
    MayBeCutOff,
    MayBeGo,
    UnknownRuleName,
    IllegalLine,
    Repaired,
    Garbled,
    GuessedEncoding {
        encoding: String,
    },
    LeftOut {
        format: &'static str,
        parts: Vec<Loss>,
    },
    LibraryInUtf8,
    // The server runs as many searches as it will.
    #[cfg(feature = "toolbox")]
    Busy,
    // Anything else. Only its English text tells more.
    Failed,
}

impl Cause {
    /// An error of this cause that displays as `text`.
    pub(crate) fn saying(self, text: impl Display) -> anyhow::Error {
        Explained { cause: self, text: format!("{text:#}") }.into()
    }
}

impl From<GameError> for Cause {
    fn from(error: GameError) -> Cause {
        match error {
            GameError::BadSize => Cause::BadSize,
            GameError::UnknownRule => Cause::UnknownRule,
            GameError::BadLabel => Cause::BadLabel,
            GameError::OffBoard => Cause::OffBoard,
            GameError::Occupied => Cause::Occupied,
            GameError::GameOver => Cause::GameOver,
        }
    }
}

#[derive(Debug)]
struct Explained {
    cause: Cause,
    text: String,
}

/// The context of an error in a file's game, counted from 1.
#[derive(Debug)]
pub(crate) struct AtGame(pub(crate) usize);

/// The context of an error in a line of a file.
#[derive(Debug)]
pub(crate) struct AtLine(pub(crate) usize);

/// The context of an error in a move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AtMove {
    pub(crate) number: usize,
    pub(crate) point: String,
    /// What the English text goes on with.
    #[serde(skip)]
    pub(crate) remark: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Problem {
    cause: Cause,
    game: Option<usize>,
    line: Option<usize>,
    r#move: Option<AtMove>,
    /// In the library's own English, which often says more than the cause.
    pub(crate) text: String,
}

impl Problem {
    pub(crate) fn of(error: &anyhow::Error) -> Problem {
        Problem::or(Cause::Failed, error)
    }

    /// `usual` is the cause of an error that names none.
    pub(crate) fn or(usual: Cause, error: &anyhow::Error) -> Problem {
        let explained = find::<Explained>(error).map(|explained| explained.cause.clone());
        Problem {
            cause: explained.or(find::<GameError>(error).map(|&it| it.into())).unwrap_or(usual),
            game: find(error).map(|&AtGame(game)| game),
            line: find(error).map(|&AtLine(line)| line),
            r#move: find(error).cloned(),
            text: format!("{error:#}"),
        }
    }
}

/// The outermost context or cause of a type.
fn find<T: Display + Debug + Send + Sync + 'static>(error: &anyhow::Error) -> Option<&T> {
    error.downcast_ref().or_else(|| find(&error.downcast_ref::<Error>()?.0))
}

impl std::error::Error for Explained {}

impl Display for Explained {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Display for AtGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "game {}", self.0)
    }
}

impl Display for AtLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}", self.0)
    }
}

impl Display for AtMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "move {} ({}){}", self.number, self.point, self.remark)
    }
}

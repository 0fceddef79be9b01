//! An error or a warning as codes and places, for a page that speaks other languages than English.

use std::fmt::{Debug, Display};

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
    #[serde(untagged)]
    Game(GameError),
}

impl Cause {
    /// An error of this cause that displays as `text`.
    pub(crate) fn saying(self, text: impl Display) -> anyhow::Error {
        Explained { cause: self, text: format!("{text:#}") }.into()
    }
}

/// Refuses more than `limit` of `what`.
pub(crate) fn check_limit(count: usize, limit: usize, what: &str) -> anyhow::Result<()> {
    anyhow::ensure!(
        count <= limit,
        Cause::OverLimit.saying(format!("over the limit of {limit} {what}"))
    );
    Ok(())
}

#[derive(Debug, thiserror::Error)]
#[error("{text}")]
struct Explained {
    cause: Cause,
    text: String,
}

/// The context of an error in a file's game, counted from 1.
#[derive(Debug, thiserror::Error)]
#[error("game {0}")]
pub(crate) struct AtGame(pub(crate) usize);

/// The context of an error in a line of a file.
#[derive(Debug, thiserror::Error)]
#[error("line {0}")]
pub(crate) struct AtLine(pub(crate) usize);

/// The context of an error in a move.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("move {number} ({point}){remark}")]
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

    /// Why a file cannot be read. Unless the error names another cause, the file is damaged.
    pub(crate) fn of_file(error: impl Into<anyhow::Error>) -> Problem {
        Problem::or(Cause::Damaged, &error.into())
    }

    /// `usual` is the cause of an error that names none.
    fn or(usual: Cause, error: &anyhow::Error) -> Problem {
        let explained = find::<Explained>(error).map(|explained| explained.cause.clone());
        Problem {
            cause: explained
                .or(find::<GameError>(error).copied().map(Cause::Game))
                .unwrap_or(usual),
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

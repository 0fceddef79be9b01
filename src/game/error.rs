//! Why a board, a move or a name was refused.

use std::fmt;

use super::Size;

/// Why a board, a move or a name was refused. The caller knows the place, and adds it.
///
/// ```
/// use shisan::{GameError, Size};
///
/// assert_eq!(Size::square(4), Err(GameError::BadSize));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "portable",
    derive(serde::Serialize),
    serde(tag = "code", rename_all = "kebab-case")
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum GameError {
    /// A side of the board is outside the supported range.
    BadSize,
    /// The text names no rule.
    UnknownRule,
    /// The text is not a letter followed by a number.
    BadLabel,
    /// The point lies outside the board.
    OffBoard,
    /// The point already holds a stone.
    Occupied,
    /// The game has ended.
    GameOver,
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GameError::BadSize => {
                let (min, max) = (Size::MIN_SIDE, Size::MAX_SIDE);
                write!(f, "each side of the board must be {min} to {max}")
            }
            GameError::UnknownRule => {
                f.write_str("the rules are freestyle, standard, renju, caro and caro-exact")
            }
            GameError::BadLabel => f.write_str("a point is a letter and a number, such as h8"),
            GameError::OffBoard => f.write_str("the point is off the board"),
            GameError::Occupied => f.write_str("the point is occupied"),
            GameError::GameOver => f.write_str("the game is over"),
        }
    }
}

impl std::error::Error for GameError {}

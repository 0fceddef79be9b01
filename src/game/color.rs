//! The two players, and what can stand on a point.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

/// A player. `!color` is the opponent, and `pair[color]` picks from an array of two, black's first.
///
/// ```
/// use shisan::Color;
///
/// let players = ["Ana", "Bo"];
/// assert_eq!(players[!Color::Black], "Bo");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(
    feature = "portable",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Color {
    /// Moves first, and is bound by the fouls of renju.
    Black,
    /// Moves second.
    White,
}

impl Color {
    /// Black, and then white.
    pub const BOTH: [Color; 2] = [Color::Black, Color::White];
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

impl<T> Index<Color> for [T; 2] {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        &self[color as usize]
    }
}

impl<T> IndexMut<Color> for [T; 2] {
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self[color as usize]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Color::Black => "black",
            Color::White => "white",
        })
    }
}

/// What occupies a point.
///
/// [`Position::stones`](crate::Position::stones) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    /// A player's stone.
    Of(Color),
    /// A spent stone of a continuous game. Like the edge, it blocks both players and closes
    /// no caro five.
    Wall,
}

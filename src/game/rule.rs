//! The rules, and what each counts as a five.

use std::fmt;
use std::str::FromStr;

use super::{Color, GameError};

/// What wins the game. It displays as, and parses from, its lower-case name (`caro-exact`).
///
/// ```
/// use shisan::Rule;
///
/// assert_eq!("caro-exact".parse::<Rule>()?, Rule::CaroExact);
/// assert_eq!(Rule::Renju.to_string(), "renju");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row.
    Freestyle,
    /// Exactly five; an overline is legal and does not win.
    Standard,
    /// Black needs exactly five, and loses by an overline, a double four or a double three.
    /// White needs five or more.
    Renju,
    /// Five that opposing stones do not close at both ends, or six or more.
    Caro,
    /// Exactly five that opposing stones do not close at both ends.
    CaroExact,
}

impl Rule {
    pub(crate) const ALL: [Rule; 5] =
        [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];

    /// The rule's value in Gomocup's `INFO rule`.
    pub(crate) fn code(self) -> u8 {
        match self {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
            Rule::Caro => 8,
            Rule::CaroExact => 9,
        }
    }

    pub(crate) fn from_code(code: u8) -> Option<Rule> {
        Rule::ALL.into_iter().find(|rule| rule.code() == code)
    }

    /// Whether an unbroken run of `length` stones wins for `color`. A run is `closed` when
    /// opposing stones, not walls, stand at both its ends.
    pub(crate) fn run_wins(self, color: Color, length: usize, closed: bool) -> bool {
        match (self, color) {
            (Rule::Freestyle, _) | (Rule::Renju, Color::White) => length >= 5,
            (Rule::Standard, _) | (Rule::Renju, Color::Black) => length == 5,
            (Rule::Caro, _) => length > 5 || (length == 5 && !closed),
            (Rule::CaroExact, _) => length == 5 && !closed,
        }
    }

    pub(crate) fn has_fouls(self, color: Color) -> bool {
        self == Rule::Renju && color == Color::Black
    }

    /// Whether a stone beyond the end of a five can spoil it.
    pub(crate) fn has_closed_ends(self) -> bool {
        matches!(self, Rule::Caro | Rule::CaroExact)
    }

    fn name(self) -> &'static str {
        match self {
            Rule::Freestyle => "freestyle",
            Rule::Standard => "standard",
            Rule::Renju => "renju",
            Rule::Caro => "caro",
            Rule::CaroExact => "caro-exact",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = GameError;

    fn from_str(name: &str) -> Result<Rule, GameError> {
        Rule::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(name))
            .ok_or(GameError::UnknownRule)
    }
}

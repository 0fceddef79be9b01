//! The opening rules, each as a list of steps.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;

use crate::error::Error;
use crate::game::Color::{self, Black, White};
use crate::game::{Point, Rule, Size};

/// How the first stones of a game come about, and who then has which colour. It displays as, and
/// parses from, its lower-case name.
///
/// ```
/// use shisan::opening::OpeningRule;
///
/// assert_eq!("soosyrv-8".parse::<OpeningRule>()?, OpeningRule::Soosyrv8);
/// # Ok::<(), shisan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpeningRule {
    /// One player places three stones, and the other chooses a colour.
    Swap,
    /// As Swap, but the chooser may instead add two stones and hand the choice back.
    Swap2,
    /// The first stone is on the centre, and black's second is outside the central 5x5.
    Pro,
    /// The first stone is on the centre, and black's second is outside the central 7x7.
    LongPro,
    /// Three stones, a swap, a fourth stone, and two fifth moves of which white keeps one.
    Rif,
    /// As RIF, but the opener declares the number of fifth moves before the swap.
    Yamaguchi,
    /// As RIF, but white declares up to 8 fifth moves with the fourth stone, and a second swap follows.
    Soosyrv8,
    /// A swap is allowed after each of five stones, or black offers ten fifth moves.
    Taraguchi10,
}

/// Where a stone may go, by its distance from the centre.
///
/// [`Step`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Zone {
    /// On any empty point.
    Anywhere,
    /// At most this many steps away.
    Within(u8),
    /// More than this many steps away.
    Beyond(u8),
}

/// What a player is asked for.
///
/// ```
/// use shisan::opening::{Opening, OpeningRule, Step, Zone};
/// use shisan::{Color, Rule, Size};
///
/// let opening = Opening::new(OpeningRule::Rif, Rule::Renju, Size::default())?;
/// assert!(matches!(opening.next(), Some((Color::Black, Step::Place(Zone::Within(0))))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// To place the next stone.
    Place(Zone),
    /// To swap or to stay; some rules have a third way.
    Choose(Option<Action>),
    /// The number of fifth moves, from 1 to this.
    Declare(u8),
    /// To offer one more fifth move.
    Offer,
    /// To keep one of the fifth moves on offer.
    Keep,
}

/// What a player does.
///
/// [`Opening`](super::Opening) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Places, offers or keeps a stone.
    Point(Point),
    /// The players exchange colours.
    Swap,
    /// They keep their colours.
    Stay,
    /// Swap2's third way: two more stones, and the choice goes back.
    Add,
    /// The number of fifth moves. Ten are Taraguchi's third way.
    Declare(u8),
}

/// A step is taken by whoever holds its colour by then.
pub(super) type Script = &'static [(Color, Step)];

const FREE: Step = Step::Place(Zone::Anywhere);
const CHOOSE: Step = Step::Choose(None);

const fn within(distance: u8) -> Step {
    Step::Place(Zone::Within(distance))
}

pub(super) const AFTER_ADDING: Script = &[(White, FREE), (White, FREE), (Black, CHOOSE)];
pub(super) const OFFERING: Script = &[(Black, Step::Offer), (White, Step::Keep)];

impl OpeningRule {
    pub(crate) const ALL: [OpeningRule; 8] = {
        use OpeningRule::*;
        [Swap, Swap2, Pro, LongPro, Rif, Yamaguchi, Soosyrv8, Taraguchi10]
    };

    #[rustfmt::skip]
    pub(super) fn script(self) -> Script {
        match self {
            OpeningRule::Swap => &[(Black, FREE), (Black, FREE), (Black, FREE), (White, CHOOSE)],
            OpeningRule::Swap2 => &[
                (Black, FREE), (Black, FREE), (Black, FREE), (White, Step::Choose(Some(Action::Add))),
            ],
            OpeningRule::Pro => const { &[(Black, within(0)), (White, FREE), (Black, Step::Place(Zone::Beyond(2)))] },
            OpeningRule::LongPro => const { &[(Black, within(0)), (White, FREE), (Black, Step::Place(Zone::Beyond(3)))] },
            OpeningRule::Rif => const { &[
                (Black, within(0)), (Black, within(1)), (Black, within(2)), (White, CHOOSE),
                (White, FREE), (Black, Step::Offer), (White, Step::Keep),
            ] },
            OpeningRule::Yamaguchi => const { &[
                (Black, within(0)), (Black, within(1)), (Black, within(2)), (Black, Step::Declare(12)), (White, CHOOSE),
                (White, FREE), (Black, Step::Offer), (White, Step::Keep),
            ] },
            OpeningRule::Soosyrv8 => const { &[
                (Black, within(0)), (Black, within(1)), (Black, within(2)), (White, CHOOSE),
                (White, FREE), (White, Step::Declare(8)), (Black, CHOOSE), (Black, Step::Offer), (White, Step::Keep),
            ] },
            OpeningRule::Taraguchi10 => const { &[
                (Black, within(0)), (White, CHOOSE), (White, within(1)), (Black, CHOOSE),
                (Black, within(2)), (White, CHOOSE), (White, within(3)), (Black, Step::Choose(Some(Action::Declare(10)))),
                (Black, within(4)), (White, CHOOSE),
            ] },
        }
    }

    /// Whether it is one of renju's, in which black offers fifth moves.
    pub(crate) fn has_offers(self) -> bool {
        use OpeningRule::*;
        matches!(self, Rif | Yamaguchi | Soosyrv8 | Taraguchi10)
    }

    /// The rule of the game, where nobody has named one.
    pub fn usual_rule(self) -> Rule {
        if self.has_offers() { Rule::Renju } else { Rule::Freestyle }
    }

    pub(super) fn least_side(self) -> u8 {
        if matches!(self, OpeningRule::Swap | OpeningRule::Swap2) { Size::MIN_SIDE } else { 9 }
    }

    fn name(self) -> &'static str {
        match self {
            OpeningRule::Swap => "swap",
            OpeningRule::Swap2 => "swap2",
            OpeningRule::Pro => "pro",
            OpeningRule::LongPro => "long-pro",
            OpeningRule::Rif => "rif",
            OpeningRule::Yamaguchi => "yamaguchi",
            OpeningRule::Soosyrv8 => "soosyrv-8",
            OpeningRule::Taraguchi10 => "taraguchi-10",
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for OpeningRule {
    type Err = Error;

    fn from_str(name: &str) -> Result<OpeningRule, Error> {
        let named =
            OpeningRule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name));
        Ok(named.with_context(|| {
            format!("the opening rules are {}", OpeningRule::ALL.map(OpeningRule::name).join(", "))
        })?)
    }
}

impl Zone {
    pub(crate) fn contains(self, point: Point, size: Size) -> bool {
        match self {
            Zone::Anywhere => true,
            Zone::Within(distance) => point.distance(size.center()) <= distance,
            Zone::Beyond(distance) => point.distance(size.center()) > distance,
        }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Zone::Anywhere => f.write_str("anywhere"),
            Zone::Within(0) => f.write_str("on the centre"),
            Zone::Within(distance) => write!(f, "inside the central {0}x{0}", 2 * distance + 1),
            Zone::Beyond(distance) => write!(f, "outside the central {0}x{0}", 2 * distance + 1),
        }
    }
}

impl Action {
    /// One word: a point as `spell` writes it, `SWAP`, `STAY`, `ADD` or a number.
    pub(crate) fn word(self, spell: impl Fn(Point) -> String) -> String {
        match self {
            Action::Point(point) => spell(point),
            Action::Swap => "SWAP".to_owned(),
            Action::Stay => "STAY".to_owned(),
            Action::Add => "ADD".to_owned(),
            Action::Declare(count) => count.to_string(),
        }
    }

    /// Reads a [word](Action::word), in either case.
    pub(crate) fn read<E>(
        word: &str,
        point: impl Fn(&str) -> Result<Point, E>,
    ) -> Result<Action, E> {
        let mut named = [Action::Swap, Action::Stay, Action::Add].into_iter();
        let named = named.find(|action| action.word(|_| String::new()).eq_ignore_ascii_case(word));
        let action = named.or_else(|| word.parse().ok().map(Action::Declare));
        action.map_or_else(|| point(word).map(Action::Point), Ok)
    }
}

//! An opening under way: the one referee of the opening rules, for the engine, matches and the page.

mod names;
mod rules;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Color, GameError, Point, Position, Rule, Size, Twins};
use crate::error::Error;
pub(crate) use names::{named_openings, turned};
pub use names::{opening_name, opening_named, opening_numbered};
use rules::{AFTER_ADDING, OFFERING, Script};
pub use rules::{Action, OpeningRule, Step, Zone};

/// An opening under way. It knows who acts next, and refuses what its rule does not allow.
///
/// ```
/// use shisan::opening::{Action, Opening, OpeningRule};
/// use shisan::{Rule, Size};
///
/// let size = Size::default();
/// let mut opening = Opening::new(OpeningRule::Swap2, Rule::Standard, size)?;
/// for label in ["h8", "i9", "m3"] {
///     opening.act(Action::Point(size.parse_label(label)?))?;
/// }
/// assert_eq!(opening.choices(), [Action::Swap, Action::Stay, Action::Add]);
/// opening.act(Action::Swap)?;
/// assert!(opening.is_swapped() && opening.next().is_none());
/// assert_eq!(opening.transcript(), "1 swap2 h8 i9 m3 SWAP");
/// # Ok::<(), shisan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Opening {
    rule: OpeningRule,
    position: Position,
    /// The steps that are still to come.
    script: Script,
    actions: Vec<Action>,
    is_swapped: bool,
    /// How many fifth moves are due, once that is known.
    fifths: Option<u8>,
    offers: Vec<Point>,
}

impl Opening {
    /// The empty board of a game under the rule `game`. All but Swap and Swap2 need 9x9 or more.
    pub fn new(rule: OpeningRule, game: Rule, size: Size) -> Result<Opening, Error> {
        let least = rule.least_side();
        if size.width().min(size.height()) < least {
            return Err(anyhow!("{rule} needs a board of {least}x{least} or more").into());
        }
        Ok(Opening {
            rule,
            position: Position::new(game, size),
            script: rule.script(),
            actions: Vec::new(),
            is_swapped: false,
            fifths: (rule == OpeningRule::Rif).then_some(2),
            offers: Vec::new(),
        })
    }

    /// The opening after `actions`.
    pub(crate) fn after(mut self, actions: &[Action]) -> Result<Opening> {
        for (&action, number) in actions.iter().zip(1..) {
            self.act(action).with_context(|| format!("step {number}"))?;
        }
        Ok(self)
    }

    /// The opening rule.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far, without those that are only offered.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What has been done so far.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// How many fifth moves black must offer, once that is known.
    pub fn fifths(&self) -> Option<u8> {
        self.fifths
    }

    /// The fifth moves that are on offer.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// Whether the player who opened now holds white.
    pub fn is_swapped(&self) -> bool {
        self.is_swapped
    }

    /// The colour whose holder acts next, and what is asked; `None` once ordinary play begins.
    pub fn next(&self) -> Option<(Color, Step)> {
        self.script.first().copied()
    }

    /// What is asked, in words.
    pub fn demand(&self) -> String {
        let (number, color) = (self.position.moves().len() + 1, self.position.to_move());
        let (offer, fifths) = (self.offers.len() + 1, self.fifths.unwrap_or(0));
        match self.next().map(|(_, step)| step) {
            None => "play on".to_owned(),
            Some(Step::Place(zone)) => format!("place stone {number}, a {color} one, {zone}"),
            Some(Step::Choose(None)) => "swap or stay".to_owned(),
            Some(Step::Choose(Some(Action::Add))) => "swap, stay or add two stones".to_owned(),
            Some(Step::Choose(Some(_))) => "swap, stay or offer 10 fifth moves".to_owned(),
            Some(Step::Declare(most)) => format!("declare 1 to {most} fifth moves"),
            Some(Step::Offer) => format!("offer fifth move {offer} of {fifths}"),
            Some(Step::Keep) => "keep one of the fifth moves".to_owned(),
        }
    }

    /// Every action that is legal now.
    pub fn choices(&self) -> Vec<Action> {
        let is_legal = |&action: &Action| self.clone().act(action).is_ok();
        match self.next().map(|(_, step)| step) {
            None => Vec::new(),
            Some(Step::Choose(third)) => {
                [Action::Swap, Action::Stay].into_iter().chain(third).collect()
            }
            Some(Step::Declare(most)) => (1..=most).map(Action::Declare).collect(),
            Some(_) => self.position.size().points().map(Action::Point).filter(is_legal).collect(),
        }
    }

    /// Takes the next step. An action that is refused changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), Error> {
        Ok(self.take_step(action)?)
    }

    fn take_step(&mut self, action: Action) -> Result<()> {
        let (_, step) = self.next().context("the opening is over")?;
        let (mut rest, size) = (&self.script[1..], self.position.size());
        match (step, action) {
            (_, Action::Point(point)) if !size.contains(point) => bail!(GameError::OffBoard),
            (Step::Place(zone), Action::Point(point)) => {
                let number = self.position.moves().len() + 1;
                ensure!(zone.contains(point, size), "stone {number} must be {zone}");
                self.position.play(point)?;
            }
            (Step::Choose(_), Action::Stay) => {}
            (Step::Choose(_), Action::Swap) => self.is_swapped = !self.is_swapped,
            (Step::Choose(Some(Action::Add)), Action::Add) => rest = AFTER_ADDING,
            (Step::Choose(Some(third)), Action::Declare(count)) if action == third => {
                (self.fifths, rest) = (Some(count), OFFERING);
            }
            (Step::Declare(most), Action::Declare(count)) if (1..=most).contains(&count) => {
                self.fifths = Some(count);
            }
            (Step::Offer, Action::Point(point)) => {
                self.offer(point)?;
                if Some(self.offers.len() as u8) < self.fifths {
                    rest = self.script;
                }
            }
            (Step::Keep, Action::Point(point)) => {
                ensure!(self.offers.contains(&point), "{} was not offered", size.label(point));
                self.position.play(point)?;
                self.offers.clear();
            }
            _ => bail!("the step is to {}", self.demand()),
        }
        self.script = rest;
        self.actions.push(action);
        Ok(())
    }

    fn offer(&mut self, point: Point) -> Result<()> {
        let label = |point| self.position.size().label(point);
        ensure!(self.position.stone(point).is_none(), GameError::Occupied);
        ensure!(!self.offers.contains(&point), "{} is offered already", label(point));
        if let Some(twin) =
            Twins::in_shape(&self.position).of(point).find(|twin| self.offers.contains(twin))
        {
            bail!("{} is symmetric to the offer {}", label(point), label(twin));
        }
        self.offers.push(point);
        Ok(())
    }

    /// The steps as SGF's property `XO` keeps them: the format's version, the rule, and each action.
    pub fn transcript(&self) -> String {
        let size = self.position.size();
        let words = self.actions.iter().map(|action| action.word(|point| size.label(point)));
        words.fold(format!("1 {}", self.rule), |text, word| text + " " + &word)
    }
}

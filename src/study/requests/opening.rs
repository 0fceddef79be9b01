//! A game's start under an opening rule: what is asked next, and the engine's part.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::position::{Setting, read_label};
use super::search::MAX_MS;
use super::view::View;
use crate::engine::Engine;
use crate::engine::opener::Opener;
use crate::engine::search::{Limits, Stop};
use crate::game::{Action, Color, Opening, Step, Zone};
use crate::study::problem::Cause;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Negotiation {
    /// Only its rule and size count.
    position: Setting,
    #[cfg_attr(test, ts(type = "OpeningRule | undefined"))]
    rule: String,
    actions: Vec<String>,
    /// The engine's time for a step.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    ms: u64,
}

/// An action, and the stone that it places.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct OpeningPlay {
    action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<String>,
}

/// Where an opening stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Stage {
    /// The colour whose holder acts next.
    actor: Color,
    demand: Demand,
    /// The legal actions that are points.
    points: Vec<String>,
    /// The other legal actions.
    choices: Vec<String>,
    fifths: Option<u8>,
    offers: Vec<String>,
    /// Whether the player who opened holds white.
    swapped: bool,
}

/// What is asked. `side` is that of a square around the centre.
#[derive(Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Demand {
    Anywhere,
    Centre,
    Inside { side: u8 },
    Outside { side: u8 },
    Swap,
    SwapOrAdd,
    SwapOrOffer,
    Declare { most: u8 },
    Offer,
    Keep,
}

impl From<Step> for Demand {
    fn from(step: Step) -> Demand {
        match step {
            Step::Place(Zone::Anywhere) => Demand::Anywhere,
            Step::Place(Zone::Within(0)) => Demand::Centre,
            Step::Place(Zone::Within(distance)) => Demand::Inside { side: 2 * distance + 1 },
            Step::Place(Zone::Beyond(distance)) => Demand::Outside { side: 2 * distance + 1 },
            Step::Choose(None) => Demand::Swap,
            Step::Choose(Some(Action::Add)) => Demand::SwapOrAdd,
            Step::Choose(Some(_)) => Demand::SwapOrOffer,
            Step::Declare(most) => Demand::Declare { most },
            Step::Offer => Demand::Offer,
            Step::Keep => Demand::Keep,
        }
    }
}

impl Negotiation {
    fn judge(&self) -> Result<Opening> {
        let (position, rule) = (self.position.judge()?, self.rule.parse()?);
        let mut opening = Opening::new(rule, position.rule(), position.size())
            .map_err(|error| Cause::SmallBoard.saying(error))?;
        for (word, number) in self.actions.iter().zip(1..) {
            let action = Action::read(word, |label| read_label(position.size(), label))?;
            let cause = match (opening.next(), action) {
                (Some((_, Step::Offer)), Action::Point(point))
                    if opening.position().stone(point).is_none() =>
                {
                    Cause::RepeatedOffer { point: word.clone() }
                }
                _ => Cause::RefusedStep { action: word.clone() },
            };
            let acted = opening.act(action).map_err(|error| cause.saying(error));
            acted.with_context(|| format!("step {number}"))?;
        }
        Ok(opening)
    }

    /// The position's view, with the stage that the opening has reached unless it is over.
    pub(super) fn view(&self) -> Result<View> {
        let opening = self.judge()?;
        let (position, size) = (opening.position(), opening.position().size());
        let (points, choices): (Vec<_>, _) =
            opening.choices().into_iter().partition(|action| matches!(action, Action::Point(_)));
        let mut view = View::new(position, size.labels(position.moves()));
        view.stage = opening.next().map(|(actor, step)| Stage {
            actor,
            demand: step.into(),
            points: words(&opening, &points),
            choices: words(&opening, &choices),
            fifths: opening.fifths(),
            offers: size.labels(opening.offers()),
            swapped: opening.is_swapped(),
        });
        Ok(view)
    }

    /// The engine's next actions.
    pub(super) fn step(&self, mut engine: Engine, stop: &Stop) -> Result<Vec<OpeningPlay>> {
        let (mut opening, turn) = (self.judge()?, Some(Duration::from_millis(self.ms.min(MAX_MS))));
        let limits = Limits { turn, ..Limits::default() };
        let actions = Opener { engine: &mut engine, limits, stop }.decide(&opening)?;
        let mut steps = Vec::new();
        for (word, action) in words(&opening, &actions).into_iter().zip(actions) {
            let before = opening.position().moves().len();
            opening.act(action)?;
            let is_stone = opening.position().moves().len() > before;
            steps.push(OpeningPlay { r#move: is_stone.then(|| word.clone()), action: word });
        }
        Ok(steps)
    }
}

fn words(opening: &Opening, actions: &[Action]) -> Vec<String> {
    let size = opening.position().size();
    actions.iter().map(|action| action.word(|point| size.label(point))).collect()
}

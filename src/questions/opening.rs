//! A game's start under an opening rule: what is asked next, and the engine's part.

use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::position::{self, Setting, Side, read_label};
use super::search::MAX_MS;
use crate::engine::Engine;
use crate::game::{Action, OPENING_PROPERTY, Opening};
use crate::opener::Opener;
use crate::search::{Limits, Stop};

#[derive(Deserialize)]
pub(super) struct Negotiation {
    /// Only its rule and size count.
    position: Setting,
    rule: String,
    actions: Vec<String>,
    /// The engine's time for a step.
    #[serde(default)]
    ms: u64,
}

impl Negotiation {
    fn judge(&self) -> Result<Opening> {
        let position = self.position.judge()?;
        let read = |word: &String| Action::read(word, |label| read_label(position.size(), label));
        let actions = self.actions.iter().map(read).collect::<Result<Vec<_>>>()?;
        Opening::new(self.rule.parse()?, position.rule(), position.size())?.after(&actions)
    }

    /// The position's view, with the stage that the opening has reached.
    pub(super) fn view(&self) -> Result<Value> {
        let opening = self.judge()?;
        let (position, size) = (opening.position(), opening.position().size());
        let (points, choices): (Vec<_>, _) =
            opening.choices().into_iter().partition(|action| matches!(action, Action::Point(_)));
        let mut view = position::view(position, &size.labels(position.moves()));
        view["stage"] = json!({
            "actor": opening.next().map(|(color, _)| Side::of(color)),
            "demand": opening.demand(),
            "points": words(&opening, &points),
            "choices": words(&opening, &choices),
            "fifths": opening.fifths(),
            "offers": size.labels(opening.offers()),
            "swapped": opening.is_swapped(),
            "property": [OPENING_PROPERTY, opening.transcript()],
        });
        Ok(view)
    }

    /// The engine's next actions.
    pub(super) fn step(&self, mut engine: Engine, stop: &Stop) -> Result<Value> {
        let (opening, turn) = (self.judge()?, Some(Duration::from_millis(self.ms.min(MAX_MS))));
        let limits = Limits { turn, ..Limits::default() };
        let actions = Opener { engine: &mut engine, limits, stop }.decide(&opening)?;
        Ok(json!({ "actions": words(&opening, &actions) }))
    }
}

fn words(opening: &Opening, actions: &[Action]) -> Vec<String> {
    let size = opening.position().size();
    actions.iter().map(|action| action.word(|point| size.label(point))).collect()
}

//! A game's start under an opening rule: what is asked next, and the engine's part.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::position::{self, Setting, Side, read_label};
use super::search::MAX_MS;
use crate::engine::Engine;
use crate::engine::opener::Opener;
use crate::engine::search::{Limits, Stop};
use crate::game::{Action, Opening, Step};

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

#[derive(Serialize)]
struct Play {
    action: String,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    stone: Option<String>,
}

impl Negotiation {
    fn judge(&self) -> Result<Opening> {
        let position = self.position.judge()?;
        let read = |word: &String| Action::read(word, |label| read_label(position.size(), label));
        let actions = self.actions.iter().map(read).collect::<Result<Vec<_>>>()?;
        Opening::new(self.rule.parse()?, position.rule(), position.size())?.after(&actions)
    }

    /// The position's view, with the stage that the opening has reached unless it is over.
    pub(super) fn view(&self) -> Result<Value> {
        let opening = self.judge()?;
        let (position, size) = (opening.position(), opening.position().size());
        let (points, choices): (Vec<_>, _) =
            opening.choices().into_iter().partition(|action| matches!(action, Action::Point(_)));
        let mut view = position::view(position, &size.labels(position.moves()));
        let Some((actor, step)) = opening.next() else { return Ok(view) };
        view["stage"] = json!({
            "actor": Side::of(actor),
            "demand": opening.demand(),
            "points": words(&opening, &points),
            "choices": words(&opening, &choices),
            "offering": step == Step::Offer,
            "fifths": opening.fifths(),
            "offers": size.labels(opening.offers()),
            "swapped": opening.is_swapped(),
        });
        Ok(view)
    }

    /// The engine's next actions, each with the stone that it places.
    pub(super) fn step(&self, mut engine: Engine, stop: &Stop) -> Result<Value> {
        let (mut opening, turn) = (self.judge()?, Some(Duration::from_millis(self.ms.min(MAX_MS))));
        let limits = Limits { turn, ..Limits::default() };
        let actions = Opener { engine: &mut engine, limits, stop }.decide(&opening)?;
        let mut steps = Vec::new();
        for (word, action) in words(&opening, &actions).into_iter().zip(actions) {
            let before = opening.position().moves().len();
            opening.act(action)?;
            let is_stone = opening.position().moves().len() > before;
            steps.push(Play { stone: is_stone.then(|| word.clone()), action: word });
        }
        Ok(json!({ "steps": steps }))
    }
}

fn words(opening: &Opening, actions: &[Action]) -> Vec<String> {
    let size = opening.position().size();
    actions.iter().map(|action| action.word(|point| size.label(point))).collect()
}

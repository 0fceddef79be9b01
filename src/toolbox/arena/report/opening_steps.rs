//! Who did what under an opening rule, for the page.

use serde::Serialize;

use super::league::point_number;
use crate::game::{Action, Color, Opening, Step};
use crate::toolbox::arena::tournament::FinishedGame;

/// One engine's actions of one kind in a row.
#[derive(Serialize)]
pub(super) struct OpeningStep {
    engine: usize,
    kind: Kind,
    /// The colour that the engine holds after it, as 0 for black.
    color: usize,
    /// How many stones stand after it.
    stones: usize,
    /// Those that it placed, offered or kept.
    points: Vec<u16>,
    /// The number of fifth moves, once that is known.
    fifths: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Place,
    Swap,
    Stay,
    Add,
    Declare,
    Offer,
    Keep,
}

/// `None` for a game without an opening rule.
pub(super) fn opening_steps(played: &FinishedGame) -> Option<Vec<OpeningStep>> {
    let whole = played.record.opening()?;
    let mut opening =
        Opening::new(whole.rule(), whole.position().rule(), whole.position().size()).ok()?;
    let mut steps: Vec<OpeningStep> = Vec::new();
    for &action in whole.actions() {
        let (color, step) = opening.next()?;
        // The game's engines are listed by the colours that they ended with.
        let ends_with = if opening.is_swapped() == whole.is_swapped() { color } else { !color };
        let engine = played.metadata.engines[ends_with];
        opening.act(action).ok()?;
        let (kind, point) = match (action, step) {
            (Action::Point(point), Step::Offer) => (Kind::Offer, Some(point)),
            (Action::Point(point), Step::Keep) => (Kind::Keep, Some(point)),
            (Action::Point(point), _) => (Kind::Place, Some(point)),
            (Action::Swap, _) => (Kind::Swap, None),
            (Action::Stay, _) => (Kind::Stay, None),
            (Action::Add, _) => (Kind::Add, None),
            (Action::Declare(_), _) => (Kind::Declare, None),
        };
        let begun = steps.pop_if(|last| (last.engine, last.kind) == (engine, kind));
        let earlier = begun.into_iter().flat_map(|step| step.points);
        steps.push(OpeningStep {
            engine,
            kind,
            color: usize::from((color == Color::White) != (kind == Kind::Swap)),
            stones: opening.position().moves().len(),
            points: earlier.chain(point.map(point_number)).collect(),
            fifths: opening.fifths(),
        });
    }
    Some(steps)
}

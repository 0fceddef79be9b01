//! What the rules say about a position, as the page shows it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::opening::Stage;
use crate::game::{Color, Outcome, Position, Rule, Size, Stone, opening_name};
use crate::study::problem::Problem;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct View {
    width: u8,
    height: u8,
    stones: BTreeMap<String, Color>,
    moves: Vec<String>,
    turn: Color,
    /// The foul at each point that the side to move may not play.
    #[cfg_attr(test, ts(type = "Record<string, Foul>"))]
    forbidden: BTreeMap<String, String>,
    outcome: Option<Ending>,
    /// Why it stops short of the moves that were asked for.
    pub(super) fault: Option<Problem>,
    #[cfg_attr(test, ts(type = "OpeningName | null"))]
    opening: Option<&'static str>,
    /// Only while an opening rule's steps are under way.
    pub(super) stage: Option<Stage>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ending {
    winner: Option<Color>,
    line: Vec<String>,
    #[cfg_attr(test, ts(type = "Foul | null"))]
    foul: Option<String>,
}

impl View {
    /// `moves` led to `position`. Unlike its own, they hold the passes.
    pub(super) fn new(position: &Position, moves: Vec<String>) -> View {
        let have_both_passed =
            matches!(&moves[..], [.., one, other] if one == Size::PASS && other == Size::PASS);
        let size = position.size();
        let outcome = position.outcome().or(have_both_passed.then_some(Outcome::Draw));
        let is_bound = position.to_move() == Color::Black && outcome.is_none();
        let forbidden = (size.points().filter(|_| is_bound))
            .filter_map(|point| Some((size.label(point), position.foul_at(point)?.to_string())));
        let stones = position.stones().filter_map(|(point, stone)| match stone {
            Stone::Of(color) => Some((size.label(point), color)),
            _ => None,
        });
        let outcome = outcome.map(|outcome| {
            let (line, foul) = match &outcome {
                Outcome::Five { line, .. } => (size.labels(line), None),
                Outcome::Foul(foul) => (Vec::new(), Some(foul.to_string())),
                Outcome::Draw => (Vec::new(), None),
            };
            Ending { winner: outcome.winner(), line, foul }
        });
        let is_named =
            position.rule() == Rule::Renju && position.stones().count() == position.moves().len();
        View {
            width: size.width(),
            height: size.height(),
            stones: stones.collect(),
            moves,
            turn: position.to_move(),
            forbidden: forbidden.collect(),
            outcome,
            fault: None,
            opening: opening_name(position.moves(), size).filter(|_| is_named),
            stage: None,
        }
    }
}

//! What `prepare` has found, as a study for a player's viewer.

use super::report::verdicts;
use super::study::{Fourth, Study};
use crate::engine::search::Line;
use crate::game::{Color, OpeningRule, Point, Position};
use crate::study::record::{Move, NodeId, Note, Record};
use crate::toolbox::book::PREPARED;

/// The moves stand in the order of the report. Fifths and sixths are labelled as Rapfi would.
pub(super) fn record(study: &Study, position: &Position, rule: OpeningRule) -> Record {
    let mut tree = Builder { record: Record::of(&position.start()), rule };
    let stones = position.moves();
    tree.node(stones);
    match study {
        Study::Openings(openings) => {
            for opening in openings {
                opening.fourths.iter().for_each(|fourth| tree.fourth(&opening.stones, fourth));
            }
        }
        Study::Fourths(fourths) => fourths.iter().for_each(|fourth| tree.fourth(stones, fourth)),
        Study::Fifths(fourth) => fourth.iter().for_each(|fourth| tree.fourth(&stones[..3], fourth)),
        Study::Sixths(lines) => lines.iter().for_each(|line| tree.line(stones, line)),
    }
    tree.record
}

struct Builder {
    record: Record,
    rule: OpeningRule,
}

impl Builder {
    fn node(&mut self, stones: &[Point]) -> NodeId {
        let moves = stones.iter().zip(Color::BOTH.into_iter().cycle());
        moves.fold(NodeId::ROOT, |id, (&point, color)| {
            self.record.tree.child_with(id, Move::stone(color, point))
        })
    }

    fn fourth(&mut self, three: &[Point], fourth: &Fourth) {
        let stones = [three, &[fourth.point]].concat();
        let (id, verdicts) = (self.node(&stones), verdicts(fourth, self.record.header.size));
        let comment = format!("{PREPARED}{}, black's win rate {}", self.rule, verdicts.join("; "));
        self.record.tree[id].add_comment(&comment);
        let placed = fourth.placed.iter().filter(|placed| !fourth.fifths.contains(placed));
        fourth.fifths.iter().chain(placed).for_each(|line| self.line(&stones, line));
    }

    fn line(&mut self, stones: &[Point], Line { score, moves }: &Line) {
        let text = match score {
            score if score.is_win() => "W".to_owned(),
            score if score.is_loss() => "L".to_owned(),
            _ => format!("{}%", ((100.0 * score.win_rate()) as u32).min(99)),
        };
        let id = self.node(stones);
        self.record.tree[id].notes.push(Note::Label(moves[0], text));
        self.node(&[stones, moves].concat());
    }
}

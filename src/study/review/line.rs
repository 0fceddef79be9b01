//! The review of a record's main line, and its marks on the record's tree.

use anyhow::Result;

use super::ReviewedMove;
use super::reviewer::Reviewer;
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::game::{Position, Rule};
use crate::study::record::{Line, Move, Record};
use crate::study::solver::Budget;

/// A line that is legal under its rule.
pub(crate) struct LegalLine {
    pub(crate) line: Line,
    /// See [`Line::stretches`].
    pub(crate) stretches: Vec<Position>,
    /// How many of the first moves are not judged.
    pub(crate) imposed: usize,
}

impl LegalLine {
    pub(crate) fn new(line: Line, rule: Rule) -> Result<LegalLine> {
        Ok(LegalLine { stretches: line.stretches(rule)?, line, imposed: 0 })
    }

    /// Leaves the moves before the one with this number unjudged, as those of an imposed opening.
    pub(crate) fn judge_from(&mut self, number: usize) {
        self.imposed = number.saturating_sub(1).min(self.line.moves.len());
    }

    /// Leaves unjudged the stones that `record` sets up, and the opening that it shows as imposed.
    pub(crate) fn skip_opening(&mut self, record: &Record) {
        let set_up = self.line.moves.iter().take_while(|(_, node)| node.is_none()).count();
        self.imposed = (set_up + record.imposed_moves()).min(self.line.moves.len());
    }

    /// The numbers of the moves to review. Passes are counted as moves, and not judged.
    pub(crate) fn numbers(&self) -> Vec<usize> {
        let moves = self.line.moves.iter().zip(1..).skip(self.imposed);
        moves.filter_map(|((played, _), number)| played.point.map(|_| number)).collect()
    }

    /// Reviews the moves, and returns them in order. It works from the end, since what followed
    /// a move helps to judge it; so once `stop` is raised, only the last moves are returned.
    /// `on_progress` gets the moves done so far, last first. A move's mark may still be lifted when
    /// the one before it is done.
    pub(crate) fn review(
        &self,
        engine: &mut Engine,
        budget: Budget,
        stop: &Stop,
        mut on_progress: impl FnMut(&[ReviewedMove]),
    ) -> Vec<ReviewedMove> {
        let (mut reviewer, numbers) = (Reviewer { engine, budget, stop }, self.numbers());
        let mut moves = Vec::new();
        for stretch in self.stretches.iter().rev().take_while(|_| !stop.is_raised()) {
            let left = &numbers[..numbers.len() - moves.len()];
            reviewer.review(stretch, left, &mut moves, &mut on_progress);
        }
        moves.reverse();
        moves
    }

    /// Annotates each reviewed move in the game's `record`, and adds each better move as a
    /// variation.
    pub(crate) fn annotate(&self, record: &mut Record, moves: &[ReviewedMove]) {
        let (tree, size) = (&mut record.tree, record.header.size);
        for reviewed in moves {
            let (_, Some(id)) = self.line.moves[reviewed.number - 1] else { continue };
            reviewed.annotation().put(&mut tree[id], size);
            let Some((mark, parent)) = reviewed.mark.as_ref().zip(tree.parent(id)) else {
                continue;
            };
            let better = tree.child_with(parent, Move::stone(reviewed.player, mark.better()));
            tree[better].set_property("TE", "1");
        }
    }
}

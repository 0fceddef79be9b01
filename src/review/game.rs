//! The review of a record's main line, and its marks on the record's tree.

use anyhow::Result;

use super::{Effort, Fault, Mark, ReviewedMove};
use crate::engine::Engine;
use crate::game::{Position, Rule, Size};
use crate::record::{Line, Move, NodeId, Record};
use crate::search::Stop;

/// A line that is legal under its rule.
pub(crate) struct Game {
    line: Line,
    stretches: Vec<Position>,
}

impl Game {
    pub(crate) fn new(line: Line, rule: Rule) -> Result<Game> {
        Ok(Game { stretches: line.stretches(rule)?, line })
    }

    pub(crate) fn line(&self) -> &Line {
        &self.line
    }

    pub(crate) fn start(&self) -> Position {
        self.stretches[0].start()
    }

    /// Its moves are those since the last pass.
    pub(crate) fn end(&self) -> &Position {
        &self.stretches[self.stretches.len() - 1]
    }

    /// As [`review`](super::review), across passes. They are counted as moves, and not judged.
    pub(crate) fn review(
        &self,
        engine: &mut Engine,
        effort: Effort,
        stop: &Stop,
        mut on_progress: impl FnMut(usize),
    ) -> Vec<ReviewedMove> {
        let mut moves = Vec::new();
        for stretch in self.stretches.iter().rev().take_while(|_| !stop.is_raised()) {
            let later = moves.len();
            moves.splice(
                ..0,
                super::review(engine, stretch, effort, stop, |done| on_progress(later + done)),
            );
        }
        let stones =
            self.line.moves.iter().enumerate().filter(|(_, (played, _))| played.point.is_some());
        for (reviewed, (index, _)) in moves.iter_mut().rev().zip(stones.rev()) {
            reviewed.number = index + 1;
        }
        moves
    }

    /// Adds to the game's `record` a comment on each reviewed move, and each better move as a
    /// variation.
    pub(crate) fn annotate(&self, record: &mut Record, moves: &[ReviewedMove]) {
        let (tree, size) = (&mut record.tree, record.header.size);
        let main_line: Vec<NodeId> = tree.main_line().collect();
        for reviewed in moves {
            let (_, Some(id)) = self.line.moves[reviewed.number - 1] else { continue };
            let note = match reviewed.mark {
                Some(mark) => remark(reviewed, mark, size),
                None => format!("win rate {:.0}%", 100.0 * reviewed.win_rate),
            };
            tree[id].add_comment(&format!("{}: {note}", reviewed.player));
            let parent = main_line.windows(2).find(|pair| pair[1] == id).map(|pair| pair[0]);
            let Some((mark, parent)) = reviewed.mark.zip(parent) else { continue };
            tree[id].set_property("BM", if mark.fault == Fault::Drop { "1" } else { "2" });
            let better = tree.child_with(parent, Move::stone(reviewed.player, mark.better));
            tree[better].set_property("TE", "1");
        }
    }
}

/// What is wrong with a move, in words.
pub(crate) fn remark(reviewed: &ReviewedMove, mark: Mark, size: Size) -> String {
    let fault = match mark.fault {
        Fault::MissedWin => "missed a forced win",
        Fault::AllowedWin => "allowed a forced win",
        Fault::Drop => "a large drop",
    };
    let (played, better) = (100.0 * reviewed.win_rate, 100.0 * mark.better_win_rate);
    format!("{fault} ({played:.0}%), better {} ({better:.0}%)", size.label(mark.better))
}

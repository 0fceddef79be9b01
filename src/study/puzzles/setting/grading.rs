//! How hard a puzzle is.

use std::collections::HashMap;

use anyhow::Result;

use crate::engine::search::Limits;
use crate::game::Position;
use crate::study::puzzles::{Examiner, Goal, Judgement};

impl Examiner<'_> {
    /// By the `plies` of its line, and by how many of sixteen ever deeper searches go wrong when they play
    /// it out. They are those of the strengths below 80, which slip where a wrong move looks good, as people
    /// do. The nodes that it takes to announce the result would say little, since the network often picks
    /// the right moves long before that.
    pub(super) fn rate(&mut self, position: &Position, goal: Goal, plies: usize) -> Result<u32> {
        // The trials often make the same moves, and judging one takes far longer than choosing it.
        let mut judgements = HashMap::new();
        let mut failures = 0;
        for strength in (0..80).step_by(5) {
            let trial = Limits { strength, seed: strength.into(), ..Limits::default() };
            failures += u32::from(!self.plays_out(position, goal, &trial, &mut judgements)?);
        }
        Ok(400 + 25 * plies as u32 + 120 * failures)
    }

    /// `judgements` are those so far, by the position that a move led to.
    fn plays_out(
        &mut self,
        position: &Position,
        goal: Goal,
        trial: &Limits,
        judgements: &mut HashMap<Position, Judgement>,
    ) -> Result<bool> {
        let point = self.engine.search(position, trial, self.stop, |_| {})?.best_move();
        let next = position.after(point)?;
        if !judgements.contains_key(&next) {
            judgements.insert(next.clone(), self.judge(position, goal, point)?);
        }
        match judgements[&next] {
            Judgement::Right(reply) => self.plays_out(&next.after(reply)?, goal, trial, judgements),
            Judgement::Solved => Ok(true),
            Judgement::Unproven | Judgement::Wrong { .. } => Ok(false),
        }
    }
}

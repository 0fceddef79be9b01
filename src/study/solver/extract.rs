//! From a win that the search has found to a proof that stands without it.

use std::cmp::Reverse;

use ahash::AHashMap;

use super::vcf::{Step, VcfLimits, branches};
use super::{Finding, Method, Solver};
use crate::engine::board::Square;
use crate::game::Point;
use crate::study::proof::{Attack, AttackId, MAX_ATTACKS};

/// The nodes spent on shortening a VCF, unless that is the task.
const SHORTENING_NODES: u64 = 200_000;
/// The nodes that a proof may take to write out, beyond twice those of its search.
const SPARE_NODES: u64 = 1_000_000;

#[derive(Default)]
struct Draft {
    attacks: Vec<Attack>,
    /// For each attack, the most attacks in a line that starts with it.
    heights: Vec<u16>,
    by_hash: AHashMap<u64, AttackId>,
}

impl Draft {
    fn add(&mut self, square: Square) -> Option<AttackId> {
        self.attacks.push(Attack::new(square.into()));
        self.heights.push(1);
        (self.attacks.len() <= MAX_ATTACKS).then(|| self.attacks.len() - 1)
    }

    fn list(&mut self, id: AttackId, defence: Square, answer: AttackId) {
        self.attacks[id].listed.push((defence.into(), answer));
        self.heights[id] = self.heights[id].max(self.heights[answer] + 1);
    }

    fn add_fours(&mut self, line: &[Step]) -> Option<AttackId> {
        let id = self.add(line[0].four)?;
        for branch in branches(line) {
            let answer = self.add_fours(branch)?;
            self.list(id, branch[0].block, answer);
        }
        self.attacks[id].listed.sort_by_key(|&(_, answer)| Reverse(self.heights[answer]));
        Some(id)
    }
}

impl Solver<'_> {
    /// The attacks of a proof, unless there are too many or the search is cancelled.
    pub(super) fn extract(&mut self, win: Finding, method: Method) -> Option<Vec<Attack>> {
        let mut draft = Draft::default();
        match win {
            Finding::Five(square) => draft.add(square),
            Finding::Vcf(line) => {
                let nodes = if method == Method::Vcf { u64::MAX } else { SHORTENING_NODES };
                self.meter.start_turn(nodes);
                draft.add_fours(&self.shortened(line, VcfLimits::ALL))
            }
            Finding::Vct => {
                self.meter.start_overtime(2 * self.meter.nodes() + SPARE_NODES);
                self.write_attack(&mut draft)
            }
            Finding::NoWin => None,
        }?;
        Some(draft.attacks)
    }

    fn write_attack(&mut self, draft: &mut Draft) -> Option<AttackId> {
        let hash = self.board.hash();
        if let Some(&id) = draft.by_hash.get(&hash) {
            return Some(id);
        }
        let id = if let Some(line) = self.quick_vcf() {
            draft.add_fours(&self.shortened(line, VcfLimits::QUICK))?
        } else {
            self.recall()?;
            let square = self.winning_move(hash)?;
            let id = draft.add(square)?;
            self.after(square, |solver| solver.write_defences(id, draft))?;
            id
        };
        draft.by_hash.insert(hash, id);
        Some(id)
    }

    fn write_defences(&mut self, id: AttackId, draft: &mut Draft) -> Option<()> {
        self.recall()?;
        let threat = self.table.proven(self.board.hash())?.threat.clone();
        let defences = if threat.is_empty() {
            self.board.five_defences().into_vec()
        } else {
            draft.attacks[id].threat = Some(draft.add_fours(&threat)?);
            let zone = self.zone(&threat);
            let all = || self.board.empty_squares().collect();
            self.breakers(&threat, if zone.is_complete { zone.squares } else { all() })
        };
        let mut delays: Vec<Point> = Vec::new();
        for defence in defences {
            let is_counter_four = !threat.is_empty() && self.is_four(defence);
            let answer = self.after(defence, |solver| {
                if is_counter_four && solver.outlasts_block(&threat) {
                    delays.push(defence.into());
                }
                solver.write_attack(draft)
            })?;
            draft.list(id, defence, answer);
        }
        // The main line shows the longest defence that is more than a delay.
        draft.attacks[id].listed.sort_by_key(|&(defence, answer)| {
            (delays.contains(&defence), Reverse(draft.heights[answer]))
        });
        Some(())
    }

    /// Proves this position again if the table has forgotten it.
    fn recall(&mut self) -> Option<()> {
        self.meter.check().ok()?;
        self.decide().ok()?.then_some(())
    }
}

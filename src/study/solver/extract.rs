//! From a win that the search has found to a proof that stands without it.

use std::cmp::Reverse;

use ahash::AHashMap;

use super::vcf::{Step, VcfLimits, branches};
use super::{Finding, Solver};
use crate::engine::board::Square;
use crate::game::Point;
use crate::study::proof::{Answer, Attack, Attacks, MAX_ATTACKS};

/// The nodes that a proof may take to write out, beyond twice those of its search.
const SPARE_NODES: u64 = 1_000_000;

struct Draft<'a> {
    attacks: &'a mut Attacks,
    /// The attacks added, equal ones too.
    count: usize,
    by_hash: AHashMap<u64, Answer>,
}

impl Draft<'_> {
    /// The main line shows the longest defence that is not one of the `delays`.
    fn add(&mut self, mut attack: Attack, delays: &[Point]) -> Option<Answer> {
        attack.listed.sort_by_key(|&(defence, answer)| {
            (delays.contains(&defence), Reverse(self.attacks.extent(answer).plies))
        });
        self.count += 1;
        (self.count <= MAX_ATTACKS).then(|| self.attacks.add(attack))
    }

    fn add_fours(&mut self, line: &[Step]) -> Option<Answer> {
        let mut attack = Attack::new(line[0].four.into());
        for branch in branches(line) {
            attack.listed.push((branch[0].block.into(), self.add_fours(branch)?));
        }
        self.add(attack, &[])
    }
}

impl Solver<'_> {
    /// Adds a win to `attacks`, unless it is too large or the search is cancelled. A VCF is
    /// shortened for up to `shortening_nodes`.
    pub(super) fn extract(
        &mut self,
        win: Finding,
        shortening_nodes: u64,
        attacks: &mut Attacks,
    ) -> Option<Answer> {
        let mut draft = Draft { attacks, count: 0, by_hash: AHashMap::new() };
        match win {
            Finding::Five(square) => draft.add(Attack::new(square.into()), &[]),
            Finding::Vcf(line) => {
                self.meter.start_turn(shortening_nodes);
                draft.add_fours(&self.shortened(line, VcfLimits::ALL))
            }
            Finding::Vct => {
                self.meter.start_overtime(2 * self.meter.nodes() + SPARE_NODES);
                self.write_attack(&mut draft)
            }
            Finding::NoWin => None,
        }
    }

    fn write_attack(&mut self, draft: &mut Draft) -> Option<Answer> {
        let hash = self.board.hash();
        if let Some(&answer) = draft.by_hash.get(&hash) {
            return Some(answer);
        }
        let answer = if let Some(line) = self.quick_vcf() {
            draft.add_fours(&self.shortened(line, VcfLimits::QUICK))?
        } else {
            self.recall()?;
            let square = self.winning_move(hash)?;
            self.after(square, |solver| solver.write_defences(square, draft))?
        };
        draft.by_hash.insert(hash, answer);
        Some(answer)
    }

    /// The attack on `square`, which has been played.
    fn write_defences(&mut self, square: Square, draft: &mut Draft) -> Option<Answer> {
        self.recall()?;
        let mut attack = Attack::new(square.into());
        let threat = self.table.proven(self.board.hash())?.threat.clone();
        let defences = if threat.is_empty() {
            self.board.five_defences().into_vec()
        } else {
            attack.default = Some(draft.add_fours(&threat)?);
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
            attack.listed.push((defence.into(), answer));
        }
        draft.add(attack, &delays)
    }

    /// Proves this position again if the table has forgotten it.
    fn recall(&mut self) -> Option<()> {
        self.meter.check().ok()?;
        self.decide().ok()?.then_some(())
    }
}

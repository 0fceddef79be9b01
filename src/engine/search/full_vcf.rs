//! The full VCF search, run at the root between depths. Unlike a leaf's it tries every four, related
//! to the last or not. Its failures stay in the table, so each run goes on where the last ended.

use std::cmp::Reverse;

use super::depth::Depth;
use super::transposition::Entry;
use super::worker::Worker;
use super::{MAX_PLY, Score};
use crate::engine::board::{Defences, Square, Threat};

/// Apart from the failures of the VCT search, which may have tried fewer fours.
const FAILURE_KEY: u64 = 0x3333_3333_3333_3333;

impl Worker<'_> {
    /// The score by which the side to move wins, if its fours lead to a win.
    pub(super) fn full_vcf(&mut self, ply: usize) -> Option<Score> {
        self.counters.enter(ply);
        self.poll();
        let (board, us, table) = (&self.board, self.board.to_move(), self.shared.table);
        let key = board.hash() ^ FAILURE_KEY;
        if self.is_threat_search_over() || board.moves_left() < 3 || ply + 2 >= MAX_PLY {
            return None;
        }
        if board.has(us, Threat::Five) {
            return Some(Score::win_in(ply + 1));
        }
        let mut fours: Defences = if board.has(!us, Threat::Five) {
            board.five_defences()
        } else if let Some((_, plies)) = board.unstoppable_threat() {
            return Some(Score::win_in(ply + plies));
        } else {
            board.fours(us).collect()
        };
        fours.retain(|&mut four| board.threat(four, us) >= Threat::Four);
        if fours.is_empty() || table.probe(key, ply).is_some() {
            return None;
        }
        if let Some(entry) = table.probe(board.hash(), ply).filter(Entry::is_proof) {
            return entry.score.is_win().then_some(entry.score);
        }
        fours.sort_by_key(|&four| {
            Reverse(board.cell(four).patterns(us).map(|pattern| pattern as u8).iter().sum::<u8>())
        });
        for four in fours {
            if let Some(score) = self.try_four(four, ply) {
                return Some(self.store_proof(score, Some(four), ply));
            }
            if self.is_threat_search_over() {
                return None;
            }
        }
        self.store_failure(key, Depth::ZERO, None, ply);
        None
    }

    fn try_four(&mut self, four: Square, ply: usize) -> Option<Score> {
        if self.board.is_forbidden(four, self.board.to_move()) {
            return None;
        }
        self.board.make(four);
        let defences = self.board.five_defences();
        let slowest = defences.into_iter().try_fold(Score::win_in(ply + 3), |slowest, defence| {
            self.board.make(defence);
            let win = self.full_vcf(ply + 2);
            self.board.unmake();
            Some(slowest.min(win?))
        });
        self.board.unmake();
        slowest
    }
}

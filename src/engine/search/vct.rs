//! The search for a victory by continuous threats (VCT), run at the root between depths. It ignores
//! the evaluation, so it reaches attacks that look hopeless until their last move. What it proves
//! goes into the transposition table, where the main search finds it.

use super::depth::Depth;
use super::evaluation::Evaluation;
use super::parameters::{full_vcf_share, vct_gap_cost, vct_quiet_cost, vct_share};
use super::picker::{Pick, Picker};
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use super::{MAX_PLY, Score};
use crate::engine::board::{Pattern, Square, Threat};
use crate::engine::nnue::LOGIT_ONE;

/// Failures are stored under another key, as they say nothing about a position's value.
const FAILURE_KEY: u64 = 0x5555_5555_5555_5555;
const FIRST_DEPTH: Depth = Depth::plies(2);
const LAST_DEPTH: Depth = Depth::plies(30);

impl Worker<'_> {
    /// Looks for a VCF and then a VCT of the side to move, each for a share of the nodes so far.
    pub(super) fn search_threats(&mut self) {
        self.budget_threat_search(full_vcf_share());
        if self.full_vcf(0).is_some() {
            return;
        }
        self.budget_threat_search(vct_share());
        let mut depth = FIRST_DEPTH;
        while depth <= LAST_DEPTH
            && !self.is_threat_search_over()
            && self.vct_attack(depth, 0).is_none()
        {
            depth += Depth::PLY;
        }
    }

    fn budget_threat_search(&mut self, percent: i32) {
        self.threat_search_deadline =
            self.counters.nodes + self.counters.nodes * percent as u64 / 100;
    }

    pub(super) fn is_threat_search_over(&self) -> bool {
        self.is_stopped || self.counters.nodes >= self.threat_search_deadline
    }

    /// The score by which the side to move wins, if its threats lead to a win.
    fn vct_attack(&mut self, depth: Depth, ply: usize) -> Option<Score> {
        self.counters.enter(ply);
        self.poll();
        let (us, hash, table) = (self.board.to_move(), self.board.hash(), self.shared.table);
        if self.is_threat_search_over() || self.board.moves_left() < 3 || ply + 2 >= MAX_PLY {
            return None;
        }
        if self.board.has(us, Threat::Five) {
            return Some(Score::win_in(ply + 1));
        }
        if self.board.has(!us, Threat::Five) {
            let defences = self.board.five_defences();
            return defences.into_iter().find_map(|square| self.try_threat(square, depth, ply));
        }
        if let Some((_, plies)) = self.board.unstoppable_threat() {
            return Some(Score::win_in(ply + plies));
        }
        if let Some(entry) = table.probe(hash, ply).filter(Entry::is_proof) {
            return entry.score.is_win().then_some(entry.score);
        }
        let failure = table.probe(hash ^ FAILURE_KEY, ply);
        if failure.is_some_and(|failure| failure.depth >= depth) {
            return None;
        }

        let by_vcf = if failure.is_none() { self.vcf(Depth::ZERO).win(ply) } else { None };
        let win = by_vcf.map(|win| (win.first, win.score(ply)));
        if let Some((square, score)) = win.or_else(|| self.try_threats(depth, ply)) {
            return Some(self.store_proof(score, Some(square), ply));
        }
        if !self.is_threat_search_over() {
            self.store_failure(hash ^ FAILURE_KEY, depth, None, ply);
        }
        None
    }

    fn try_threats(&mut self, depth: Depth, ply: usize) -> Option<(Square, Score)> {
        if depth < Depth::PLY {
            return None;
        }
        let us = self.board.to_move();
        let mut picker = Picker::new(None, self.board.three_defences());
        let mut win = None;
        while win.is_none()
            && !self.is_threat_search_over()
            && let Some(Pick { square, policy_gap, .. }) = self.pick(&mut picker)
        {
            let mut left = depth - Depth::PLY - Depth(policy_gap * vct_gap_cost() / LOGIT_ONE);
            if left < Depth::ZERO {
                break;
            }
            let strongest = self.board.cell(square).patterns(us).into_iter().max();
            if strongest < Some(Pattern::OpenThree) {
                left -= Depth(vct_quiet_cost());
            }
            if left >= Depth::ZERO && strongest >= Some(Pattern::OpenTwo) {
                win = self.try_threat(square, left, ply).map(|score| (square, score));
            }
        }
        picker.recycle(&mut self.ordering);
        win
    }

    fn try_threat(&mut self, square: Square, depth: Depth, ply: usize) -> Option<Score> {
        self.board.make(square);
        let loss = self.vct_defend(depth, ply + 1);
        self.board.unmake();
        loss.map(|loss| -loss)
    }

    /// The score by which the side to move loses, if it faces a threat and no answer holds.
    fn vct_defend(&mut self, depth: Depth, ply: usize) -> Option<Score> {
        self.counters.enter(ply);
        let is_four = self.board.has(!self.board.to_move(), Threat::Five);
        let mut longest = Score::loss_in(ply + 2);
        if is_four {
            for square in self.board.five_defences() {
                longest = longest.max(self.try_answer(square, depth, ply)?);
            }
            return Some(longest);
        }
        if self.board.unstoppable_threat().is_some() {
            return None;
        }
        if let Some(entry) = self.shared.table.probe(self.board.hash(), ply).filter(Entry::is_proof)
        {
            return entry.score.is_loss().then_some(entry.score);
        }

        let (defences, plies) = match self.board.three_defences() {
            Some(defences) => (defences, 4),
            None => {
                let zone = self.vcf(Depth::ZERO).threatened_zone(ply)?;
                (zone.squares().filter(|&square| self.board.is_empty(square)).collect(), zone.plies)
            }
        };
        // The move that held last time is the likeliest to hold again.
        let key = self.board.hash() ^ FAILURE_KEY;
        let held = self.shared.table.probe(key, ply).and_then(|entry| entry.best);
        let mut picker = Picker::new(held, Some(defences));
        longest = Score::loss_in(ply + plies);
        let mut holds = None;
        while holds.is_none()
            && let Some(Pick { square, .. }) = self.pick(&mut picker)
        {
            match self.try_answer(square, depth, ply) {
                Some(score) => longest = longest.max(score),
                None => holds = Some(square),
            }
        }
        picker.recycle(&mut self.ordering);
        if holds.is_none() {
            return Some(self.store_proof(longest, None, ply));
        }
        self.store_failure(key, depth, holds, ply);
        None
    }

    fn try_answer(&mut self, square: Square, depth: Depth, ply: usize) -> Option<Score> {
        self.board.make(square);
        let win = self.vct_attack(depth, ply + 1);
        self.board.unmake();
        win.map(|win| -win)
    }

    /// Only the depth and the move that `held` are read back.
    pub(super) fn store_failure(&self, key: u64, depth: Depth, held: Option<Square>, ply: usize) {
        let (score, evaluation) = (Score::DRAW, Evaluation::NONE);
        let entry = Entry { score, bound: Bound::Upper, depth, best: held, evaluation };
        self.shared.table.store(key, ply, entry);
    }

    pub(super) fn store_proof(&mut self, score: Score, best: Option<Square>, ply: usize) -> Score {
        let bound = if score.is_win() { Bound::Lower } else { Bound::Upper };
        let entry = Entry { score, bound, depth: Depth::ZERO, best, evaluation: self.evaluate() };
        self.shared.table.store(self.board.hash(), ply, entry);
        score
    }
}

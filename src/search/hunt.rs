//! A search for wins by unbroken threats, run between depths. It heeds no evaluation, so it
//! reaches attacks that look hopeless until their last move. What it proves goes into the hash
//! table, where the main search finds it.

use super::depth::Depth;
use super::evaluation::Evaluation;
use super::parameters::{chain_share, hunt_doubt_cost, hunt_quiet_cost, hunt_share};
use super::picker::{Pick, Picker};
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{MAX_PLY, Score};
use crate::board::{Pattern, Square, Threat};
use crate::nnue::LOGIT_ONE;

/// Failures are stored under another key, as they say nothing about a position's value.
const FAILURE_KEY: u64 = 0x5555_5555_5555_5555;
const FIRST_DEPTH: Depth = Depth::plies(2);
const LAST_DEPTH: Depth = Depth::plies(30);

impl Worker<'_> {
    /// Hunts for the side to move, for a share of the nodes searched so far.
    pub(super) fn hunt(&mut self) {
        self.allow_hunt(chain_share());
        if self.chain_fours(0).is_some() {
            return;
        }
        self.allow_hunt(hunt_share());
        let mut depth = FIRST_DEPTH;
        while depth <= LAST_DEPTH && !self.is_hunt_over() && self.threaten(depth, 0).is_none() {
            depth += Depth::PLY;
        }
    }

    fn allow_hunt(&mut self, percent: i32) {
        self.hunt_deadline = self.effort.nodes + self.effort.nodes * percent as u64 / 100;
    }

    pub(super) fn is_hunt_over(&self) -> bool {
        self.is_stopped || self.effort.nodes >= self.hunt_deadline
    }

    /// The score by which the side to move wins, if its threats lead to a win.
    fn threaten(&mut self, depth: Depth, ply: usize) -> Option<Score> {
        self.effort.enter(ply);
        self.poll();
        let (us, hash, table) = (self.board.to_move(), self.board.hash(), self.shared.table);
        if self.is_hunt_over() || self.board.moves_left() < 3 || ply + 2 >= MAX_PLY {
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

        let by_fours = if failure.is_none() { self.fours(Depth::ZERO).win(ply) } else { None };
        let win = by_fours.map(|win| (win.first, win.score(ply)));
        if let Some((square, score)) = win.or_else(|| self.try_threats(depth, ply)) {
            return Some(self.store_proof(score, Some(square), ply));
        }
        if !self.is_hunt_over() {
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
            && !self.is_hunt_over()
            && let Some(Pick { square, doubt, .. }) = self.pick(&mut picker)
        {
            let mut left = depth - Depth::PLY - Depth(doubt * hunt_doubt_cost() / LOGIT_ONE);
            if left < Depth::ZERO {
                break;
            }
            let strongest = self.board.cell(square).patterns(us).into_iter().max();
            if strongest < Some(Pattern::OpenThree) {
                left -= Depth(hunt_quiet_cost());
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
        let loss = self.resist(depth, ply + 1);
        self.board.unmake();
        loss.map(|loss| -loss)
    }

    /// The score by which the side to move loses, if it faces a threat and no answer holds.
    fn resist(&mut self, depth: Depth, ply: usize) -> Option<Score> {
        self.effort.enter(ply);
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
                let zone = self.fours(Depth::ZERO).threatened_zone(ply)?;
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
        let win = self.threaten(depth, ply + 1);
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

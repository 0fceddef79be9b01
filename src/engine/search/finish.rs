//! The line of a forced result, played out to its five.
//!
//! The search's own line ends wherever a shortcut or the table settled the score. This follows the
//! table's proofs instead, and the threats where it has none. It changes nothing that a search uses.

use super::Score;
use super::counters::Counters;
use super::depth::Depth;
use super::transposition::{Entry, TranspositionTable};
use super::vcf::Vcf;
use crate::engine::board::{Board, Defences, Square, Threat};

/// The nodes for the lines of one report, and more for each; few, since the move may be due.
const NODES: u64 = 3000;
const NODES_PER_LINE: u64 = 200;
const FOURS_DEPTH: Depth = Depth::plies(10);

pub(super) struct Finisher<'a> {
    board: &'a mut Board,
    table: &'a TranspositionTable,
    counters: Counters,
    deadline: u64,
}

/// Lines are kept last move first.
type Line = Vec<Square>;

impl<'a> Finisher<'a> {
    pub(super) fn new(board: &'a mut Board, table: &'a TranspositionTable) -> Self {
        Finisher { board, table, counters: Counters::default(), deadline: NODES }
    }

    /// What follows a move with a forced `score`, unless the table has forgotten too much.
    pub(super) fn after(&mut self, square: Square, score: Score) -> Option<Line> {
        let plies = score.plies().filter(|&plies| plies > 1)? - 1;
        self.deadline += NODES_PER_LINE;
        self.board.make(square);
        let line = if score.is_win() { self.lose(plies) } else { self.win(plies) };
        self.board.unmake();
        line
    }

    fn win(&mut self, plies: usize) -> Option<Line> {
        let us = self.board.to_move();
        if let Some(five) = self.board.squares(us, Threat::Five).next() {
            return Some(vec![five]);
        }
        if plies < 2 || self.counters.nodes >= self.deadline {
            return None;
        }
        let mut moves = blocks(self.board);
        if !self.board.has(!us, Threat::Five) {
            moves.extend(self.board.unstoppable_threat().map(|(square, _)| square));
            moves.extend(self.proof(self.board.hash()).and_then(|entry| entry.best));
            if moves.is_empty() {
                let win = Vcf::new(self.board, &mut self.counters, FOURS_DEPTH).win(0);
                moves.extend(win.map(|win| win.first));
            }
            let others: Vec<_> =
                self.board.fours(us).filter(|four| !moves.contains(four)).collect();
            moves.extend(others);
        }
        moves.retain(|square| !self.board.is_forbidden(*square, us));
        moves.into_iter().find_map(|square| self.play(square, |this| this.lose(plies - 1)))
    }

    /// The side to move holds out for as long as the table knows how.
    fn lose(&mut self, plies: usize) -> Option<Line> {
        let (board, us) = (&*self.board, self.board.to_move());
        if board.has(us, Threat::Five) || board.moves_left() == 0 {
            return None;
        }
        let mut moves = blocks(board);
        if moves.is_empty() && !board.has(!us, Threat::Five) {
            board.for_each_move(board.three_defences().as_ref(), |square| moves.push(square));
        }
        let length = |square| self.proof(board.hash_after(square))?.score.plies();
        let rank = |&square: &Square| {
            let fits = length(square).filter(|&length| length < plies);
            (fits, board.threat(square, us) < Threat::Four, board.threat(square, !us), square)
        };
        let is_legal = |&square: &Square| !board.is_forbidden(square, us);
        let best = moves.into_iter().filter(is_legal).max_by_key(rank);
        let any = || board.empty_squares().filter(is_legal).max_by_key(|&s| board.threat(s, !us));
        match best.or_else(any) {
            Some(square) => self.play(square, |this| this.win(plies - 1)).filter(|_| plies > 1),
            // Black is left with fouls alone.
            None => Some(Line::new()),
        }
    }

    fn play(&mut self, square: Square, rest: impl Fn(&mut Self) -> Option<Line>) -> Option<Line> {
        self.counters.enter(0);
        self.board.make(square);
        let line = rest(self);
        self.board.unmake();
        line.map(|line| [line, vec![square]].concat())
    }

    /// The table's proof that the side to move wins.
    fn proof(&self, hash: u64) -> Option<Entry> {
        self.table.probe(hash, 0).filter(|entry| entry.is_proof() && entry.score.is_win())
    }
}

/// The answers to the opponent's four, if there is one.
fn blocks(board: &Board) -> Defences {
    if board.has(!board.to_move(), Threat::Five) { board.five_defences() } else { Defences::new() }
}

//! The quick search for a victory by continuous fours (VCF), run inside the tree. It makes only the
//! fours that [seem to win](Chains), under a budget. So it can miss a win, but what it finds is certain.

use super::counters::Counters;
use super::depth::Depth;
use super::parameters::{vcf_budget, vcf_budget_growth};
use super::{MAX_PLY, Score};
use crate::engine::board::{Board, Chains, Defences, FourLine, Square, SquareSet, Threat};

/// The fours that one search makes. It needs more than its win has only where a guess is wrong.
const MAX_FOURS: u32 = 32;

/// A VCF: its first move, and its length in plies.
#[derive(Clone, Copy)]
pub(super) struct Win {
    pub(super) first: Square,
    pub(super) plies: usize,
}

/// Collects the squares where one more stone of the defender could spoil a win.
trait ZoneCollector {
    /// Whether the win must be played out to its open four, for every square to be seen.
    const NEEDS_EVERY_MOVE: bool;

    fn attack(&mut self, board: &Board, square: Square);

    fn defence(&mut self, board: &Board, defences: &Defences);
}

impl ZoneCollector for () {
    const NEEDS_EVERY_MOVE: bool = false;

    fn attack(&mut self, _: &Board, _: Square) {}

    fn defence(&mut self, _: &Board, _: &Defences) {}
}

/// Where the side to move must play to escape a VCF that the opponent threatens.
pub(super) struct Zone {
    squares: SquareSet,
    /// A win that leans on what is forbidden can be spoiled from anywhere.
    leans_on_fouls: bool,
    /// The plies in which a move outside the zone loses.
    pub(super) plies: usize,
}

impl Zone {
    pub(super) fn contains(&self, square: Square) -> bool {
        self.squares.contains(square)
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = Square> {
        self.squares.iter()
    }

    fn add(&mut self, square: Square) {
        if !self.contains(square) {
            self.squares.toggle(square);
        }
    }
}

impl ZoneCollector for Zone {
    const NEEDS_EVERY_MOVE: bool = true;

    /// A stone on the attacking point spoils it, and so does one that makes a four by now.
    fn attack(&mut self, board: &Board, square: Square) {
        let defender = !board.to_move();
        self.add(square);
        let counters = board.fours(defender).chain(board.squares(defender, Threat::Foul));
        counters.for_each(|square| self.add(square));
        self.leans_on_fouls |= board.may_be_forbidden(square, !defender);
    }

    fn defence(&mut self, board: &Board, defences: &Defences) {
        let fives = board.squares(!board.to_move(), Threat::Five);
        self.leans_on_fouls |= defences.is_empty() && fives.clone().count() == 1;
        fives.for_each(|square| self.add(square));
    }
}

/// Whether the side to move, who must not be able to make five now, has a VCF that any
/// leaf of a search would see.
#[cfg(feature = "toolbox")]
pub(crate) fn has_quick_win(board: &mut Board) -> bool {
    Vcf::new(board, &mut Counters::default(), Depth::ZERO).win(0).is_some()
}

pub(super) struct Vcf<'a> {
    board: &'a mut Board,
    counters: &'a mut Counters,
    /// The fours that it may still make.
    fours_left: u32,
    /// The fours that each of its nodes may try in chains.
    budget: u32,
    /// The fours that are still to come in the chain being checked.
    expected: FourLine,
}

impl<'a> Vcf<'a> {
    /// A search with the budget of a node of `depth`.
    #[inline]
    pub(super) fn new(board: &'a mut Board, counters: &'a mut Counters, depth: Depth) -> Self {
        let budget = vcf_budget() + depth.max(Depth::ZERO).times(vcf_budget_growth());
        Vcf {
            board,
            counters,
            fours_left: MAX_FOURS,
            budget: budget as u32,
            expected: FourLine::new(),
        }
    }

    /// A VCF for the side to move, who must not be able to make five now.
    #[inline]
    pub(super) fn win(&mut self, ply: usize) -> Option<Win> {
        self.search(ply, &mut ())
    }

    /// The zone of the VCF that the opponent would have after a pass, if there is one.
    pub(super) fn threatened_zone(&mut self, ply: usize) -> Option<Zone> {
        // In caro, a stone beyond either end of any of the fours could be a defence too.
        if self.board.rule().has_closed_ends() {
            return None;
        }
        let mut zone = Zone { squares: SquareSet::default(), leans_on_fouls: false, plies: 0 };
        self.board.pass();
        let win = self.search(ply + 1, &mut zone);
        self.board.pass();
        zone.plies = win?.plies + 1;
        (!zone.leans_on_fouls && zone.plies <= self.board.moves_left()).then_some(zone)
    }

    #[inline]
    fn search(&mut self, ply: usize, collector: &mut impl ZoneCollector) -> Option<Win> {
        if !self.board.has_four(self.board.to_move()) {
            return None;
        }
        self.attack(ply, collector)
    }

    fn attack<W: ZoneCollector>(&mut self, ply: usize, collector: &mut W) -> Option<Win> {
        self.counters.enter(ply);
        let us = self.board.to_move();
        if self.board.moves_left() < 3 || ply + 2 >= MAX_PLY {
            return None;
        }
        let expected = self.expected.pop();
        if self.board.has(!us, Threat::Five) {
            let mut fours = self.board.five_defences();
            fours.retain(|&mut square| self.board.threat(square, us) >= Threat::Four);
            return fours.into_iter().find_map(|four| self.try_four(four, ply, collector));
        }
        if let Some((first, plies)) = self.board.unstoppable_threat()
            && !W::NEEDS_EVERY_MOVE
        {
            return Some(Win { first, plies });
        }
        if let Some(four) = expected.filter(|&four| self.board.threat(four, us) >= Threat::Four)
            && let Some(win) = self.try_four(four, ply, collector)
        {
            return Some(win);
        }
        let mut chains = Chains::new(self.board, self.budget, !W::NEEDS_EVERY_MOVE);
        let mut win = None;
        while win.is_none()
            && let Some((four, rest)) = chains.next_winning_four(self.board)
        {
            if Some(four) != expected {
                self.expected = rest;
                win = self.try_four(four, ply, collector);
            }
        }
        self.counters.nodes += u64::from(self.budget - chains.budget());
        win
    }

    fn try_four(
        &mut self,
        first: Square,
        ply: usize,
        collector: &mut impl ZoneCollector,
    ) -> Option<Win> {
        if self.board.is_forbidden(first, self.board.to_move()) {
            return None;
        }
        self.fours_left = self.fours_left.checked_sub(1)?;
        self.board.make(first);
        let plies = self.defend(ply + 1, collector);
        self.board.unmake();
        let plies = plies? + 1;
        collector.attack(self.board, first);
        Some(Win { first, plies })
    }

    /// The plies in which the side to move loses to the four that it faces, if it does.
    fn defend(&mut self, ply: usize, collector: &mut impl ZoneCollector) -> Option<usize> {
        self.counters.enter(ply);
        let defences = self.board.five_defences();
        let mut longest = 2;
        for &defence in &defences {
            self.board.make(defence);
            let win = self.attack(ply + 1, collector);
            self.board.unmake();
            longest = longest.max(win?.plies + 1);
        }
        collector.defence(self.board, &defences);
        Some(longest)
    }
}

impl Win {
    pub(super) fn score(self, ply: usize) -> Score {
        Score::win_in(ply + self.plies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::testing::position;
    use crate::game::Rule;

    /// The first move and the plies of the side to move's VCF.
    fn win(rule: Rule, moves: &str) -> Option<(String, usize)> {
        let position = position(rule, moves);
        let win =
            Vcf::new(&mut Board::new(&position), &mut Counters::default(), Depth::ZERO).win(0);
        win.map(|win| (position.size().label(win.first.into()), win.plies))
    }

    #[test]
    fn a_four_is_followed_by_another_on_its_own_line() {
        for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
            assert_eq!(
                win(rule, "e8 a1 f8 a2 i8 a3 d6 o15 d7 o1"),
                Some(("g8".into(), 7)),
                "{rule}"
            );
            assert_eq!(win(rule, "e8 a1 f8 a2 i8 a3 d6 o15 d7 d5"), None, "{rule}");
        }
    }

    #[test]
    fn two_open_threes_end_a_chain_only_if_the_defender_has_no_four() {
        let after = |whites: &str| win(Rule::Freestyle, &format!("e8 d8 f8 a1 g8 a2 h5 {whites}"));
        assert_eq!(after("o15 k6 o1 j6 o4"), Some(("h8".into(), 7)));
        assert_eq!(after("o15 k6 o1 j6 a3"), None);
    }
}

//! The quick search for a victory by continuous fours (VCF), run inside the tree. It follows only
//! related fours under a node budget, so it can miss a win, but what it finds is certain.

use super::counters::Counters;
use super::depth::Depth;
use super::parameters::{vcf_budget, vcf_budget_growth};
use super::{MAX_PLY, Score};
use crate::engine::board::{Board, Defences, Pattern, Square, SquareSet, Threat};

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
    /// The node count at which it gives up.
    deadline: u64,
}

impl<'a> Vcf<'a> {
    /// A search with the budget of a node of `depth`.
    #[inline]
    pub(super) fn new(board: &'a mut Board, counters: &'a mut Counters, depth: Depth) -> Self {
        let budget = vcf_budget() + depth.max(Depth::ZERO).times(vcf_budget_growth());
        Vcf { deadline: counters.nodes + budget as u64, board, counters }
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
        self.attack(None, ply, collector)
    }

    fn attack<W: ZoneCollector>(
        &mut self,
        last: Option<Square>,
        ply: usize,
        collector: &mut W,
    ) -> Option<Win> {
        self.counters.enter(ply);
        let (board, us) = (&*self.board, self.board.to_move());
        if board.moves_left() < 3 || ply + 2 >= MAX_PLY {
            return None;
        }
        let mut fours = Defences::new();
        if board.has(!us, Threat::Five) {
            fours = board.five_defences();
            fours.retain(|&mut square| board.threat(square, us) >= Threat::Four);
        } else if let Some((first, plies)) = board.unstoppable_threat()
            && !W::NEEDS_EVERY_MOVE
        {
            return Some(Win { first, plies });
        } else {
            board
                .fours(us)
                .filter(|&four| self.is_promising(four, last))
                .for_each(|four| fours.push(four));
        }
        for first in fours {
            if self.counters.nodes >= self.deadline {
                break;
            }
            if self.board.is_forbidden(first, us) {
                continue;
            }
            self.board.make(first);
            let plies = self.defend(first, ply + 1, collector);
            self.board.unmake();
            if let Some(plies) = plies {
                collector.attack(self.board, first);
                return Some(Win { first, plies: plies + 1 });
            }
        }
        None
    }

    /// The plies in which the side to move loses to the four at `last`, if it does.
    fn defend(
        &mut self,
        last: Square,
        ply: usize,
        collector: &mut impl ZoneCollector,
    ) -> Option<usize> {
        self.counters.enter(ply);
        let defences = self.board.five_defences();
        let mut longest = 2;
        for &defence in &defences {
            self.board.make(defence);
            let win = self.attack(Some(last), ply + 1, collector);
            self.board.unmake();
            longest = longest.max(win?.plies + 1);
        }
        collector.defence(self.board, &defences);
        Some(longest)
    }

    /// Whether a four lies on a line with the last one, and builds on another line as well.
    #[inline]
    fn is_promising(&self, four: Square, last: Option<Square>) -> bool {
        let (board, us) = (&*self.board, self.board.to_move());
        let is_related =
            |last: Square| last.line_to(four).is_some_and(|(_, steps)| steps.abs() <= 4);
        let builds = || {
            let patterns = board.cell(four).patterns(us);
            patterns.iter().filter(|&&pattern| pattern >= Pattern::OpenTwo).count() > 1
        };
        let may_force_a_foul = || {
            board.rule().has_fouls(!us)
                && (board.has(!us, Threat::Foul) || board.has(!us, Threat::DoubleThree))
        };
        board.threat(four, us) > Threat::Four
            || (last.is_none_or(is_related) && (builds() || may_force_a_foul()))
    }
}

impl Win {
    pub(super) fn score(self, ply: usize) -> Score {
        Score::win_in(ply + self.plies)
    }
}

//! The moves of a new node, and first guesses at how hard each is to prove.

use std::cmp::Reverse;

use super::fours::{Line, Reach, Step};
use super::table::{Edge, Node, Numbers};
use super::{Halt, Solver, Width, p};
use crate::board::{Pattern, Square, Threat};

/// How much a stone with these patterns builds.
pub(super) fn promise(patterns: [Pattern; 4]) -> u32 {
    let worth = |pattern| match pattern {
        Pattern::Dead | Pattern::One | Pattern::SplitFours | Pattern::Overline => 0,
        Pattern::OpenOne => 0,
        Pattern::Two => 1,
        Pattern::OpenTwo | Pattern::WideTwo => 3,
        Pattern::Three => 4,
        Pattern::OpenThree | Pattern::WideThree => p(4),
        Pattern::Four => p(5),
        Pattern::OpenFour | Pattern::Five => 20,
    };
    patterns.into_iter().map(worth).sum()
}

impl Solver<'_> {
    pub(super) fn expand(&mut self) -> Result<Node, Halt> {
        let mut node = Node {
            edges: Vec::new(),
            threat: Line::new(),
            has_untried_moves: false,
            numbers: Numbers::DISPROVEN,
            width: self.width,
            work: 0,
        };
        if self.board.to_move() == self.attacker {
            node.edges = self.attacks();
        } else if !self.find_defences(&mut node)? {
            return Ok(node);
        }
        self.update(&mut node);
        Ok(node)
    }

    /// The moves that may be threats. Whether a quiet one is shows when it is expanded.
    fn attacks(&self) -> Vec<Edge> {
        let (board, us) = (&self.board, self.attacker);
        if board.moves_left() < 3 {
            return Vec::new();
        }
        if board.has(!us, Threat::Five) {
            let numbers = Numbers { proof: 1, disproof: 1 };
            let blocks = board.five_defences().into_iter();
            return blocks.map(|square| Edge { square, toll: 0, numbers }).collect();
        }
        let mut squares: Vec<Square> = match (board.three_defences(), self.width) {
            (Some(blocks), _) => {
                board.fours(us).chain(blocks.into_iter().filter(|&s| !self.is_four(s))).collect()
            }
            (None, Width::Narrow) => board.candidates().filter(|&s| self.may_threaten(s)).collect(),
            (None, Width::Full) => {
                board.empty_squares().filter(|&s| self.may_threaten(s)).collect()
            }
        };
        squares.retain(|&square| self.is_legal(square));
        squares.into_iter().map(|square| self.attack(square)).collect()
    }

    /// A threat needs a four to start with: one that the move prepares, or one already there.
    fn may_threaten(&self, square: Square) -> bool {
        let (board, us) = (&self.board, self.attacker);
        let patterns = board.cell(square).patterns(us);
        patterns.iter().any(|&pattern| pattern >= Pattern::Three)
            || match self.width {
                Width::Narrow => board.has_four(us) && promise(patterns) >= p(6),
                Width::Full => board.has_four(us) || board.has(us, Threat::Foul),
            }
    }

    fn attack(&self, square: Square) -> Edge {
        let patterns = self.board.cell(square).patterns(self.attacker);
        let blocked = promise(self.board.cell(square).patterns(!self.attacker));
        let lack = p(7).saturating_sub(promise(patterns) + blocked * p(17) / 8);
        let base = if self.is_four(square) {
            p(8)
        } else if patterns.iter().any(|pattern| pattern.is_open_three()) {
            p(9)
        } else {
            p(10)
        };
        let numbers = Numbers { proof: base + lack * lack * p(11) / 16, disproof: 1 };
        Edge { square, toll: (p(12) + lack * lack * p(13) / 16) as u16, numbers }
    }

    /// Fills in the threat and its defences, or returns `false` if the attack has failed.
    fn find_defences(&mut self, node: &mut Node) -> Result<bool, Halt> {
        if self.board.has(self.attacker, Threat::Five) {
            let blocks = self.board.five_defences();
            node.edges = self.open_defences(blocks.into_vec());
            return Ok(true);
        }
        let reach = if self.width == Width::Full { Reach::ALL } else { Reach::threat() };
        let threat = self.after_pass(|solver| {
            let line = solver.win_by_fours(reach)?;
            Ok(line.map(|line| solver.shortened(line, Reach::threat())))
        })?;
        let Some(threat) = threat else { return Ok(false) };
        if self.quick_win_by_fours().is_some() {
            return Ok(false);
        }
        let zone = self.zone(&threat);
        let defences = self.breakers(&threat, zone.squares);
        node.edges = self.open_defences(defences);
        node.has_untried_moves = !zone.is_complete;
        node.threat = threat;
        Ok(true)
    }

    /// The defences that the zone of `threat` leaves out.
    pub(super) fn remote_defences(&mut self, threat: &[Step]) -> Vec<Edge> {
        let zone = self.zone(threat).squares;
        let outside = self.board.empty_squares().filter(|s| zone.binary_search(s).is_err());
        let defences = self.breakers(threat, outside.collect());
        self.open_defences(defences)
    }

    /// Those of `squares` that do not lose to fours at once: the strongest first, but
    /// counter-fours last, since most of them only delay.
    fn open_defences(&mut self, mut squares: Vec<Square>) -> Vec<Edge> {
        squares.retain(|&square| self.after(square, |s| s.quick_win_by_fours().is_none()));
        squares.sort_by_key(|&square| {
            let worth = |color| promise(self.board.cell(square).patterns(color));
            (self.is_four(square), Reverse(worth(self.attacker) + worth(!self.attacker)))
        });
        let edge = |square| {
            let numbers = if self.is_four(square) {
                Numbers { proof: p(14), disproof: p(15) }
            } else {
                Numbers { proof: p(16), disproof: p(18) }
            };
            Edge { square, toll: 0, numbers }
        };
        squares.into_iter().map(edge).collect()
    }
}

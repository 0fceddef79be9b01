//! The moves of a new node.

use super::table::{Edge, Node, ProofNumbers};
use super::vcf::{Line, Step, VcfLimits};
use super::{Halt, Solver, Width};
use crate::engine::board::{Square, Threat};

/// In the narrow search, the least promise of a quiet move that prepares no four by itself.
const LEAST_PROMISE: u8 = 3;
/// Until a line is longer than this, the narrow search looks at every threat with care.
const EARLY_PLIES: usize = 5;

impl Solver<'_> {
    /// `reach` is how far to look for the threat of the last move, if that was the attacker's.
    pub(super) fn expand(&mut self, reach: VcfLimits) -> Result<Node, Halt> {
        let mut node = Node {
            edges: Vec::new(),
            threat: Line::new(),
            has_untried_moves: false,
            numbers: ProofNumbers::DISPROVEN,
            width: self.width,
            work: 0,
        };
        if self.board.to_move() == self.attacker {
            node.edges = self.attacks();
        } else if !self.find_defences(&mut node, reach)? {
            return Ok(node);
        }
        self.update(&mut node);
        Ok(node)
    }

    /// How far to look for the threat of a move made here. Overlooking one costs most early
    /// on, and after a forced block, where there is no other move.
    pub(super) fn threat_reach(&self) -> VcfLimits {
        match self.width {
            Width::Full => VcfLimits::ALL,
            _ if self.is_early() || self.board.has(!self.attacker, Threat::Five) => {
                VcfLimits::CAREFUL
            }
            Width::Narrow => VcfLimits::QUICK,
        }
    }

    /// Whether the line is still so short that its positions are few.
    fn is_early(&self) -> bool {
        self.board.recent_move(EARLY_PLIES).is_none()
    }

    /// The moves that may be threats. Whether a quiet one is shows when it is expanded.
    fn attacks(&mut self) -> Vec<Edge> {
        let (board, us) = (&self.board, self.attacker);
        if board.moves_left() < 3 {
            return Vec::new();
        }
        if board.has(!us, Threat::Five) {
            let numbers = ProofNumbers { proof: 1, disproof: 1 };
            let blocks = board.five_defences().into_iter();
            return blocks.map(|square| Edge { square, penalty: 0, numbers }).collect();
        }
        // A threat starts with a four: one that the move prepares, or one that is there already.
        let has_four = board.has_four(us) || board.has(us, Threat::Foul);
        let least = if self.width == Width::Full || self.is_early() { 0 } else { LEAST_PROMISE };
        let may_threaten = |&square: &Square| {
            let traits = self.traits(square);
            traits.threes > 0 || (has_four && traits.promise >= least)
        };
        let mut squares: Vec<Square> = match (board.three_defences(), self.width) {
            (Some(blocks), _) => {
                board.fours(us).chain(blocks.into_iter().filter(|&s| !self.is_four(s))).collect()
            }
            (None, Width::Narrow) => board.candidates().filter(may_threaten).collect(),
            (None, Width::Full) => board.empty_squares().filter(may_threaten).collect(),
        };
        squares.retain(|&square| !board.is_forbidden(square, us));
        self.attack_edges(&squares)
    }

    /// Fills in the threat and its defences, or returns `false` if the attack has failed.
    fn find_defences(&mut self, node: &mut Node, reach: VcfLimits) -> Result<bool, Halt> {
        if self.board.has(self.attacker, Threat::Five) {
            node.edges = self.open_defences(self.board.five_defences(), &[]);
            return Ok(true);
        }
        let threat = self.after_pass(|solver| {
            let line = solver.vcf(reach)?;
            Ok(line.map(|line| solver.shortened(line, VcfLimits::QUICK)))
        })?;
        let Some(threat) = threat else { return Ok(false) };
        if self.quick_vcf().is_some() {
            return Ok(false);
        }
        let zone = self.zone(&threat);
        node.edges = self.open_defences(zone.squares, &threat);
        node.has_untried_moves = !zone.is_complete;
        node.threat = threat;
        Ok(true)
    }

    /// The defences that the zone of `threat` leaves out.
    pub(super) fn remote_defences(&mut self, threat: &[Step]) -> Vec<Edge> {
        let zone = self.zone(threat).squares;
        let outside = self.board.empty_squares().filter(|s| zone.binary_search(s).is_err());
        self.open_defences(outside.collect::<Vec<_>>(), threat)
    }

    /// The legal moves among `squares` that lose at once neither to `threat` nor to other fours.
    fn open_defences(
        &mut self,
        squares: impl IntoIterator<Item = Square>,
        threat: &[Step],
    ) -> Vec<Edge> {
        let (mut defences, mut delays) = (Vec::new(), Vec::new());
        for square in squares {
            if !self.is_legal(square) {
                continue;
            }
            let is_idle_four = !threat.is_empty() && self.is_four(square) && self.is_idle(square);
            self.after(square, |solver| {
                if (threat.is_empty() || !solver.replays(threat)) && solver.quick_vcf().is_none() {
                    let is_delay = is_idle_four && solver.outlasts_block(threat);
                    if is_delay { delays.push(square) } else { defences.push(square) }
                }
            });
        }
        self.defence_edges(&defences, &delays)
    }

    /// Whether `threat` still stands once the counter-four just made is blocked. Such a four
    /// would repeat the whole search below it, so it waits for a proof to simulate.
    pub(super) fn outlasts_block(&mut self, threat: &[Step]) -> bool {
        self.board.five_defences().first().is_some_and(|&block| {
            self.after(block, |solver| solver.after_pass(|solver| solver.replays(threat)))
        })
    }
}

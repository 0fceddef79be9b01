//! Proving a position by copying the proof of a similar one (Kawano's simulation). Most defences
//! lose in the same way, and a counter-four seldom changes anything but the hash.
//!
//! A model is the hash of the similar position. It only suggests moves; they are proven as usual.

use super::Solver;
use super::table::{Node, ProofNumbers};
use super::vcf::VcfLimits;
use crate::engine::board::Square;

#[derive(Clone, Copy)]
pub(super) enum Model {
    /// A proven position with the attacker to move.
    Attack(u64),
    /// The position before a counter-four and its block.
    BeforeFour(u64),
}

impl Solver<'_> {
    /// Plays the model's attack, with the attacker to move.
    pub(super) fn simulate(&mut self, model: Model) -> ProofNumbers {
        self.visit(VcfLimits::QUICK, |solver, node| {
            let (square, next) = match model {
                Model::BeforeFour(hash) => (node.edges[0].square, hash),
                Model::Attack(hash) => match solver.winning_move(hash) {
                    Some(square) => (square, hash ^ solver.key(square)),
                    None => return,
                },
            };
            if let Some(edge) = node.edges.iter_mut().find(|edge| edge.square == square) {
                let reach = solver.threat_reach();
                edge.numbers = solver.after(square, |solver| {
                    solver.visit(reach, |solver, node| {
                        solver.simulate_answers(node, Some(next), None);
                        solver.update(node);
                    })
                });
                solver.update(node);
            }
        })
    }

    /// Answers the node's defences as they were answered in `model`, or else as `sibling` was,
    /// until one holds out.
    pub(super) fn simulate_answers(
        &mut self,
        node: &mut Node,
        model: Option<u64>,
        mut sibling: Option<u64>,
    ) {
        for edge in node.edges.iter_mut().filter(|edge| !edge.numbers.is_proven()) {
            let square = edge.square;
            let twin = model.map(|hash| hash ^ self.key(square));
            let model = match twin.filter(|&twin| self.table.proven(twin).is_some()) {
                Some(twin) => Some(Model::Attack(twin)),
                None if self.is_four(square) => Some(Model::BeforeFour(self.board.hash())),
                None => sibling.map(Model::Attack),
            };
            let Some(model) = model.filter(|_| self.meter.check().is_ok()) else { return };
            edge.numbers = self.after(square, |solver| solver.simulate(model));
            if !edge.numbers.is_proven() {
                edge.penalty = 0;
                return;
            }
            sibling = Some(self.board.hash_after(square));
        }
    }

    /// The move that wins a position with the attacker to move, if the table knows one.
    pub(super) fn winning_move(&self, hash: u64) -> Option<Square> {
        Some(self.table.proven(hash)?.edges.first()?.square)
    }

    /// What a move at `square` does to a hash.
    fn key(&self, square: Square) -> u64 {
        self.board.hash_after(square) ^ self.board.hash()
    }
}

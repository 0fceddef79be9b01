//! Depth-first proof-number search (Nagai's df-pn) over threats and their defences.

use super::table::{Edge, Node, ProofNumbers};
use super::vcf::VcfLimits;
use super::{Halt, Solver, Width};

/// The numbers of a node as its mover sees them.
#[derive(Clone, Copy)]
struct Odds {
    /// The work to show that the mover gets its way. The easiest move decides it.
    win: u32,
    /// The work to show that it does not. Every move adds to it.
    loss: u32,
}

impl Odds {
    fn of(numbers: ProofNumbers, is_attacker: bool) -> Odds {
        let ProofNumbers { proof, disproof } = numbers;
        if is_attacker {
            Odds { win: proof, loss: disproof }
        } else {
            Odds { win: disproof, loss: proof }
        }
    }

    fn numbers(self, is_attacker: bool) -> ProofNumbers {
        let Odds { win, loss } = self;
        if is_attacker {
            ProofNumbers { proof: win, disproof: loss }
        } else {
            ProofNumbers { proof: loss, disproof: win }
        }
    }
}

/// Sums stop short of infinity, which would mean that a node is solved.
fn add(a: u32, b: u32) -> u32 {
    a.saturating_add(b).min(ProofNumbers::INFINITE - 1)
}

fn price(edge: &Edge, is_attacker: bool) -> u32 {
    add(Odds::of(edge.numbers, is_attacker).win, edge.penalty.into())
}

impl Solver<'_> {
    /// Whether the attacker wins from here, at the current width.
    pub(super) fn decide(&mut self) -> Result<bool, Halt> {
        let unlimited =
            ProofNumbers { proof: ProofNumbers::INFINITE, disproof: ProofNumbers::INFINITE };
        let reach = if self.width == Width::Full { VcfLimits::ALL } else { VcfLimits::CAREFUL };
        let numbers = self.search(unlimited, reach);
        if numbers.is_solved() { Ok(numbers.is_proven()) } else { Err(Halt) }
    }

    /// Lends this position's node to `work`, and returns its numbers afterwards. `reach` is for
    /// [expanding](Solver::expand) a new one.
    pub(super) fn visit(
        &mut self,
        reach: VcfLimits,
        work: impl FnOnce(&mut Self, &mut Node),
    ) -> ProofNumbers {
        let (hash, start) = (self.board.hash(), self.meter.nodes());
        let Ok(mut node) = self.table.take(hash, self.width).map_or_else(|| self.expand(reach), Ok)
        else {
            return ProofNumbers { proof: 1, disproof: 1 };
        };
        if !node.numbers.is_solved() {
            work(self, &mut node);
        }
        let spent = u32::try_from(self.meter.nodes() - start).unwrap_or(u32::MAX);
        node.work = node.work.saturating_add(spent);
        let numbers = node.numbers;
        self.table.put(hash, node);
        numbers
    }

    /// Works on this position until one of its numbers reaches its limit, or the turn ends.
    fn search(&mut self, limits: ProofNumbers, reach: VcfLimits) -> ProofNumbers {
        let is_attacker = self.board.to_move() == self.attacker;
        let limits = Odds::of(limits, is_attacker);
        self.visit(reach, |solver, node| {
            let reach = solver.threat_reach();
            loop {
                let odds = Odds::of(node.numbers, is_attacker);
                if odds.win >= limits.win
                    || odds.loss >= limits.loss
                    || solver.meter.check().is_err()
                {
                    return;
                }
                let (best, rival) = easiest(&node.edges, is_attacker);
                let edge = node.edges[best];
                // Going a little past the rival saves switching back and forth.
                let win = limits.win.min(rival.saturating_add(rival / 4 + 1));
                let less_penalty = |limit| {
                    if limit == ProofNumbers::INFINITE {
                        limit
                    } else {
                        limit - u32::from(edge.penalty)
                    }
                };
                let loss = (limits.loss - odds.loss)
                    .saturating_add(Odds::of(edge.numbers, is_attacker).loss);
                let limits = Odds { win: less_penalty(win), loss }.numbers(is_attacker);
                let numbers = solver.after(edge.square, |solver| solver.search(limits, reach));
                node.edges[best].numbers = numbers;
                if !is_attacker && numbers.is_proven() {
                    solver.simulate_answers(node, None, Some(solver.board.hash_after(edge.square)));
                }
                solver.update(node);
            }
        })
    }

    /// Works out the node's numbers from its edges, and drops the moves that have failed.
    pub(super) fn update(&mut self, node: &mut Node) {
        let is_attacker = self.board.to_move() == self.attacker;
        let odds = |edge: &Edge| Odds::of(edge.numbers, is_attacker);
        if let Some(&winner) = node.edges.iter().find(|edge| odds(edge).win == 0) {
            node.edges = vec![winner];
            node.numbers = winner.numbers;
            return;
        }
        node.edges.retain(|edge| odds(edge).loss > 0);
        if node.edges.is_empty() {
            let has_untried_moves = std::mem::take(&mut node.has_untried_moves);
            node.edges =
                if has_untried_moves { self.remote_defences(&node.threat) } else { Vec::new() };
        }
        let win = node.edges.iter().map(|edge| price(edge, is_attacker)).min();
        // A sum would count shared positions many times over, and shun every wide fight. So each
        // move but the hardest counts as one (Ueda's weak proof numbers).
        let hardest = node.edges.iter().map(|edge| odds(edge).loss).max();
        let loss = hardest.map_or(0, |hardest| add(hardest, node.edges.len() as u32 - 1));
        node.numbers =
            Odds { win: win.unwrap_or(ProofNumbers::INFINITE), loss }.numbers(is_attacker);
    }
}

/// The index of the cheapest edge, and the price of the next.
fn easiest(edges: &[Edge], is_attacker: bool) -> (usize, u32) {
    let (mut best, mut least, mut rival) = (0, ProofNumbers::INFINITE, ProofNumbers::INFINITE);
    for (index, edge) in edges.iter().enumerate() {
        let price = price(edge, is_attacker);
        if price < least {
            (best, least, rival) = (index, price, least);
        } else {
            rival = rival.min(price);
        }
    }
    (best, rival)
}

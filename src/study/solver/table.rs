//! The nodes of the proof-number search, kept within a memory limit.

use ahash::AHashMap;

use super::Width;
use super::vcf::{Line, Step};
use crate::engine::board::Square;

pub(super) const MAX_BYTES: usize = 160 << 20;

/// Estimates of the work left to show that the attacker wins, and that the attack fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ProofNumbers {
    pub(super) proof: u32,
    pub(super) disproof: u32,
}

impl ProofNumbers {
    pub(super) const INFINITE: u32 = u32::MAX;
    pub(super) const DISPROVEN: ProofNumbers =
        ProofNumbers { proof: ProofNumbers::INFINITE, disproof: 0 };

    pub(super) fn is_proven(self) -> bool {
        self.proof == 0
    }

    pub(super) fn is_solved(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }
}

/// A move, with what was last known of the position after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) square: Square,
    /// Added to the proof number for as long as the move is open, so that short lines of
    /// natural moves come first.
    pub(super) penalty: u16,
    pub(super) numbers: ProofNumbers,
}

#[derive(Debug)]
pub(super) struct Node {
    /// The moves still open. A solved node keeps only the move that decided it, if one did.
    pub(super) edges: Vec<Edge>,
    /// With the defender to move and no four to block, the win that would follow a pass.
    pub(super) threat: Line,
    /// Whether moves outside the threat's zone have yet to be tried.
    pub(super) has_untried_moves: bool,
    pub(super) numbers: ProofNumbers,
    pub(super) width: Width,
    /// The nodes spent on it, which is what forgetting it would cost.
    pub(super) work: u32,
}

impl Node {
    fn bytes(&self) -> usize {
        // A map's slots can be under half full, and it grows by copying.
        3 * size_of::<(u64, Node)>()
            + self.edges.capacity() * size_of::<Edge>()
            + self.threat.capacity() * size_of::<Step>()
    }

    /// A proven node will be needed again, for the proof.
    fn worth(&self) -> u64 {
        u64::from(self.work) << if self.numbers.is_proven() { 6 } else { 0 }
    }
}

pub(super) struct ProofTable {
    nodes: AHashMap<u64, Node>,
    bytes: usize,
    max_bytes: usize,
}

impl ProofTable {
    pub(super) fn new(max_bytes: usize) -> ProofTable {
        ProofTable { nodes: AHashMap::new(), bytes: 0, max_bytes }
    }

    #[cfg(test)]
    pub(super) fn bytes(&self) -> usize {
        self.nodes.values().map(Node::bytes).sum()
    }

    pub(super) fn proven(&self, hash: u64) -> Option<&Node> {
        self.nodes.get(&hash).filter(|node| node.numbers.is_proven())
    }

    /// Takes a node out to work on it. No position recurs within a line, so none is missed.
    pub(super) fn take(&mut self, hash: u64, width: Width) -> Option<Node> {
        let node = self.nodes.remove(&hash)?;
        self.bytes -= node.bytes();
        (node.width == width || node.numbers.is_proven()).then_some(node)
    }

    pub(super) fn put(&mut self, hash: u64, node: Node) {
        if self.bytes > self.max_bytes {
            self.forget_cheapest();
        }
        self.bytes += node.bytes();
        self.nodes.insert(hash, node);
    }

    fn forget_cheapest(&mut self) {
        let mut least_worth = 16;
        while self.bytes > self.max_bytes / 2 {
            self.nodes.retain(|_, node| node.worth() >= least_worth);
            self.bytes = self.nodes.values().map(Node::bytes).sum();
            least_worth *= 4;
        }
    }
}

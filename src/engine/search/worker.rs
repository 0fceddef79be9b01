//! One thread's state during a search, and the limits that end it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::claims::Claims;
use super::clock::Clock;
use super::counters::Counters;
use super::depth::Depth;
use super::evaluation::Evaluation;
use super::former_pv::FormerPvNodes;
use super::history::History;
use super::move_context::MoveContexts;
use super::picker::{Ordering, Pick, Picker};
use super::policy_cache::PolicyCache;
use super::policy_correction::PolicyCorrection;
use super::transposition::TranspositionTable;
use super::vcf::Vcf;
use super::{Limits, MAX_PLY, Score, Setup, Stop};
use crate::engine::board::{Board, Square};
use crate::engine::nnue::Evaluator;

/// The nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 256;
/// With a large table each of the first nodes looks, since it may wait milliseconds for a fresh
/// huge page. A table of gigabytes takes more nodes to touch: eight for each such page.
const FIRST_NODES: u64 = 2048;
const BYTES_PER_FIRST_NODE: u64 = 256 << 10;
const SMALL_TABLE_BYTES: usize = 2 << 20;

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub(super) struct ThreadMemory {
    history: History,
    contexts: MoveContexts,
    correction: PolicyCorrection,
    policies: PolicyCache,
    former_pv: FormerPvNodes,
}

/// What all the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub(super) table: &'a TranspositionTable,
    pub(super) claims: Claims,
    pub(super) setup: &'a Setup,
    pub(super) limits: &'a Limits,
    pub(super) clock: Clock,
    /// The caller's signal.
    pub(super) stop: &'a Stop,
    /// Raised when the main thread has its move.
    pub(super) finished: Stop,
    pub(super) nodes: AtomicU64,
}

pub(super) struct Worker<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) board: Board,
    pub(super) ordering: Ordering<'a>,
    pub(super) contexts: &'a mut MoveContexts,
    pub(super) former_pv: &'a mut FormerPvNodes,
    /// The best line from each ply of the path being searched, last move first.
    pub(super) lines: Vec<Vec<Square>>,
    /// The evaluation at each ply of that path.
    pub(super) evaluations: [Score; MAX_PLY + 1],
    pub(super) counters: Counters,
    /// The node count at which the full VCF or the VCT search gives up.
    pub(super) threat_search_deadline: u64,
    /// Extensions stop at this ply, or they could feed on each other for ever.
    pub(super) extension_horizon: usize,
    /// Once set, scores mean nothing, and every node returns at once.
    pub(super) is_stopped: bool,
    nodes_shared: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, board: Board, memory: &'a mut ThreadMemory) -> Self {
        let ThreadMemory { history, contexts, correction, policies, former_pv } = memory;
        let Setup { ref network, simd, .. } = *shared.setup;
        let evaluator = Evaluator::new(network, simd, &board);
        Worker {
            shared,
            board,
            ordering: Ordering {
                evaluator,
                history,
                correction,
                policies,
                simd,
                spare_lists: Vec::new(),
            },
            contexts,
            former_pv,
            lines: vec![Vec::new(); MAX_PLY + 2],
            evaluations: [Score::DRAW; _],
            counters: Counters::default(),
            threat_search_deadline: 0,
            extension_horizon: 0,
            is_stopped: false,
            nodes_shared: 0,
            next_poll: poll_interval(shared.table, 0),
        }
    }

    /// The VCF search, for a node of `depth`.
    #[inline]
    pub(super) fn vcf(&mut self, depth: Depth) -> Vcf<'_> {
        Vcf::new(&mut self.board, &mut self.counters, depth)
    }

    #[inline]
    pub(super) fn poll(&mut self) {
        if self.counters.nodes >= self.next_poll {
            self.check_limits();
        }
    }

    #[cold]
    pub(super) fn check_limits(&mut self) {
        let (shared, nodes) = (self.shared, self.total_nodes());
        self.next_poll = self.counters.nodes + poll_interval(shared.table, self.counters.nodes);
        self.is_stopped |= shared.limits.nodes.is_some_and(|limit| nodes >= limit)
            || shared.stop.is_raised()
            || shared.finished.is_raised()
            || shared.clock.is_out();
    }

    /// The nodes of all threads, as far as they have been counted in.
    pub(super) fn total_nodes(&mut self) -> u64 {
        let fresh =
            self.counters.nodes - std::mem::replace(&mut self.nodes_shared, self.counters.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    pub(super) fn evaluate(&mut self) -> Evaluation {
        self.ordering.evaluator.value(&self.board).into()
    }

    #[inline]
    pub(super) fn pick(&mut self, picker: &mut Picker) -> Option<Pick> {
        picker.next(&self.board, &mut self.ordering)
    }

    /// Makes the line at `ply` that of the next ply, with `square` in front.
    pub(super) fn extend_line(&mut self, ply: usize, square: Square) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(square);
    }
}

fn poll_interval(table: &TranspositionTable, nodes: u64) -> u64 {
    let first_nodes = FIRST_NODES.max(table.bytes() as u64 / BYTES_PER_FIRST_NODE);
    if nodes < first_nodes && table.bytes() > SMALL_TABLE_BYTES { 1 } else { POLL_INTERVAL }
}

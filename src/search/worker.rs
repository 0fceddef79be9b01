//! One thread's state during a search, and the limits that end it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::claims::Claims;
use super::clock::Clock;
use super::history::History;
use super::picker::Choice;
use super::table::Table;
use super::{Limits, Score, Setup, Stop};
use crate::board::{Board, Square};
use crate::nnue::{Evaluator, LOGIT_ONE};

/// No line is followed further than this.
pub(super) const MAX_PLY: usize = 200;
/// The nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 256;
/// With a large table each of the first nodes looks, since it may wait milliseconds for a fresh
/// huge page.
const FIRST_NODES: u64 = 2048;
const SMALL_TABLE_BYTES: usize = 2 << 20;

/// What all the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub(super) table: &'a Table,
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
    pub(super) evaluator: Evaluator,
    pub(super) history: &'a mut History,
    /// The best line from each ply of the path being searched, last move first.
    pub(super) lines: Vec<Vec<Square>>,
    /// The evaluation at each ply of that path.
    pub(super) evaluations: [Score; MAX_PLY + 1],
    pub(super) spare_lists: Vec<Vec<Choice>>,
    pub(super) nodes: u64,
    /// The node count at which the current search by fours gives up.
    pub(super) fours_deadline: u64,
    /// The same for the current hunt.
    pub(super) hunt_deadline: u64,
    pub(super) selective_depth: usize,
    /// Extensions stop at this ply, or they could feed on each other for ever.
    pub(super) extension_horizon: usize,
    /// Once set, scores mean nothing, and every node returns at once.
    pub(super) is_stopped: bool,
    nodes_shared: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, board: Board, history: &'a mut History) -> Self {
        Worker {
            shared,
            evaluator: Evaluator::new(&shared.setup.network, shared.setup.simd, &board),
            board,
            history,
            lines: vec![Vec::new(); MAX_PLY + 2],
            evaluations: [Score::DRAW; _],
            spare_lists: Vec::new(),
            nodes: 0,
            fours_deadline: 0,
            hunt_deadline: 0,
            selective_depth: 0,
            extension_horizon: 0,
            is_stopped: false,
            nodes_shared: 0,
            next_poll: poll_interval(shared.table, 0),
        }
    }

    /// Counts a node.
    #[inline]
    pub(super) fn enter(&mut self, ply: usize) {
        self.nodes += 1;
        self.selective_depth = self.selective_depth.max(ply);
    }

    #[inline]
    pub(super) fn poll(&mut self) {
        if self.nodes >= self.next_poll {
            self.check_limits();
        }
    }

    #[cold]
    pub(super) fn check_limits(&mut self) {
        let (shared, nodes) = (self.shared, self.total_nodes());
        self.next_poll = self.nodes + poll_interval(shared.table, self.nodes);
        self.is_stopped |= shared.limits.nodes.is_some_and(|limit| nodes >= limit)
            || shared.stop.is_raised()
            || shared.finished.is_raised()
            || shared.clock.is_out();
    }

    /// The nodes of all threads, as far as they have been counted in.
    pub(super) fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    pub(super) fn evaluate(&mut self) -> Score {
        Score::estimate(self.evaluator.value(&self.board) * Score::SCALE / LOGIT_ONE)
    }

    /// Makes the line at `ply` that of the next ply, with `square` in front.
    pub(super) fn extend_line(&mut self, ply: usize, square: Square) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(square);
    }
}

fn poll_interval(table: &Table, nodes: u64) -> u64 {
    if nodes < FIRST_NODES && table.bytes() > SMALL_TABLE_BYTES { 1 } else { POLL_INTERVAL }
}

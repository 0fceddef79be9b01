//! What a search may spend, and the count of what it has.

use std::time::Duration;

use web_time::Instant;

use crate::nnue::Network;

/// The nodes between two looks at the clock and the cancel signal.
const POLL_INTERVAL: u64 = 1024;

/// The first limit reached ends the search. With no time limit, the result is repeatable.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    /// Asked about once a millisecond.
    pub(crate) is_cancelled: &'a dyn Fn() -> bool,
    /// It orders the moves, so it sets how far the budget goes, and decides nothing.
    pub(crate) network: &'a Network,
}

/// The turn, or the whole budget, ran out before the answer was known.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halt;

pub(super) struct Meter<'a> {
    budget: Budget<'a>,
    start: Instant,
    nodes: u64,
    turn_end: u64,
    next_poll: u64,
    is_cancelled: bool,
    is_late: bool,
    is_overtime: bool,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Meter<'a> {
        let start = Instant::now();
        Meter {
            budget,
            start,
            nodes: 0,
            turn_end: 0,
            next_poll: POLL_INTERVAL,
            is_cancelled: false,
            is_late: false,
            is_overtime: false,
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn count(&mut self) {
        self.nodes += 1;
    }

    pub(super) fn start_turn(&mut self, nodes: u64) {
        self.turn_end = self.nodes.saturating_add(nodes);
    }

    /// Lifts the limits for `nodes` more, so that a win found at the last moment gets its proof.
    pub(super) fn start_overtime(&mut self, nodes: u64) {
        self.is_overtime = true;
        self.start_turn(nodes);
    }

    pub(super) fn end_overtime(&mut self) {
        self.is_overtime = false;
    }

    pub(super) fn is_spent(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.next_poll = self.nodes + POLL_INTERVAL;
            self.is_cancelled |= (self.budget.is_cancelled)();
            self.is_late = self.budget.time.is_some_and(|time| self.start.elapsed() >= time);
        }
        let is_over = self.is_late || self.budget.nodes.is_some_and(|nodes| self.nodes >= nodes);
        self.is_cancelled || (is_over && !self.is_overtime)
    }

    pub(super) fn check(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.turn_end || self.is_spent() { Err(Halt) } else { Ok(()) }
    }
}

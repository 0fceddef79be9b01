//! What a search may spend, and the count of what it has.

use std::time::Duration;

use web_time::Instant;

use crate::engine::nnue::Network;

/// The nodes between two looks at the clock and the cancel signal.
const POLL_INTERVAL: u64 = 1024;

/// What the solver or a review may spend on one position. The first limit reached ends the work,
/// and the default has none. Without a time limit, the result is repeatable.
///
/// ```
/// use std::time::Duration;
/// use shisan::Budget;
///
/// let either = Budget { time: Some(Duration::from_secs(2)), ..Budget::nodes(1_000_000) };
/// assert_eq!(either.nodes, Some(1_000_000));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// The time on the wall clock.
    pub time: Option<Duration>,
    /// The positions visited.
    pub nodes: Option<u64>,
}

impl Budget {
    /// A limit on nodes alone.
    pub const fn nodes(nodes: u64) -> Budget {
        Budget { time: None, nodes: Some(nodes) }
    }

    /// A limit on time alone.
    pub const fn time(time: Duration) -> Budget {
        Budget { time: Some(time), nodes: None }
    }

    pub(crate) fn times(self, factor: f64) -> Budget {
        Budget {
            time: self.time.map(|time| time.mul_f64(factor)),
            nodes: self.nodes.map(|nodes| (nodes as f64 * factor) as u64),
        }
    }
}

/// What a run of the solver works with.
#[derive(Clone, Copy)]
pub(crate) struct Resources<'a> {
    pub(crate) budget: Budget,
    /// Asked about once a millisecond.
    pub(crate) is_cancelled: &'a dyn Fn() -> bool,
    /// It orders the moves, so it sets how far the budget goes, and decides nothing.
    pub(crate) network: &'a Network,
}

/// The turn, or the whole budget, ran out before the answer was known.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halt;

pub(super) struct Meter<'a> {
    resources: Resources<'a>,
    start: Instant,
    nodes: u64,
    turn_end: u64,
    next_poll: u64,
    is_cancelled: bool,
    is_late: bool,
    is_overtime: bool,
}

impl<'a> Meter<'a> {
    pub(super) fn new(resources: Resources<'a>) -> Meter<'a> {
        let start = Instant::now();
        Meter {
            resources,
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
            self.is_cancelled |= (self.resources.is_cancelled)();
            self.is_late =
                self.resources.budget.time.is_some_and(|time| self.start.elapsed() >= time);
        }
        let is_over =
            self.is_late || self.resources.budget.nodes.is_some_and(|nodes| self.nodes >= nodes);
        self.is_cancelled || (is_over && !self.is_overtime)
    }

    pub(super) fn check(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.turn_end || self.is_spent() { Err(Halt) } else { Ok(()) }
    }
}

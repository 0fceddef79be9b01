//! What lasts from one search to the next, and the threads that share a search (Lazy SMP).

use super::claims::Claims;
use super::clock::Clock;
use super::helpers::Helpers;
use super::symmetric::SymmetricRoot;
use super::transposition::TranspositionTable;
use super::worker::{Shared, ThreadMemory, Worker};
use super::{Event, Limits, Report, Stop};
use crate::engine::board::Board;
use crate::engine::nnue::{Network, Simd};
use crate::game::Position;

/// The table is no larger than a search can fill: a small one stays in the CPU's cache, and
/// costs no time for touching fresh pages.
const BYTES_PER_NODE: u128 = 32;
const BYTES_PER_MILLISECOND: u128 = 40 << 10;

/// Every other helper leaves out the odd depths, so that it works ahead of the main thread.
const STRIDES: [u32; 2] = [2, 1];

/// What a search runs with.
pub(crate) struct Setup {
    pub(crate) network: Network,
    pub(crate) simd: Simd,
    pub(crate) threads: usize,
    /// The most that the transposition table may take.
    pub(crate) table_bytes: usize,
}

#[derive(Default)]
pub(crate) struct Searcher {
    pub(super) table: TranspositionTable,
    threads: Vec<ThreadMemory>,
    helpers: Helpers,
}

impl Searcher {
    /// Searches a game that is not over.
    pub(crate) fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        setup: &Setup,
        on_event: &mut dyn FnMut(Event),
    ) -> Report {
        let Some(root) = SymmetricRoot::of(position, limits) else {
            return self.run_threads(position, limits, stop, setup, on_event);
        };
        let on_event = &mut |event: Event| match event {
            Event::Report(report) => on_event(Event::Report(&root.complete(report))),
            other => on_event(other),
        };
        root.complete(&self.run_threads(position, &root.distinct_moves(), stop, setup, on_event))
    }

    fn run_threads(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        setup: &Setup,
        on_event: &mut dyn FnMut(Event),
    ) -> Report {
        let clock = Clock::start(limits, position.moves_left());
        self.table.prepare(wanted_bytes(limits, &clock, setup.threads), setup.table_bytes);
        let threads = 1 + self.helpers.prepare(setup.threads - 1);
        self.threads.resize_with(threads, ThreadMemory::default);
        let shared = &Shared {
            table: &self.table,
            claims: Claims::new(threads),
            setup,
            limits,
            clock,
            stop,
            finished: Stop::default(),
            nodes: 0.into(),
        };
        let center = position.size().center();
        let (main, others) = self.threads.split_first_mut().expect("there is a thread");
        let mut helped: Vec<_> = others.iter().map(|_| None).collect();
        let jobs = others.iter_mut().zip(&mut helped).zip(STRIDES.iter().cycle());
        let jobs = jobs.map(|((memory, result), &stride)| {
            move || {
                let mut worker = Worker::new(shared, Board::new(position), memory);
                *result = Some(worker.help(center, stride));
            }
        });
        let (mut worker, result) = self.helpers.beside(jobs, || {
            let _finish = RaiseOnDrop(&shared.finished);
            let mut worker = Worker::new(shared, Board::new(position), main);
            let result = worker.deepen(center, on_event);
            (worker, result)
        });
        let results: Vec<_> = std::iter::once(result).chain(helped.into_iter().flatten()).collect();
        let report = worker.conclude(&results);
        on_event(Event::Report(&report));
        report
    }
}

/// Ends the helpers even if the caller's `on_event` panics.
struct RaiseOnDrop<'a>(&'a Stop);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}

fn wanted_bytes(limits: &Limits, clock: &Clock, threads: usize) -> usize {
    // A node limit alone decides, so that the clock cannot change a repeatable search.
    let bytes = match (limits.nodes, clock.allowance()) {
        (Some(nodes), _) => u128::from(nodes) * BYTES_PER_NODE,
        (None, Some(time)) => time.as_millis() * BYTES_PER_MILLISECOND * threads as u128,
        (None, None) => return usize::MAX,
    };
    bytes.next_power_of_two().try_into().unwrap_or(usize::MAX)
}

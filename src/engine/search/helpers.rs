//! The threads that help a search. They sleep from one search to the next, since a new thread often
//! starts on its parent's core, and the two then share that core for milliseconds.

use std::panic::AssertUnwindSafe;
use std::thread::{self, JoinHandle};
use std::{mem, process};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

#[derive(Default)]
pub(super) struct Helpers {
    wanted: usize,
    /// The pool outlives a panic in a search, and is none the worse for it.
    running: AssertUnwindSafe<Option<Running>>,
}

impl Helpers {
    /// Readies `wanted` threads, or as many as the system allows, and returns how many there are.
    pub(super) fn prepare(&mut self, wanted: usize) -> usize {
        if cfg!(target_family = "wasm") {
            return 0;
        }
        if wanted != self.wanted || self.running.as_ref().is_some_and(Running::is_inherited) {
            // End the old ones first, so that the two sets never take memory together.
            *self.running = None;
            *self.running = (1..=wanted).rev().find_map(Running::start);
            self.wanted = wanted;
        }
        self.running.as_ref().map_or(0, |running| running.threads.len())
    }

    /// Runs `main` on the caller's thread and each of the `jobs` on a helper, and waits for them all.
    /// There must be no more jobs than helpers.
    pub(super) fn beside<T>(
        &self,
        jobs: impl Iterator<Item = impl FnOnce() + Send>,
        main: impl FnOnce() -> T,
    ) -> T {
        match self.running.as_ref().and_then(|running| running.pool.as_ref()) {
            Some(pool) if !cfg!(target_family = "wasm") => pool.in_place_scope(|scope| {
                jobs.for_each(|job| scope.spawn(|_| job()));
                main()
            }),
            _ => main(),
        }
    }
}

struct Running {
    pool: Option<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
    process: u32,
}

impl Running {
    fn start(count: usize) -> Option<Running> {
        let mut threads = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|helper| {
            thread::Builder::new().spawn(|| helper.run()).map(|thread| threads.push(thread))
        });
        let pool = builder.build().ok();
        Some(Running { pool, threads, process: process::id() }).filter(|all| all.pool.is_some())
    }

    /// Whether this is a copy that `fork` has made, as for Python's `multiprocessing`. It has no threads.
    fn is_inherited(&self) -> bool {
        self.process != process::id()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let (pool, threads) = (self.pool.take(), mem::take(&mut self.threads));
        if self.is_inherited() {
            return mem::forget((pool, threads));
        }
        drop(pool);
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

#[test]
fn the_same_threads_help_at_once_until_their_number_changes() {
    use std::collections::HashSet;
    use std::sync::{Barrier, Mutex};

    let mut helpers = Helpers::default();
    let mut threads_of = |count| {
        assert_eq!(helpers.prepare(count), count);
        let (seen, all_run) = (Mutex::new(HashSet::new()), Barrier::new(count + 1));
        let job = || {
            seen.lock().unwrap().insert(thread::current().id());
            all_run.wait();
        };
        helpers.beside(std::iter::repeat_n(job, count), || all_run.wait());
        seen.into_inner().unwrap()
    };
    let [first, second, fewer, none] = [3, 3, 2, 0].map(&mut threads_of);
    assert_eq!([first.len(), fewer.len(), none.len()], [3, 2, 0]);
    assert!(first == second && first.is_disjoint(&fewer));
}

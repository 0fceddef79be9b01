//! The threads that help a search. They sleep from one search to the next, since a new thread often
//! starts on its parent's core, and the two then share that core for milliseconds.

use std::panic::AssertUnwindSafe;
use std::thread::{self, JoinHandle};
use std::{mem, process};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// WebAssembly has no threads. Saying so at compile time keeps the pool's code out of its module.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

#[derive(Default)]
pub(super) struct Helpers {
    wanted: usize,
    /// The pool outlives a panic in a search, and is none the worse for it.
    running: AssertUnwindSafe<Option<Running>>,
}

impl Helpers {
    /// Readies `wanted` threads, or as many as the system allows, and returns how many there are.
    pub(super) fn prepare(&mut self, wanted: usize) -> usize {
        if HAS_THREADS && (self.forget_inherited() || wanted != self.wanted) {
            // End the old ones first, so that the two sets never take memory together.
            *self.running = None;
            *self.running = (1..=wanted).rev().find_map(Running::start);
            self.wanted = wanted;
        }
        self.running.as_ref().map_or(0, |running| running.threads.0.len())
    }

    /// Runs `main` on the caller's thread and each of the `jobs` on a helper, and waits for them all.
    /// There must be no more jobs than helpers.
    pub(super) fn beside<T>(
        &self,
        jobs: impl Iterator<Item = impl FnOnce() + Send>,
        main: impl FnOnce() -> T,
    ) -> T {
        match &*self.running {
            Some(Running { pool, .. }) if HAS_THREADS => pool.in_place_scope(|scope| {
                jobs.for_each(|job| scope.spawn(|_| job()));
                main()
            }),
            _ => main(),
        }
    }

    /// Lets go of a pool that `fork` has copied, as for Python's `multiprocessing`, and says whether there
    /// was one. The copy has no threads, so it can neither work nor be joined.
    fn forget_inherited(&mut self) -> bool {
        self.running.take_if(|running| running.process != process::id()).map(mem::forget).is_some()
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        self.forget_inherited();
    }
}

struct Running {
    /// Declared first, since its threads end only once it is dropped.
    pool: ThreadPool,
    threads: JoinOnDrop,
    process: u32,
}

impl Running {
    fn start(count: usize) -> Option<Running> {
        let mut threads = JoinOnDrop(Vec::new());
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|helper| {
            thread::Builder::new().spawn(|| helper.run()).map(|thread| threads.0.push(thread))
        });
        let pool = builder.build().ok()?;
        Some(Running { pool, threads, process: process::id() })
    }
}

struct JoinOnDrop(Vec<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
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

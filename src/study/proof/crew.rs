//! Threads for a recursion: any level may take on one that is spare.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};
use std::thread;

use crate::engine::stack::thread_with_large_stack;

pub(super) struct Crew {
    /// Below zero for a moment, when a thread that has waited for its helpers goes on.
    spare: AtomicIsize,
}

impl Crew {
    pub(super) fn new(threads: usize) -> Crew {
        Crew { spare: AtomicIsize::new(threads as isize - 1) }
    }

    /// Does `work` on each of `items`, until one fails. A helper works on a copy of `state`.
    pub(super) fn share<S: Clone + Send, T: Sync, R: Send, E: Send>(
        &self,
        state: &mut S,
        items: &[T],
        work: impl Fn(&mut S, &T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        let next = AtomicUsize::new(0);
        let step = &|state: &mut S| {
            let result = work(state, items.get(next.fetch_add(1, Relaxed))?);
            Some(result.inspect_err(|_| next.store(items.len(), Relaxed)))
        };
        let hire = || {
            next.load(Relaxed) + 1 < items.len()
                && self.spare.fetch_update(Relaxed, Relaxed, |n| (n > 0).then(|| n - 1)).is_ok()
        };
        thread::scope(|scope| {
            let (mut helpers, mut results) = (Vec::new(), Vec::new());
            loop {
                while hire() {
                    let mut state = state.clone();
                    let help = move || {
                        let results = Vec::from_iter(std::iter::from_fn(|| step(&mut state)));
                        self.spare.fetch_add(1, Relaxed);
                        results
                    };
                    // A helper that the system refuses is only missed.
                    helpers.extend(thread_with_large_stack().spawn_scoped(scope, help));
                }
                let Some(result) = step(state) else { break };
                results.push(result);
            }
            for helper in helpers {
                self.spare.fetch_add(1, Relaxed);
                results.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
                self.spare.fetch_sub(1, Relaxed);
            }
            results.into_iter().collect()
        })
    }
}

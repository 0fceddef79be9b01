//! Work on several threads: searches whose results do not depend on how many, and a timer beside them.

use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub(super) const NO_THREAD: &str = "the system gives no more threads; try fewer --jobs";

/// Runs `work` on each item, with a thread for each of `engines`, and gives `sink` the results in the
/// items' order. It ends at the first error, or when `sink` returns false.
pub(crate) fn in_order<E: Send, I, T: Send>(
    engines: &mut [E],
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(&mut E, I) -> Result<T> + Sync,
    mut sink: impl FnMut(T) -> Result<bool>,
) -> Result<()> {
    let items = Mutex::new(items.enumerate());
    let next_item = || items.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(engines.len());
        for (index, engine) in engines.iter_mut().enumerate() {
            let (sender, work) = (sender.clone(), &work);
            let spawned = thread::Builder::new().spawn_scoped(scope, move || {
                while let Some((place, item)) = next_item()
                    && sender.send((place, work(engine, item))).is_ok()
                {}
            });
            // A thread that the system refuses is only missed.
            ensure!(spawned.is_ok() || index > 0, "the system gives no thread to search on");
        }
        drop(sender);
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (place, result) in results {
            waiting.insert(place, result?);
            while let Some(result) = waiting.remove(&next) {
                next += 1;
                if !sink(result)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    })
}

/// Runs `work`. Meanwhile another thread calls `tick` after each `interval`, until that fails.
pub(crate) fn with_ticks<T>(
    interval: Duration,
    mut tick: impl FnMut() -> Result<()> + Send,
    work: impl FnOnce() -> T,
) -> Result<T> {
    thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let timer = thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                tick()?;
            }
            Ok(())
        });
        let (timer, result) = (timer.context(NO_THREAD)?, work());
        drop(running);
        timer.join().unwrap_or_else(|panic| resume_unwind(panic)).map(|()| result)
    })
}

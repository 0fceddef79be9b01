//! Searches on several threads, with results that do not depend on how many.

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, ensure};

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

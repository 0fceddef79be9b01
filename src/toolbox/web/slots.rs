//! A bound on how many things go on at once.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::study::mutex::lock;

#[derive(Clone)]
pub(super) struct Slots(Arc<(Mutex<usize>, Condvar)>);

/// Frees its place when dropped.
pub(super) struct Slot(Slots);

impl Slots {
    pub(super) fn new(count: usize) -> Slots {
        Slots(Arc::new((Mutex::new(count), Condvar::new())))
    }

    /// A slot, if one is free within `patience`.
    pub(super) fn take(&self, patience: Duration) -> Option<Slot> {
        let (free, freed) = &*self.0;
        let free = lock(free);
        let (mut free, _) = freed
            .wait_timeout_while(free, patience, |free| *free == 0)
            .unwrap_or_else(PoisonError::into_inner);
        *free = free.checked_sub(1)?;
        Some(Slot(self.clone()))
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let (free, freed) = &*self.0.0;
        *lock(free) += 1;
        freed.notify_one();
    }
}

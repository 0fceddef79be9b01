//! The signal that ends a search early.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Ends a search from another thread. Clones share one signal, which stays raised.
///
/// ```
/// let stop = shisan::Stop::default();
/// let signal = stop.clone();
/// std::thread::spawn(move || signal.raise()).join().unwrap();
/// assert!(stop.is_raised());
/// ```
#[derive(Clone, Default)]
pub struct Stop(Arc<Signal>);

#[derive(Default)]
struct Signal {
    is_raised: AtomicBool,
    /// Stands in for the other thread where there can be none.
    poll: Option<Box<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>>,
}

impl Stop {
    /// A signal that is also raised once `poll` says so, for a program that has no other thread.
    /// `poll` is called very often.
    pub fn when(poll: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Stop {
        Stop(Arc::new(Signal { is_raised: false.into(), poll: Some(Box::new(poll)) }))
    }

    /// Makes the search return its best move so far.
    pub fn raise(&self) {
        self.0.is_raised.store(true, Ordering::Relaxed);
    }

    /// Whether the signal has been raised.
    pub fn is_raised(&self) -> bool {
        let is_raised = || self.0.is_raised.load(Ordering::Relaxed);
        if !is_raised() && self.0.poll.as_ref().is_some_and(|poll| poll()) {
            self.raise();
        }
        is_raised()
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Stop").field(&self.0.is_raised).finish()
    }
}

//! The time that an engine takes, less the time in which the runner itself stood still.

use std::time::{Duration, Instant};

/// After losing this much, as to Ctrl-Z, the runner cannot tell what the engine did meanwhile.
const STALL: Duration = Duration::from_millis(500);
/// What any wait may overrun by.
const JITTER: Duration = Duration::from_millis(2);

pub(super) struct MoveTimer {
    allowed: Duration,
    last_look: Instant,
    elapsed: Duration,
}

impl MoveTimer {
    pub(super) fn start(allowed: Duration) -> MoveTimer {
        MoveTimer { allowed, last_look: Instant::now(), elapsed: Duration::ZERO }
    }

    /// As of the last look.
    pub(super) fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub(super) fn left(&self) -> Option<Duration> {
        self.allowed.checked_sub(self.elapsed)
    }

    /// Counts a wait that was to last at most `planned`, and says whether the runner stalled in it.
    pub(super) fn has_stalled(&mut self, planned: Duration) -> bool {
        let now = Instant::now();
        let waited = now - std::mem::replace(&mut self.last_look, now);
        self.elapsed += waited.min(planned + JITTER);
        waited > planned + STALL
    }
}

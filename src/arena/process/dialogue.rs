//! What has passed through a process's three pipes, and when.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::arena) enum Pipe {
    Input,
    Output,
    Errors,
}

/// One or more lines.
pub(in crate::arena) struct Remark {
    pub(in crate::arena) at: Instant,
    pub(in crate::arena) pipe: Pipe,
    pub(in crate::arena) text: String,
}

impl Remark {
    fn bytes(&self) -> usize {
        size_of::<Remark>() + self.text.len()
    }
}

#[derive(Default)]
pub(in crate::arena) struct Remarks {
    pub(in crate::arena) kept: VecDeque<Remark>,
    /// How many earlier ones had to make room.
    pub(in crate::arena) dropped: u64,
    bytes: usize,
}

/// The latest remarks, up to a limit on their memory. Clones share them.
#[derive(Clone)]
pub(in crate::arena) struct Dialogue {
    remarks: Arc<Mutex<Remarks>>,
    max_bytes: usize,
}

impl Dialogue {
    pub(in crate::arena) fn new(max_bytes: usize) -> Dialogue {
        Dialogue { remarks: Arc::default(), max_bytes }
    }

    pub(in crate::arena) fn add(&self, pipe: Pipe, text: String) {
        let (remark, mut remarks) = (Remark { at: Instant::now(), pipe, text }, self.lock());
        remarks.bytes += remark.bytes();
        while remarks.bytes > self.max_bytes
            && let Some(oldest) = remarks.kept.pop_front()
        {
            remarks.bytes -= oldest.bytes();
            remarks.dropped += 1;
        }
        remarks.kept.push_back(remark);
    }

    /// Leaves it empty.
    pub(in crate::arena) fn take(&self) -> Remarks {
        std::mem::take(&mut self.lock())
    }

    pub(super) fn last_error(&self) -> Option<String> {
        let remarks = self.lock();
        remarks
            .kept
            .iter()
            .rfind(|remark| remark.pipe == Pipe::Errors)
            .map(|last| last.text.clone())
    }

    fn lock(&self) -> MutexGuard<'_, Remarks> {
        self.remarks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

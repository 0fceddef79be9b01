//! What has passed through a process's three pipes, and when.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::study::mutex::lock;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pipe {
    Input,
    Output,
    Errors,
}

/// One or more lines.
pub(crate) struct Message {
    pub(crate) at: Instant,
    pub(crate) pipe: Pipe,
    pub(crate) text: String,
}

impl Message {
    fn bytes(&self) -> usize {
        size_of::<Message>() + self.text.len()
    }
}

#[derive(Default)]
pub(crate) struct Messages {
    pub(crate) kept: VecDeque<Message>,
    /// How many earlier ones had to make room.
    pub(crate) dropped: u64,
    bytes: usize,
}

/// The latest messages, up to a limit on their memory. Clones share them.
#[derive(Clone)]
pub(crate) struct Dialogue {
    messages: Arc<Mutex<Messages>>,
    max_bytes: usize,
}

impl Dialogue {
    pub(crate) fn new(max_bytes: usize) -> Dialogue {
        Dialogue { messages: Arc::default(), max_bytes }
    }

    pub(crate) fn add(&self, pipe: Pipe, text: String) {
        let (message, mut messages) =
            (Message { at: Instant::now(), pipe, text }, lock(&self.messages));
        messages.bytes += message.bytes();
        while messages.bytes > self.max_bytes
            && let Some(oldest) = messages.kept.pop_front()
        {
            messages.bytes -= oldest.bytes();
            messages.dropped += 1;
        }
        messages.kept.push_back(message);
    }

    /// Leaves it empty.
    pub(crate) fn take(&self) -> Messages {
        std::mem::take(&mut lock(&self.messages))
    }

    pub(super) fn last_error(&self) -> Option<String> {
        let messages = lock(&self.messages);
        let last = messages.kept.iter().rfind(|message| message.pipe == Pipe::Errors)?;
        Some(last.text.clone())
    }
}

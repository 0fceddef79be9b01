//! A session on one thread, which looks for commands while it searches.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};

use super::command::Command;
use super::inbox::Inbox;
use super::parse::Commands;
use super::session;
use super::settings::Resources;
use crate::engine::Engine;

/// Where the commands come from.
pub trait Input: Send + 'static {
    /// The bytes that have come, or `None` at the end. With `wait`, there is at least one.
    fn read(&mut self, wait: bool) -> Option<Vec<u8>>;
}

/// Speaks the Gomocup protocol until `END`, and starts no thread.
pub fn serve(input: impl Input, output: impl Write) {
    let pending = Pending { input, bytes: VecDeque::new(), has_ended: false };
    // A larger buffer would hide a line from `has_line`.
    let mut commands = Commands::new(BufReader::with_capacity(1, pending));
    let mut has_ended = false;
    let inbox = Inbox::polling(Box::new(move |wait| {
        while !has_ended && (wait || commands.lines.input.get_mut().has_line()) {
            let step = commands.step();
            has_ended = step.is_none();
            if let Some(command) = step.unwrap_or(Some(Command::End)) {
                return Some(command);
            }
        }
        None
    }));
    session::serve(Engine::new(), Resources::default(), None, inbox, output);
}

/// What has come, and is not yet parsed.
struct Pending<I> {
    input: I,
    bytes: VecDeque<u8>,
    has_ended: bool,
}

impl<I: Input> Pending<I> {
    fn fetch(&mut self, wait: bool) {
        match self.input.read(wait) {
            Some(bytes) => self.bytes.extend(bytes),
            None => self.has_ended = true,
        }
    }

    /// Whether a line with something in it can be read without waiting.
    fn has_line(&mut self) -> bool {
        let is_whole = |bytes: &VecDeque<u8>| {
            let mut text = bytes.iter().skip_while(|byte| !byte.is_ascii_graphic());
            text.any(|byte| matches!(byte, b'\r' | b'\n'))
        };
        if !self.has_ended && !is_whole(&self.bytes) {
            self.fetch(false);
        }
        self.has_ended || is_whole(&self.bytes)
    }
}

impl<I: Input> Read for Pending<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.has_ended && self.bytes.is_empty() {
            self.fetch(true);
        }
        self.bytes.read(buffer)
    }
}

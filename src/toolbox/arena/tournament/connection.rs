//! An engine's output as lines, with limits on time and volume.

use std::thread;
use std::time::Duration;

use super::finished_game::Ending;
use super::move_timer::MoveTimer;
use crate::engine::search::Stop;
use crate::study::record::one_line;
use crate::toolbox::arena::process::{self, Pipe, Process, Received};

/// The most that an engine may print for one request, and on one line.
const MAX_OUTPUT_BYTES: usize = 4 << 20;
const MAX_LINE_BYTES: usize = 64 << 10;
/// How soon a wait notices that the match was stopped, or that the engine has gone.
const STOP_CHECK: Duration = Duration::from_millis(50);
/// How long an engine has to exit, after END or after closing its output.
const EXIT_PATIENCE: Duration = Duration::from_millis(500);
/// The most of an engine's words that goes into a reason.
const QUOTE_LENGTH: usize = 120;

/// Why a game cannot go on.
pub(super) enum Failure {
    /// The engine loses, for this reason.
    Forfeit(Ending, String),
    /// The match was stopped; the game does not count.
    Stopped,
    /// The runner stood still while a clock ran; the game is played again.
    Stalled,
    /// The fault is not the engine's, and ends the match.
    Fatal(anyhow::Error),
}

impl Failure {
    /// The engine printed a `line` that is wrong, and `how` says in what way.
    pub(super) fn printed(line: &str, how: &str) -> Failure {
        Failure::Forfeit(Ending::Output, format!("printed {} {how}", quote(line)))
    }
}

/// An engine's words, made safe for a terminal and for a record.
pub(super) fn quote(text: &str) -> String {
    let start: String = text.chars().take(QUOTE_LENGTH).collect();
    format!("\"{}{}\"", one_line(&start), if start.len() < text.len() { "..." } else { "" })
}

pub(super) struct Connection<'a> {
    process: Process,
    has_exited: bool,
    stop: &'a Stop,
    buffer: Vec<u8>,
    /// Where the unread part of the buffer starts.
    read: usize,
    /// Bytes received since the last request.
    volume: usize,
}

impl<'a> Connection<'a> {
    pub(super) fn new(process: Process, stop: &'a Stop) -> Connection<'a> {
        Connection { process, has_exited: false, stop, buffer: Vec::new(), read: 0, volume: 0 }
    }

    pub(super) fn send(&mut self, text: &str) {
        self.volume = 0;
        self.process.send(text);
    }

    /// Takes in what the engine has printed since it was last heard.
    pub(super) fn catch_up(&mut self) {
        self.process.receive(&mut self.buffer, Duration::ZERO);
    }

    /// The next line that has already arrived, trimmed and not empty.
    pub(super) fn waiting_line(&mut self) -> Option<String> {
        loop {
            let rest = &self.buffer[self.read..];
            let length = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'))?;
            self.read += length + 1;
            let line = rest[..length].trim_ascii();
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            if !line.is_empty() {
                let line = String::from_utf8_lossy(line).into_owned();
                self.process.dialogue.add(Pipe::Output, line.clone());
                return Some(line);
            }
        }
    }

    /// The next line, or `None` once the time is up.
    pub(super) fn line(&mut self, timer: &mut MoveTimer) -> Result<Option<String>, Failure> {
        loop {
            if let Some(line) = self.waiting_line() {
                return Ok(Some(line));
            }
            self.buffer.drain(..std::mem::take(&mut self.read));
            if self.buffer.len() > MAX_LINE_BYTES || self.volume > MAX_OUTPUT_BYTES {
                return Err(Failure::Forfeit(Ending::Output, "flooded its output".to_owned()));
            }
            if self.stop.is_raised() {
                return Err(Failure::Stopped);
            }
            if self.has_exited {
                return Err(self.crash());
            }
            let left = timer.left();
            // A child of the engine may hold the pipe open after the engine has gone.
            self.has_exited = (left.is_none() || timer.elapsed() >= STOP_CHECK)
                && self.process.exit_status(Duration::ZERO).is_some();
            let wait = match left {
                _ if self.has_exited => Duration::ZERO,
                Some(left) => left.min(STOP_CHECK),
                None => return Ok(None),
            };
            let received = self.process.receive(&mut self.buffer, wait);
            if timer.has_stalled(wait) {
                return Err(Failure::Stalled);
            }
            match received {
                Received::Bytes(length) => self.volume += length,
                Received::Nothing => {}
                Received::End => return Err(self.crash()),
            }
        }
    }

    fn crash(&mut self) -> Failure {
        let status = self.process.exit_status(EXIT_PATIENCE);
        if status.is_some_and(process::was_terminated) {
            // A scheduler signals a job's processes one by one. If we are next, this must not
            // be stored as a loss.
            thread::sleep(EXIT_PATIENCE);
        }
        if self.stop.is_raised() {
            return Failure::Stopped;
        }
        let mut reason = match status {
            Some(status) => format!("crashed with {status}"),
            None => "closed its output".to_owned(),
        };
        if let Some(words) = self.process.last_words() {
            reason += &format!(", after {}", quote(&words));
        }
        Failure::Forfeit(Ending::Crash, reason)
    }

    /// Kills the engine, and notes the line that it may have failed to end.
    pub(super) fn kill(mut self) {
        let rest = &self.buffer[self.read..];
        if !rest.trim_ascii().is_empty() && !rest.iter().any(|byte| matches!(byte, b'\n' | b'\r')) {
            let words = quote(&String::from_utf8_lossy(rest));
            self.process.dialogue.add(Pipe::Output, format!("{words}, with no line end"));
        }
        self.process.kill();
    }

    /// Lets the engine exit in its own way before it is killed.
    pub(super) fn close(mut self) {
        self.send("END\n");
        self.process.exit_status(EXIT_PATIENCE);
    }
}

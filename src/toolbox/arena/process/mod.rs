//! A child process that is read with time-outs, and that takes its descendants with it when it
//! is dropped or when we die, by whatever means.

mod command;
mod dialogue;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, ChildStderr, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

pub(crate) use command::CommandLine;
pub(super) use command::is_script;
pub(super) use dialogue::{Dialogue, Message, Messages, Pipe};
pub(super) use system::was_terminated;
use system::{Pipes, ProcessGroup};

/// A longer line on stderr is kept in pieces.
const STDERR_LINE_BYTES: u64 = 4096;

/// What waiting for output brought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Received {
    Bytes(usize),
    Nothing,
    End,
}

pub(super) struct Process {
    child: Child,
    pipes: Pipes,
    pub(super) dialogue: Dialogue,
    stderr: JoinHandle<()>,
    _group: ProcessGroup,
}

impl Process {
    /// Its input and its stderr go into `dialogue`.
    pub(super) fn spawn(line: &CommandLine, dialogue: Dialogue) -> Result<Process> {
        let spawn = || -> Result<Process> {
            let mut command = line.command()?;
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            let (group, mut child) = ProcessGroup::spawn(&mut command)?;
            let (Some(stdin), Some(stdout), Some(stderr)) =
                (child.stdin.take(), child.stdout.take(), child.stderr.take())
            else {
                unreachable!("all three are piped");
            };
            let (pipes, stderr) = (Pipes::new(stdin, stdout)?, listen(stderr, dialogue.clone())?);
            Ok(Process { child, pipes, dialogue, stderr, _group: group })
        };
        spawn().with_context(|| format!("cannot run {}", line.program().display()))
    }

    /// Never blocks. A process that does not take its input will not answer either, and is
    /// judged on that.
    pub(super) fn send(&mut self, text: &str) {
        self.dialogue.add(Pipe::Input, text.to_owned());
        self.pipes.send(text);
    }

    /// Adds output to `buffer`, waiting at most `timeout` for some.
    pub(super) fn receive(&mut self, buffer: &mut Vec<u8>, timeout: Duration) -> Received {
        self.pipes.receive(buffer, timeout)
    }

    /// How the process ended, if it does within `patience`.
    pub(super) fn exit_status(&mut self, patience: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < patience => thread::sleep(Duration::from_micros(200)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// The last line on stderr.
    pub(super) fn last_words(&self) -> Option<String> {
        // The reading thread ends soon after the process does.
        for _ in (0..100).take_while(|_| !self.stderr.is_finished()) {
            thread::sleep(Duration::from_millis(1));
        }
        self.dialogue.last_error()
    }

    /// Kills the process, and takes in the rest of its stderr.
    pub(super) fn kill(&mut self) {
        let _ = self.child.kill();
        self.last_words();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Empties stderr on a thread of its own, so that the process never blocks on it.
fn listen(stderr: ChildStderr, dialogue: Dialogue) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().spawn(move || {
        let (mut stderr, mut line) = (BufReader::new(stderr), Vec::new());
        while let Ok(1..) = stderr.by_ref().take(STDERR_LINE_BYTES).read_until(b'\n', &mut line) {
            if !line.trim_ascii().is_empty() {
                dialogue.add(Pipe::Errors, String::from_utf8_lossy(line.trim_ascii_end()).into());
            }
            line.clear();
        }
    })
}

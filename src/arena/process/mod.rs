//! A child process that is read with time-outs, and that takes its descendants with it when it
//! is dropped or when we die, by whatever means.

mod command;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io::{self, Read};
use std::process::{Child, ChildStderr, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

pub(crate) use command::CommandLine;
pub(super) use system::was_terminated;
use system::{Family, Pipes};

/// How much of the end of stderr is kept, to explain a crash.
const STDERR_BYTES: usize = 512;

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
    stderr: Arc<Mutex<Vec<u8>>>,
    _family: Family,
}

impl Process {
    pub(super) fn spawn(line: &CommandLine) -> Result<Process> {
        let spawn = || -> Result<Process> {
            let mut command = Command::new(line.program());
            command.args(line.arguments());
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            let (family, mut child) = Family::spawn(&mut command)?;
            let (Some(stdin), Some(stdout), Some(stderr)) =
                (child.stdin.take(), child.stdout.take(), child.stderr.take())
            else {
                unreachable!("all three are piped");
            };
            let (pipes, stderr) = (Pipes::new(stdin, stdout)?, keep_tail(stderr)?);
            Ok(Process { child, pipes, stderr, _family: family })
        };
        spawn().with_context(|| format!("cannot run {}", line.program().display()))
    }

    /// Never blocks. A process that does not take its input will not answer either, and is
    /// judged on that.
    pub(super) fn send(&mut self, text: &str) {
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
        // The reading thread ends, and drops its reference, soon after the process does.
        for _ in (0..100).take_while(|_| Arc::strong_count(&self.stderr) > 1) {
            thread::sleep(Duration::from_millis(1));
        }
        let tail = self.stderr.lock().ok()?;
        Some(String::from_utf8_lossy(&tail).trim().lines().next_back()?.to_owned())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Empties stderr on a thread of its own, so that the process never blocks on it.
fn keep_tail(mut stderr: ChildStderr) -> io::Result<Arc<Mutex<Vec<u8>>>> {
    let tail = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&tail);
    thread::Builder::new().spawn(move || {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = stderr.read(&mut chunk)
            && let Ok(mut tail) = shared.lock()
        {
            tail.extend(&chunk[..length]);
            let excess = tail.len().saturating_sub(STDERR_BYTES);
            tail.drain(..excess);
        }
    })?;
    Ok(tail)
}

//! Process groups and polled pipes.

use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Signal, kill_process_group};

use super::Received;

/// Waits for the end of its input, which only our death brings, and kills its process group.
const WATCHDOG: &str = "trap '' HUP INT TERM; read _; kill -s KILL 0";

/// A process group, led by a watchdog. Ctrl-C at the terminal does not reach it.
pub(super) struct ProcessGroup {
    watchdog: Child,
}

impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(ProcessGroup, Child)> {
        let watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let group = ProcessGroup { watchdog };
        let child = command.process_group(group.watchdog.id() as i32).spawn()?;
        Ok((group, child))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // The watchdog is reaped last, so the group's number cannot have been reused.
        let _ = kill_process_group(Pid::from_child(&self.watchdog), Signal::KILL);
        let _ = self.watchdog.wait();
    }
}

/// The caller's thread does the waiting, which saves two context switches a move.
pub(super) struct Pipes {
    stdin: ChildStdin,
    stdout: ChildStdout,
    chunk: Box<[u8]>,
}

impl Pipes {
    pub(super) fn new(stdin: ChildStdin, stdout: ChildStdout) -> io::Result<Pipes> {
        rustix::io::ioctl_fionbio(&stdin, true)?;
        Ok(Pipes { stdin, stdout, chunk: vec![0; 1 << 14].into() })
    }

    pub(super) fn send(&mut self, text: &str) {
        let _ = self.stdin.write_all(text.as_bytes());
    }

    pub(super) fn receive(&mut self, buffer: &mut Vec<u8>, timeout: Duration) -> Received {
        let timeout = timeout.try_into().unwrap_or_default();
        if !matches!(poll(&mut [PollFd::new(&self.stdout, PollFlags::IN)], Some(&timeout)), Ok(1)) {
            return Received::Nothing;
        }
        match self.stdout.read(&mut self.chunk) {
            Ok(0) | Err(_) => Received::End,
            Ok(length) => {
                buffer.extend(&self.chunk[..length]);
                Received::Bytes(length)
            }
        }
    }
}

/// Whether a process was ended from outside, as by a scheduler that is about to end us too.
pub(crate) fn was_terminated(status: ExitStatus) -> bool {
    let signals = [Signal::HUP, Signal::INT, Signal::TERM, Signal::KILL];
    signals.iter().any(|signal| status.signal() == Some(signal.as_raw()))
}

//! Job objects, and a thread for each pipe.

use std::io::{self, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

use super::Received;

/// Keeps Ctrl-C at the console from reaching the child.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// The exit code of a process whose console was closed.
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
const QUEUE_LENGTH: usize = 16;

/// A job whose processes are killed when its handle closes, as it does when we die.
pub(super) struct ProcessGroup {
    _job: Job,
}

impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(ProcessGroup, Child)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // This fails for a child that has already ended, which the game will find out.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((ProcessGroup { _job: job }, child))
    }
}

pub(super) struct Pipes {
    input: SyncSender<String>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub(super) fn new(mut stdin: ChildStdin, mut stdout: ChildStdout) -> io::Result<Pipes> {
        let (input, texts) = mpsc::sync_channel::<String>(QUEUE_LENGTH);
        let (chunks, output) = mpsc::sync_channel(QUEUE_LENGTH);
        thread::Builder::new()
            .spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = stdout.read(&mut chunk)
                && chunks.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Pipes { input, output })
    }

    pub(super) fn send(&mut self, text: &str) {
        let _ = self.input.try_send(text.replace('\n', "\r\n"));
    }

    pub(super) fn receive(&mut self, buffer: &mut Vec<u8>, timeout: Duration) -> Received {
        match self.output.recv_timeout(timeout) {
            Ok(chunk) => {
                buffer.extend(&chunk);
                Received::Bytes(chunk.len())
            }
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::End,
        }
    }
}

/// Whether a process was ended from outside, by something that is about to end us too.
pub(crate) fn was_terminated(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_CONTROL_C_EXIT as i32)
}

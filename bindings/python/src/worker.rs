//! Long work runs on a thread of its own. The caller's thread waits without the GIL, and is free
//! to answer Ctrl-C and to call back into Python.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;
use std::{panic, thread};

use anyhow::Result;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use shisan::Stop;
use shisan::internal::thread_with_large_stack;

use crate::errors::exception;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The next message, or `None` once its sender has gone.
fn receive<T: Send>(py: Python<'_>, receiver: &mut Receiver<T>) -> PyResult<Option<T>> {
    loop {
        py.check_signals()?;
        let receiver = &mut *receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

/// Runs `work`, and passes what it sends to `on_message`. An exception raises `stop`.
pub(crate) fn run<T: Send, M: Send>(
    py: Python<'_>,
    stop: &Stop,
    mut on_message: impl FnMut(M) -> PyResult<()>,
    work: impl FnOnce(&Sender<M>) -> Result<T> + Send,
) -> PyResult<T> {
    let (sender, mut messages) = mpsc::channel();
    thread::scope(|scope| {
        let worker = thread_with_large_stack().spawn_scoped(scope, move || work(&sender))?;
        let mut listen = || {
            while let Some(message) = receive(py, &mut messages)? {
                on_message(message)?;
            }
            Ok(())
        };
        let heard = listen().inspect_err(|_: &PyErr| stop.raise());
        // The worker may be waiting for the reply to one of them.
        drop(messages);
        let result =
            py.detach(|| worker.join()).unwrap_or_else(|cause| panic::resume_unwind(cause));
        heard.and(result.map_err(exception))
    })
}

/// Items that a thread makes a little ahead of their use. It ends at its first item after the
/// stream is dropped.
pub(crate) struct Stream<T>(Mutex<Receiver<Result<T>>>);

impl<T: Send + 'static> Stream<T> {
    /// `produce` gets a sink, which returns false once nobody listens.
    pub(crate) fn new(
        ahead: usize,
        produce: impl FnOnce(&(dyn Fn(T) -> bool + Sync)) -> Result<()> + Send + 'static,
    ) -> PyResult<Stream<T>> {
        let (sender, receiver): (SyncSender<_>, _) = mpsc::sync_channel(ahead);
        thread_with_large_stack().spawn(move || {
            if let Err(error) = produce(&|item| sender.send(Ok(item)).is_ok()) {
                // Nobody is left to tell, if this fails.
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Stream(Mutex::new(receiver)))
    }

    pub(crate) fn next(&self, py: Python<'_>) -> PyResult<Option<T>> {
        let is_busy = |_| PyRuntimeError::new_err("another thread is reading this iterator");
        receive(py, &mut *self.0.try_lock().map_err(is_busy)?)?.transpose().map_err(exception)
    }
}

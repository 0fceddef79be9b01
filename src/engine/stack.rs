//! Room for the searches, which recurse.

use std::process::ExitCode;
use std::thread;

const STACK_BYTES: usize = 8 << 20;

/// Windows gives a main thread as little as 1 MiB, and Rust gives any other 2.
pub fn thread_with_large_stack() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Runs the whole of a program on a stack that is the same on every system.
pub(crate) fn run_on_large_stack(main: impl FnOnce() -> ExitCode + Send + 'static) -> ExitCode {
    let thread = thread_with_large_stack().spawn(main);
    thread.expect("a thread for the program").join().unwrap_or(ExitCode::FAILURE)
}

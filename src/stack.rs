//! Room for the searches, which recurse.

use std::process::ExitCode;
use std::thread;

/// Windows gives a main thread as little as 1 MiB.
const STACK_BYTES: usize = 8 << 20;

/// Runs the whole of a program on a stack that is the same on every system.
pub(crate) fn run_on_large_stack(main: impl FnOnce() -> ExitCode + Send + 'static) -> ExitCode {
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(main);
    thread.expect("a thread for the program").join().unwrap_or(ExitCode::FAILURE)
}

//! `shisan solve`, `verify`, `analyse` and `review`, as a user runs them.
#![cfg(feature = "toolbox")]

mod pictures;
mod prove;
mod puzzles;
mod review;
mod solve;
mod verify;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// Black has an open three, h8 i8 j8, and is to move.
const OPEN_THREE: &str = "h8a1i8a3j8a5";
/// Black wins in renju, but not by fours alone.
const WON_BY_THREES: &str = "j8h12m9h5m7g6";

struct Ran {
    succeeded: bool,
    out: String,
    errors: String,
}

impl Ran {
    fn of(child: Child) -> Ran {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            succeeded: output.status.success(),
            out: text(output.stdout),
            errors: text(output.stderr),
        }
    }

    /// The object on each line.
    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Files that a test names are in this folder.
const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

fn start(arguments: &str, input: &str) -> Child {
    let mut child = Command::new(env!("CARGO_BIN_EXE_shisan"))
        .args(arguments.split_whitespace())
        .current_dir(FOLDER)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses its arguments reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child
}

fn run(arguments: &str, input: &str) -> Ran {
    Ran::of(start(arguments, input))
}

/// What a command that must succeed prints with `--json`.
fn json(arguments: &str, input: &str) -> Vec<Value> {
    let ran = run(&format!("{arguments} --json"), input);
    assert!(ran.succeeded, "{arguments}: {}", ran.errors);
    ran.objects()
}

fn assert_refused(arguments: &str, input: &str, cause: &str) {
    let ran = run(arguments, input);
    assert!(!ran.succeeded && ran.errors.contains(cause), "{arguments} {input}: {}", ran.errors);
}

/// Presses Ctrl-C once the first line shows that the command is at work.
#[cfg(unix)]
fn interrupted(arguments: &str, input: &str) -> Ran {
    use rustix::process::{Pid, Signal, kill_process};
    use std::io::Read;

    let mut child = start(arguments, input);
    let mut byte = [0];
    while byte != *b"\n" {
        child.stdout.as_mut().unwrap().read_exact(&mut byte).unwrap();
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Ran::of(child)
}

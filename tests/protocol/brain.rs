//! The engine as a child process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use shisan::Point;

pub const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-shisan");
/// A turn that no test can sit out: an answer shows that something else ended the search.
pub const AN_HOUR: &str = "INFO timeout_turn 3600000";
/// An even position, in which a search uses all that it is given.
pub const QUIET: &str = "7,7 8,8 10,6 9,5 5,8";
/// Only there to fail a test that hangs, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Brain {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
    /// The lines that came before the latest answer.
    pub log: Vec<String>,
}

impl Brain {
    pub fn launch() -> Brain {
        Brain::run_by(&mut Command::new(ENGINE))
    }

    pub fn run_by(command: &mut Command) -> Brain {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Brain { input: child.stdin.take(), child, output, log: Vec::new() }
    }

    /// An engine on a 15x15 board that has been sent `settings`.
    pub fn started(settings: &str) -> Brain {
        let mut brain = Brain::launch();
        assert_eq!(brain.ask(&format!("START 15;{settings}")), "OK");
        brain
    }

    /// An engine set up as Yixin-Board does it for analysis without a limit.
    pub fn under_yixin_board() -> Brain {
        let mut brain = Brain::launch();
        brain.send("info show_detail 3;yxshowinfo;INFO max_node -1;INFO max_depth 225");
        brain.send("INFO timeout_match 100000000;INFO timeout_turn 2000000");
        assert_eq!(brain.ask("start 15"), "OK");
        brain
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends lines, with `;` between them, in one write.
    pub fn send(&mut self, lines: &str) {
        self.write(format!("{}\r\n", lines.replace(';', "\r\n")).as_bytes());
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line, or `None` once the engine has closed its output.
    pub fn line(&mut self) -> Option<String> {
        match self.output.recv_timeout(PATIENCE) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the engine is silent"),
        }
    }

    /// The next line that is not for the log.
    pub fn answer(&mut self) -> String {
        self.log.clear();
        loop {
            let line = self.line().expect("an answer");
            if !is_log(&line) {
                return line;
            }
            self.log.push(line);
        }
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.answer()
    }

    /// The score in the last message before the latest answer.
    pub fn score(&self) -> &str {
        let summary = self.log.last().expect("a message");
        summary.split(' ').skip_while(|&word| word != "ev").nth(1).expect("a score")
    }

    /// Returns once a search has been running for longer than a script's commands take to arrive.
    pub fn await_search(&mut self) {
        let line = self.line().expect("progress");
        assert!(is_log(&line), "{line}");
        thread::sleep(Duration::from_millis(50));
    }

    /// Waits for a clean exit, and returns the answers that were still to come.
    pub fn exit(mut self) -> Vec<String> {
        let answers = std::iter::from_fn(|| self.line()).filter(|line| !is_log(line)).collect();
        assert!(self.child.wait().unwrap().success());
        answers
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// The fields of `/proc/<pid>/<file>`.
    #[cfg(target_os = "linux")]
    pub fn proc_fields(&self, file: &str) -> Vec<String> {
        let text = std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap();
        text.split_whitespace().map(String::from).collect()
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn is_log(line: &str) -> bool {
    line.starts_with("MESSAGE ") || line.starts_with("INFO ")
}

pub fn point(text: &str) -> Point {
    let parsed = || {
        let (x, y) = text.split_once(',')?;
        Some(Point::new(x.parse().ok()?, y.parse().ok()?))
    };
    parsed().unwrap_or_else(|| panic!("{text:?} is not a move"))
}

/// The block that sets up `moves`, black first, with the engine to move.
pub fn board(command: &str, moves: &str) -> String {
    let moves: Vec<&str> = moves.split_whitespace().collect();
    let line = |(index, point)| format!("{point},{};", 1 + (moves.len() - index) % 2);
    format!("{command};{}DONE", moves.iter().enumerate().map(line).collect::<String>())
}

//! A scratch folder to run `shisan` in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

pub struct Folder(pub PathBuf);

impl Folder {
    /// An empty folder named after the running test.
    pub fn new() -> Folder {
        let test = thread::current().name().unwrap_or_default().replace("::", "-");
        let name = format!("{test}-{}", std::process::id());
        let folder = Folder(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name));
        let _ = fs::remove_dir_all(&folder.0);
        fs::create_dir_all(&folder.0).unwrap();
        folder
    }

    /// One that holds this file.
    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
        let folder = Folder::new();
        folder.write(name, bytes);
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.join(name), bytes).unwrap();
    }

    /// Empty if the file is not there.
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap_or_default()
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// `shisan` with these arguments, which hold no spaces.
    pub fn shisan(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    /// A match of [mock engines](crate::mock), with time enough for the busiest machine.
    pub fn mock_match(&self, engines: &[&str], arguments: &str) -> Command {
        let tolerance = if arguments.contains("--tolerance") { "" } else { "--tolerance-ms 60000" };
        let mut command = self.shisan(&format!("match {tolerance} {arguments}"));
        command.args(engines.iter().map(|habits| crate::mock::command(habits)));
        command
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if !thread::panicking() {
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}

pub trait Run {
    /// Stdout and stderr, once the exit status has proved to be as expected.
    fn expect_exit(&mut self, success: bool) -> (String, String);

    fn printed(&mut self) -> String {
        self.expect_exit(true).0
    }

    fn json(&mut self) -> Value {
        serde_json::from_str(&self.printed()).unwrap()
    }

    #[track_caller]
    fn is_refused(&mut self, message: &str) {
        assert_contains(&self.expect_exit(false).1, message);
    }
}

impl Run for Command {
    #[track_caller]
    fn expect_exit(&mut self, success: bool) -> (String, String) {
        let Output { status, stdout, stderr } = self.output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.success(), success, "{self:?}\n{stdout}\n{stderr}");
        assert!(!stderr.contains("panicked"), "{stderr}");
        (stdout, stderr)
    }
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in {text:?}");
}

/// Wins, losses and draws.
pub fn score(results: &Value) -> [u64; 3] {
    ["wins", "losses", "draws"].map(|key| results[key].as_u64().unwrap())
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "the condition never came about");
        thread::sleep(Duration::from_millis(5));
    }
}

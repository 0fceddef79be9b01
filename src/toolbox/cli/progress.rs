//! Progress on stderr: a bar on a terminal, and plain lines anywhere else.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(super) struct Progress {
    bar: Option<ProgressBar>,
    total: u64,
    /// The least time between two plain lines.
    interval: Duration,
    last_line: Instant,
}

impl Progress {
    pub(super) fn new(total: u64, interval: Duration) -> Progress {
        let bar = ProgressBar::new(total).with_finish(ProgressFinish::AndClear);
        let bar = (io::stderr().is_terminal() && !bar.is_hidden()).then(|| {
            let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {eta:>3} {wide_msg}");
            bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        Progress { bar, total, interval, last_line: Instant::now() }
    }

    pub(super) fn is_bar(&self) -> bool {
        self.bar.is_some()
    }

    pub(super) fn update(&mut self, done: u64, status: String) {
        if let Some(bar) = &self.bar {
            let is_first = bar.position() == 0;
            bar.set_message(status);
            bar.set_position(done);
            // A resumed run did not play its earlier games in no time.
            if is_first {
                bar.reset_eta();
            }
        } else if done == self.total || self.last_line.elapsed() >= self.interval {
            self.last_line = Instant::now();
            self.note(&format!("{done}/{} {status}", self.total));
        }
    }

    /// Prints a line that stays.
    pub(super) fn note(&self, line: &str) {
        match &self.bar {
            Some(bar) => bar.println(line),
            // Losing the progress is no reason to stop the games.
            None => drop(io::stderr().write_all(format!("{line}\n").as_bytes())),
        }
    }
}

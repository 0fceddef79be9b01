//! Every line that the engine writes.

use std::fmt::Display;
use std::io::Write;

use super::settings::Detail;
use crate::engine::Engine;
use crate::engine::search::{Event, Line, Report};
use crate::game::{Action, Point, Size};

/// The largest table that Yixin-Board offers its user is 2^n KiB.
const MAX_HASH_EXPONENT: u32 = if usize::BITS > 32 { 24 } else { 20 };

/// How to show a search.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) size: Size,
    /// Points are `row,column`, so a label must swap them to match Yixin-Board's screen.
    pub(super) transposed: bool,
    pub(super) detail: Detail,
}

impl View {
    fn labels(self, line: &Line) -> String {
        let label = |point: &Point| {
            if self.transposed {
                self.size.transposed().label(Point::new(point.y, point.x))
            } else {
                self.size.label(*point)
            }
        };
        spaced(line.moves.iter().map(label))
    }
}

pub(super) struct Replies<W> {
    output: W,
    closed: bool,
    /// Whether Yixin-Board shows moves as being searched, or as done.
    has_marks: bool,
}

impl<W: Write> Replies<W> {
    pub(super) fn new(output: W) -> Replies<W> {
        Replies { output, closed: false, has_marks: false }
    }

    /// Whether a write has failed, so that nobody is listening.
    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }

    pub(super) fn ok(&mut self) {
        self.line("OK");
    }

    pub(super) fn points(&mut self, points: &[Point]) {
        self.line(spaced(points));
    }

    pub(super) fn actions(&mut self, actions: &[Action]) {
        self.line(spaced(actions.iter().map(|action| action.word(|point| point.to_string()))));
    }

    pub(super) fn about(&mut self) {
        let version = env!("CARGO_PKG_VERSION");
        self.line(format_args!(
            r#"name="Shisan", version="{version}", author="The Shisan project""#
        ));
    }

    pub(super) fn error(&mut self, error: &anyhow::Error) {
        self.line(format_args!("ERROR {error:#}"));
    }

    pub(super) fn unknown(&mut self, word: &str) {
        self.line(format_args!("UNKNOWN command {word}"));
    }

    pub(super) fn message(&mut self, text: impl Display) {
        self.line(format_args!("MESSAGE {text}"));
    }

    pub(super) fn capabilities(&mut self) {
        self.message(format_args!("INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS));
        self.message(format_args!("INFO MAX_HASH_SIZE {MAX_HASH_EXPONENT}"));
    }

    pub(super) fn forbidden(&mut self, points: impl Iterator<Item = Point>) {
        let digits: String = points.map(|Point { x, y }| format!("{x:02}{y:02}")).collect();
        self.line(format_args!("FORBID {digits}."));
    }

    /// The stones of an opening under `rule` as Yixin-Board takes them, from move `first` on.
    pub(super) fn numbered_moves(&mut self, rule: &str, first: usize, stones: &[Point]) {
        for (number, Point { x, y }) in (first..).zip(stones) {
            self.message(format_args!("{rule} MOVE{number} {x} {y}"));
        }
    }

    pub(super) fn event(&mut self, event: Event, view: View) {
        let (word, point) = match event {
            Event::Report(report) => return self.report(report, view),
            Event::Trying(point) => ("POS", point),
            Event::Tried(point) => ("DONE", point),
        };
        if view.detail.realtime {
            self.has_marks = true;
            self.message(format_args!("REALTIME {word} {point}"));
        }
    }

    /// The summary comes last: tools read a move's score from the last message before it.
    pub(super) fn report(&mut self, report: &Report, view: View) {
        if view.detail.realtime {
            self.realtime(report, view);
        }
        if view.detail.info {
            self.info(report);
        }
        if report.lines.len() > 1 {
            for (rank, line) in (1..).zip(&report.lines) {
                self.summary(report, &format!(" multipv {rank}"), line, view);
            }
            for (rank, line) in (1..).zip(&report.lines) {
                let (score, moves) = (line.score, view.labels(line));
                self.message(format_args!("line {rank} ev {score} pv {moves}"));
            }
        }
        self.summary(report, "", &report.lines[0], view);
    }

    fn summary(&mut self, report: &Report, rank: &str, line: &Line, view: View) {
        self.message(format_args!(
            "depth {}-{}{rank} ev {} n {} n/ms {} tm {} pv {}",
            report.depth,
            report.selective_depth,
            line.score,
            abbreviated(report.nodes),
            u128::from(report.nodes) * 1000 / report.elapsed.as_micros().max(1),
            report.elapsed.as_millis(),
            view.labels(line),
        ));
    }

    fn realtime(&mut self, report: &Report, view: View) {
        if std::mem::take(&mut self.has_marks) {
            self.message("REALTIME REFRESH");
        }
        for line in report.lines.iter().filter(|line| line.score.is_loss()) {
            self.message(format_args!("REALTIME LOSE {}", line.moves[0]));
        }
        self.message(format_args!("REALTIME BEST {}", report.best_move()));
        self.message(format_args!("REALTIME VAL {}", report.score().to_bits()));
        self.message(format_args!("REALTIME PV {}", view.labels(&report.lines[0])));
    }

    fn info(&mut self, report: &Report) {
        for (index, line) in report.lines.iter().enumerate() {
            self.line(format_args!("INFO PV {index}"));
            self.line(format_args!("INFO NUMPV {}", report.lines.len()));
            self.line(format_args!("INFO DEPTH {}", report.depth));
            self.line(format_args!("INFO EVAL {}", line.score));
            self.line(format_args!("INFO WINRATE {:.3}", line.score.win_rate()));
            self.line(format_args!("INFO BESTLINE {}", spaced(&line.moves)));
            self.line("INFO PV DONE");
        }
    }

    /// One write for the whole line: qpiskvork misreads one that comes in pieces.
    pub(super) fn line(&mut self, text: impl Display) {
        let written = self.output.write_all(format!("{text}\n").as_bytes());
        self.closed |= written.and_then(|()| self.output.flush()).is_err();
    }
}

fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

fn abbreviated(count: u64) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..10_000_000 => format!("{}K", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

//! The dialogues of a game as text.

use std::fmt::Write;
use std::time::Instant;

use crate::study::record::one_line;
use crate::toolbox::arena::process::{Message, Messages, Pipe};

/// What is kept of each engine's dialogue in a game: for a log, and else.
pub(super) const LOG_BYTES: usize = 16 << 20;
pub(super) const TAIL_BYTES: usize = 8 << 10;
/// What is stored with a forfeit.
const LAST_LINES: usize = 20;
const LAST_LINE_LENGTH: usize = 200;

/// Each line with the milliseconds since `start`, the engine's `name`, and its pipe.
fn lines(message: &Message, name: &str, start: Instant) -> impl DoubleEndedIterator<Item = String> {
    let time = message.at.saturating_duration_since(start).as_secs_f64() * 1e3;
    let mark = match message.pipe {
        Pipe::Input => '>',
        Pipe::Output => '<',
        Pipe::Errors => '!',
    };
    message.text.lines().map(move |line| format!("{time:10.3} {name}{mark} {}", one_line(line)))
}

pub(super) fn last_lines(messages: &Messages, start: Instant) -> Vec<String> {
    let all = messages.kept.iter().flat_map(|message| lines(message, "", start));
    let shorten = |line: String| line.chars().take(LAST_LINE_LENGTH).collect();
    let mut last: Vec<_> = all.rev().take(LAST_LINES).map(shorten).collect();
    last.reverse();
    last
}

/// Both engines' dialogues, in order of time.
pub(super) fn log(engines: [(&str, &Messages); 2], start: Instant) -> String {
    let (mut text, mut all) = (String::new(), Vec::new());
    let names = engines.map(|(name, _)| format!("{name} "));
    for (name, (_, messages)) in names.iter().zip(engines) {
        if let count @ 1.. = messages.dropped {
            let _ = writeln!(text, "{name}said too much; its first {count} lines are left out");
        }
        all.extend(messages.kept.iter().map(|message| (message, name)));
    }
    all.sort_by_key(|(message, _)| message.at);
    for line in all.into_iter().flat_map(|(message, name)| lines(message, name, start)) {
        text.extend([&line, "\n"]);
    }
    text
}

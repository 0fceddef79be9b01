//! A move's time and evaluation, which SGF has no properties for.
//!
//! A time is the whole comment, as in c-gomoku-cli (`C[120ms]`), or `XT[120]` beside any other.
//! An evaluation is the comment's first line (`score -66 best e8`).
//! A person's comment that would be read as either stands beside `XC[1]`.

use crate::game::{Score, Size};
use crate::study::record::{Evaluation, Node, Note};

pub(super) const COMMENT: &str = "C";
pub(super) const TIME: &str = "XT";
pub(super) const VERBATIM: &str = "XC";

/// A time in `XT` must be read first.
pub(super) fn read(text: &str, size: Size, node: &mut Node) {
    if node.played.is_some() {
        if let Some(time) = read_time(text).filter(|_| node.time.is_none()) {
            node.time = Some(time);
            return;
        }
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        if let Some(evaluation) = read_evaluation(first, size) {
            node.add(Note::Evaluation(evaluation));
            return node.add_comment(rest);
        }
    }
    node.add_comment(text);
}

fn read_time(text: &str) -> Option<u32> {
    // `+5ms` and `05ms` are a person's remarks.
    text.strip_suffix("ms")?.parse().ok().filter(|_| text == "0ms" || !text.starts_with(['+', '0']))
}

fn read_evaluation(text: &str, size: Size) -> Option<Evaluation> {
    let (score, best) = text.strip_prefix("score ")?.split_once(" best ")?;
    let score = match score.split_once('M') {
        Some(("+", plies)) => Score::win_in(plies.parse::<u16>().ok()?.into()),
        Some((_, plies)) => Score::loss_in(plies.parse::<u16>().ok()?.into()),
        None => Score::from_bits(score.parse().ok()?),
    };
    let evaluation = Evaluation { score, best: size.parse_label(best).ok()? };
    // Anything that we would not have written so is a person's remark.
    (describe(evaluation, size) == text).then_some(evaluation)
}

fn describe(Evaluation { score, best }: Evaluation, size: Size) -> String {
    format!("score {score} best {}", size.label(best))
}

/// Whether a node's comment is a person's, and would not be read back as one.
pub(super) fn needs_verbatim(node: &Node, size: Size) -> bool {
    node.comment().is_some_and(|text| {
        let first = text.split('\n').next().unwrap_or(text);
        let is_like_time = node.time.is_none() && read_time(text).is_some();
        let is_like_ours = is_like_time || read_evaluation(first, size).is_some();
        is_like_ours && node.played.is_some() && node.evaluation().is_none()
    })
}

/// The comment, and the value of `XT`.
pub(super) fn write(node: &Node, size: Size) -> (Option<String>, Option<String>) {
    let evaluation = node.evaluation().map(|evaluation| describe(evaluation, size));
    let lines: Vec<&str> = evaluation.as_deref().into_iter().chain(node.comment()).collect();
    match lines.is_empty() {
        true => (node.time.map(|time| format!("{time}ms")), None),
        false => (Some(lines.join("\n")), node.time.map(|time| time.to_string())),
    }
}

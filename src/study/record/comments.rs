//! A person's words, told from the comments that programs write.

use super::{Node, imposed};
use crate::game::Color;

/// How a review's remarks begin, after the colour, and what follows their last number.
const REVIEWS: [(&str, &str); 4] = [
    ("win rate ", "%"),
    ("missed a forced win (", "%)"),
    ("allowed a forced win (", "%)"),
    ("a large drop (", "%)"),
];

impl Node {
    /// The comment without the lines that a match or a review wrote, if any is left. They are
    /// known by their words, since a library keeps no property that could mark them.
    pub fn personal_comment(&self) -> Option<String> {
        let is_ours = |(index, line): &(usize, &str)| {
            self.played.is_some()
                && ((*index == 0 && imposed::COMMENTS.contains(line)) || is_review(line))
        };
        let lines = self.comment()?.split('\n').enumerate().filter(|line| !is_ours(line));
        Some(Vec::from_iter(lines.map(|(_, line)| line)).join("\n")).filter(|text| !text.is_empty())
    }
}

fn is_review(line: &str) -> bool {
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    let is_rates = |text: &str| match text.split_once("%), better ") {
        Some((played, better)) => {
            is_number(played) && better.split_once(" (").is_some_and(|(_, rate)| is_number(rate))
        }
        None => is_number(text),
    };
    line.split_once(": ").is_some_and(|(player, remark)| {
        let rates = |(start, end)| remark.strip_prefix(start)?.strip_suffix(end);
        Color::BOTH.iter().any(|color| color.to_string() == player)
            && REVIEWS.into_iter().filter_map(rates).any(is_rates)
    })
}

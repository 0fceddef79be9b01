//! One game's numbered moves over several lines, told from a list whose games are numbered.

use std::borrow::Cow;
use std::iter;

use super::is_pos;
use super::pos::{Token, count_labels, tokens_after};
use crate::study::record::text::{is_separator, words};

/// The text of one game.
pub(super) struct Entry<'a> {
    pub(super) text: Cow<'a, str>,
    /// The number of its first line in the file.
    pub(super) line: usize,
    pub(super) numbering: Numbering<'a>,
    /// The first number that opens a line and does not fit the moves before it, and their count.
    pub(super) gap: Option<(u16, usize)>,
}

/// How the moves of some text are numbered.
#[derive(Clone, Copy, Default)]
pub(super) struct Numbering<'a> {
    pub(super) first: Option<u16>,
    last: u16,
    pub(super) numbers: usize,
    moves: usize,
    /// The moves before the first number, and after the last.
    leading: usize,
    trailing: usize,
    /// The moves between the last two numbers.
    stride: Option<usize>,
    first_word: &'a str,
}

impl<'a> Numbering<'a> {
    /// `last` is the number before the line. Offsets have no numbering.
    fn of(line: &'a str, last: u16) -> Option<Numbering<'a>> {
        let is_lone_word = || words(line).nth(1).is_none();
        (is_pos(line) || is_lone_word())
            .then(|| Numbering { last, ..Numbering::default() }.with(line))
    }

    fn with(mut self, line: &'a str) -> Numbering<'a> {
        for token in tokens_after(line, Some(self.last)) {
            match token {
                Token::Number(number) => {
                    self.stride = self.first.map(|_| self.trailing);
                    self.first.get_or_insert(number);
                    (self.last, self.numbers, self.trailing) = (number, self.numbers + 1, 0);
                }
                Token::Moves(word) => {
                    let count = count_labels(word).max(1);
                    self.first_word = if self.moves == 0 { word } else { self.first_word };
                    self.leading += if self.first.is_none() { count } else { 0 };
                    (self.moves, self.trailing) = (self.moves + count, self.trailing + count);
                }
                Token::End(_) => {}
            }
        }
        self
    }

    /// Whether the line that is numbered as `next` goes on with this game.
    fn goes_on(self, next: Numbering) -> bool {
        let Some(number) = next.first else {
            return self.trailing == 0 || self.trailing + next.moves <= self.stride.unwrap_or(2);
        };
        if self.numbers > 1 || next.numbers > 1 || next.leading > 0 {
            return number > self.last;
        }
        // Each line has one number, as in a list of games. Those are longer, or begin alike.
        let start = |word: &str| word.get(..2).map(str::to_ascii_lowercase);
        let begins_alike = self.first_word.eq_ignore_ascii_case(next.first_word)
            || (count_labels(self.first_word) > 1
                && start(self.first_word) == start(next.first_word));
        number > 1 && self.is_due(number, self.moves) && next.moves <= self.moves && !begins_alike
    }

    /// Numbers count the moves or their pairs, and the next must count as the last did.
    fn is_due(self, number: u16, moves_before: usize) -> bool {
        [1, 2].into_iter().any(|stride| {
            let fits = |number: u16, before| usize::from(number) * stride == before + stride;
            fits(self.last, self.moves - self.trailing) && fits(number, moves_before)
        })
    }
}

/// Joins the lines of each game.
pub(super) fn entries<'a>(
    lines: impl Iterator<Item = (&'a str, usize)>,
) -> impl Iterator<Item = Entry<'a>> {
    let mut lines = lines.peekable();
    iter::from_fn(move || {
        let (text, line) = lines.next()?;
        let may_be_numbered = text.trim_start_matches(is_separator).starts_with(char::is_numeric);
        let numbering =
            may_be_numbered.then(|| Numbering::of(text, 0)).flatten().unwrap_or_default();
        let mut entry = Entry { text: text.into(), line, numbering, gap: None };
        while entry.numbering.first == Some(1)
            && let Some(next) =
                lines.peek().and_then(|(text, _)| Numbering::of(text, entry.numbering.last))
            && let Some((text, _)) = lines.next_if(|_| entry.numbering.goes_on(next))
        {
            let before = entry.numbering.moves + next.leading;
            let misfit = next.first.filter(|&number| !entry.numbering.is_due(number, before));
            entry.gap = entry.gap.or(misfit.map(|number| (number, before)));
            entry.numbering = entry.numbering.with(text);
            entry.text.to_mut().extend([" ", text]);
        }
        Some(entry)
    })
}

//! Results and scores as the texts that RenLib and Rapfi draw on a move's point.
//!
//! `W21` wins by move 21, `L*` loses, `57%` is its player's win rate, and `v-700` its score. `X`,
//! `!` and `D` are marks. A person's label follows after a space; one that could be taken for any
//! of these has a space more before it.

use super::YixinRecord;
use super::evaluation::checked_score;
use crate::game::Score;

/// Rapfi reads a text that starts with one of these as a result or a score.
const RAPFIS_LETTERS: [char; 6] = ['W', 'L', 'a', 'c', 'v', 'm'];

/// Where a text stands.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// On the board after the move.
    pub(super) stones: usize,
    pub(super) empty_points: usize,
    /// Whether it is in a library. In other SGF, single letters only name variations.
    pub(super) is_library: bool,
    /// Whether the position has the labels `A`, `B` or `C`, so that `D` is but the next.
    pub(super) is_lettered: bool,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct BoardText<'a> {
    /// For the side to move after the move.
    pub(super) score: Option<Score>,
    pub(super) mark: Option<char>,
    pub(super) label: &'a str,
}

impl Context {
    pub(super) fn read(self, text: &str) -> BoardText<'_> {
        let mut read = BoardText { label: text, ..BoardText::default() };
        loop {
            let (word, rest) = read.label.split_once(' ').unwrap_or((read.label, ""));
            match word {
                "" if self.is_library => return BoardText { label: rest, ..read },
                "X" | "!" | "D" if self.is_library && !(word == "D" && self.is_lettered) => {
                    read.mark = word.chars().next().map(|mark| mark.to_ascii_lowercase());
                }
                _ if read.score.is_none() && self.score(word).is_some() => {
                    read.score = self.score(word);
                }
                _ => break,
            }
            read.label = rest;
        }
        if !self.is_library || read.label != text {
            return read;
        }
        match text {
            // These may also be a person's letters, and so they stay.
            "a" => BoardText { score: self.score("W"), ..read },
            "c" => BoardText { score: self.score("L"), ..read },
            _ => self.read_ending(text).unwrap_or(read),
        }
    }

    /// Rapfi writes a result or a win rate straight after the label.
    fn read_ending(self, text: &str) -> Option<BoardText<'_>> {
        let start = match text.strip_suffix('%') {
            Some(rate) => rate.rmatch_indices(|c: char| c.is_ascii_digit()).take(2).last()?.0,
            None => text.rfind(['W', 'L']).filter(|&start| start + 1 < text.len())?,
        };
        let (label, word) = text.split_at(start);
        Some(BoardText { score: Some(self.score(word)?), mark: None, label })
    }

    fn score(self, word: &str) -> Option<Score> {
        let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        if let Some(percent) = word.strip_suffix('%').filter(|text| digits(text)) {
            // Rapfi rounds down.
            let rate = (f64::from(percent.parse::<u8>().ok().filter(|&n| n <= 100)?.min(99)) + 0.5)
                / 100.0;
            let points = f64::from(Score::SCALE) * (rate / (1.0 - rate)).ln();
            return Some(Score::estimate(-points.round() as i32));
        }
        let (letter, number) = word.split_at_checked(1)?;
        let wins = match letter {
            "v" => return Some(-Score::estimate(number.parse().ok()?)),
            "m" if self.is_library => return Some(Score::estimate(number.parse().ok()?)),
            "W" | "L" => letter == "W",
            "w" | "l" if self.is_library => letter == "w",
            _ => return None,
        };
        let number = match number {
            "" | "*" => None,
            _ => Some(number.parse::<usize>().ok().filter(|_| digits(number))?),
        };
        // Rapfi reads the number of the last move, but writes how many moves are left.
        let fits = |plies: &usize| plies.is_multiple_of(2) == wins;
        let plies = number.and_then(|number| {
            [self.stones, 1].into_iter().filter_map(|past| number.checked_sub(past)).find(fits)
        });
        let plies = plies.unwrap_or(usize::MAX).min(self.empty_points);
        Some(checked_score(if wins { plies as i64 - 30_000 } else { 30_000 - plies as i64 }))
    }

    /// The text of a move that leads to a position with this `record`. It may be empty.
    pub(super) fn write(self, record: Option<YixinRecord>, label: &str) -> String {
        let mut words = Vec::new();
        if let Some(record) = record {
            let length = record.plies().map_or("*".to_owned(), |n| (self.stones + n).to_string());
            words.extend(match record.result {
                Some(letter) => Some(format!("{}{length}", letter.to_ascii_uppercase())),
                None => record.win_rate(),
            });
            let mark = record.label.filter(|mark| matches!(mark, 'x' | '!' | 'd'));
            words.extend(mark.map(|mark| mark.to_ascii_uppercase().to_string()));
        }
        if !label.is_empty() {
            let is_plain = self.read(label) == BoardText { label, ..BoardText::default() }
                && !(words.is_empty() && label.starts_with(RAPFIS_LETTERS));
            words.push(if is_plain { label.to_owned() } else { format!(" {label}") });
        }
        words.join(" ")
    }
}

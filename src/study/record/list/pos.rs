//! Pos notation: `h8i9`, with any move numbers and separators, and perhaps a result.

use anyhow::{Result, bail};

use crate::game::{GameError, Size};
use crate::study::record::GameResult;
use crate::study::record::replay::LineBuilder;
use crate::study::record::text::{excerpt, words};

/// In place of the loser's next move.
const RESIGN: [&str; 2] = ["resign", "resigns"];
/// What may stand between two moves of one word. Alone, some of them could mean a pass.
const JOINERS: [char; 7] = ['-', '–', '+', '/', '.', ':', '·'];

#[derive(Clone, Copy)]
pub(in crate::study::record) enum Token<'a> {
    Number(u16),
    /// One move or several, unless it is damaged.
    Moves(&'a str),
    /// A score, or PGN's `*` for none.
    End(Option<GameResult>),
}

/// A number may lack its dot if it comes first, or goes on from one that did. Any other would
/// rather be a part of a damaged move.
pub(in crate::study::record) fn tokens(line: &str) -> impl Iterator<Item = Token<'_>> {
    tokens_after(line, None)
}

/// The tokens of a line that may go on from the number `last_bare`.
pub(super) fn tokens_after(
    line: &str,
    mut last_bare: Option<u16>,
) -> impl Iterator<Item = Token<'_>> {
    let parts = words(line).flat_map(|word| word.split("->"));
    let parts = parts.flat_map(|word| word.split(['_', '>', '→'])).filter(|word| !word.is_empty());
    parts.enumerate().flat_map(move |(index, word)| {
        if !word.starts_with(char::is_alphabetic)
            && let result = GameResult::of_score(word)
            && (result.is_some() || word == "*")
        {
            return [Some(Token::End(result)), None].into_iter().flatten();
        }
        let (digits, rest) = word.split_once(['.', ')', ':']).unwrap_or((word, ""));
        let is_bare = digits == word;
        let is_due = |&number: &u16| {
            let step = last_bare.and_then(|last| number.checked_sub(last));
            !is_bare || index == 0 || matches!(step, Some(1 | 2))
        };
        let Some(number) = digits.parse().ok().filter(is_due) else {
            return [Some(Token::Moves(word)), None].into_iter().flatten();
        };
        last_bare = is_bare.then_some(number);
        // `4... h7` repeats a number for white's move.
        let moves = rest.trim_start_matches('.');
        let number = (moves == rest).then_some(number);
        let moves = Some(moves).filter(|moves| !moves.is_empty());
        [number.map(Token::Number), moves.map(Token::Moves)].into_iter().flatten()
    })
}

pub(in crate::study::record) fn read(line: &str, builder: &mut LineBuilder) -> Result<()> {
    let mut has_ended = false;
    for token in tokens(line) {
        match token {
            Token::Number(_) => {}
            Token::Moves(word) if has_ended => bail!("{} follows the result", excerpt(word)),
            Token::Moves(word) if RESIGN.iter().any(|own| own.eq_ignore_ascii_case(word)) => {
                let winner = !builder.turn();
                builder.record.header.set_result(Some(GameResult::Win(winner)));
                has_ended = true;
            }
            Token::Moves(word) => read_word(word, builder)?,
            Token::End(result) => {
                builder.record.header.set_result(result);
                has_ended = true;
            }
        }
    }
    Ok(())
}

pub(in crate::study::record) fn read_word(mut rest: &str, builder: &mut LineBuilder) -> Result<()> {
    while !rest.is_empty() {
        let after = match rest.split_at_checked(Size::PASS.len()) {
            Some((start, after)) if start.eq_ignore_ascii_case(Size::PASS) => {
                builder.add(None).map(|_| after)?
            }
            _ => read_label(rest, builder)?,
        };
        rest = after.strip_prefix(JOINERS).unwrap_or(after);
    }
    Ok(())
}

/// Plays the move that `text` starts with, and returns the rest.
fn read_label<'a>(text: &'a str, builder: &mut LineBuilder) -> Result<&'a str> {
    let after = text
        .trim_start_matches(|c: char| c.is_ascii_alphabetic())
        .trim_start_matches(|c: char| c.is_ascii_digit());
    let label = &text[..text.len() - after.len()];
    match builder.size().parse_label(label) {
        Err(error @ GameError::BadLabel) => {
            bail!("move {} ({}) cannot be read: {error}", builder.number(), excerpt(text));
        }
        point => builder.place(point.ok(), || excerpt(label))?,
    };
    Ok(after)
}

/// How many points a text seems to name.
pub(in crate::study::record) fn count_labels(text: &str) -> usize {
    let is_label = |pair: &&[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    text.as_bytes().windows(2).filter(is_label).count()
}

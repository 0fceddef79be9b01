//! Lists with a game or an opening on each line, in pos notation (`h8i9`) or as Gomocup's
//! offsets from the centre (`0,0, 1,-1`).

pub(super) mod pos;
mod wrapping;

use anyhow::{Context, Result, anyhow};

use super::log::Parser;
use super::replay::LineBuilder;
use super::text::{self, excerpt, integer, is_separator, words};
use super::{Record, playok};
use crate::game::{Point, Size, opening_named, opening_numbered};
use pos::Token;
use wrapping::{Entry, entries};

/// The most lines of a title above the first game.
const MAX_TITLE_LINES: usize = 8;

/// What a spreadsheet puts in place of a number. It is a damaged move, and starts no remark.
const CELL_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

fn without_remark(line: &str) -> &str {
    let is_remark =
        |&start: &usize| !CELL_ERRORS.iter().any(|cell| line[start..].starts_with(cell));
    line.find('#').filter(is_remark).map_or(line, |start| &line[..start])
}

/// The lines that hold something, without their remarks.
fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    text::lines(text)
        .map(|(line, number)| (without_remark(line), number))
        .filter(|(line, _)| !line.chars().all(is_separator))
}

/// Whether a line is meant as moves, though it may be damaged.
pub(super) fn starts_with_move(line: &str) -> bool {
    if !is_pos(line) {
        return words(line).take(2).filter(|word| integer(word).is_some()).count() == 2;
    }
    let mut words = pos::tokens(line).filter(|token| !matches!(token, Token::Number(_)));
    words.next().is_some_and(|token| {
        let Token::Moves(word) = token else { return false };
        let digits = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        matches!(word.len() - digits.len(), 1 | 2)
            && digits.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// Whether a line that cannot be read is more like a damaged game than like a title.
fn is_like_game(line: &str) -> bool {
    pos::count_labels(line) > 1 || words(line).filter_map(integer).nth(2).is_some()
}

/// How many lines of a title stand above the first game; `None` if the text is no list.
pub(super) fn title_lines(text: &str) -> Option<usize> {
    let mut entries = entries(lines(text)).take(MAX_TITLE_LINES + 1).peekable();
    if entries.peek().is_none_or(|entry| starts_with_move(&entry.text)) {
        return Some(0);
    }
    // Prose and tables have lines that start like moves, so here the whole line must be some.
    let largest = Size::square(Size::MAX_SIDE.into()).ok()?;
    entries.position(|entry| read_moves(&entry.text, largest).is_ok_and(|moves| moves.len() > 1))
}

pub(super) fn parser(text: &str, size: Size) -> Parser<'_> {
    let mut title = title_lines(text).unwrap_or(0);
    let (mut entries, mut has_warned) = (entries(lines(text)), false);
    let mut was_numbered = false;
    Box::new(move |log| {
        loop {
            let Entry { text, line, numbering, gap } = entries.next()?;
            log.line = Some(line);
            let is_title = title > 0 && !is_like_game(&text);
            title = title.saturating_sub(1);
            if is_title {
                log.warn(format_args!("{} is not moves, and was taken as a title", excerpt(&text)));
                continue;
            }
            if std::mem::replace(&mut was_numbered, numbering.numbers > 1)
                && numbering.first.is_none()
            {
                log.warn("it has no number to go on with the moves before it, so it begins a game");
            }
            // A list whose games are numbered needs to be told only once.
            if let Some(number @ 2..) = numbering.first
                && (numbering.numbers > 1 || !std::mem::replace(&mut has_warned, true))
            {
                log.warn(format_args!(
                    "number {number} does not go on with the moves before it, so it begins a game"
                ));
            }
            return Some(read_line(&text, size).and_then(|record| match gap {
                Some((number, moves)) => Err(anyhow!(
                    "number {number} follows {moves} moves, so some are missing or extra"
                )),
                None => Ok(record),
            }));
        }
    })
}

/// Reads one game in either notation. An empty line is an empty board.
pub(crate) fn read_line(line: &str, size: Size) -> Result<Record> {
    let mut builder = LineBuilder::new(size);
    read_into(line, &mut builder)?;
    Ok(builder.finish())
}

/// Reads a position as a person gives it to a command: moves, which an opening's name may begin,
/// or an opening's number alone.
pub(crate) fn read_position(text: &str, size: Size) -> Result<Record> {
    let text = text.trim();
    // A name in characters needs no space after it.
    let is_latin = text.starts_with(|c: char| c.is_ascii());
    let end = text.find(|c: char| !c.is_alphabetic() || (!is_latin && c.is_ascii()));
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    let named = opening_named(name, size).map(|stones| (stones, rest));
    match named.or_else(|| Some((opening_numbered(text, size)?, ""))) {
        Some((stones, rest)) => read_line(&format!("{} {rest}", write_pos(&stones, size)), size),
        None => read_line(text, size),
    }
}

pub(super) fn read_into(line: &str, builder: &mut LineBuilder) -> Result<()> {
    match is_pos(line) {
        true if playok::has_choice(line) => playok::read_untagged(line, builder),
        true => pos::read(line, builder),
        false => read_offsets(line, builder),
    }
}

/// The points of one line, in either notation.
pub(crate) fn read_moves(line: &str, size: Size) -> Result<Vec<Point>> {
    Ok(read_line(line, size)?.main_line().points())
}

/// Moves in pos notation, with no line end.
pub(crate) fn write_pos(moves: &[Point], size: Size) -> String {
    size.labels(moves).concat()
}

/// Moves in pos notation have letters.
fn is_pos(line: &str) -> bool {
    words(line).any(|word| word.contains(char::is_alphabetic) && integer(word).is_none())
}

fn read_offsets(line: &str, builder: &mut LineBuilder) -> Result<()> {
    let (size, center) = (builder.size(), builder.size().center());
    let mut offsets = words(line)
        .map(|word| integer(word).with_context(|| format!("{} is not an offset", excerpt(word))));
    while let Some(dx) = offsets.next().transpose()? {
        let dy =
            offsets.next().with_context(|| format!("the last offset, {dx}, has no pair"))??;
        let point =
            size.point(dx.saturating_add(center.x.into()), dy.saturating_add(center.y.into()));
        builder.place(point, || format!("{dx},{dy}"))?;
    }
    Ok(())
}

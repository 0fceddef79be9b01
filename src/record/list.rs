//! Lists with a game or an opening on each line, in pos notation (`h8i9`) or as Gomocup's
//! offsets from the centre (`0,0, 1,-1`).

use anyhow::{Context, Result, bail};

use super::Record;
use super::log::Parser;
use super::replay::Scribe;
use super::text::{self, excerpt, integer, is_separator, words};
use crate::game::{GameError, Point, Size};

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
    pos_words(line).next().is_some_and(|word| {
        let digits = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        matches!(word.len() - digits.len(), 1 | 2)
            && digits.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// Whether a line that cannot be read is more like a damaged game than like a title.
fn is_like_game(line: &str) -> bool {
    let is_label = |pair: &&[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    line.as_bytes().windows(2).filter(is_label).nth(1).is_some()
        || words(line).filter_map(integer).nth(2).is_some()
}

/// How many lines of a title stand above the first game; `None` if the text is no list.
pub(super) fn title_lines(text: &str) -> Option<usize> {
    let mut lines = lines(text).map(|(line, _)| line).take(MAX_TITLE_LINES + 1).peekable();
    if lines.peek().is_none_or(|line| starts_with_move(line)) {
        return Some(0);
    }
    // Prose and tables have lines that start like moves, so here the whole line must be some.
    let largest = Size::square(Size::MAX_SIDE.into()).ok()?;
    lines.position(|line| read_moves(line, largest).is_ok_and(|moves| moves.len() > 1))
}

pub(super) fn parser(text: &str, size: Size) -> Parser<'_> {
    let mut title = title_lines(text).unwrap_or(0);
    let mut lines = lines(text);
    let first_number =
        |(line, _): (&str, _)| split_number(words(line).next()?).0.filter(|_| is_pos(line));
    let numbers: Vec<_> = lines.clone().skip(title).take(2).map(first_number).collect();
    let mut is_numbered = matches!(numbers[..], [Some(first), Some(second)] if first < second);
    Box::new(move |log| {
        loop {
            let (line, number) = lines.next()?;
            log.line = Some(number);
            let is_title = title > 0 && !is_like_game(line);
            title = title.saturating_sub(1);
            if is_title {
                log.warn(format_args!("{} is not moves, and was taken as a title", excerpt(line)));
                continue;
            }
            if std::mem::take(&mut is_numbered) {
                log.warn(
                    "the lines are numbered, and each was taken as a game of its own; \
                     if they are one game, put its moves on one line",
                );
            }
            return Some(read_line(line, size));
        }
    })
}

/// Reads one game in either notation. An empty line is an empty board.
pub(crate) fn read_line(line: &str, size: Size) -> Result<Record> {
    let mut scribe = Scribe::new(size);
    read_into(line, &mut scribe)?;
    Ok(scribe.finish())
}

pub(super) fn read_into(line: &str, scribe: &mut Scribe) -> Result<()> {
    if is_pos(line) { read_pos(line, scribe) } else { read_offsets(line, scribe) }
}

/// The points of one line, in either notation.
pub(crate) fn read_moves(line: &str, size: Size) -> Result<Vec<Point>> {
    Ok(read_line(line, size)?.main_line().points())
}

/// Moves in pos notation, with no line end.
pub(crate) fn write_pos(moves: &[Point], size: Size) -> String {
    moves.iter().map(|&point| size.label(point)).collect()
}

/// `12.h8` and `12)h8` are 12 and `h8`, and `12` is a number alone.
fn split_number(word: &str) -> (Option<u16>, &str) {
    let (number, rest) = word.split_once(['.', ')', ':']).unwrap_or((word, ""));
    number.parse().map_or((None, word), |number| (Some(number), rest))
}

/// The words of a line without their move numbers. Only the first number may lack its dot, since
/// any other would rather be a part of a damaged move.
fn pos_words(line: &str) -> impl Iterator<Item = &str> {
    let without_number = |(index, word): (usize, _)| match str::parse::<u16>(word) {
        Ok(_) if index > 0 => word,
        _ => split_number(word).1,
    };
    words(line).enumerate().map(without_number).filter(|word| !word.is_empty())
}

pub(super) fn read_pos(line: &str, scribe: &mut Scribe) -> Result<()> {
    for mut rest in pos_words(line) {
        if rest.eq_ignore_ascii_case("pass") {
            scribe.add(None)?;
            continue;
        }
        while !rest.is_empty() {
            let after = rest
                .trim_start_matches(|c: char| c.is_ascii_alphabetic())
                .trim_start_matches(|c: char| c.is_ascii_digit());
            let label = &rest[..rest.len() - after.len()];
            match scribe.size().parse_label(label) {
                Err(error @ GameError::BadLabel) => {
                    bail!("move {} ({}) cannot be read: {error}", scribe.number(), excerpt(rest));
                }
                point => scribe.place(point.ok(), || excerpt(label))?,
            };
            rest = after;
        }
    }
    Ok(())
}

/// Moves in pos notation have letters.
fn is_pos(line: &str) -> bool {
    words(line).any(|word| word.contains(char::is_alphabetic) && integer(word).is_none())
}

fn read_offsets(line: &str, scribe: &mut Scribe) -> Result<()> {
    let (size, center) = (scribe.size(), scribe.size().center());
    let mut offsets = words(line)
        .map(|word| integer(word).with_context(|| format!("{} is not an offset", excerpt(word))));
    while let Some(dx) = offsets.next().transpose()? {
        let dy =
            offsets.next().with_context(|| format!("the last offset, {dx}, has no pair"))??;
        let point =
            size.point(dx.saturating_add(center.x.into()), dy.saturating_add(center.y.into()));
        scribe.place(point, || format!("{dx},{dy}"))?;
    }
    Ok(())
}

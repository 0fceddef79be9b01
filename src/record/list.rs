//! Lists with a game or an opening on each line, in pos notation (`h8i9`) or as Gomocup's
//! offsets from the centre (`0,0, 1,-1`).

use anyhow::{Context, Result, bail, ensure};

use super::game::{Game, Replay};
use super::text::{self, excerpt};
use crate::game::{GameError, Point, Position, Rule, Size};

pub(super) fn read(text: &str, size: Size) -> Result<Vec<Game>> {
    read_lines(text, |line| read_line(line, size))
}

/// Reads a list of openings: at least one, each with play left in it. An error names the line.
pub(crate) fn read_openings(bytes: &[u8], rule: Rule, size: Size) -> Result<Vec<Vec<Point>>> {
    let openings = read_lines(&text::decode(bytes)?, |line| {
        let position: Position = read_line(line, size)?.position(rule)?;
        ensure!(position.outcome().is_none(), "the opening ends the game");
        Ok(position.moves().to_vec())
    })?;
    ensure!(!openings.is_empty(), "there is no opening in it");
    Ok(openings)
}

/// Reads one game in either notation. An empty line is an empty board.
pub(crate) fn read_line(line: &str, size: Size) -> Result<Game> {
    let mut replay = Replay::new(size);
    if line.contains(char::is_alphabetic) {
        read_pos(line, &mut replay)?;
    } else {
        read_offsets(line, &mut replay)?;
    }
    Ok(replay.finish(None))
}

/// The moves of one line, in either notation.
pub(crate) fn read_moves(line: &str, size: Size) -> Result<Vec<Point>> {
    Ok(read_line(line, size)?.moves)
}

/// Moves in pos notation, with no line end.
pub(crate) fn write_pos(moves: &[Point], size: Size) -> String {
    moves.iter().map(|&point| size.label(point)).collect()
}

fn read_lines<T>(text: &str, read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let games = (text.lines().zip(1..))
        .map(|(line, number)| (line.split('#').next().unwrap_or_default(), number))
        .filter(|(line, _)| !line.chars().all(is_separator))
        .map(|(line, number)| read(line).with_context(|| format!("line {number}")));
    super::collect_games(games)
}

/// Quotes count too: spreadsheets put them around a line that holds commas.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

fn read_pos(line: &str, replay: &mut Replay) -> Result<()> {
    let size = replay.position().size();
    for word in words(line) {
        let mut rest = without_move_number(word);
        while !rest.is_empty() {
            let after = rest
                .trim_start_matches(|c: char| c.is_ascii_alphabetic())
                .trim_start_matches(|c: char| c.is_ascii_digit());
            let label = &rest[..rest.len() - after.len()];
            match size.parse_label(label) {
                Err(error @ GameError::BadLabel) => {
                    let number = replay.position().moves().len() + 1;
                    bail!("move {number} ({}) cannot be read: {error}", excerpt(rest));
                }
                point => replay.play(point.ok(), &excerpt(label))?,
            }
            rest = after;
        }
    }
    Ok(())
}

/// `12.h8` is `h8`.
fn without_move_number(word: &str) -> &str {
    match word.split_once('.') {
        Some((number, rest)) if number.parse::<u16>().is_ok() => rest,
        _ => word,
    }
}

fn read_offsets(line: &str, replay: &mut Replay) -> Result<()> {
    let size = replay.position().size();
    let center = size.center();
    let mut offsets = words(line).map(|word| {
        let offset = word.replace('\u{2212}', "-").parse::<i16>().ok();
        offset.map(i32::from).with_context(|| format!("{} is not an offset", excerpt(word)))
    });
    while let Some(dx) = offsets.next().transpose()? {
        let dy =
            offsets.next().with_context(|| format!("the last offset, {dx}, has no pair"))??;
        let point = size.point(i32::from(center.x) + dx, i32::from(center.y) + dy);
        replay.play(point, &format!("{dx},{dy}"))?;
    }
    Ok(())
}

//! Piskvork's format: a header, a line `x,y,ms` for each move, counted from 1, and a trailer.

use std::fmt::Write;

use anyhow::{Context, Result, bail};

use super::game::{Game, Replay, rule_named};
use super::text::{excerpt, one_line};
use crate::game::{Color, Size, Stone};

const MAGIC: &str = "Piskvorky";

/// A line that is not blank, and its number.
type Line<'a> = (&'a str, usize);

pub(super) fn is_psq(text: &str) -> bool {
    is_header(text.trim_start())
}

fn is_header(line: &str) -> bool {
    line.split_at_checked(MAGIC.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(MAGIC) && rest.trim_start().starts_with(char::is_numeric)
    })
}

pub(super) fn read(text: &str) -> Result<Vec<Game>> {
    let mut lines =
        text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()).peekable();
    super::collect_games(std::iter::from_fn(|| {
        let header = lines.next()?;
        Some(read_game(header, std::iter::from_fn(|| lines.next_if(|(line, _)| !is_header(line)))))
    }))
}

fn read_game<'a>((header, number): Line, body: impl Iterator<Item = Line<'a>>) -> Result<Game> {
    let (size, swapped) = read_header(header).with_context(|| format!("line {number}"))?;
    let mut body = body.peekable();
    let mut replay = Replay::new(size);
    let mut times = Vec::new();
    let mut warning = None;
    while let Some((x, y, time)) = body.peek().and_then(|(line, _)| read_move(line)) {
        let number = body.next().map_or(0, |(_, number)| number);
        let point = size.point(x.saturating_sub(1), y.saturating_sub(1));
        let occupied = point.and_then(|point| replay.position().stone(point));
        let before_names = body.peek().is_some_and(|(line, _)| !is_numeric(line));
        match replay.play(point, &format!("{x},{y}")).with_context(|| format!("line {number}")) {
            Ok(()) => times.push(time),
            // Gomocup's judge records the move that lost the game this way.
            Err(error) if matches!(occupied, Some(Stone::Of(_))) && before_names => {
                warning = Some(format!("{error:#}; the game ends before it"));
            }
            Err(error) => return Err(error),
        }
    }
    let (mut players, league) = read_trailer(body)?;
    if swapped {
        players.reverse();
    }
    Ok(Game { times, players, warning, ..replay.finish(league.and_then(rule_named)) })
}

/// The size, and whether the second player named had black.
fn read_header(header: &str) -> Result<(Size, bool)> {
    let mut fields = header[MAGIC.len()..].split(',').map(str::trim);
    let sides = fields.next().and_then(|size| size.split_once(['x', 'X']));
    let Some((Ok(width), Ok(height))) = sides.map(|(w, h)| (w.trim().parse(), h.trim().parse()))
    else {
        bail!("the header gives no size, such as {MAGIC} 15x15");
    };
    Ok((Size::new(width, height)?, fields.nth(1) == Some("1")))
}

fn read_move(line: &str) -> Option<(i32, i32, u32)> {
    let mut fields = line.split(',').map(str::trim);
    let (x, y) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    Some((x, y, fields.next().and_then(|time| time.parse().ok()).unwrap_or(0)))
}

/// Whether a line is a move, a damaged one or a code, and so no name.
fn is_numeric(line: &str) -> bool {
    let is_digits = |text: &str| text.chars().all(|c| c.is_ascii_digit() || ",- ".contains(c));
    let mut fields = line.split(',').map(|field| field.trim().parse::<u32>().is_ok());
    let is_damaged_move = fields.next() == Some(true) && fields.any(|is_number| is_number);
    read_move(line).is_some() || is_digits(line) || is_damaged_move
}

/// The two names, and the league of the line that Gomocup's archives add (`2,Renju`).
fn read_trailer<'a>(
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<([String; 2], Option<&'a str>)> {
    let mut trailer: Vec<Line> = Vec::new();
    for line in lines {
        if line.0.contains(',') && is_numeric(line.0) {
            let (broken, number) = trailer.first().unwrap_or(&line);
            bail!("line {number}: {} is not a move, such as 8,8,0", excerpt(broken));
        }
        if trailer.len() < 4 {
            trailer.push(line);
        }
    }
    let is_code = |line: &str| line.parse::<i32>().is_ok();
    let (players, rest) = match trailer.as_slice() {
        [(first, _), (second, _), rest @ ..]
            if !is_code(first) || rest.first().is_some_and(|(line, _)| is_code(line)) =>
        {
            ([first.to_string(), second.to_string()], rest)
        }
        rest => (Default::default(), rest),
    };
    Ok((players, rest.get(1).and_then(|(line, _)| Some(line.split_once(',')?.1))))
}

pub(super) fn write(game: &Game) -> String {
    let mut text = format!("{MAGIC} {}, 11:11, 0\n", game.size);
    for (index, point) in game.moves.iter().enumerate() {
        let time = game.times.get(index).unwrap_or(&0);
        let _ = writeln!(text, "{},{},{time}", point.x + 1, point.y + 1);
    }
    if game.players.iter().any(|name| !name.is_empty()) {
        for color in Color::BOTH {
            let name = one_line(&game.players[color]);
            // The format has no escapes, so quotes keep a name from being read as anything else.
            let plain = !is_numeric(name.trim()) && !is_header(name.trim());
            let _ = if plain { writeln!(text, "{name}") } else { writeln!(text, "\"{name}\"") };
        }
    }
    text + "-1\n"
}

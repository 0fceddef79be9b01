//! ShowRenju's `.bdt`, which RenLib reads and writes. A line is a game:
//! `2024,Cup=[black,white,+,888979,5A,swap,comment]`.
//!
//! A move is two hexadecimal digits, the column and the row from 1 at the bottom left.

use anyhow::{Context, Result, bail, ensure};

use super::log::{Log, Parser};
use super::replay::LineBuilder;
use super::text::{self, excerpt, integer, is_separator};
use super::{GameResult, NodeId, Record, renlib};
use crate::game::Color;
use crate::study::problem::Cause;

const START: &str = "=[";

/// The fields after `=[`, each trimmed. The comment, which is last, may have commas.
fn fields(inside: &str) -> [&str; 7] {
    let mut fields = inside.splitn(7, ',').map(str::trim);
    [(); 7].map(|()| fields.next().unwrap_or_default())
}

/// Where the first game's line is.
pub(super) fn find(text: &str) -> Option<usize> {
    let is_game = |(_, inside): (&str, &str)| {
        let [_, _, result, moves, ..] = fields(inside.trim_end().trim_end_matches(']'));
        let has_moves = moves.len() >= 4 && moves.bytes().all(|byte| byte.is_ascii_hexdigit());
        matches!(result, "+" | "-" | "=") || (has_moves && matches!(result, "" | "?"))
    };
    // This spares the other formats a walk through their lines.
    text.find(START)?;
    text::find_line(text, |line| line.split_once(START).is_some_and(is_game))
}

pub(super) fn parser(text: &str) -> Parser<'_> {
    let mut lines = text::rows(text).skip_while(|(line, _)| !line.contains(START));
    Box::new(move |log| {
        let (line, number) = lines.next()?;
        log.line = Some(number);
        Some(read_game(line.trim_start_matches('"'), log))
    })
}

fn read_game(line: &str, log: &mut Log) -> Result<Record> {
    let (event, rest) = line.split_once(START).with_context(|| {
        format!("{} is not a game, such as 2024,Cup=[ann,bob,+,8889,,,]", excerpt(line))
    })?;
    let inside = match rest.rsplit_once(']') {
        Some((inside, after)) => {
            ensure!(!inside.contains(START), "the line holds more than one game");
            ensure!(after.chars().all(is_separator), "{} follows the game", excerpt(after));
            inside
        }
        None if rest.matches(',').count() < 4 => {
            bail!(Cause::CutOff.saying("it is cut off before its moves end"))
        }
        None => {
            log.warn_of(Cause::MayBeCutOff, "it lacks its last ], and may be cut off");
            rest
        }
    };
    let [black, white, result, moves, fifth, swap, comment] = fields(inside);
    let mut builder = LineBuilder::renju();
    builder.record.tree[NodeId::ROOT].add_comment(comment);
    let header = &mut builder.record.header;
    header.players = [black, white].map(str::to_owned);
    header.set_result(match result {
        "+" => Some(GameResult::Win(Color::Black)),
        "-" => Some(GameResult::Win(Color::White)),
        "=" => Some(GameResult::Draw),
        "" | "?" => None,
        _ => bail!("its result is {}, and not +, - or =", excerpt(result)),
    });
    let dated = event.split_once(',').and_then(|(year, event)| match year.trim() {
        "" => Some((String::new(), event)),
        year => Some((integer(year)?.to_string(), event)),
    });
    let (year, event) = dated.unwrap_or((String::new(), event));
    (header.date, header.event) = (year, event.trim().to_owned());
    let details = [("5A", fifth), ("swap", swap)].into_iter();
    header.add_details(details.filter(|(_, value)| !matches!(*value, "" | "?")));
    for pair in moves.as_bytes().chunks(2) {
        read_move(pair, &mut builder)?;
    }
    Ok(builder.finish())
}

fn read_move(pair: &[u8], builder: &mut LineBuilder) -> Result<()> {
    let text = || excerpt(&String::from_utf8_lossy(pair));
    let digit = |index| char::from(*pair.get(index)?).to_digit(16).map(u32::cast_signed);
    match digit(0).zip(digit(1)) {
        Some((0, 0)) => builder.add(None),
        Some((column, row)) => {
            builder.place(builder.size().point(column - 1, i32::from(renlib::SIDE) - row), text)
        }
        None => bail!("move {} ({}) is not two hexadecimal digits", builder.number(), text()),
    }
    .map(drop)
}

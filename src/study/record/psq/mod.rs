//! Piskvork's format: a header, a line `x,y,ms` for each move, counted from 1, and a trailer.

mod ending;

use std::iter;

use anyhow::{Context, Result, anyhow, bail};

use super::header::rule_named;
use super::log::{Log, Parser};
use super::replay::LineBuilder;
use super::text::{self, count_lines, excerpt, integer, is_separator, one_line, words};
use super::{GameResult, Line, Record};
use crate::game::{Color, Size};
use crate::study::problem::{AtLine, Cause};
pub(super) use ending::are_programs;
use ending::{CODES, Ending, TIMEOUT, UNSTATED};

const MAGIC: &str = "Piskvorky";
/// Keeps a name from being read as anything else, since the format has no escapes.
const QUOTE: char = '\'';

/// A line that is not blank, and its number.
type Row<'a> = (&'a str, usize);

/// Where the first header is.
pub(super) fn find(text: &str) -> Option<usize> {
    text::find_line(text, |line| after_magic(line).is_some())
}

/// The rest of a line that is a header.
fn after_magic(line: &str) -> Option<&str> {
    let (start, rest) = line.trim_start_matches(is_separator).split_at_checked(MAGIC.len())?;
    let is_header = start.eq_ignore_ascii_case(MAGIC)
        && rest.trim_start_matches(is_separator).starts_with(char::is_numeric);
    is_header.then_some(rest)
}

pub(super) fn parser(text: &str) -> Parser<'_> {
    let mut rows = text::rows(text).peekable();
    let open_line = (!text.ends_with('\n')).then(|| count_lines(text) + 1);
    Box::new(move |log| {
        let header = rows.find_map(|(line, number)| Some((after_magic(line)?, number)))?;
        let body = iter::from_fn(|| rows.next_if(|(line, _)| after_magic(line).is_none()));
        Some(read_game(header, body, open_line, log))
    })
}

/// `open_line` is the number of the file's last line, if that has no end and so may be cut short.
fn read_game<'a>(
    header: Row,
    body: impl Iterator<Item = Row<'a>>,
    open_line: Option<usize>,
    log: &mut Log,
) -> Result<Record> {
    let (header, mut last) = header;
    let has_person = has_person(header);
    let (size, swapped) = read_header(header).context(AtLine(last))?;
    let (mut body, mut builder) = (body.peekable(), LineBuilder::new(size));
    let mut had_time = false;
    while let Some(((x, y, time), (line, number))) =
        body.peek().and_then(|&row| Some((read_move(row.0)?, row)))
    {
        body.next();
        // `8,1` may be what is left of `8,12,250`.
        let has_time = words(line).nth(2).is_some();
        if had_time && Some(number) == open_line && !has_time && !line.ends_with(is_separator) {
            log.warn(format_args!(
                "line {number}: {} is cut short, and was left out",
                excerpt(line)
            ));
            break;
        }
        had_time = has_time;
        last = number;
        let point = size.point(x.saturating_sub(1), y.saturating_sub(1));
        let is_occupied = point.is_some_and(|point| builder.is_occupied(point));
        let before_names = body.peek().is_some_and(|(line, _)| is_name(line));
        match builder.place(point, || format!("{x},{y}")).context(AtLine(number)) {
            Ok(node) => {
                node.time = Some(time.unwrap_or_else(|text| {
                    log.warn(format_args!("line {number}: {} is not a time", excerpt(text)));
                    0
                }));
            }
            // Gomocup's judge records the move that lost the game this way.
            Err(error) if is_occupied && before_names => {
                log.warn_of(Cause::IllegalLine, format_args!("{error:#}; the game ends before it"));
            }
            Err(error) if x == 0 || y == 0 => bail!("{error:#}; psq counts from 1, not from 0"),
            Err(error) => return Err(error),
        }
    }
    let record = &mut builder.record;
    let ending = read_trailer(body, last, open_line, record, log)?;
    let ending = ending.map(|(code, digit)| Ending { code, digit, has_person });
    if let Some((result, how)) = ending.and_then(|ending| ending.result(record)) {
        record.header.result = result.text().to_owned() + how;
    }
    if swapped {
        record.header.players.reverse();
    }
    Ok(builder.finish())
}

/// The size, and whether the second player named had black.
fn read_header(header: &str) -> Result<(Size, bool)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let sides = header.split_once(['x', 'X', '×']).and_then(|(width, rest)| {
        let rest = rest.trim_start();
        let (height, rest) = rest.split_at(rest.len() - rest.trim_start_matches(is_digit).len());
        Some((width.trim_matches(is_separator).parse().ok()?, height.parse().ok()?, rest))
    });
    let (width, height, rest) =
        sides.with_context(|| format!("the header gives no size, such as {MAGIC} 15x15"))?;
    Ok((Size::new(width, height)?, words(rest).skip(1).last() == Some("1")))
}

/// A seat's level, as in `0:11`, is 0 for a person.
fn has_person(header: &str) -> bool {
    words(header).filter_map(|word| word.split_once(':')).any(|(a, b)| a == "0" || b == "0")
}

/// The column, the row, and the time or what stands in its place.
fn read_move(line: &str) -> Option<(i32, i32, Result<u32, &str>)> {
    let (before, x, rest) = split_word(line);
    let (between, y, rest) = split_word(rest);
    let time = rest.trim_matches(is_separator);
    // An empty field is a number that is missing, and further fields are a second move.
    let commas = |gap: &str| gap.matches([',', ';']).count();
    if commas(between) > 1
        || (commas(before) > 0 && time.is_empty())
        || words(time).nth(2).is_some()
    {
        return None;
    }
    let ms = if time.is_empty() {
        Some(0)
    } else {
        time.parse().ok().or_else(|| integer(time)?.try_into().ok())
    };
    Some((integer(x)?, integer(y)?, ms.ok_or(time)))
}

/// The separators before the first word, that word, and the rest.
fn split_word(text: &str) -> (&str, &str, &str) {
    let (before, text) = text.split_at(text.find(|c| !is_separator(c)).unwrap_or(text.len()));
    let (word, rest) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
    (before, word, rest)
}

/// A positive number with a comma after it is the start of a move.
fn read_code(line: &str) -> Option<i32> {
    integer(line.trim_matches(is_separator)).filter(|&code| code <= 0 || !line.ends_with(','))
}

/// Whether a line is a move or a damaged one, such as `7,x`, `x,7,0`, `7,` and `7:7:0`.
fn is_like_move(line: &str) -> bool {
    if line.starts_with(QUOTE) {
        return false;
    }
    let numbers =
        line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    // A name may have numbers in it, but then it has letters too.
    let is_figures = numbers > 1 && !line.contains(char::is_alphabetic);
    let fields = line.split([',', ';']).filter(|field| !field.trim().is_empty());
    let has_time = fields.skip(2).last().is_some_and(|time| integer(time.trim()).is_some());
    if is_figures || has_time {
        return true;
    }
    let ((before, first, rest), is_number) = (split_word(line), |word| integer(word).is_some());
    let (between, second, _) = split_word(rest);
    let has_fields = [before, between].concat().contains(|c| !matches!(c, ' ' | '"'));
    match is_number(first) {
        true => has_fields || is_number(second),
        false => has_fields && is_number(second) && first.chars().count() <= 2,
    }
}

fn is_name(line: &str) -> bool {
    !is_like_move(line) && read_code(line).is_none()
}

/// Reads the names, the code, and the league that Gomocup's archives add (`2,Renju`). `last` is
/// the number of the line before. Returns the code and the league's digit.
fn read_trailer<'a>(
    rows: impl Iterator<Item = Row<'a>>,
    last: usize,
    open_line: Option<usize>,
    record: &mut Record,
    log: &mut Log,
) -> Result<Option<(i32, Option<i32>)>> {
    let no_move = |(line, number): Row| {
        anyhow!("line {number}: {} is not a move, such as 8,8,0", excerpt(line))
    };
    let mut trailer: Vec<Row> = Vec::new();
    for row in rows {
        if read_move(row.0).is_some() {
            return Err(no_move(*trailer.first().unwrap_or(&row)));
        }
        trailer.extend((trailer.len() < 8).then_some(row));
    }
    let code = |index: usize| read_code(trailer.get(index)?.0);
    let count = [2, 1, 0].into_iter().chain(3..8).find(|&index| code(index).is_some());
    let (names, rest) = trailer.split_at(count.unwrap_or(trailer.len().min(2)));
    if let Some(&row) = names.iter().find(|(line, _)| is_like_move(line)) {
        return Err(no_move(row));
    }
    // A spreadsheet fills a short row with empty fields.
    let name = |(line, _): Row| {
        let field = line.split(",,").next().unwrap_or(line);
        field.trim_end_matches([',', ';']).trim_matches('"').to_owned()
    };
    record.header.players = match *names {
        [black, white, ref more @ ..] => {
            if let Some((line, number)) = more.first() {
                log.warn(format_args!(
                    "line {number}: {} is a third name, and was left out",
                    excerpt(line)
                ));
            }
            [name(black), name(white)]
        }
        // Names come in pairs, so a lone one has an empty line for the other.
        [lone] => match (lone.1 > last + 1, rest.first().is_some_and(|code| code.1 > lone.1 + 1)) {
            (true, false) => [String::new(), name(lone)],
            (_, true) => [name(lone), String::new()],
            _ if lone.0.starts_with(|c: char| c.is_ascii_digit()) => return Err(no_move(lone)),
            _ => [name(lone), String::new()],
        },
        _ => Default::default(),
    };
    let Some(code) = count.and_then(code) else {
        log.warn_of(
            Cause::MayBeCutOff,
            "it lacks the code that ends a game, such as -1, and may be cut off",
        );
        return Ok(None);
    };
    let (_, number) = rest[0];
    if names.is_empty()
        && (!CODES.contains(&code) || (code == TIMEOUT && Some(number) == open_line))
    {
        let text = format!("line {number}: {code} may be a part of a move, and the game cut off");
        log.warn_of(Cause::MayBeCutOff, text);
        return Ok(None);
    }
    let Some(&(league, number)) = rest.get(1) else { return Ok(Some((code, None))) };
    let (_, digit, name) = split_word(league);
    let (digit, name) = (integer(digit), name.trim_matches(is_separator));
    if let Some(rule) = rule_named(name) {
        record.header.set_rule(rule);
    } else if !name.is_empty() {
        let text =
            format!("line {number}: {} names no known rule, and was left out", excerpt(name));
        log.warn_of(Cause::UnknownRuleName, text);
    } else if digit.is_some() {
        let text = format!("line {number}: it names no rule, and may be cut off");
        log.warn_of(Cause::MayBeCutOff, text);
    }
    Ok(Some((code, digit)))
}

/// The digit that is written before the rule.
fn digit(record: &Record) -> Option<i32> {
    record.header.rule().map(|_| match record.header.result() {
        Some(GameResult::Win(Color::Black)) => 1,
        Some(GameResult::Win(Color::White)) => 2,
        _ => 0,
    })
}

/// Whether the moves that are written are just those of the main line.
fn has_all_moves(record: &Record) -> bool {
    let line = record.main_line();
    record.set_up.concat().is_empty() && line.points().len() == line.moves.len()
}

/// The result that a record would be read with once it is written, beyond what its moves show.
pub(super) fn implied_result(record: &Record) -> Option<GameResult> {
    let ending = Ending { code: UNSTATED, digit: digit(record), has_person: false };
    ending.result(record).filter(|_| has_all_moves(record)).map(|(result, _)| result)
}

/// `line` is the record's main line, made plain.
pub(super) fn write(record: &Record, line: &Line) -> String {
    let header = &record.header;
    // People take the seats where a game of programs could be read with a result that it lacks.
    let is_true = has_all_moves(record)
        && implied_result(record).is_none_or(|result| Some(result) == header.result());
    let levels = if is_true || !are_programs(&header.players) { "11:11" } else { "0:0" };
    let mut text = format!("{MAGIC} {}, {levels}, 0\n", header.size);
    for (point, (_, node)) in line.points().into_iter().zip(&line.moves) {
        let time = node.and_then(|id| record.tree[id].time).unwrap_or(0);
        text += &format!("{},{},{time}\n", point.x + 1, point.y + 1);
    }
    if header.players.iter().any(|name| !name.is_empty()) {
        for name in header.players.iter().map(|name| one_line(name)) {
            let is_plain =
                is_name(name.trim()) && read_move(&name).is_none() && after_magic(&name).is_none();
            text += &if is_plain { format!("{name}\n") } else { format!("{QUOTE}{name}{QUOTE}\n") };
        }
    }
    text += &format!("{UNSTATED}\n");
    if let Some((rule, digit)) = header.rule().zip(digit(record)) {
        let league = rule.to_string();
        text += &format!("{digit},{}{}\n", league[..1].to_ascii_uppercase(), &league[1..]);
    }
    text
}

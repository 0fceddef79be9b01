//! Turns lines into commands.

use std::io::BufRead;
use std::iter;
use std::num::IntErrorKind;

use anyhow::{Context, Result, bail, ensure};

use super::command::{Command, DatabaseRequest, Owner, Task};
use super::lines::{COMMENT_COMMAND, Lines, MAX_COMMENT_BYTES};
use super::settings::{KEYS, Setting};
use crate::engine::balance::Request;
use crate::game::{Action, GameError, Point, Score, Size};

/// A block has at most a line for each point of the largest board.
const MAX_BLOCK_LINES: usize = Size::MAX_SIDE as usize * Size::MAX_SIDE as usize;
const MAX_QUOTED_CHARS: usize = 40;

const DATABASE_WITH_BLOCK: [&str; 8] = [
    "yxdeletedatabaseall",
    "yxdeletedatabaseone",
    "yxeditlabeldatabase",
    "yxedittvddatabase",
    "yxquerydatabaseall",
    "yxquerydatabaseallt",
    "yxquerydatabaseone",
    "yxquerydatabasetext",
];
const DATABASE_WITH_FILE_NAME: [&str; 3] = ["yxdbmerge", "yxlibtodb", "yxsetdatabase"];
const UNSUPPORTED_WITH_BLOCK: [&str; 4] =
    ["yxblockpath", "yxblockpathundo", "yxclearbestmovedatabase", "yxsetbestmovedatabase"];
const UNSUPPORTED_WITH_FILE_NAME: [&str; 8] = [
    "yxdbsplit",
    "yxdbtolib",
    "yxdbtopos",
    "yxdbtotxt",
    "yxdbtotxtall",
    "yxhashdump",
    "yxhashload",
    "yxtxttodb",
];

/// The commands in a stream, up to `END` or the end of the stream.
pub(super) struct Commands<R> {
    pub(super) lines: Lines<R>,
    ended: bool,
}

impl<R: BufRead> Commands<R> {
    pub(super) fn new(input: R) -> Commands<R> {
        Commands { lines: Lines::new(input), ended: false }
    }

    /// Reads one line, with its block. The inner `None` is a line that asks for nothing.
    pub(super) fn step(&mut self) -> Option<Option<Command>> {
        let command = self.line()?.and_then(|line| {
            let (word, rest) = first_word(&line);
            self.parse(word, rest).with_context(|| word.to_ascii_uppercase())
        });
        Some(command.unwrap_or_else(|error| Some(Command::Invalid(error))))
    }

    /// `END` counts even inside a block, so that a missing `DONE` cannot keep the process alive.
    fn line(&mut self) -> Option<Result<String>> {
        let is_end = |line: &String| first_word(line).0.eq_ignore_ascii_case("end");
        let line = if self.ended { None } else { self.lines.next() };
        let line = line.filter(|line| !line.as_ref().is_ok_and(is_end));
        self.ended = line.is_none();
        line
    }

    /// `None` for a command that needs neither action nor answer.
    fn parse(&mut self, word: &str, rest: &str) -> Result<Option<Command>> {
        let name = word.to_ascii_lowercase();
        let unsupported = || Command::Ignored(format!("{name} is not supported"));
        let database = |argument, stones| {
            Command::Database(DatabaseRequest { name: name.clone(), argument, stones })
        };
        let bare = |command| {
            ensure!(rest.is_empty(), "expected nothing more, not {}", quoted(rest));
            Ok(command)
        };
        Ok(Some(match name.as_str() {
            "start" | "rectstart" => Command::Start(size(rest)?),
            "restart" => bare(Command::Restart)?,
            "begin" => bare(Command::Begin)?,
            "turn" => Command::Turn(point(rest)?),
            "play" => Command::Play(point(rest)?),
            "takeback" => Command::Takeback(point(rest)?),
            "board" => bare(Command::Board(self.block(stone)?))?,
            "swap2board" => bare(Command::Swap2Board(self.block(point)?))?,
            "openingboard" => {
                let actions = self.block(|word| Action::read(word, point))?;
                Command::OpeningBoard(rest.parse()?, actions)
            }
            "info" => return Ok(info(rest)),
            "about" => bare(Command::About)?,

            "yxshowinfo" => bare(Command::ShowInfo)?,
            "yxboard" => bare(Command::SetBoard(self.block(stone)?))?,
            "yxshowforbid" => bare(Command::ShowForbid)?,
            "yxstop" | "stop" => bare(Command::Stop)?,
            "yxhashclear" => bare(Command::ClearHash)?,
            "yxnbest" => Command::Analyse(Task::Lines(line_count(rest)?)),
            "yxsearchdefend" => bare(Command::Analyse(Task::Lines(MAX_BLOCK_LINES)))?,
            "yxbalanceone" => Command::Analyse(balance(1, rest)?),
            "yxbalancetwo" => Command::Analyse(balance(2, rest)?),
            "yxblock" => bare(Command::Block(self.block(point)?))?,
            "yxblockundo" => bare(Command::Unblock(self.block(point)?))?,
            "yxblockreset" => bare(Command::UnblockAll)?,
            "yxswap2step1" => bare(Command::Swap2Offer)?,
            "yxswap2step2" => bare(Command::Swap2Choice(3))?,
            "yxswap2step3" => bare(Command::Swap2Choice(5))?,
            "yxsoosorvstep1" => {
                bare(Command::Soosyrv { step: 1, count: None, stones: Vec::new() })?
            }
            "yxsoosorvstep2" | "yxsoosorvstep3" | "yxsoosorvstep4" | "yxsoosorvstep5"
            | "yxsoosorvstep6" => {
                let (step, stones) = (name.as_bytes()[name.len() - 1] - b'0', self.block(point)?);
                let count = matches!(step, 4 | 5).then(|| fifth_count(rest)).transpose()?;
                Command::Soosyrv { step, count, stones }
            }

            "yxblockpathreset" => return Ok(None),
            "yxsavedatabase" => database(String::new(), Vec::new()),
            COMMENT_COMMAND => {
                let stones = self.block(point)?;
                database(unquoted(rest)?, stones)
            }
            name if DATABASE_WITH_BLOCK.contains(&name) => {
                database(rest.to_owned(), self.block(point)?)
            }
            name if DATABASE_WITH_FILE_NAME.contains(&name) => {
                let file = self.line().context("the input ended before the file's name")??;
                database(file, Vec::new())
            }
            name if UNSUPPORTED_WITH_BLOCK.contains(&name) => {
                self.block(|_| Ok(()))?;
                unsupported()
            }
            name if UNSUPPORTED_WITH_FILE_NAME.contains(&name) => {
                self.line();
                unsupported()
            }
            _ => Command::Unknown(quoted(word)),
        }))
    }

    /// Reads up to `DONE` even past a bad line, so that the whole block gets one error.
    fn block<T>(&mut self, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let mut block = Ok(Vec::new());
        loop {
            let line = self.line().context("the input ended before DONE")?;
            if line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("done")) {
                return block;
            }
            block = block.and_then(|mut items| {
                ensure!(items.len() < MAX_BLOCK_LINES, "more than {MAX_BLOCK_LINES} lines");
                let item = line.and_then(|line| parse(&line));
                items.push(item.with_context(|| format!("line {}", items.len() + 1))?);
                Ok(items)
            });
        }
    }
}

impl<R: BufRead> Iterator for Commands<R> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        iter::from_fn(|| self.step()).flatten().next()
    }
}

/// `None` for a key that has no effect.
fn info(text: &str) -> Option<Command> {
    let (key, value) = first_word(text);
    #[cfg(feature = "tune")]
    if let Some(parameter) = crate::engine::search::PARAMETERS.iter().find(|p| p.name == key) {
        parameter.set(value.parse().ok()?);
    }
    if key.eq_ignore_ascii_case("rule") {
        return Some(Command::Info(Setting::Rule(value.into())));
    }
    let (known, _) = KEYS.into_iter().find(|(known, _)| key.eq_ignore_ascii_case(known))?;
    Some(match numbers(value, "a whole number") {
        Ok([number]) => Command::Info(Setting::Number(known, number)),
        Err(error) => Command::Ignored(format!("ignored INFO {key}: {error}")),
    })
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Exactly `N` whole numbers, between commas or else between spaces. Huge ones saturate.
pub(crate) fn numbers<const N: usize>(text: &str, expected: &str) -> Result<[i64; N]> {
    let number = |field: &str| match field.trim().parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
        Err(_) => None,
    };
    let numbers: Option<Vec<i64>> = if text.contains(',') {
        text.split(',').map(number).collect()
    } else {
        text.split_whitespace().map(number).collect()
    };
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.with_context(|| format!("expected {expected}, not {}", quoted(text)))
}

fn size(text: &str) -> Result<Size> {
    let expected = "a size or width,height";
    let sides = numbers(text, expected).map(|[side]| [side, side]);
    let sides = sides.or_else(|_| numbers(text, expected))?;
    let [width, height] = sides.map(|side| usize::try_from(side).unwrap_or(0));
    // Piskvork falls back to 20x20 when the refusal mentions 20.
    Size::new(width, height).or_else(|error| bail!("{error}, such as 15 or 20"))
}

pub(super) fn point(text: &str) -> Result<Point> {
    let [x, y] = numbers(text, "x,y")?;
    point_at(x, y).with_context(|| quoted(text))
}

fn stone(text: &str) -> Result<(Point, Owner)> {
    let [x, y, field] = numbers(text, "x,y,field")?;
    let owner = match field {
        1 => Owner::ToMove,
        2 => Owner::Opponent,
        3 => Owner::Spent,
        _ => bail!("the field must be 1, 2 or 3, not {field}"),
    };
    Ok((point_at(x, y).with_context(|| quoted(text))?, owner))
}

fn point_at(x: i64, y: i64) -> Result<Point, GameError> {
    let coordinate = |number| u8::try_from(number).map_err(|_| GameError::OffBoard);
    Ok(Point::new(coordinate(x)?, coordinate(y)?))
}

/// A comment as Yixin-Board quotes it.
fn unquoted(text: &str) -> Result<String> {
    let inner = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let inner = inner.with_context(|| {
        format!("expected a comment in quotes, of at most {MAX_COMMENT_BYTES} bytes")
    })?;
    let parts: Vec<String> =
        inner.split(r"\\").map(|part| part.replace(r#"\""#, "\"").replace("\r\n", "\n")).collect();
    Ok(parts.join(r"\"))
}

fn line_count(text: &str) -> Result<usize> {
    let [count] = numbers(text, "a number of lines")?;
    ensure!(count > 0, "the number of lines must be at least 1");
    Ok(count.min(MAX_BLOCK_LINES as i64) as usize)
}

fn fifth_count(text: &str) -> Result<u8> {
    let [count] = numbers(text, "a number of fifth moves")?;
    Ok(count.clamp(0, u8::MAX.into()) as u8)
}

fn balance(stones: usize, text: &str) -> Result<Task> {
    let [score] = if text.is_empty() { [0] } else { numbers(text, "a score")? };
    let target = Score::estimate(score.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    Ok(Task::Balance(Request { stones, target }))
}

/// A manager's text as it may appear in a reply: short, on one line, and in ASCII.
pub(super) fn quoted(text: &str) -> String {
    let mut escaped = text.escape_default();
    let start: String = escaped.by_ref().take(MAX_QUOTED_CHARS).collect();
    format!("\"{start}{}\"", if escaped.next().is_some() { "..." } else { "" })
}

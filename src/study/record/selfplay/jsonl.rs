//! Games as JSON Lines. Self-play fills in the rule and the result, and names no one.

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::{CUT_OFF, Ply};
use crate::game::{Color, Score, Size};
use crate::study::problem::Cause;
use crate::study::record::log::Parser;
use crate::study::record::replay::LineBuilder;
use crate::study::record::text::{self, count_lines};
use crate::study::record::{GameResult, Line, Record, list};

const VERSION: u32 = 1;
/// Far more than a game on the largest board takes, and it bounds memory.
const MAX_GAME_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct JsonGame {
    version: u32,
    rule: Option<String>,
    width: usize,
    height: usize,
    /// The moves before the scored ones.
    opening: String,
    positions: Vec<Entry>,
    result: Option<Winner>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    black: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    white: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    date: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    event: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    round: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(rename = "move")]
    played: String,
    best: String,
    score: i16,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    Black,
    White,
    Draw,
}

/// The moves at the end of a plain line that all have an evaluation.
pub(in crate::study::record) fn scored(record: &Record, line: &Line) -> Vec<Ply> {
    let plies = line.moves.iter().rev().map_while(|&(played, node)| {
        let evaluation = record.tree[node?].evaluation()?;
        Some(Ply { played: played.point?, best: evaluation.best, score: evaluation.score })
    });
    let mut plies: Vec<Ply> = plies.collect();
    plies.reverse();
    plies
}

/// `line` is the record's main line, made plain.
pub(in crate::study::record) fn write(record: &Record, line: &Line) -> String {
    let (header, size) = (&record.header, record.header.size);
    let entry = |ply: &Ply| Entry {
        played: size.label(ply.played),
        best: size.label(ply.best),
        score: ply.score.to_bits(),
    };
    let (points, plies) = (line.points(), scored(record, line));
    let [black, white] = header.players.clone();
    let game = JsonGame {
        version: VERSION,
        rule: header.rule().map(|rule| rule.to_string()),
        width: size.width().into(),
        height: size.height().into(),
        opening: list::write_pos(&points[..points.len() - plies.len()], size),
        positions: plies.iter().map(entry).collect(),
        result: header.result().map(|result| match result {
            GameResult::Win(Color::Black) => Winner::Black,
            GameResult::Win(Color::White) => Winner::White,
            GameResult::Draw => Winner::Draw,
        }),
        black,
        white,
        date: header.date.clone(),
        event: header.event.clone(),
        round: header.round.clone(),
    };
    serde_json::to_string(&game).expect("strings and integers always serialise") + "\n"
}

fn read(game: JsonGame) -> Result<Record> {
    ensure!(game.version == VERSION, "self-play format {} is not known", game.version);
    let size = Size::new(game.width, game.height)?;
    let mut builder = LineBuilder::new(size);
    let header = &mut builder.record.header;
    if let Some(rule) = game.rule {
        header.set_rule(rule.parse()?);
    }
    header.set_result(game.result.map(|result| match result {
        Winner::Black => GameResult::Win(Color::Black),
        Winner::White => GameResult::Win(Color::White),
        Winner::Draw => GameResult::Draw,
    }));
    header.players = [game.black, game.white];
    (header.date, header.event, header.round) = (game.date, game.event, game.round);
    list::read_into(&game.opening, &mut builder)?;
    for entry in game.positions {
        let (played, best) = (size.parse_label(&entry.played)?, size.parse_label(&entry.best)?);
        Ply { played, best, score: Score::from_bits(entry.score) }.add_to(&mut builder)?;
    }
    Ok(builder.finish())
}

/// Where the first game is. A file that was cut off in its first game may have no whole key.
pub(in crate::study::record) fn find(text: &str) -> Option<usize> {
    const START: &str = "{\"version\":1,\"rule\"";
    let start = text.find('{')?;
    let game = text[start..].trim_end();
    let has_keys = game.contains("\"version\"") && game.contains("\"opening\"");
    let is_cut_off = start == 0 && (game.starts_with(START) || START.starts_with(game));
    (is_cut_off || has_keys).then_some(start)
}

pub(in crate::study::record) fn parser(text: &str) -> Parser<'_> {
    let (mut rest, mut line) = (text, 1);
    Box::new(move |log| {
        let mut take = |rest: &mut &str, length| {
            line += count_lines(&rest[..length]);
            *rest = &rest[length..];
            line
        };
        // A title is skipped, as are the brackets and commas of an array.
        let start = rest.find(['{', '"'])?;
        let first_line = take(&mut rest, start);
        let window = &rest.as_bytes()[..rest.len().min(MAX_GAME_BYTES)];
        let mut games = serde_json::Deserializer::from_slice(window).into_iter();
        match games.next()? {
            Ok(game) => {
                take(&mut rest, games.byte_offset());
                Some(read(game))
            }
            Err(error) if error.is_eof() && window.len() == rest.len() && !rest.contains("\n{") => {
                rest = "";
                log.warnings.push(Cause::MayBeCutOff.saying(CUT_OFF));
                None
            }
            Err(error) => {
                let next = rest.find("\n{").unwrap_or(rest.len());
                take(&mut rest, next);
                // The library counts lines from the start of this game.
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                Some(Err(anyhow!("line {first_line}: {:.200}", text::one_line(cause))))
            }
        }
    })
}

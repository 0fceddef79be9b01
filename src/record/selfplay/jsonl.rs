//! Self-play games as JSON Lines.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Ply, SelfplayGame};
use crate::game::{Color, Score, Size};
use crate::record::{GameResult, list};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    rule: String,
    width: usize,
    height: usize,
    opening: String,
    positions: Vec<Entry>,
    result: Winner,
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

pub(crate) fn encode(game: &SelfplayGame) -> Vec<u8> {
    let entry = |ply: &Ply| Entry {
        played: game.size.label(ply.played),
        best: game.size.label(ply.best),
        score: ply.score.to_bits(),
    };
    let line = Line {
        version: VERSION,
        rule: game.rule.to_string(),
        width: game.size.width().into(),
        height: game.size.height().into(),
        opening: list::write_pos(&game.opening, game.size),
        positions: game.plies.iter().map(entry).collect(),
        result: match game.result {
            GameResult::Win(Color::Black) => Winner::Black,
            GameResult::Win(Color::White) => Winner::White,
            GameResult::Draw => Winner::Draw,
        },
    };
    let mut bytes = serde_json::to_vec(&line).expect("strings and integers always serialise");
    bytes.push(b'\n');
    bytes
}

fn decode(line: Line) -> Result<SelfplayGame> {
    ensure!(line.version == VERSION, "self-play format {} is not known", line.version);
    let size = Size::new(line.width, line.height)?;
    let ply = |entry: &Entry| -> Result<Ply> {
        let (played, best) = (size.parse_label(&entry.played)?, size.parse_label(&entry.best)?);
        Ok(Ply { played, best, score: Score::from_bits(entry.score) })
    };
    Ok(SelfplayGame {
        rule: line.rule.parse()?,
        size,
        opening: list::read_moves(&line.opening, size)?,
        plies: line.positions.iter().map(ply).collect::<Result<_>>()?,
        result: match line.result {
            Winner::Black => GameResult::Win(Color::Black),
            Winner::White => GameResult::Win(Color::White),
            Winner::Draw => GameResult::Draw,
        },
    })
}

/// Yields each game, and `None` for a last one that is cut off.
pub(crate) fn read_jsonl(text: &str) -> impl Iterator<Item = Result<Option<SelfplayGame>>> {
    (serde_json::Deserializer::from_str(text).into_iter().zip(1..)).map(|(line, number)| {
        let game = match line {
            Err(error) if error.is_eof() => return Ok(None),
            line => line.map_err(anyhow::Error::from).and_then(decode),
        };
        game.map(Some).with_context(|| format!("game {number}"))
    })
}

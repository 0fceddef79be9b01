//! Between the page's games and psq, SGF and pos text.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::position::{Setting, stones_of};
use crate::game::{Color, Position, Rule, Size};
use crate::record::{self, Format, Game, sgf};

/// The most games of one file that are offered.
const MAX_GAMES: usize = 500;

#[derive(Default, Deserialize, Serialize)]
struct Names {
    black: String,
    white: String,
}

/// By the number of moves played.
type Comments = BTreeMap<usize, String>;

/// A file, and the rule and size that apply where it names none.
pub(super) struct Upload {
    bytes: Vec<u8>,
    rule: Rule,
    size: Size,
}

impl Upload {
    pub(super) fn new(bytes: Vec<u8>, rule: &str, width: &str, height: &str) -> Result<Upload> {
        Ok(Upload { bytes, rule: rule.parse()?, size: Size::new(width.parse()?, height.parse()?)? })
    }

    pub(super) fn games(&self) -> Result<Value> {
        if let Some((position, game)) = sgf::read_puzzle(&self.bytes, self.rule, self.size)? {
            return Ok(json!({ "games": [describe(&position, &game)], "total": 1 }));
        }
        let games = record::read_games(&self.bytes, self.size)?;
        let described = games.iter().take(MAX_GAMES).map(|game| {
            // A game that goes on past its end under one rule was played under another.
            let mut rules = game.rule.into_iter().chain([self.rule]).chain(Rule::ALL);
            let position = rules.find_map(|rule| game.position(rule).ok());
            Ok(describe(&position.context("no rule allows these moves")?, game))
        });
        Ok(json!({ "games": described.collect::<Result<Vec<_>>>()?, "total": games.len() }))
    }
}

fn describe(position: &Position, game: &Game) -> Value {
    let comments = std::iter::once(&game.comment).chain(&game.comments).cloned().enumerate();
    let [black, white] = game.players.clone();
    let mut record = json!(Setting::of(position));
    record["names"] = json!(Names { black, white });
    record["comments"] = json!(comments.filter(|(_, text)| !text.is_empty()).collect::<Comments>());
    record["warning"] = json!(game.warning);
    record
}

#[derive(Deserialize)]
pub(super) struct Download {
    format: String,
    position: Setting,
    #[serde(default)]
    names: Names,
    #[serde(default)]
    comments: Comments,
}

impl Download {
    pub(super) fn text(&self) -> Result<String> {
        let format = Format::from_str(&self.format, false).map_err(|error| anyhow!(error))?;
        let position = self.position.judge()?;
        let start = position.start();
        let comment = |count| self.comments.get(&count).cloned().unwrap_or_default();
        let mut game = Game {
            players: [self.names.black.clone(), self.names.white.clone()],
            comment: comment(0),
            comments: (1..=position.moves().len()).map(comment).collect(),
            ..Game::of(&position)
        };
        if start != Position::new(start.rule(), start.size()) {
            if format == Format::Sgf {
                return Ok(sgf::Tree::of_puzzle(&start, &game).to_string());
            }
            game.moves.splice(..0, as_moves(&start)?.moves().iter().copied());
        }
        Ok(game.write(format))
    }
}

/// Reaches a set-up position by turns, for the formats that know only moves.
fn as_moves(start: &Position) -> Result<Position> {
    let mut stones = Color::BOTH.map(|color| stones_of(start, color));
    let mut played = Position::new(start.rule(), start.size());
    while stones[played.to_move()].next().is_some_and(|point| played.play(point).is_ok()) {}
    ensure!(
        played.stones().eq(start.stones())
            && played.to_move() == start.to_move()
            && played.outcome() == start.outcome(),
        "this set-up position is no list of moves by turns; SGF and the link can hold it"
    );
    Ok(played)
}

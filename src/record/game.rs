//! One game as a file holds it.

use anyhow::{Result, anyhow};

use crate::game::{Color, GameError, Outcome, Point, Position, Rule, Size};

/// Who won, by whatever means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameResult {
    Win(Color),
    Draw,
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> GameResult {
        outcome.winner().map_or(GameResult::Draw, GameResult::Win)
    }
}

/// The main line of a game, and what its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub(crate) size: Size,
    pub(crate) rule: Option<Rule>,
    /// Black first, then by turns.
    pub(crate) moves: Vec<Point>,
    /// Milliseconds spent on each move. It may be shorter than `moves`.
    pub(crate) times: Vec<u32>,
    /// A comment on each move. It may be shorter than `moves`.
    pub(crate) comments: Vec<String>,
    /// Black's and white's names; empty where unknown.
    pub(crate) players: [String; 2],
    pub(crate) result: Option<GameResult>,
    /// A comment on the whole game.
    pub(crate) comment: String,
    /// What the reader left out, with its place, for the user to be told.
    pub(crate) warning: Option<String>,
}

impl Game {
    pub(crate) fn new(size: Size, moves: Vec<Point>) -> Game {
        Game {
            size,
            rule: None,
            moves,
            times: Vec::new(),
            comments: Vec::new(),
            players: Default::default(),
            result: None,
            comment: String::new(),
            warning: None,
        }
    }

    /// The record of a position that was played from an empty board.
    pub(crate) fn of(position: &Position) -> Game {
        Game {
            rule: Some(position.rule()),
            result: position.outcome().map(GameResult::from),
            ..Game::new(position.size(), position.moves().to_vec())
        }
    }

    /// Plays the moves under `rule`. That fails if the rule ends the game before its last move.
    pub(crate) fn position(&self, rule: Rule) -> Result<Position> {
        let mut position = Position::new(rule, self.size);
        for &point in &self.moves {
            play(&mut position, point)?;
        }
        Ok(position)
    }
}

fn play(position: &mut Position, point: Point) -> Result<()> {
    position.play(point).map_err(|error| {
        let number = position.moves().len() + 1;
        anyhow!("move {number} ({}) is illegal: {error}", position.size().label(point))
    })
}

/// Checks moves as a reader meets them. Files seldom state their rule, so it refuses only what
/// every rule does.
pub(super) struct Replay(Position);

impl Replay {
    pub(super) fn new(size: Size) -> Replay {
        // A five of exact caro is a five under every rule.
        Replay(Position::new(Rule::CaroExact, size))
    }

    pub(super) fn position(&self) -> &Position {
        &self.0
    }

    /// Plays the move that the file spells `text`; `point` is `None` if it is off the board.
    pub(super) fn play(&mut self, point: Option<Point>, text: &str) -> Result<()> {
        let Some(point) = point else {
            let (number, size) = (self.0.moves().len() + 1, self.0.size());
            let message = format!("move {number} ({text}) is illegal on {size}");
            return Err(anyhow!(GameError::OffBoard).context(message));
        };
        play(&mut self.0, point)
    }

    /// The game so far, with the result that its moves show.
    pub(super) fn finish(self, rule: Option<Rule>) -> Game {
        let game = Game { rule, ..Game::of(&self.0) };
        match rule.and_then(|rule| game.position(rule).ok()) {
            Some(position) => Game::of(&position),
            None => game,
        }
    }
}

/// The rule that a file names in its own words: `4`, `Renju`, `Standard1`, `freestyle gomoku`.
pub(super) fn rule_named(name: &str) -> Option<Rule> {
    let name = name.trim().to_ascii_lowercase();
    let words = [
        ("renju", Rule::Renju),
        ("caro", Rule::Caro),
        ("free", Rule::Freestyle),
        ("fastgame", Rule::Freestyle),
        ("standard", Rule::Standard),
    ];
    (name.parse().ok())
        .or_else(|| Rule::from_code(name.parse().ok()?))
        .or_else(|| words.into_iter().find(|(word, _)| name.contains(word)).map(|(_, rule)| rule))
}

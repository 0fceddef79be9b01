//! The input and the options that the analysis commands share.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::paths::{check_output, read_input};
use crate::game::{Color, Position, Rule, Size, Stone};
use crate::record::{self, Game, list, sgf};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Moves such as h8i9i7; a file of games or positions; or - for standard input
    input: String,
    /// Take the position after N moves [default: the last]
    #[arg(long = "move", value_name = "N")]
    after: Option<usize>,
    /// freestyle, standard, renju, caro or caro-exact [default: the file's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, unless the file states one
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    size: Size,
    /// Milliseconds for each position
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    ms: Option<u32>,
    /// Nodes for each position; without --ms, the result is repeatable
    #[arg(long, value_parser = super::options::nodes_parser())]
    pub(super) nodes: Option<u64>,
    /// Print one JSON object a line
    #[arg(long)]
    pub(super) json: bool,
}

impl Options {
    /// The time for each position: `default`, unless some limit was given.
    pub(super) fn time(&self, default: Duration) -> Option<Duration> {
        let given = self.ms.map(|ms| Duration::from_millis(ms.into()));
        given.or(self.nodes.is_none().then_some(default))
    }

    /// Each game up to the move that the options pick, with its position there.
    pub(super) fn games(&self) -> Result<Vec<(Game, Position)>> {
        let games = self.read(|bytes| record::read_games(bytes, self.size))?;
        self.each(games, |game, rule| game.position(rule))
    }

    /// The positions, each with play left in it, and the moves that make them.
    pub(super) fn positions(&self) -> Result<Vec<(Game, Position)>> {
        // A position that no moves by turns lead to.
        let mut start = None;
        let games = self.read(|bytes| {
            record::read_games(bytes, self.size).or_else(|error| {
                let rule = self.rule.unwrap_or(Rule::Freestyle);
                let (position, game) =
                    sgf::read_puzzle(bytes, rule, self.size).ok().flatten().ok_or(error)?;
                start = Some(position.start());
                Ok(vec![game])
            })
        })?;
        self.each(games, |game, rule| {
            let position = match &start {
                Some(start) => after_set_up(start, game, rule)?,
                None => game.position(rule).or_else(|error| as_diagram(game, rule).ok_or(error))?,
            };
            let last = game.moves.len();
            ensure!(
                position.outcome().is_none(),
                "the game ends at move {last}; pick an earlier --move"
            );
            Ok(position)
        })
    }

    pub(super) fn check_output(&self, path: &Path) -> Result<()> {
        check_output(path, &[&self.input])
    }

    fn read(&self, parse_file: impl FnOnce(&[u8]) -> Result<Vec<Game>>) -> Result<Vec<Game>> {
        let path = Path::new(&self.input);
        if self.input != "-" && !path.exists() {
            let game = list::read_line(&self.input, self.size);
            if game.is_ok() || !self.input.contains(['.', '/', '\\']) {
                return Ok(vec![game?]);
            }
        }
        let (name, bytes) = read_input(path)?;
        parse_file(&bytes).context(name)
    }

    fn each(
        &self,
        games: Vec<Game>,
        set_out: impl Fn(&Game, Rule) -> Result<Position>,
    ) -> Result<Vec<(Game, Position)>> {
        let pick = |mut game: Game| {
            if let Some(warning) = &game.warning {
                super::warn(format_args!("{}: {warning}", self.input));
            }
            let length = game.moves.len();
            if let Some(after) = self.after.filter(|&after| after != length) {
                ensure!(after < length, "--move {after} is past the game's {length} moves");
                game.moves.truncate(after);
                game.result = None;
            }
            let rule = self.rule.or(game.rule).unwrap_or(Rule::Freestyle);
            game.rule = Some(rule);
            let position =
                set_out(&game, rule).with_context(|| format!("under the {rule} rule"))?;
            Ok((game, position))
        };
        let is_list = games.len() > 1;
        let numbered = |(game, number)| match pick(game) {
            Err(error) if is_list => Err(error.context(format!("game {number}"))),
            result => result,
        };
        games.into_iter().zip(1..).map(numbered).collect()
    }
}

/// The stones of `game`, unless a five stands among them. A puzzle's stones come in any order,
/// so on the way they may make a foul, or a five that a later stone spoils.
fn as_diagram(game: &Game, rule: Rule) -> Option<Position> {
    let stones = game.moves.iter().copied().zip(Color::BOTH.map(Stone::Of).into_iter().cycle());
    let to_move = Color::BOTH[game.moves.len() % 2];
    Position::set_up(rule, game.size, stones, to_move)
        .ok()
        .filter(|position| position.standing_five().is_none())
}

fn after_set_up(start: &Position, game: &Game, rule: Rule) -> Result<Position> {
    let mut position = Position::set_up(rule, game.size, start.stones(), start.to_move())?;
    ensure!(position.standing_five().is_none(), "a five stands among the stones that are set up");
    game.moves.iter().try_for_each(|&point| position.play(point))?;
    Ok(position)
}

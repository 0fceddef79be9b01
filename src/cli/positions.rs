//! The input and the options that the analysis commands share.

use std::fs;
use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::game::{Color, Point, Position, Rule, Size, Stone};
use crate::record::{self, Game, list};
use crate::search::Stop;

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
        self.each(|game, rule| {
            game.position(rule).with_context(|| format!("under the {rule} rule"))
        })
    }

    /// The positions, each with play left in it, and the moves that make them.
    pub(super) fn positions(&self) -> Result<Vec<(Game, Position)>> {
        self.each(|game, rule| {
            let position = game.position(rule).or_else(|error| as_diagram(game, rule).ok_or(error));
            let position = position.with_context(|| format!("under the {rule} rule"))?;
            let last = game.moves.len();
            ensure!(
                position.outcome().is_none(),
                "the game ends at move {last}; pick an earlier --move"
            );
            Ok(position)
        })
    }

    /// Refuses an output file that would replace the input, or that has no folder to go in.
    pub(super) fn check_output(&self, path: &Path) -> Result<()> {
        let name = path.display();
        let input = fs::canonicalize(&self.input).ok();
        let is_input = input.is_some() && input == fs::canonicalize(path).ok();
        ensure!(!is_input, "{name} is the input, and would be overwritten");
        ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: its folder does not exist");
        Ok(())
    }

    fn read(&self) -> Result<Vec<Game>> {
        let path = Path::new(&self.input);
        if self.input != "-" && !path.exists() {
            let game = list::read_line(&self.input, self.size);
            if game.is_ok() || !self.input.contains(['.', '/', '\\']) {
                return Ok(vec![game?]);
            }
        }
        let (name, bytes) = read_input(path)?;
        record::read_games(&bytes, self.size).context(name)
    }

    fn each(
        &self,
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
            set_out(&game, rule).map(|position| (game, position))
        };
        let games = self.read()?;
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
    Position::set_up(rule, game.size, stones, to_move).ok().filter(|position| !position.has_five())
}

/// The name and the bytes of a file, or of standard input for `-`.
pub(super) fn read_input(path: &Path) -> Result<(String, Vec<u8>)> {
    if path == Path::new("-") {
        let bytes = record::read_all(io::stdin().lock()).context("cannot read standard input")?;
        Ok(("standard input".to_owned(), bytes))
    } else {
        Ok((path.display().to_string(), record::read_file(path)?))
    }
}

/// A signal that Ctrl-C raises.
pub(super) fn stop_on_interrupt() -> Result<Stop> {
    let stop = Stop::default();
    let signal = stop.clone();
    ctrlc::set_handler(move || signal.raise())?;
    Ok(stop)
}

pub(super) fn labels(points: &[Point], size: Size) -> Vec<String> {
    points.iter().map(|&point| size.label(point)).collect()
}

pub(super) fn pos(game: &Game) -> String {
    list::write_pos(&game.moves, game.size)
}

/// A win rate as JSON gives it.
pub(super) fn rounded(win_rate: f64) -> f64 {
    (win_rate * 1000.0).round() / 1000.0
}

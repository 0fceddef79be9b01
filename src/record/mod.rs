//! Games as text: pos and offset lists, Piskvork's psq, and SGF.
//!
//! [`read_games`] takes a file's bytes in any of these formats, and [`Game::write`] gives one.
//! [`sgf::Tree`] lies beneath, for variations and properties that a [`Game`] does not hold.

mod game;
pub(crate) mod list;
mod psq;
pub(crate) mod selfplay;
pub(crate) mod sgf;
mod text;

use anyhow::{Result, ensure};

use crate::game::Size;
pub(crate) use game::{Game, GameResult};
pub(crate) use text::{decode, one_line};

/// The most games or openings in a file, which bounds memory however short they are.
const MAX_GAMES: usize = 2_000_000;

/// A way to write a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// One game a line, such as h8i9i7
    Pos,
    /// Piskvork's format
    Psq,
    /// Smart Game Format, FF[4]
    Sgf,
}

fn collect_games<T>(games: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let games: Vec<T> = games.take(MAX_GAMES + 1).collect::<Result<_>>()?;
    ensure!(games.len() <= MAX_GAMES, "it is over the limit of {MAX_GAMES} games");
    Ok(games)
}

/// Reads the games of a file, whatever its format and encoding; there is at least one.
/// `size` is for files that state none. An error names the line.
pub(crate) fn read_games(bytes: &[u8], size: Size) -> Result<Vec<Game>> {
    let text = text::decode(bytes)?;
    let games = if psq::is_psq(&text) {
        psq::read(&text)?
    } else if sgf::is_sgf(&text) {
        sgf::read(&sgf::redecode(bytes, text), size)?
    } else {
        list::read(&text, size)?
    };
    ensure!(!games.is_empty(), "there is no game in it");
    Ok(games)
}

impl Game {
    /// The game as text, with a final line end. Games of one format may be concatenated.
    pub(crate) fn write(&self, format: Format) -> String {
        match format {
            Format::Pos => list::write_pos(&self.moves, self.size) + "\n",
            Format::Psq => psq::write(self),
            Format::Sgf => sgf::Tree::of(self).to_string(),
        }
    }
}

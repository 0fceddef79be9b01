//! `shisan book`.

mod adding;
mod export;
mod games;
mod grow;
mod show;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::game::{Color, Position, Rule, Size};
use crate::study::record::{Record, Writer, list};
use crate::toolbox::book::{Book, PlayerFilter, Variant};
use crate::toolbox::files::cannot_write;
pub(super) use show::table;

/// Keep games, libraries and analysis in an opening book, and let it deepen itself
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shisan book add renju.book games.rif study.lib --rule renju
  shisan book grow renju.book kagetsu --ms 60000
  shisan book show renju.book h8h9i9
  shisan book show renju.book h8h9 --player Nakamura --as black")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Add(adding::Add),
    Show(show::Args),
    Games(games::Args),
    Grow(grow::Args),
    Export(export::Args),
    Merge(adding::Merge),
}

#[derive(clap::Args)]
struct Common {
    /// The book's file
    book: PathBuf,
    /// freestyle, standard, renju, caro or caro-exact [default: the first that the book held, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board [default: the first that the book held, or 15]
    #[arg(long, value_parser = super::parse_size)]
    size: Option<Size>,
}

impl Common {
    fn variant(&self, book: &Book) -> Result<Variant> {
        Ok(book.variant(self.rule, self.size)?)
    }

    fn position(&self, book: &Book, text: &str) -> Result<Position> {
        let Variant { rule, size } = self.variant(book)?;
        let position = list::read_position(text, size)?.main_line().position(rule);
        position.with_context(|| format!("under the {rule} rule"))
    }
}

#[derive(clap::Args)]
struct BookPosition {
    #[command(flatten)]
    common: Common,
    /// Moves such as h8i9, or an opening's name [default: the empty board]
    #[arg(default_value = "", hide_default_value = true)]
    position: String,
}

impl BookPosition {
    fn position(&self, book: &Book) -> Result<Position> {
        self.common.position(book, &self.position)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Black,
    White,
}

#[derive(clap::Args)]
struct Query {
    #[command(flatten)]
    at: BookPosition,
    /// Only this player's games; a part of the name will do, if it fits no other
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only those with this colour
    #[arg(long = "as", value_name = "COLOUR", requires = "player", ignore_case = true)]
    side: Option<Side>,
}

impl Query {
    fn open(&self) -> Result<(Book, Position, Option<PlayerFilter>)> {
        let book = Book::open(&self.at.common.book)?;
        let position = self.at.position(&book)?;
        let color = self.side.map(|side| Color::BOTH[side as usize]);
        Ok((book, position, self.player.clone().map(|name| PlayerFilter { name, color })))
    }
}

/// The format that a file's name asks for.
fn format_of<T: clap::ValueEnum>(path: &Path) -> Option<T> {
    T::from_str(path.extension()?.to_str()?, true).ok()
}

/// The content of the file `out`. It warns of what the format cannot hold.
fn encode(
    records: impl Iterator<Item = Result<Record>>,
    mut writer: Writer,
    out: &Path,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for record in records {
        bytes.extend(writer.write(&record?).with_context(|| cannot_write(out))?.bytes());
    }
    bytes.extend(writer.end().with_context(|| cannot_write(out))?);
    writer.warning().into_iter().for_each(super::warn);
    Ok(bytes)
}

pub(super) fn run(Args { command }: Args) -> Result<()> {
    match command {
        Command::Add(args) => adding::add(args),
        Command::Show(args) => show::run(args),
        Command::Games(args) => games::run(args),
        Command::Grow(args) => grow::run(args),
        Command::Export(args) => export::run(args),
        Command::Merge(args) => adding::merge(args),
    }
}

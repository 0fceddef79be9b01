//! `shisan book`.

mod files;
mod grow;
mod show;

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::balance::with_stones;
use crate::book::Book;
use crate::game::{Position, Rule, Size};
use crate::record::list;
pub(super) use show::table;

/// Keep games, libraries and analysis in an opening book, and let it deepen itself
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shisan book add renju.book games.rif study.lib --rule renju
  shisan book grow renju.book h8h9i9 --ms 60000
  shisan book show renju.book h8h9i9")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Add(files::Add),
    Show(show::Args),
    Grow(grow::Args),
    Export(files::Export),
    Merge(files::Merge),
}

#[derive(clap::Args)]
struct Common {
    /// The book's file
    book: PathBuf,
    /// freestyle, standard, renju, caro or caro-exact [default: the book's if it has just one, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board [default: the book's if it has just one, or 15]
    #[arg(long, value_parser = super::parse_size)]
    size: Option<Size>,
}

impl Common {
    /// Those of the book's rules and sizes that the options allow.
    fn variants(&self, book: &Book) -> Result<Vec<(Rule, Size)>> {
        let mut variants = book.variants()?;
        variants.retain(|&(rule, size)| {
            self.rule.unwrap_or(rule) == rule && self.size.unwrap_or(size) == size
        });
        Ok(variants)
    }

    fn variant(&self, book: &Book) -> Result<(Rule, Size)> {
        let variants = self.variants(book)?;
        let shared = |same: fn(&(Rule, Size), &(Rule, Size)) -> bool| {
            variants.first().filter(|first| variants.iter().all(|other| same(first, other)))
        };
        let rule = self.rule.or(shared(|a, b| a.0 == b.0).map(|first| first.0));
        let size = self.size.or(shared(|a, b| a.1 == b.1).map(|first| first.1));
        Ok((rule.unwrap_or(Rule::Freestyle), size.unwrap_or(Size::square(15)?)))
    }

    fn position(&self, book: &Book, moves: &str) -> Result<Position> {
        let (rule, size) = self.variant(book)?;
        let position = with_stones(&Position::new(rule, size), &list::read_moves(moves, size)?);
        position.with_context(|| format!("under the {rule} rule"))
    }
}

pub(super) fn run(Args { command }: Args) -> Result<()> {
    match command {
        Command::Add(args) => files::add(args),
        Command::Show(args) => show::run(args),
        Command::Grow(args) => grow::run(args),
        Command::Export(args) => files::export(args),
        Command::Merge(args) => files::merge(args),
    }
}

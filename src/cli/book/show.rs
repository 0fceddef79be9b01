//! `shisan book show`.

use std::io::Write;

use anyhow::Result;

use super::Common;
use crate::book::{Book, Entry, Page};
use crate::cli::paths::Stdout;
use crate::game::{Position, Score, opening_name};
use crate::record::{list, one_line};

/// List the book's moves in a position; scores and results are for the side to move
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    common: Common,
    /// Moves such as h8i9 [default: the empty board]
    #[arg(default_value = "", hide_default_value = true)]
    position: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let book = Book::open(&args.common.book)?;
    print(&book, &args.common.position(&book, &args.position)?, args.json)
}

pub(super) fn print(book: &Book, position: &Position, is_json: bool) -> Result<()> {
    let (page, rule, size) = (book.page(position)?, position.rule(), position.size());
    let name = opening_name(position.moves(), size).filter(|_| rule == crate::game::Rule::Renju);
    if is_json {
        let mut value = page.to_json();
        value["position"] = list::write_pos(position.moves(), size).into();
        value["rule"] = rule.to_string().into();
        value["opening"] = name.into();
        return Ok(writeln!(Stdout, "{value}")?);
    }
    let name = name.map_or(String::new(), |name| format!(", {name}"));
    writeln!(
        Stdout,
        "{rule} {size}{name}, {} to move\n{}",
        position.to_move(),
        table(&page, position)
    )?;
    Ok(())
}

/// The position's own row, its comment, and a row for each move.
pub(in crate::cli) fn table(page: &Page, position: &Position) -> String {
    if page.entry.is_none() && page.moves.is_empty() {
        return "the book does not have this position".to_owned();
    }
    let mut lines = vec![
        format!(
            "{:<5}{:>8}{:>8}{:>8}{:>8}{:>14}{:>7}",
            "move", "games", "won", "drawn", "lost", "score", "depth"
        ),
        row("", page.entry.as_ref(), page.score(), page.results()),
    ];
    for next in &page.moves {
        let comment = next.entry.as_ref().and_then(|entry| entry.details.comment.lines().next());
        let notes =
            [next.mark().map(String::from), Some(one_line(&next.label)), comment.map(one_line)];
        let row = row(
            &position.size().label(next.point),
            next.entry.as_ref(),
            next.score(),
            next.results(),
        );
        lines.push(
            notes
                .into_iter()
                .flatten()
                .filter(|note| !note.is_empty())
                .fold(row, |row, note| row + "  " + &note),
        );
    }
    lines.extend(page.entry.iter().flat_map(|entry| entry.details.comment.lines()).map(one_line));
    lines.join("\n")
}

fn row(
    name: &str,
    entry: Option<&Entry>,
    score: Option<Score>,
    [won, drawn, lost]: [u32; 3],
) -> String {
    let score = match score {
        None => "-".to_owned(),
        Some(score) if !score.is_forced() => format!("{:.1}%", 100.0 * score.win_rate()),
        Some(score) if !entry.is_some_and(Entry::is_proven) => format!("claimed {score}"),
        Some(score) => format!("proven {}", if score.is_win() { "win" } else { "loss" }),
    };
    let depth = entry
        .and_then(|entry| entry.details.analysis)
        .map_or("-".to_owned(), |own| own.depth.to_string());
    let games: u64 = [won, drawn, lost].map(u64::from).iter().sum();
    format!("{name:<5}{games:>8}{won:>8}{drawn:>8}{lost:>8}{score:>14}{depth:>7}")
}

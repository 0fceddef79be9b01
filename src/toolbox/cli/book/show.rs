//! `shisan book show`.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::Query;
use crate::game::{Position, Rule, opening_name};
use crate::study::record::{list, one_line};
use crate::toolbox::book::{Book, Evaluation, Facts, Page, PageJson, PlayerFilter, Source};
use crate::toolbox::cli::paths::Stdout;

/// List the book's moves in a position; scores and results are for the side to move
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    query: Query,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Shown {
    position: String,
    rule: String,
    opening: Option<&'static str>,
    #[serde(flatten)]
    page: PageJson,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (book, position, player) = args.query.open()?;
    print(&book, &position, player.as_ref(), args.json)
}

pub(super) fn print(
    book: &Book,
    position: &Position,
    player: Option<&PlayerFilter>,
    is_json: bool,
) -> Result<()> {
    let (page, rule, size) = (book.page_of(position, player)?, position.rule(), position.size());
    let opening = opening_name(position.moves(), size).filter(|_| rule == Rule::Renju);
    if is_json {
        let position = list::write_pos(position.moves(), size);
        let shown = Shown { position, rule: rule.to_string(), opening, page: page.to_json() };
        return Ok(writeln!(Stdout, "{}", serde_json::to_string(&shown)?)?);
    }
    let opening = opening.map_or(String::new(), |name| format!(", {name}"));
    let whose = match player {
        Some(PlayerFilter { name, color }) => {
            let color = color.map_or(String::new(), |color| format!(" as {color}"));
            format!(", in the games of {}{color}", one_line(&book.player_named(name)?))
        }
        None => String::new(),
    };
    let (to_move, table) = (position.to_move(), table(&page, position));
    Ok(writeln!(Stdout, "{rule} {size}{opening}, {to_move} to move{whose}\n{table}")?)
}

/// The position's own row, a row for each move, and the position's comment.
pub(in crate::toolbox::cli) fn table(page: &Page, position: &Position) -> String {
    if page.is_empty() {
        return "the book does not have this position".to_owned();
    }
    let heading = format!(
        "{:<5}{:>8}{:>8}{:>8}{:>8}{:>14}{:>7}  source",
        "move", "games", "won", "drawn", "lost", "score", "depth"
    );
    let mut lines = vec![heading, row("", page.facts.as_ref())];
    for next in &page.moves {
        let facts = next.facts.as_ref();
        let comment = facts.and_then(|facts| facts.comment().lines().next());
        let mark = facts.and_then(Facts::mark).map(String::from);
        let notes = [mark, Some(one_line(&next.label)), comment.map(one_line)];
        let notes = notes.into_iter().flatten().filter(|note| !note.is_empty());
        let row = row(&position.size().label(next.point), facts);
        lines.push(notes.fold(row, |row, note| row + "  " + &note));
    }
    lines.iter_mut().for_each(|line| line.truncate(line.trim_end().len()));
    // Only this explains a score that no move has.
    let best = page.moves.iter().filter_map(|next| Some(next.facts.as_ref()?.value()?.score)).max();
    if let Some(rest) = page.rest().filter(|rest| Some(rest.score) > best) {
        lines.push(format!("(a move without a score may be worth {})", score(rest)));
    }
    lines.extend(page.facts.iter().flat_map(|facts| facts.comment().lines()).map(one_line));
    lines.join("\n")
}

fn score(evaluation: Evaluation) -> String {
    match (evaluation.result(), evaluation.source) {
        (None, _) => format!("{:.1}%", 100.0 * evaluation.score.win_rate()),
        (Some(result), Source::Solver) => format!("proven {result}"),
        (Some(_), Source::Search) => format!("claimed {}", evaluation.score),
        (Some(result), _) => format!("claimed {result}"),
    }
}

fn row(name: &str, facts: Option<&Facts>) -> String {
    let (games, shown) = (facts.map_or(0, Facts::games), facts.and_then(Facts::evaluation));
    let [won, drawn, lost] = facts.map_or([0; 3], Facts::results);
    let depth = shown.filter(|shown| shown.depth > 0).map(|shown| shown.depth.to_string());
    let [score, depth] = [shown.map(score), depth].map(|text| text.unwrap_or("-".to_owned()));
    let source = shown.map_or(String::new(), |shown| shown.source.to_string());
    format!("{name:<5}{games:>8}{won:>8}{drawn:>8}{lost:>8}{score:>14}{depth:>7}  {source:<6}")
}

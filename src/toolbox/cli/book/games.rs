//! `shisan book games`.

use std::io::{BufWriter, IsTerminal, Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::{Query, encode, format_of};
use crate::study::record::{Format, Writer, list, one_line};
use crate::toolbox::book::{Book, GameId, GameSummary};
use crate::toolbox::cli::options::EncodingOption;
use crate::toolbox::cli::overwrite::Overwrite;
use crate::toolbox::cli::paths::Stdout;
use crate::toolbox::files::{is_standard, replace_file};

/// List the games that reach a position, the latest first, or write them to a file
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    query: Query,
    /// Write the games to this file; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format to write them in [default: by the file's name, or sgf]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// Print one JSON object a game
    #[arg(long, conflicts_with_all = ["out", "to"])]
    json: bool,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    summary: GameSummary,
    position: String,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (book, position, player) = args.query.open()?;
    let ids = book.games(&position, player.as_ref())?;
    if args.out.is_some() || args.to.is_some() {
        return write(&args, &book, &ids);
    }
    let mut out = BufWriter::new(Stdout);
    for &id in &ids {
        let summary = book.game_summary(id)?;
        if args.json {
            let record = book.game(id)?;
            let position = list::write_pos(&record.main_line().points(), record.header.size);
            writeln!(out, "{}", serde_json::to_string(&Row { summary, position })?)?;
        } else {
            writeln!(out, "{}", one_line(&line(&summary)))?;
        }
    }
    if !args.json {
        writeln!(out, "{} game{}", ids.len(), if ids.len() == 1 { "" } else { "s" })?;
    }
    Ok(out.flush()?)
}

fn line(
    GameSummary { black, white, result, date, event, round, moves, .. }: &GameSummary,
) -> String {
    let [black, white, date] =
        [black, white, date].map(|text| if text.is_empty() { "?" } else { text });
    let result = match *result {
        "black" => "1-0",
        "white" => "0-1",
        _ => "draw",
    };
    let round = if round.is_empty() { String::new() } else { format!("round {round}") };
    let occasion = [event.as_str(), &round].into_iter().filter(|text| !text.is_empty());
    let start = format!("{date:<10}  {result:<4}  {moves:>3} moves  {black} - {white}");
    occasion.fold(start, |line, text| line + ", " + text)
}

fn write(args: &Args, book: &Book, ids: &[GameId]) -> Result<()> {
    let out = args.out.as_deref().unwrap_or(Path::new("-"));
    let format = args.to.or_else(|| format_of(out)).unwrap_or(Format::Sgf);
    let is_shown = is_standard(out) && stdout().is_terminal();
    ensure!(format != Format::Lib || !is_shown, "a library is not text; name a file with --out");
    args.overwrite.check(out, format.name(), [&args.query.at.common.book])?;
    ensure!(!ids.is_empty(), "the book has no such game to write");
    let games = ids.iter().map(|&id| Ok(book.game(id)?));
    replace_file(out, &encode(games, Writer::new(format, args.encoding.encoding), out)?)
}

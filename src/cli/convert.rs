//! `shisan convert`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, StdoutLock, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use crate::files;
use crate::game::{GameError, Size};
use crate::record::selfplay::{self, CUT_OFF, SelfplayGame, compact, jsonl};
use crate::record::{self, Format, Game};

/// Print the games of a file in another format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan convert game.psq --to sgf > game.sgf")]
pub(super) struct Args {
    /// A pos or offset list, a .psq, an SGF or a self-play file
    file: PathBuf,
    /// The format to print
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
    /// The board of a file that states none: 15, or 20x15 for a rectangle
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    size: Size,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut printer = Printer { args: &args, out: BufWriter::new(io::stdout().lock()) };
    printer.convert().with_context(|| args.file.display().to_string())?;
    Ok(printer.out.flush()?)
}

struct Printer<'a> {
    args: &'a Args,
    out: BufWriter<StdoutLock<'static>>,
}

impl Printer<'_> {
    fn convert(&mut self) -> Result<()> {
        let mut input = BufReader::new(File::open(&self.args.file)?);
        if compact::is_compact(input.fill_buf()?) {
            let mut reader = selfplay::Reader::new(input);
            self.print_selfplay(reader.by_ref().map(|game| game.map(Some)))?;
            if reader.was_cut_off() {
                self.warn(CUT_OFF);
            }
            return Ok(());
        }
        files::check_length(input.get_ref().metadata()?.len())?;
        let bytes = files::read_all(input)?;
        let text = record::decode(&bytes)?;
        if text.trim_start().starts_with('{') {
            return self.print_selfplay(jsonl::read_jsonl(&text));
        }
        let games = record::read_games(&bytes, self.args.size).map_err(|error| {
            match error.downcast_ref() {
                Some(GameError::OffBoard) => anyhow!("{error:#} (a list's board is set by --size)"),
                _ => error,
            }
        })?;
        games.iter().try_for_each(|game| self.print(game))
    }

    /// `None` stands for a game that is cut off.
    fn print_selfplay(
        &mut self,
        games: impl Iterator<Item = Result<Option<SelfplayGame>>>,
    ) -> Result<()> {
        for (game, number) in games.zip(1..) {
            let Some(game) = game? else {
                self.warn(CUT_OFF);
                break;
            };
            let record = game.record();
            record.position(game.rule).with_context(|| format!("game {number}"))?;
            self.print(&record)?;
        }
        Ok(())
    }

    fn print(&mut self, game: &Game) -> Result<()> {
        if let Some(warning) = &game.warning {
            self.warn(warning);
        }
        Ok(self.out.write_all(game.write(self.args.to).as_bytes())?)
    }

    fn warn(&self, warning: &str) {
        super::warn(format_args!("{}: {warning}", self.args.file.display()));
    }
}

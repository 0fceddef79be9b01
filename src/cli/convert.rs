//! `shisan convert`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::arena::selfplay;
use crate::game::Size;
use crate::record::{self, Format};

/// Print the games of a file in another format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan convert game.psq --to sgf > game.sgf")]
pub(super) struct Args {
    /// A pos or offset list, a .psq, an SGF or a compact self-play file
    file: PathBuf,
    /// The format to print
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
    /// The board of a file that states none: 15, or 20x15 for a rectangle
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    size: Size,
}

pub(super) fn run(args: Args) -> Result<()> {
    convert(&args).with_context(|| args.file.display().to_string())
}

fn convert(args: &Args) -> Result<()> {
    let warn = |warning: &str| eprintln!("warning: {}: {warning}", args.file.display());
    let mut input = BufReader::new(File::open(&args.file)?);
    let mut out = BufWriter::new(io::stdout().lock());
    if selfplay::is_compact(input.fill_buf()?) {
        let mut reader = selfplay::Reader::new(input);
        for (game, number) in reader.by_ref().zip(1..) {
            let game = game?;
            let record = game.record();
            record.position(game.rule).with_context(|| format!("game {number}"))?;
            out.write_all(record.write(args.to).as_bytes())?;
        }
        if reader.was_cut_off() {
            warn("the last game is cut off, and was left out");
        }
    } else {
        record::check_length(input.get_ref().metadata()?.len())?;
        for game in record::read_games(&record::read_all(input)?, args.size)? {
            if let Some(warning) = &game.warning {
                warn(warning);
            }
            out.write_all(game.write(args.to).as_bytes())?;
        }
    }
    Ok(out.flush()?)
}

//! `shisan convert`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::game::Size;
use crate::record::{self, Format};

/// Print the games of a file in another format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan convert game.psq --to sgf > game.sgf")]
pub(super) struct Args {
    /// A pos or offset list, a .psq, an SGF or a self-play file
    file: PathBuf,
    /// The format to print
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
    /// The board of a file that states none
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    size: Size,
}

pub(super) fn run(args: Args) -> Result<()> {
    let name = args.file.display();
    let bytes = record::read_file(&args.file)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for game in record::read_games(&bytes, args.size).with_context(|| name.to_string())? {
        if let Some(warning) = &game.warning {
            eprintln!("warning: {name}: {warning}");
        }
        out.write_all(game.write(args.to).as_bytes())?;
    }
    Ok(out.flush()?)
}

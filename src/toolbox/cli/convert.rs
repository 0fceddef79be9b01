//! `shisan convert`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValue;

use super::games::Input;
use super::options::EncodingOption;
use super::overwrite::Overwrite;
use super::paths::finish_output;
use crate::game::{Rule, Size};
use crate::study::record::{Defaults, Format, Writer};
use crate::toolbox::files::{Output, cannot_write, is_standard};

/// Games are written in batches of about this size.
const BATCH_BYTES: usize = 1 << 16;

/// Write the games of a file in another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shisan convert game.psq --to sgf > game.sgf
  shisan convert study.sgf --to lib --out study.lib")]
pub(super) struct Args {
    /// A list, SGF, psq, lib, rif, sav, pos, contest or self-play file, or - for standard input
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
    /// Where to write it; - is standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    /// The board of a file that states none: 15, or 20x15 for a rectangle
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    size: Size,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl clap::ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Format] {
        &[Format::Pos, Format::Psq, Format::Sgf, Format::Lib, Format::Jsonl]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Format::Pos => "One game a line, such as h8i9i7",
            Format::Psq => "Piskvork's format",
            Format::Sgf => "Smart Game Format, FF[4]",
            Format::Lib => "RenLib's library, with all the games in one tree",
            Format::Jsonl => "One JSON object a line",
        }))
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    let is_shown = is_standard(&args.out) && io::stdout().is_terminal();
    ensure!(args.to != Format::Lib || !is_shown, "a library is not text; name a file with --out");
    args.overwrite.check(&args.out, args.to.name(), [&args.file])?;
    let mut input = Input::open(&args.file, args.encoding)?;
    let mut games = input.read(Defaults { rule: Rule::Freestyle, size: args.size });
    let (mut writer, mut output, mut batch) =
        (Writer::new(args.to, args.encoding.encoding), Output::new(&args.out), Vec::new());
    while let Some(text) = games.next(|record| Ok(writer.write(&record)?)) {
        batch.extend(text.as_bytes());
        if batch.len() >= BATCH_BYTES {
            output.append(&std::mem::take(&mut batch))?;
        }
    }
    batch.extend(writer.end().with_context(|| cannot_write(&args.out))?);
    output.append(&batch)?;
    writer.warning().into_iter().for_each(super::warn);
    finish_output(output, &args.out, games.is_whole())?;
    games.finish()
}

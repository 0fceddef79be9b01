//! `shisan convert`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValue;

use super::games::{Input, Reading};
use super::options::{EncodingOption, count_parser};
use super::overwrite::Overwrite;
use super::paths::finish_output;
use crate::game::{Rule, Size};
use crate::study::record::{Defaults, Format, Writer};
use crate::toolbox::files::{Output, cannot_write, is_standard};

/// Games are written in batches of about this size.
const BATCH_BYTES: usize = 1 << 16;

/// Write the games of a file in another format, or one of them as a picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shisan convert game.psq --to sgf > game.sgf
  shisan convert study.sgf --to lib --out study.lib
  shisan convert game.psq --to svg --out game.svg")]
pub(super) struct Args {
    /// A list, SGF, psq, lib, rif, sav, pos, contest or self-play file, or - for standard input
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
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
    #[command(flatten)]
    picture: Option<PictureOptions>,
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "For --to svg")]
struct PictureOptions {
    /// Draw this game of a collection
    #[arg(long, value_name = "N", value_parser = count_parser())]
    game: Option<usize>,
    /// Draw the position after N moves [default: the last]
    #[arg(long = "move", value_name = "N")]
    after: Option<usize>,
    /// Leave the numbers off the stones
    #[arg(long)]
    no_numbers: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Games(Format),
    Picture,
}

impl Target {
    fn name(self) -> &'static str {
        match self {
            Target::Games(format) => format.name(),
            Target::Picture => "svg",
        }
    }
}

impl clap::ValueEnum for Target {
    fn value_variants<'a>() -> &'a [Target] {
        use {Format::*, Target::*};
        &[Games(Pos), Games(Psq), Games(Sgf), Games(Lib), Games(Jsonl), Picture]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = "A picture of one game, with its moves numbered";
        match self {
            Target::Games(format) => format.to_possible_value(),
            Target::Picture => Some(PossibleValue::new(self.name()).help(help)),
        }
    }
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
    let is_binary = args.to == Target::Games(Format::Lib);
    ensure!(!(is_binary && is_shown), "a library is not text; name a file with --out");
    ensure!(
        args.picture.is_none() || args.to == Target::Picture,
        "--game, --move and --no-numbers are for --to svg"
    );
    args.overwrite.check(&args.out, args.to.name(), [&args.file])?;
    let mut input = Input::open(&args.file, args.encoding)?;
    let games = input.read(Defaults { rule: Rule::Freestyle, size: args.size });
    match args.to {
        Target::Games(format) => write_games(games, format, &args),
        Target::Picture => write_picture(games, &args.picture.unwrap_or_default(), &args.out),
    }
}

fn write_picture(mut games: Reading, options: &PictureOptions, path: &Path) -> Result<()> {
    let number = options.game.unwrap_or(1);
    games.skip(number - 1)?;
    let Some(record) = games.next(Ok).filter(|_| games.number() == number) else {
        return games.finish();
    };
    ensure!(
        options.game.is_some() || !games.is_collection(),
        "a picture shows one game, and the file has several; pick one with --game N"
    );
    let length = record.main_line().moves.len();
    let after = options.after.unwrap_or(length);
    ensure!(after <= length, "--move {after} is past the game's {length} moves");
    let mut output = Output::new(path);
    output.append((record.draw(after, !options.no_numbers)? + "\n").as_bytes())?;
    finish_output(output, true)
}

fn write_games(mut games: Reading, format: Format, args: &Args) -> Result<()> {
    let (mut writer, mut output, mut batch) =
        (Writer::new(format, args.encoding.encoding), Output::new(&args.out), Vec::new());
    while let Some(text) = games.next(|record| Ok(writer.write(&record)?)) {
        batch.extend(text.as_bytes());
        if batch.len() >= BATCH_BYTES {
            output.append(&std::mem::take(&mut batch))?;
        }
    }
    batch.extend(writer.end().with_context(|| cannot_write(&args.out))?);
    output.append(&batch)?;
    writer.warning().into_iter().for_each(super::warn);
    finish_output(output, games.is_whole())?;
    games.finish()
}

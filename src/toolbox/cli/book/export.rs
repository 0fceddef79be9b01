//! `shisan book export`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{Common, encode, format_of};
use crate::study::record::{Encoding, Format, Writer};
use crate::toolbox::book::{Book, Scope, TreeFormat, Variant, fits_database};
use crate::toolbox::cli::options::EncodingOption;
use crate::toolbox::cli::overwrite::Overwrite;
use crate::toolbox::cli::warn;
use crate::toolbox::files::{cannot_write, is_standard, replace_file};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    Sgf,
    Lib,
    Db,
}

/// Write the book as SGF, as a RenLib library, or as a .db for Yixin and Rapfi
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    common: Common,
    /// Where to write it [default: standard output]
    file: Option<PathBuf>,
    /// The format [default: by the file's name, or sgf]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,
    /// Only these moves, or this opening, and what follows
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(super) fn run(args: Args) -> Result<()> {
    let out = args.file.clone().unwrap_or_else(|| "-".into());
    let target = args.to.or_else(|| format_of(&out)).unwrap_or(Target::Sgf);
    let encoding = args.encoding.encoding;
    let is_shown = is_standard(&out) && io::stdout().is_terminal();
    ensure!(target == Target::Sgf || !is_shown, "that format is not text; name a file");
    ensure!(
        target != Target::Sgf || !encoding.is_some_and(Encoding::is_code_page),
        "SGF is written in UTF-8; --encoding is for a .lib or a .db"
    );
    let extension = ["sgf", "lib", "db"][target as usize];
    args.overwrite.check(&out, extension, [&args.common.book])?;
    let book = Book::open(&args.common.book)?;
    let scopes = scopes(&args, &book, target)?;
    let bytes = match target {
        Target::Db => {
            let database = book.to_database(&scopes, encoding.unwrap_or(Encoding::UTF_8));
            let database = database.with_context(|| cannot_write(&out))?;
            if let cut @ 1.. = database.cut_comments {
                warn(format_args!("{cut} comments were cut to the 64 KiB that a .db can hold"));
            }
            database.bytes
        }
        Target::Sgf => sgf(&book, &scopes)?,
        Target::Lib => {
            let trees = book.to_records(&scopes[0], TreeFormat::Library)?;
            encode(trees.into_iter().map(Ok), Writer::new(Format::Lib, encoding), &out)?
        }
    };
    replace_file(&out, &bytes)
}

/// What the options ask for, as far as the format can hold it together. There is at least one.
fn scopes(args: &Args, book: &Book, target: Target) -> Result<Vec<Scope>> {
    if let Some(text) = &args.from {
        let position = args.common.position(book, text)?;
        let is_known = !book.page(&position)?.is_empty();
        ensure!(is_known, "the book does not have this position in {}", Variant::of(&position));
        return Ok(vec![Scope::From(position)]);
    }
    let (mut variants, main) = (book.variants()?, args.common.variant(book)?);
    variants.retain(|own| own.fits(args.common.rule, args.common.size));
    ensure!(!variants.is_empty(), "the book has no position to write");
    variants.sort_by_key(|&variant| variant != main);
    let first = variants[0];
    let (kept, left): (Vec<_>, Vec<_>) = variants.into_iter().partition(|&variant| match target {
        Target::Sgf => true,
        Target::Lib => variant == first,
        Target::Db => variant == first || fits_database(variant.rule),
    });
    for variant in left {
        warn(format_args!("{variant} was left out; --rule and --size choose what is written"));
    }
    Ok(kept.into_iter().map(Scope::Whole).collect())
}

/// The trees, and after them the games of a whole book.
fn sgf(book: &Book, scopes: &[Scope]) -> Result<Vec<u8>> {
    let mut text = String::new();
    for scope in scopes {
        text.extend(book.to_records(scope, TreeFormat::Sgf)?.iter().map(|record| record.to_sgf()));
    }
    for scope in scopes {
        let Scope::Whole(variant) = scope else { continue };
        book.for_each_game(*variant, |record| text.push_str(&record.to_sgf()))?;
    }
    Ok(text.into_bytes())
}

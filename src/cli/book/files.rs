//! `shisan book add`, `export` and `merge`.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Common;
use crate::book::{Adder, Book, is_database};
use crate::cli::games::Input;
use crate::cli::options::EncodingOption;
use crate::cli::overwrite::Overwrite;
use crate::cli::paths::{Stdout, input_name, open_input};
use crate::cli::warn;
use crate::files::{cannot_write, is_standard, replace_file};
use crate::record::{Defaults, Format, Writer};

/// What every SQLite file starts with.
const BOOK_MAGIC: &[u8] = b"SQLite format 3\0";

/// Take in games and libraries of any format, and Yixin's or Rapfi's .db files
#[derive(clap::Args)]
pub(super) struct Add {
    #[command(flatten)]
    common: Common,
    /// The files, or - for standard input; --rule and --size hold for those that state none
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingOption,
}

/// Take in all that other books have
#[derive(clap::Args)]
pub(super) struct Merge {
    /// The book that gets it
    book: PathBuf,
    /// The books that give it
    #[arg(required = true)]
    others: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    Sgf,
    Lib,
    Db,
}

/// Write the book as SGF, as a RenLib library, or as a .db for Yixin and Rapfi
#[derive(clap::Args)]
pub(super) struct Export {
    #[command(flatten)]
    common: Common,
    /// Where to write it [default: standard output]
    #[arg(conflicts_with = "out")]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format [default: by the file's name, or sgf]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(super) fn add(Add { common, files, encoding }: Add) -> Result<()> {
    let book = Book::open_or_create(&common.book)?;
    let (rule, size) = common.variant(&book)?;
    take_each(&book, &files, |adder, path| {
        let (name, mut file) = (input_name(path), BufReader::new(open_input(path)?));
        let head = file.fill_buf().with_context(|| format!("cannot read {name}"))?;
        ensure!(!head.starts_with(BOOK_MAGIC), "{name} is a book; `shisan book merge` takes it in");
        if is_database(head) {
            return adder.add_database(file).context(name);
        }
        let mut input = Input::of(name.clone(), file, encoding)?;
        let (mut games, mut has_warned) =
            (input.read(Defaults { rule, size }), common.rule.is_some());
        while let Some(record) = games.next(Ok) {
            if record.header.rule().is_none() && !std::mem::replace(&mut has_warned, true) {
                warn(format_args!(
                    "{name} names no rule, and was taken as {rule}; --rule gives another"
                ));
            }
            adder.add(&record, record.header.rule().unwrap_or(rule))?;
        }
        games.finish()
    })
}

pub(super) fn merge(Merge { book, others }: Merge) -> Result<()> {
    others.iter().try_for_each(|path| Book::open(path).map(drop))?;
    take_each(&Book::open_or_create(&book)?, &others, |adder, path| {
        ensure!(!same_file::is_same_file(path, &book)?, "{} is the book itself", path.display());
        adder.merge(&Book::open(path)?)
    })
}

/// Goes on past a bad file, and keeps what was good in it.
fn take_each(
    book: &Book,
    paths: &[PathBuf],
    take: impl Fn(&mut Adder, &Path) -> Result<()>,
) -> Result<()> {
    let mut bad = 0;
    for path in paths {
        let mut adder = Adder::new(book);
        let taken = take(&mut adder, path);
        adder.store()?;
        let added = adder.added;
        if taken.is_ok() || added.games + added.known + added.positions > 0 {
            let (name, games, known, positions) =
                (input_name(path), added.games, added.known, added.positions);
            writeln!(
                Stdout,
                "{name}: stored {games} games and {positions} positions of lines; {known} games were known"
            )?;
        }
        match taken {
            Err(error) if paths.len() > 1 => {
                let _ = writeln!(io::stderr(), "error: {error:#}");
                bad += 1;
            }
            taken => taken?,
        }
    }
    ensure!(bad == 0, "{bad} of {} files could not be taken in whole", paths.len());
    Ok(())
}

pub(super) fn export(args: Export) -> Result<()> {
    let out = args.file.or(args.out).unwrap_or_else(|| "-".into());
    let named = || clap::ValueEnum::from_str(out.extension()?.to_str()?, true).ok();
    let target = args.to.or_else(named).unwrap_or(Target::Sgf);
    let format = if target == Target::Lib { Format::Lib } else { Format::Sgf };
    let is_shown = is_standard(&out) && io::stdout().is_terminal();
    ensure!(target == Target::Sgf || !is_shown, "that format is not text; name a file");
    let extension = if target == Target::Db { "db" } else { format.name() };
    args.overwrite.check(&out, extension, [&args.common.book])?;
    let book = Book::open(&args.common.book)?;
    let variants = args.common.variants(&book)?;
    ensure!(!variants.is_empty(), "the book has no position to write");
    ensure!(
        target != Target::Lib || variants.len() == 1,
        "a library holds one rule and size; choose with --rule and --size"
    );
    let mut bytes = Vec::new();
    if target == Target::Db {
        bytes = book.to_database(&variants)?;
    } else {
        let mut writer = Writer::new(format, args.encoding.encoding);
        for (rule, size) in variants {
            for record in book.to_records(rule, size)? {
                bytes.extend(writer.write(&record)?.bytes());
            }
        }
        bytes.extend(writer.end().with_context(|| cannot_write(&out))?);
        writer.warning().into_iter().for_each(warn);
    }
    replace_file(&out, &bytes)
}

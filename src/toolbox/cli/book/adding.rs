//! `shisan book add` and `merge`.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Common;
use crate::study::record::Defaults;
use crate::toolbox::book::{Added, Adder, Book, Variant, is_book, is_database};
use crate::toolbox::cli::games::Input;
use crate::toolbox::cli::options::{EncodingOption, warn_of_decoding};
use crate::toolbox::cli::paths::{Stdout, input_name, open_input};
use crate::toolbox::cli::warn;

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

pub(super) fn add(Add { common, files, encoding }: Add) -> Result<()> {
    let book = Book::open_or_create(&common.book)?;
    let Variant { rule, size } = common.variant(&book)?;
    take_each(&book, &files, |adder, path| {
        let (name, mut file) = (input_name(path), BufReader::new(open_input(path)?));
        let head = file.fill_buf().with_context(|| format!("cannot read {name}"))?;
        ensure!(!is_book(head), "{name} is a book; `shisan book merge` takes it in");
        if is_database(head) {
            let decoding = adder.add_database(file, encoding.encoding).context(name.clone())?;
            warn_of_decoding(name, decoding);
            return Ok(());
        }
        let mut input = Input::of(name.clone(), file, encoding)?;
        let mut has_warned = common.rule.is_some();
        let mut games = input.read(Defaults { rule, size });
        while let Some(record) = games.next(Ok) {
            if record.header.rule().is_none() && !std::mem::replace(&mut has_warned, true) {
                warn(format_args!(
                    "{name} names no rule, and was taken as {rule}; --rule gives another"
                ));
            }
            adder.add(&record, record.rule())?;
        }
        games.finish()
    })
}

pub(super) fn merge(Merge { book, others }: Merge) -> Result<()> {
    for path in &others {
        ensure!(path.exists(), crate::toolbox::book::BookError::NotFound(path.clone()));
        let is_itself = book.exists() && same_file::is_same_file(path, &book)?;
        ensure!(!is_itself, "{} is the book itself", path.display());
    }
    take_each(&Book::open_or_create(&book)?, &others, |adder, path| {
        Ok(adder.merge(&Book::open_read_only(path)?)?)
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
        let (mut adder, name) = (Adder::new(book), input_name(path));
        let taken = take(&mut adder, path);
        let added @ Added { games, known, positions, skipped } = adder.finish()?;
        if taken.is_ok() || added != Added::default() {
            writeln!(
                Stdout,
                "{name}: stored {games} games and {positions} positions of lines; {known} games were known"
            )?;
        }
        if skipped > 0 {
            warn(format_args!(
                "{name}: {skipped} variations were left out, since they set up stones or play on one"
            ));
        }
        adder.check_claims()?;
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

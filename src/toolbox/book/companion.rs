//! A `.db` file that is used in place of a book, as under Yixin-Board.
//!
//! The work is done in a book beside it, `NAME.db.book`, which takes in the file whenever that has
//! changed. The file itself is only written by [`Companion::save`].

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::store::SAVED;
use super::yixin::{fits_database, is_compressed};
use super::{Adder, Book, BookError, Result, Scope, is_book, is_database};
use crate::study::record::{Decoding, Encoding};
use crate::toolbox::files::{replace_file, with_suffix};

/// The setting with the length and checksum of the file as it was last read or written.
const STAMP: &str = "database";

pub(crate) struct Companion {
    pub(crate) path: PathBuf,
    /// How its text was read, if it has just been taken in.
    pub(crate) decoding: Option<Decoding>,
    /// Whether the book is only kept for now, since its folder is read-only.
    pub(crate) is_temporary: bool,
}

/// Empty if there is no such file.
fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    if path.is_file() {
        File::open(path)?.take(64).read_to_end(&mut head)?;
    }
    Ok(head)
}

fn stamp(mut bytes: impl BufRead) -> io::Result<String> {
    let (mut length, mut checksum) = (0, crc32fast::Hasher::new());
    while let part @ [_, ..] = bytes.fill_buf()? {
        let taken = part.len();
        checksum.update(part);
        length += taken;
        bytes.consume(taken);
    }
    Ok(format!("{length} {:08x}", checksum.finalize()))
}

impl Companion {
    pub(crate) fn is_database_file(path: &Path) -> bool {
        head(path).is_ok_and(|head| is_database(&head))
    }

    /// Opens the book of a `.db`, which need not exist yet. A book that has that name itself moves
    /// to its proper one, and leaves a real `.db` behind.
    pub(crate) fn open(path: &Path) -> Result<(Companion, Book)> {
        let head = head(path).map_err(|error| BookError::from(error).opening(path))?;
        if path.is_dir() || !(head.is_empty() || is_database(&head) || is_book(&head)) {
            let fault = "it is not a database of Yixin or Rapfi".to_owned();
            return Err(BookError::BadDatabase { entry: 0, count: 0, fault }.opening(path));
        }
        let mut companion = Companion { path: path.into(), decoding: None, is_temporary: false };
        let folder = std::path::absolute(path)?.with_file_name("");
        let mut book = Book::open_or_create(&with_suffix(path, ".book"))?;
        if book.is_read_only() || tempfile::tempfile_in(folder).is_err() {
            let copy = Book::temporary()?;
            merge(&book, &copy)?;
            (book, companion.is_temporary) = (copy, true);
        }
        if is_book(&head) {
            merge(&Book::open_read_only(path)?, &book)?;
            if !companion.is_temporary {
                companion.write(&book)?;
            }
        } else {
            companion.take_in(&book).map_err(|error| error.opening(path))?;
        }
        Ok((companion, book))
    }

    fn take_in(&mut self, book: &Book) -> Result<()> {
        if head(&self.path)?.is_empty() {
            return Ok(());
        }
        let open = || File::open(&self.path).map(BufReader::new);
        let stamp = stamp(open()?)?;
        if book.read(|store| store.setting::<String>(STAMP))?.as_ref() == Some(&stamp) {
            return Ok(());
        }
        let (was_saved, mut adder) = (is_saved(book)?, Adder::new(book));
        self.decoding = Some(adder.add_database(open()?, None)?);
        adder.finish()?;
        if book.main_variant()?.is_some() { note(book, &stamp, was_saved) } else { Ok(()) }
    }

    pub(crate) fn needs_saving(&self, book: &Book) -> Result<bool> {
        let is_current = self.path.exists() && is_saved(book)?;
        Ok(!self.is_temporary && !is_current && book.main_variant()?.is_some())
    }

    /// Writes the book to the file, if it [needs](Companion::needs_saving) that. The first time,
    /// the file as it was stays beside it as `NAME.db.bak`.
    pub(crate) fn save(&mut self, book: &Book) -> Result<()> {
        if !self.needs_saving(book)? {
            return Ok(());
        }
        // Another program may have written to it meanwhile.
        self.take_in(book)?;
        let backup = with_suffix(&self.path, ".bak");
        if !head(&self.path)?.is_empty() && !backup.exists() {
            replace(&backup, &fs::read(&self.path)?)?;
        }
        self.write(book)
    }

    /// Keeps the file's compression, and its code page as far as that can hold the text.
    fn write(&self, book: &Book) -> Result<()> {
        let variants = book.variants()?.into_iter().filter(|own| fits_database(own.rule));
        let scopes = Vec::from_iter(variants.map(Scope::Whole));
        let encoding = book.read(|store| store.code_page())?.unwrap_or(Encoding::UTF_8);
        let mut database = match book.to_database(&scopes, encoding) {
            Err(BookError::Unencodable(_)) => book.to_database(&scopes, Encoding::UTF_8)?,
            other => other?,
        };
        if is_compressed(&head(&self.path)?) {
            database.bytes = database.compressed()?;
        }
        replace(&self.path, &database.bytes)?;
        if scopes.is_empty() { Ok(()) } else { note(book, &stamp(&database.bytes[..])?, true) }
    }
}

/// The error keeps its cause in its text.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file(path, bytes).map_err(|error| io::Error::other(format!("{error:#}")))
}

pub(super) fn merge(from: &Book, into: &Book) -> Result<()> {
    let mut adder = Adder::new(into);
    adder.merge(from)?;
    adder.finish().map(drop)
}

/// Whether the book has nothing that the file lacks.
fn is_saved(book: &Book) -> Result<bool> {
    book.read(
        |store| Ok(store.main_variant()?.is_none() || store.setting::<bool>(SAVED)?.is_some()),
    )
}

fn note(book: &Book, stamp: &str, is_saved: bool) -> Result<()> {
    book.write(|store| {
        store.unset(STAMP)?;
        store.set_once(STAMP, stamp)?;
        if is_saved { store.set_once(SAVED, true) } else { Ok(()) }
    })
}

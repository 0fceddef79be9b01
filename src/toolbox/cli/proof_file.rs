//! The file of `shisan solve --proof`.

use std::path::Path;

use anyhow::{Context, Result};

use super::paths::finish_output;
use super::warn;
use crate::study::proof::Proof;
use crate::study::record::{Format, Record, Writer};
use crate::toolbox::files::{Output, cannot_write};

pub(super) struct ProofFile<'a> {
    path: &'a Path,
    output: Output,
    /// If the proofs are merged into a library.
    library: Option<Writer>,
    is_empty: bool,
}

impl<'a> ProofFile<'a> {
    /// A library if the name asks for one. No other format holds a tree but SGF.
    pub(super) fn format(path: &Path) -> Format {
        let is_library = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lib"));
        if is_library { Format::Lib } else { Format::Sgf }
    }

    pub(super) fn new(path: &'a Path) -> ProofFile<'a> {
        let is_library = ProofFile::format(path) == Format::Lib;
        let library = is_library.then(|| Writer::new(Format::Lib, None));
        ProofFile { path, output: Output::new(path), library, is_empty: true }
    }

    /// Refuses a game whose proof the file could not hold.
    pub(super) fn check(&self, record: &Record) -> Result<()> {
        ProofFile::format(self.path).check_size(record.header.size)
    }

    pub(super) fn add(&mut self, proof: &Proof) -> Result<()> {
        self.is_empty = false;
        match &mut self.library {
            Some(library) => {
                library.write(&proof.to_study()).map(drop).with_context(|| cannot_write(self.path))
            }
            None => self.output.append(proof.to_sgf().as_bytes()),
        }
    }

    pub(super) fn finish(mut self, is_whole: bool) -> Result<()> {
        let name = self.path.display();
        if self.is_empty {
            warn(format_args!("nothing was proven, so {name} was not written"));
        } else if let Some(library) = &self.library {
            self.output.append(&library.end()?)?;
            warn(format_args!("{name} is for viewing; `shisan verify` needs a proof in SGF"));
        }
        finish_output(self.output, self.path, is_whole)
    }
}

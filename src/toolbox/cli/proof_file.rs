//! The files of `--proof`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::overwrite::Overwrite;
use super::paths::finish_output;
use super::warn;
use crate::study::proof::Proof;
use crate::study::record::{Format, Record, Writer};
use crate::toolbox::files::{Output, cannot_write, is_stream, with_suffix};

/// A larger proof is compressed, unless the file's name asks for a tree.
const MOST_IN_SGF: usize = 10_000;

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
        self.add_record(&proof.to_record())
    }

    fn add_record(&mut self, record: &Record) -> Result<()> {
        self.is_empty = false;
        match &mut self.library {
            Some(library) => {
                library.write(record).map(drop).with_context(|| cannot_write(self.path))
            }
            None => self.output.append(record.to_sgf().as_bytes()),
        }
    }

    pub(super) fn finish(mut self, is_whole: bool) -> Result<()> {
        let name = self.path.display();
        if self.is_empty {
            warn(format_args!("nothing was proven, so {name} was not written"));
        } else if let Some(library) = &self.library {
            self.output.append(&library.end()?)?;
        }
        finish_output(self.output, self.path, is_whole)
    }
}

/// Where one proof of any size goes. A tree cannot hold every proof, so a file whose name asks for
/// one may get the whole proof beside it.
pub(super) struct LargeProofFile<'a> {
    file: ProofFile<'a>,
    whole: Option<(PathBuf, Output)>,
}

impl<'a> LargeProofFile<'a> {
    pub(super) fn new(
        path: &'a Path,
        overwrite: Overwrite,
        inputs: &[&Path],
    ) -> Result<LargeProofFile<'a>> {
        let format = ProofFile::format(path);
        overwrite.check(path, format.name(), inputs)?;
        let is_tree =
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format.name()));
        let whole = (is_tree && !is_stream(path)).then(|| with_suffix(path, ".proof"));
        whole.iter().try_for_each(|whole| overwrite.check(whole, "proof", inputs))?;
        let whole = whole.map(|path| (path.clone(), Output::new(&path)));
        Ok(LargeProofFile { file: ProofFile::new(path), whole })
    }

    pub(super) fn check(&self, record: &Record) -> Result<()> {
        self.file.check(record)
    }

    pub(super) fn write(self, proof: &Proof) -> Result<()> {
        let LargeProofFile { mut file, whole } = self;
        if whole.is_none() && proof.size() > MOST_IN_SGF {
            file.output.append(&proof.to_bytes())?;
            return finish_output(file.output, file.path, true);
        }
        let record = proof.to_record();
        if let Some((path, mut output)) =
            whole.filter(|_| file.library.is_some() || !Proof::is_stated_by(&record))
        {
            output.append(&proof.to_bytes())?;
            finish_output(output, &path, true)?;
            warn(format_args!(
                "{} is for reading, and the whole proof is in {}",
                file.path.display(),
                path.display()
            ));
        }
        file.add_record(&record)?;
        file.finish(true)
    }
}

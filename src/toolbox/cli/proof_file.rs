//! The files of `--proof`.

use std::path::Path;

use anyhow::{Context, Result};

use super::overwrite::Overwrite;
use super::paths::{finish_output, tree_format};
use super::warn;
use crate::game::Size;
use crate::study::proof::Proof;
use crate::study::record::{Format, Record, Writer};
use crate::toolbox::files::{Output, cannot_write, is_stream, with_suffix};

/// A larger proof is compressed, unless the file's name asks for a tree.
const MOST_IN_SGF: usize = 10_000;

pub(super) struct ProofFile {
    pub(super) format: Format,
    writer: Writer,
    output: Output,
    /// A tree cannot hold every proof, so a file whose name asks for one may get the whole proof
    /// beside it.
    whole: Option<Output>,
    is_empty: bool,
}

impl ProofFile {
    /// For proofs that are [added](ProofFile::add) as trees.
    pub(super) fn new(path: &Path, overwrite: Overwrite, inputs: &[&Path]) -> Result<ProofFile> {
        let (format, output) = (tree_format(path), Output::new(path));
        overwrite.check(path, format.name(), inputs)?;
        let writer = Writer::new(format, None);
        Ok(ProofFile { format, writer, output, whole: None, is_empty: true })
    }

    /// For [one proof](ProofFile::write_one) of any size.
    pub(super) fn for_one(
        path: &Path,
        overwrite: Overwrite,
        inputs: &[&Path],
    ) -> Result<ProofFile> {
        let mut file = ProofFile::new(path, overwrite, inputs)?;
        let is_tree =
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(file.format.name()));
        if is_tree && !is_stream(path) {
            let whole = with_suffix(path, ".proof");
            overwrite.check(&whole, "proof", inputs)?;
            file.whole = Some(Output::new(&whole));
        }
        Ok(file)
    }

    /// Refuses a board whose proof the file could not hold.
    pub(super) fn check(&self, size: Size) -> Result<()> {
        self.format.check_size(size)
    }

    pub(super) fn add(&mut self, tree: &Record) -> Result<()> {
        self.is_empty = false;
        let text = self.writer.write(tree).with_context(|| cannot_write(&self.output.path))?;
        self.output.append(text.as_bytes())
    }

    pub(super) fn finish(mut self, is_whole: bool) -> Result<()> {
        if self.is_empty {
            let name = self.output.path.display();
            warn(format_args!("nothing was proven, so {name} was not written"));
        }
        self.output.append(&self.writer.end()?)?;
        finish_output(self.output, is_whole)
    }

    pub(super) fn write_one(mut self, proof: &Proof) -> Result<()> {
        if self.whole.is_none() && proof.size() > MOST_IN_SGF {
            self.output.append(&proof.to_bytes())?;
            return finish_output(self.output, true);
        }
        let tree = proof.to_record();
        let is_enough = self.format == Format::Sgf && Proof::is_stated_by(&tree);
        if let Some(mut whole) = self.whole.take().filter(|_| !is_enough) {
            whole.append(&proof.to_bytes())?;
            let (name, beside) = (self.output.path.display(), whole.path.display().to_string());
            finish_output(whole, true)?;
            warn(format_args!("{name} is for reading, and the whole proof is in {beside}"));
        }
        self.add(&tree)?;
        self.finish(true)
    }
}

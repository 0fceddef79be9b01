//! The file that a command writes a game at a time.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::append::whole_record;
use super::replace::{Draft, cannot_write, has_content, is_stream, open_stream};

/// A new file grows in place, so that a run that is killed leaves its games so far. A file that
/// holds something is replaced only by a whole one.
pub(crate) struct Output {
    pub(crate) path: PathBuf,
    /// A file that appears later is the work of another, whom nobody has asked.
    may_replace: bool,
    /// Nothing is touched before there is something to write.
    sink: Option<Sink>,
}

enum Sink {
    Stream(File),
    New(File),
    Replacement(Draft),
}

impl Output {
    pub(crate) fn new(path: &Path) -> Output {
        Output { path: path.to_owned(), may_replace: has_content(path), sink: None }
    }

    /// Adds whole games.
    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.sink {
            _ if bytes.is_empty() => Ok(()),
            None => Sink::open(&self.path, bytes).map(|sink| self.sink = Some(sink)),
            Some(Sink::Stream(file)) => file.write_all(bytes),
            Some(Sink::New(file)) => whole_record(file, bytes),
            Some(Sink::Replacement(draft)) => draft.file.as_file_mut().write_all(bytes),
        };
        written.with_context(|| cannot_write(&self.path))
    }

    /// Ends the output. If the file holds other work, and the output is not whole or that work came
    /// during the run, the output is kept beside it, under the name that is returned.
    pub(crate) fn finish(self, is_whole: bool) -> Result<Option<PathBuf>> {
        let Some(Sink::Replacement(draft)) = self.sink else { return Ok(None) };
        let kept = match is_whole && self.may_replace {
            true => draft.commit().map(|_| None),
            false => draft.file.keep().map(|(_, path)| Some(path)).map_err(io::Error::from),
        };
        kept.with_context(|| cannot_write(&self.path))
    }
}

impl Sink {
    fn open(path: &Path, bytes: &[u8]) -> io::Result<Sink> {
        if is_stream(path) {
            let mut file = open_stream(path)?;
            return file.write_all(bytes).map(|()| Sink::Stream(file));
        }
        let draft = Draft::new(path, bytes)?;
        match has_content(path) {
            true => Ok(Sink::Replacement(draft)),
            false => draft.commit().map(Sink::New),
        }
    }
}

#[test]
fn a_file_that_appears_during_the_run_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let mut output = Output::new(&path);
    std::fs::write(&path, "theirs").unwrap();
    output.append(b"ours").unwrap();
    let beside = output.finish(true).unwrap().unwrap();
    assert_eq!(
        [path, beside].map(|file| std::fs::read_to_string(file).unwrap()),
        ["theirs", "ours"]
    );
}

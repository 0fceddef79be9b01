//! The files that a command line names.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::warn;
use crate::files::{self, Output, cannot_write, is_standard, is_stream};
use crate::game::{Rule, Size};
use crate::proof::Proof;
use crate::record::{self, Defaults, Format};

/// How much of a file tells its kind.
const HEAD_BYTES: u64 = 1 << 16;
/// What every version of a network file starts with.
const NETWORK_MAGIC: &[u8] = b"SHISANnn";

/// What messages call an input.
pub(super) fn input_name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// A file, or standard input for `-`.
pub(super) fn open_input(path: &Path) -> Result<Box<dyn Read>> {
    if is_standard(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}

/// What an output file is to hold.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Games(Format),
    Proofs,
    Network,
    Database,
    /// With the text that it starts with.
    Report(&'static str),
}

impl Kind {
    fn describe(self) -> String {
        match self {
            Kind::Games(format) => format!("games in the {} format", format.name()),
            Kind::Proofs => "proofs".to_owned(),
            Kind::Network => "a network".to_owned(),
            Kind::Database => "a database of Yixin's".to_owned(),
            Kind::Report(_) => "such a report".to_owned(),
        }
    }

    fn starts(self, head: &[u8]) -> Result<bool> {
        Ok(match self {
            Kind::Network => head.starts_with(NETWORK_MAGIC),
            Kind::Report(start) => head.starts_with(start.as_bytes()),
            Kind::Database => crate::book::is_database(head),
            Kind::Proofs => Proof::is_file(head),
            Kind::Games(format) => {
                let mut source = record::open(head)?;
                // Notes may look like a list at first sight.
                let size = Size::square(Size::MAX_SIDE.into())?;
                source.format() == Some(format)
                    && !Proof::is_file(head)
                    && (format != Format::Pos
                        || source
                            .games(Defaults { rule: Rule::Freestyle, size })
                            .next()
                            .is_some_and(|game| game.is_ok()))
            }
        })
    }
}

/// Refuses an output that would replace an input or a file of another kind, or that has no place.
pub(super) fn check_output(
    path: &Path,
    kind: Kind,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    if is_standard(path) {
        return Ok(());
    }
    let check = || {
        ensure!(!path.is_dir(), "it is a folder");
        if is_stream(path) {
            return Ok(());
        }
        let destination = files::destination(path)?;
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "its folder does not exist");
        if !path.exists() {
            return Ok(());
        }
        let mut file = Handle::from_path(path)?;
        let mut inputs = inputs.into_iter().filter_map(|input| handle(input.as_ref()));
        ensure!(!inputs.any(|input| input == file), "it is the input, and would be overwritten");
        let mut head = Vec::new();
        file.as_file_mut().take(HEAD_BYTES).read_to_end(&mut head)?;
        ensure!(
            head.trim_ascii().is_empty() || kind.starts(&head).unwrap_or(false),
            "it holds something other than {}; remove it, or give another name",
            kind.describe()
        );
        Ok(())
    };
    check().with_context(|| cannot_write(path))
}

/// Opening a pipe would wait for its other end.
fn handle(input: &Path) -> Option<Handle> {
    if is_standard(input) {
        Handle::stdin().ok()
    } else {
        input.is_file().then(|| Handle::from_path(input).ok())?
    }
}

/// Ends the output to `path`, and says so if it had to be kept beside an earlier one.
pub(super) fn finish_output(output: Output, path: &Path, is_whole: bool) -> Result<()> {
    if let Some(part) = output.finish(is_whole)? {
        warn(format_args!(
            "{} was left as it was; this run's part is in {}",
            path.display(),
            part.display()
        ));
    }
    Ok(())
}

pub(super) fn warn_of_cut(path: &Path, kept: &Path) {
    let (path, kept) = (path.display(), kept.display());
    warn(format_args!(
        "{path}: the last game was cut off, and is played again; its part is in {kept}"
    ));
}

/// Standard output, whose errors name it.
pub(super) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let name = || cannot_write(Path::new("-"));
        io::stdout()
            .write(bytes)
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", name())))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Prints a line of a report: to standard error, if the command's `file` takes standard output.
pub(super) fn report(line: impl std::fmt::Display, file: Option<&Path>) -> io::Result<()> {
    if file.is_some_and(is_standard) {
        writeln!(io::stderr(), "{line}")
    } else {
        writeln!(Stdout, "{line}")
    }
}

//! The files that a command line names, and standard output.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::warn;
use crate::game::{Point, Position};
use crate::study::record::Format;
use crate::toolbox::files::{Output, cannot_write, is_standard};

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

/// A library if the name asks for one. No other format holds a tree but SGF.
pub(super) fn tree_format(path: &Path) -> Format {
    let is_library = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lib"));
    if is_library { Format::Lib } else { Format::Sgf }
}

/// Ends an output, and says so if it had to be kept beside an earlier one.
pub(super) fn finish_output(output: Output, is_whole: bool) -> Result<()> {
    let name = output.path.display().to_string();
    if let Some(part) = output.finish(is_whole)? {
        warn(format_args!("{name} was left as it was; this run's part is in {}", part.display()));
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

/// Draws `position` with the moves of `line` numbered, if standard output is a terminal.
pub(super) fn show_board(position: &Position, line: &[Point]) -> io::Result<()> {
    if io::stdout().is_terminal() { writeln!(Stdout, "{}", position.diagram(line)) } else { Ok(()) }
}

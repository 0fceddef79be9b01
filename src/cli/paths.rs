//! The files that a command line names.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files::{read_all, read_file};

/// The name and the bytes of a file, or of standard input for `-`.
pub(super) fn read_input(path: &Path) -> Result<(String, Vec<u8>)> {
    if path == Path::new("-") {
        let bytes = read_all(io::stdin().lock()).context("cannot read standard input")?;
        Ok(("standard input".to_owned(), bytes))
    } else {
        Ok((path.display().to_string(), read_file(path)?))
    }
}

/// Refuses an output file that would replace an input, or that has no folder to go in.
pub(super) fn check_output(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let name = path.display();
    let mut inputs = inputs.iter().flat_map(|input| input.as_ref().canonicalize());
    let is_input = path.canonicalize().is_ok_and(|path| inputs.any(|input| input == path));
    ensure!(!is_input, "{name} is the input, and would be overwritten");
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: its folder does not exist");
    Ok(())
}

//! Files that are read whole.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use crate::study::input::{check_length, read_all};

/// Reads a whole file, unless it is over the size limit.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        check_length(file.metadata()?.len())?;
        read_all(file)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

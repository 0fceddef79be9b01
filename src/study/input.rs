//! Files that are read whole, up to a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// Reads a whole file, unless it is over the size limit.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        check_length(file.metadata()?.len())?;
        read_all(file)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a stream to its end, unless it goes over the size limit.
pub(crate) fn read_all(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

/// Refuses a text file of this many bytes, if that is over the limit.
fn check_length(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_FILE_BYTES, "it is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Ok(())
}

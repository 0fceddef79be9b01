//! Streams that are read whole, up to a limit.

use std::io::Read;

use anyhow::{Result, ensure};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// Reads a stream to its end, unless it goes over the size limit.
pub(crate) fn read_all(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

/// Refuses a text file of this many bytes, if that is over the limit.
pub(crate) fn check_length(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_FILE_BYTES, "it is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Ok(())
}

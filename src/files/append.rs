//! Files that grow by a game at a time, and that a later run takes up.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;

use anyhow::{Result, bail};

/// Opens or creates a file for reading and writing.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Opens or creates a file that no other run may write until it is closed.
pub(crate) fn open_locked(path: &Path) -> Result<File> {
    let file = open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another run is writing to it"),
        // Some cluster file systems have no locks, which is no reason not to play.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Writes a whole record at the end of a file, or leaves the file as it was.
pub(crate) fn whole_record(file: &mut File, record: &[u8]) -> io::Result<()> {
    // A pipe has no position, and takes nothing back.
    let end = file.stream_position();
    file.write_all(record).inspect_err(|_| drop(end.and_then(|end| file.set_len(end))))
}

/// Each line with its line end. A last one that has none was cut off, and is left out.
pub(crate) fn whole_lines(file: &File) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut input = BufReader::new(file);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read = input.read_until(b'\n', &mut line);
        read.map(|_| line.ends_with(b"\n").then_some(line)).transpose()
    })
}

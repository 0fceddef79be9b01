//! Files that grow by a game at a time, and that a later run takes up.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::cannot_write;

/// Opens or creates a file for reading and writing.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Opens or creates a file that no other run may write until it is closed.
pub(crate) fn open_locked(path: &Path) -> Result<File> {
    let file = open(path)?;
    lock(&file)?;
    Ok(file)
}

fn lock(file: &File) -> Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another run is writing to it"),
        Err(TryLockError::Error(error)) => bail!(
            "it cannot be locked against other runs: {error}; write to a file system that has locks"
        ),
        Ok(()) => Ok(()),
    }
}

/// Writes a whole record at the end of a file, or leaves the file as it was.
pub(crate) fn whole_record(file: &mut File, record: &[u8]) -> io::Result<()> {
    // A pipe has no position, and takes nothing back.
    let end = file.stream_position();
    file.write_all(record).inspect_err(|_| drop(end.and_then(|end| file.set_len(end))))
}

/// Shortens a file to `end`, and leaves it open there. Unless what is cut is blank, it is first
/// added to the file `keep`; it says whether it was.
pub(crate) fn cut_at(file: &mut File, end: u64, keep: &Path) -> Result<bool> {
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(end))?;
    file.read_to_end(&mut tail)?;
    let is_kept = tail.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace());
    if is_kept {
        let add = || File::options().create(true).append(true).open(keep)?.write_all(&tail);
        add().with_context(|| cannot_write(keep))?;
    }
    if !tail.is_empty() {
        file.set_len(end)?;
    }
    file.seek(SeekFrom::End(0))?;
    Ok(is_kept)
}

/// Ends a text file's last line, if an editor has left it open.
pub(crate) fn end_line(file: &mut File) -> io::Result<()> {
    let mut last = *b"\n";
    if file.seek(SeekFrom::End(0))? > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn a_lock_that_the_system_refuses_is_an_error() {
    use std::os::unix::fs::OpenOptionsExt;

    let unlockable = File::options().read(true).custom_flags(libc::O_PATH).open(".").unwrap();
    assert!(lock(&unlockable).unwrap_err().to_string().starts_with("it cannot be locked"));
}

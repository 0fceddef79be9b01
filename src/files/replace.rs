//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Whether `path` is something like a pipe or a device, which can only be written straight on.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Makes `bytes` the content of a file, and returns it open at its end. If that fails, the old
/// content is still there.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<File> {
    let file =
        if is_stream(path) { create(path, bytes) } else { replace_through_draft(path, bytes) };
    file.with_context(|| format!("cannot write {}", path.display()))
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    Ok(file)
}

fn replace_through_draft(path: &Path, bytes: &[u8]) -> io::Result<File> {
    // A link stays a link, to the new content.
    let path = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
    let draft = with_suffix(&path, ".shisan-draft");
    let write = || {
        let file = create(&draft, bytes)?;
        if let Ok(old) = path.metadata() {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        file.sync_all()?;
        fs::rename(&draft, &path)?;
        Ok(file)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}

//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The most links that Linux follows in one path.
const MAX_LINKS: usize = 40;

/// Whether `path` is something like a pipe or a device, which can only be written straight on.
pub(crate) fn is_stream(path: &Path) -> bool {
    // `/dev/stdout` is a stream even if it leads to a file, which the shell still holds open.
    let is_descriptor = |path: PathBuf| path.starts_with("/dev/fd") || path.starts_with("/proc");
    path.exists() && (!path.is_file() || links(path).any(is_descriptor))
}

/// `path`, and each path that it leads to through links. The last one need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS)
}

/// Opens a stream, and leaves alone what went into it before.
pub(crate) fn open_stream(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}

/// Makes `bytes` the content of a file, and returns it open at its end. If that fails, the old
/// content is still there.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<File> {
    let file = if is_stream(path) {
        open_stream(path).and_then(|file| write(file, bytes))
    } else {
        replace_through_draft(path, bytes)
    };
    file.with_context(|| format!("cannot write {}", path.display()))
}

fn write(mut file: File, bytes: &[u8]) -> io::Result<File> {
    file.write_all(bytes)?;
    Ok(file)
}

fn replace_through_draft(path: &Path, bytes: &[u8]) -> io::Result<File> {
    // A link stays a link, to the new content.
    let path = links(path).last().expect("the path itself");
    let draft = with_suffix(&path, ".shisan-draft");
    let replace = || {
        let file = write(File::create(&draft)?, bytes)?;
        if let Ok(old) = path.metadata() {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        file.sync_all()?;
        fs::rename(&draft, &path)?;
        Ok(file)
    };
    replace().inspect_err(|_| drop(fs::remove_file(&draft)))
}

//! Files that are written whole or not at all.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// The most links that Linux follows in one path.
const MAX_LINKS: usize = 40;

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A companion of the file at `path`, which a shell's `*` does not take for one of its kind.
pub(crate) fn hidden_beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    with_suffix(&path.with_file_name(name), suffix)
}

/// `-` stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `path` is something like a pipe or a device, which can only be written straight on.
pub(crate) fn is_stream(path: &Path) -> bool {
    // `/dev/stdout` is a stream even if it leads to a file, which the shell still holds open.
    let is_descriptor = |path: PathBuf| path.starts_with("/dev/fd") || path.starts_with("/proc");
    is_standard(path) || (path.exists() && (!path.is_file() || links(path).any(is_descriptor)))
}

/// Whether writing to `path` would replace something.
pub(crate) fn has_content(path: &Path) -> bool {
    !is_stream(path) && path.metadata().is_ok_and(|file| file.len() > 0)
}

/// `path`, and each path that it leads to through links. The last one need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS)
}

/// The file that `path` stands for. Replacing that leaves a link a link.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    let last = links(path).last().filter(|last| !last.is_symlink());
    last.ok_or_else(|| io::Error::other("its links lead in a circle"))
}

/// Opens a stream, and leaves alone what went into it before.
pub(crate) fn open_stream(path: &Path) -> io::Result<File> {
    if !is_standard(path) {
        return File::options().append(true).open(path);
    }
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    copy.map(File::from)
}

/// The next content of a file, beside it under another name. Dropping it removes it.
pub(super) struct Draft {
    pub(super) file: NamedTempFile,
    destination: PathBuf,
}

impl Draft {
    pub(super) fn new(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
        let destination = destination(path)?;
        let name = with_suffix(Path::new(destination.file_name().unwrap_or_default()), ".");
        let folder = destination.parent().unwrap_or(Path::new(""));
        // The crate's own way to create a file would hide it from other users.
        let file = (tempfile::Builder::new().prefix(&name).suffix(".partial"))
            .make_in(folder, |path| File::create_new(path))?;
        file.as_file().write_all(bytes)?;
        Ok(Draft { file, destination })
    }

    /// Puts it in the file's place, and returns it open at its end.
    pub(super) fn commit(self) -> io::Result<File> {
        if let Ok(old) = self.destination.metadata() {
            // Some file systems have no permissions to keep.
            let _ = self.file.as_file().set_permissions(old.permissions());
        }
        self.file.as_file().sync_all()?;
        Ok(self.file.persist(&self.destination)?)
    }
}

/// Makes `bytes` the content of a file. If that fails, the old content is still there.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let replaced = match is_stream(path) {
        true => open_stream(path).and_then(|mut stream| stream.write_all(bytes)),
        false => Draft::new(path, bytes).and_then(Draft::commit).map(drop),
    };
    replaced.with_context(|| cannot_write(path))
}

pub(crate) fn cannot_write(path: &Path) -> String {
    match is_standard(path) {
        true => "cannot write to standard output".to_owned(),
        false => format!("cannot write {}", path.display()),
    }
}

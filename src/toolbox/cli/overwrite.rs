//! Whether a command may write the file that it is told to.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::toolbox::files::{self, cannot_write, check_extension, is_standard, is_stream};

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Overwrite {
    /// Replace an output file that exists already
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// A run that is resumed replaces its own output.
    pub(super) fn or_resumed(self, is_resumed: bool) -> Overwrite {
        Overwrite { force: self.force || is_resumed }
    }

    /// An earlier report of ours, known by its `start`, is rewritten.
    pub(super) fn or_report(self, path: &Path, start: &str) -> Overwrite {
        let mut head = vec![0; start.len()];
        let is_ours = !is_stream(path)
            && File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
            && head == start.as_bytes();
        Overwrite { force: self.force || is_ours }
    }

    /// Refuses an output that has no place, is an input, is named as another format than the one
    /// with this `extension`, or would replace a file without `--force`.
    pub(super) fn check(
        self,
        path: &Path,
        extension: &str,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<()> {
        let check = || {
            ensure!(!path.is_dir(), "it is a folder");
            let destination = files::destination(path)?;
            let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
            ensure!(folder.is_none_or(Path::is_dir), "its folder does not exist");
            if let Some(file) = handle(path) {
                let mut inputs = inputs.into_iter().filter_map(|input| handle(input.as_ref()));
                let is_input = inputs.any(|input| input == file);
                ensure!(!is_input, "it is the input, and would be overwritten");
            }
            check_extension(path, extension)?;
            ensure!(
                self.force || !files::has_content(path),
                "it exists already; give another name, or --force to replace it"
            );
            Ok(())
        };
        if is_standard(path) || (is_stream(path) && !path.is_dir()) {
            return Ok(());
        }
        check().with_context(|| cannot_write(path))
    }
}

/// Opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    if is_standard(path) {
        Handle::stdin().ok()
    } else {
        path.is_file().then(|| Handle::from_path(path).ok())?
    }
}

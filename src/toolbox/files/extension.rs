//! What a file's name promises of its content.

use std::path::Path;

use anyhow::{Result, bail};

/// Those by which other programs pick a format.
const FORMATS: &str = "bdt csv db gz html jsonl lib net pdb pgn png pos psq rif sav sgf svg zip";

/// Refuses a name that promises another format than the one whose extension is `own`.
pub(crate) fn check_extension(path: &Path, own: &str) -> Result<()> {
    let named = path.extension().unwrap_or_default();
    match FORMATS.split(' ').find(|format| named.eq_ignore_ascii_case(format)) {
        Some(other) if other != own => {
            bail!("it would hold .{own}, though its name says .{other}; give another name")
        }
        _ => Ok(()),
    }
}

//! The folder of a run of generations, which `docs/training.md` lays out.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::files::append::open_locked;
use crate::files::{read_file, replace_file, with_suffix};
use crate::nnue::Network;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

pub(super) struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Opens the folder beside `out`, or makes it with the network that the run starts from.
    pub(super) fn open(out: &Path, start: Option<&Network>) -> Result<Folder> {
        let path = with_suffix(out, ".generations");
        let lock = || {
            fs::create_dir_all(&path)?;
            open_locked(&path.join("lock"))
        };
        let _lock = lock().with_context(|| format!("cannot use {}", path.display()))?;
        let folder = Folder { path, _lock };
        let first = folder.network(0);
        if !first.exists() {
            replace_file(&first, &start.cloned().unwrap_or_else(Network::embedded).to_bytes())?;
        } else if let Some(start) = start {
            // `--from` may be `out` itself, which the run has replaced since.
            let is_known = |path: &Path| Network::load(path).is_ok_and(|known| known == *start);
            ensure!(
                is_known(&first) || is_known(out),
                "{} is from a run that began with another network; remove it, or give another --out",
                folder.path.display()
            );
        }
        Ok(folder)
    }

    pub(super) fn games(&self, number: u32) -> PathBuf {
        self.file(number, "games")
    }

    pub(super) fn side_lines(&self, number: u32) -> PathBuf {
        self.file(number, "sides")
    }

    pub(super) fn network(&self, number: u32) -> PathBuf {
        self.file(number, "net")
    }

    /// The verdict of a generation that is done.
    pub(super) fn verdict(&self, number: u32) -> Result<Option<Verdict>> {
        let path = self.file(number, "json");
        let read = || decode(&read_file(&path)?).with_context(|| path.display().to_string());
        path.exists().then(read).transpose()
    }

    pub(super) fn store_verdict(&self, number: u32, verdict: &Verdict) -> Result<()> {
        replace_file(&self.file(number, "json"), &encode(verdict))?;
        Ok(())
    }

    fn file(&self, number: u32, extension: &str) -> PathBuf {
        self.path.join(format!("{number:04}.{extension}"))
    }
}

fn encode(content: &Verdict) -> Vec<u8> {
    serde_json::to_vec(&Versioned { version: VERSION, content }).expect("integers serialise")
}

fn decode(bytes: &[u8]) -> Result<Verdict> {
    let Versioned { version, content } = serde_json::from_slice(bytes)?;
    ensure!(version == VERSION, "its format is version {version}; this reads {VERSION}");
    Ok(content)
}

#[test]
fn version_one_stays_as_it_is() {
    let (bytes, verdict) =
        (br#"{"version":1,"pairs":[3,0,7,1,4]}"#, Verdict { pairs: [3, 0, 7, 1, 4] });
    assert_eq!(encode(&verdict), bytes);
    assert_eq!(decode(bytes).unwrap(), verdict);
    assert!(decode(br#"{"version":2,"pairs":[3,0,7,1,4]}"#).is_err());
}

//! The folder of a run of generations, which `docs/training.md` lays out.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Candidate, Verdict};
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
        let path = path_beside(out);
        let lock = || {
            fs::create_dir_all(&path)?;
            open_locked(&path.join("lock"))
        };
        let _lock = lock().with_context(|| format!("cannot use {}", path.display()))?;
        let folder = Folder { path, _lock };
        let first = folder.start();
        if !first.exists() {
            replace_file(&first, &start.cloned().unwrap_or_else(Network::embedded).to_bytes())?;
        } else if let Some(start) = start {
            ensure!(
                Network::load(&first)? == *start,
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

    /// The files of games and side lines, up to those of generation `last`.
    pub(super) fn all_games(&self, last: u32) -> Vec<PathBuf> {
        (1..=last).flat_map(|number| [self.games(number), self.side_lines(number)]).collect()
    }

    /// The network that the run began with.
    pub(super) fn start(&self) -> PathBuf {
        self.file(0, "net")
    }

    pub(super) fn network(&self, number: u32, candidate: Candidate) -> PathBuf {
        self.candidates_file(number, candidate, "net")
    }

    /// The verdict of a match that is done.
    pub(super) fn verdict(&self, number: u32, candidate: Candidate) -> Result<Option<Verdict>> {
        let path = self.candidates_file(number, candidate, "json");
        let read = || decode(&read_file(&path)?).with_context(|| path.display().to_string());
        path.exists().then(read).transpose()
    }

    pub(super) fn store_verdict(
        &self,
        number: u32,
        candidate: Candidate,
        verdict: &Verdict,
    ) -> Result<()> {
        replace_file(&self.candidates_file(number, candidate, "json"), &encode(verdict))
    }

    fn candidates_file(&self, number: u32, candidate: Candidate, extension: &str) -> PathBuf {
        match candidate {
            Candidate::Continued => self.file(number, extension),
            Candidate::Fresh => self.file(number, &format!("fresh.{extension}")),
        }
    }

    fn file(&self, number: u32, extension: &str) -> PathBuf {
        self.path.join(format!("{number:04}.{extension}"))
    }
}

fn path_beside(out: &Path) -> PathBuf {
    with_suffix(out, ".generations")
}

/// Whether the folder beside `out` has the same network.
pub(super) fn holds_copy_of(out: &Path) -> bool {
    let (Ok(files), Ok(network)) = (fs::read_dir(path_beside(out)), Network::load(out)) else {
        return false;
    };
    files.flatten().any(|file| Network::load(&file.path()).is_ok_and(|stored| stored == network))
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

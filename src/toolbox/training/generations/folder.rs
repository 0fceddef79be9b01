//! The folder of a run of generations, which `docs/training.md` lays out.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Candidate, MatchResult};
use crate::engine::nnue::Network;
use crate::toolbox::arena::settings_file;
use crate::toolbox::files::append::open_locked;
use crate::toolbox::files::{replace_file, with_suffix};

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

    /// The result of a match that is done.
    pub(super) fn result(&self, number: u32, candidate: Candidate) -> Result<Option<MatchResult>> {
        let path = self.candidates_file(number, candidate, "json");
        path.exists().then(|| settings_file::read(&path, "match result")).transpose()
    }

    pub(super) fn store_result(
        &self,
        number: u32,
        candidate: Candidate,
        result: &MatchResult,
    ) -> Result<()> {
        settings_file::write(&self.candidates_file(number, candidate, "json"), result)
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

/// Whether `out` holds a network that its run has stored, and so is nobody's other work.
pub(crate) fn has_written(out: &Path) -> bool {
    let (Ok(files), Ok(network)) = (fs::read_dir(path_beside(out)), Network::load(out)) else {
        return false;
    };
    files.flatten().any(|file| Network::load(file.path()).is_ok_and(|stored| stored == network))
}

#[test]
fn a_match_result_of_version_one_stays_as_it_is() {
    let directory = tempfile::tempdir().unwrap();
    let folder = Folder::open(&directory.path().join("best.net"), None).unwrap();
    let (path, result) = (folder.file(1, "json"), MatchResult { pairs: [3, 0, 7, 1, 4] });
    let stored = r#"{"version":1,"pairs":[3,0,7,1,4]}"#;
    folder.store_result(1, Candidate::Continued, &result).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap().replace([' ', '\n'], ""), stored);
    fs::write(&path, stored).unwrap();
    assert_eq!(folder.result(1, Candidate::Continued).unwrap(), Some(result));
    fs::write(&path, stored.replace(":1,", ":2,")).unwrap();
    assert!(folder.result(1, Candidate::Continued).is_err());
}

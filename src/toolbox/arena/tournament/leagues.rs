//! A tournament's folder: `leagues.json`, and a match's folder for each league.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::manifest::MANIFEST;
use crate::toolbox::arena::settings_file;

const LEAGUES: &str = "leagues.json";

#[derive(Serialize, Deserialize)]
pub(crate) struct Leagues {
    pub(crate) name: String,
    pub(crate) leagues: Vec<String>,
}

impl Leagues {
    /// `None` if the folder is not a tournament's.
    pub(crate) fn read(folder: &Path) -> Result<Option<Leagues>> {
        let path = folder.join(LEAGUES);
        let read = || {
            let leagues: Leagues = settings_file::read(&path, "tournament")?;
            leagues.check().with_context(|| path.display().to_string())?;
            Ok(leagues)
        };
        path.exists().then(read).transpose()
    }

    /// Leagues that the folder lists already stay listed.
    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        ensure!(!folder.join(MANIFEST).exists(), "{} holds a single match", folder.display());
        let mut earlier = Leagues::read(folder)?.map(|earlier| earlier.leagues).unwrap_or_default();
        earlier.retain(|league| !self.leagues.iter().any(|name| is_same_folder(name, league)));
        let all =
            Leagues { name: self.name.clone(), leagues: [&self.leagues[..], &earlier].concat() };
        let refusal = || format!("cannot create the folder {}", folder.display());
        fs::create_dir_all(folder).with_context(refusal)?;
        settings_file::write(&folder.join(LEAGUES), &all)
    }

    /// Each name must do for a folder of its own, on any system.
    pub(crate) fn check(&self) -> Result<()> {
        for (index, name) in self.leagues.iter().enumerate() {
            let is_plain = !name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c))
                && !name.is_empty()
                && name.trim_matches(['.', ' ']) == name
                && name != LEAGUES;
            ensure!(is_plain, "a league's name is its folder's too, so it cannot be {name:?}");
            let is_new = !self.leagues[..index].iter().any(|other| is_same_folder(other, name));
            ensure!(is_new, "two leagues are named {name:?}");
        }
        Ok(())
    }

    /// The folders of a league that has begun, among those of a tournament's shards.
    pub(crate) fn folders_of(league: &str, tournaments: &[PathBuf]) -> Vec<PathBuf> {
        let folders = tournaments.iter().map(|folder| folder.join(league));
        folders.filter(|folder| folder.join(MANIFEST).exists()).collect()
    }
}

fn is_same_folder(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

//! `match.json`: which match a folder holds.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Settings;
use super::book::GENERATED;
use crate::arena::Shard;
use crate::arena::settings_file::{self, difference};

pub(super) const MANIFEST: &str = "match.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) shard: Shard,
    pub(super) settings: Settings,
}

impl Manifest {
    pub(super) fn read(folder: &Path) -> Result<Manifest> {
        let path = folder.join(MANIFEST);
        let mut manifest: Manifest = settings_file::read(&path, "match")?;
        manifest.settings.check().with_context(|| path.display().to_string())?;
        // A checksum may follow, which only tells one version of the engine from another.
        if manifest.settings.openings.starts_with(GENERATED) {
            manifest.settings.openings = GENERATED.to_owned();
        }
        Ok(manifest)
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        settings_file::write(&folder.join(MANIFEST), self)
    }

    /// Fails, naming the first setting that differs, unless `settings` are those of this match, or
    /// of this match with more games.
    pub(super) fn check_part_of(&self, folder: &Path, settings: &Settings) -> Result<()> {
        let games = self.settings.games.max(settings.games);
        let there = serde_json::to_value(Settings { games, ..self.settings.clone() })?;
        let here = serde_json::to_value(settings)?;
        let refusal = format!("{} holds a match with other settings", folder.display());
        let [old, new] = [&self.settings, settings].map(|settings| settings.engines.len());
        ensure!(old == new, "{refusal}: it has {old} engines, not {new}");
        let of_engine = |index: usize| {
            let [there, here]: [&Value; 2] = [&there, &here].map(|all| &all["engines"][index]);
            difference(there, here).map(|text| format!("engine {}'s {text}", index + 1))
        };
        match (0..old).find_map(of_engine).or_else(|| difference(&there, &here)) {
            Some(text) => bail!("{refusal}: {text}"),
            None => Ok(()),
        }
    }
}

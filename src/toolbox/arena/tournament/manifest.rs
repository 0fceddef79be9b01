//! `match.json`: which match a folder holds.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::identity::Identity;
use super::suite::GENERATED;
use super::{EngineSettings, Settings};
use crate::toolbox::arena::Shard;
use crate::toolbox::arena::settings_file::{self, difference};

pub(super) const MANIFEST: &str = "match.json";
const VERSION: u32 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) shard: Shard,
    pub(super) settings: Settings,
    /// One for each engine. Version 1 has none, and knows its engines by their commands.
    pub(super) identities: Option<Vec<Identity>>,
}

impl Manifest {
    pub(super) fn read(folder: &Path) -> Result<Manifest> {
        let path = folder.join(MANIFEST);
        let stored = settings_file::read_up_to(VERSION, &path, "match")?;
        let mut manifest = Manifest::migrate(stored).with_context(|| path.display().to_string())?;
        // A checksum may follow, which only tells one version of the engine from another.
        if manifest.settings.openings.starts_with(GENERATED) {
            manifest.settings.openings = GENERATED.to_owned();
        }
        Ok(manifest)
    }

    fn migrate(mut stored: Value) -> Result<Manifest> {
        // Version 1 keeps swap2 apart from the other opening rules.
        if stored["settings"]["swap2"] == true {
            stored["settings"]["opening_rule"] = "swap2".into();
        }
        let manifest: Manifest = serde_json::from_value(stored)?;
        manifest.check()?;
        Ok(manifest)
    }

    fn check(&self) -> Result<()> {
        let fit = |identities: &Vec<Identity>| {
            identities.len() == self.settings.engines.len()
                && identities.iter().all(|identity| !identity.words.is_empty())
        };
        ensure!(self.identities.iter().all(fit), "its identities are not those of its engines");
        self.settings.check()
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        settings_file::write_as(VERSION, &folder.join(MANIFEST), self)
    }

    /// Fails, naming the first thing that differs, unless `whole` is this match, or this match with more
    /// games.
    pub(super) fn check_part_of(&self, folder: &Path, whole: &Manifest) -> Result<()> {
        let refusal = format!("{} holds a match with other settings", folder.display());
        let [old, new] = [self, whole].map(|manifest| manifest.settings.engines.len());
        ensure!(old == new, "{refusal}: it has {old} engines, not {new}");
        for index in 0..old {
            if let Some(text) = self.engine_difference(whole, index)? {
                bail!("{refusal}: engine {}'s {text}", index + 1);
            }
        }
        let there = Settings {
            engines: whole.settings.engines.clone(),
            games: self.settings.games.max(whole.settings.games),
            start_ms: whole.settings.start_ms,
            ..self.settings.clone()
        };
        match difference(&serde_json::to_value(there)?, &serde_json::to_value(&whole.settings)?) {
            Some(text) => bail!("{refusal}: {text}"),
            None => Ok(()),
        }
    }

    fn engine_difference(&self, other: &Manifest, index: usize) -> Result<Option<String>> {
        let (mut there, here) =
            (self.settings.engines[index].clone(), &other.settings.engines[index]);
        let is_here =
            |engine: &EngineSettings| (&engine.command, &engine.dir) == (&here.command, &here.dir);
        // Two copies of one program may differ in files that no argument names, so they cannot change places.
        let has_changed_places = !is_here(&there) && self.settings.engines.iter().any(is_here);
        if let (Some(old), Some(new), false) =
            (&self.identities, &other.identities, has_changed_places)
        {
            if let Some(text) = old[index].difference(&new[index]) {
                return Ok(Some(text));
            }
            let is_unnamed = there.is_named_by_command() && here.is_named_by_command();
            let EngineSettings { command, dir, info, name, .. } = here.clone();
            let name = if is_unnamed { name } else { there.name };
            there = EngineSettings { command, dir, info, name, ..there };
        }
        Ok(difference(&serde_json::to_value(there)?, &serde_json::to_value(here)?))
    }
}

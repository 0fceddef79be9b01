//! Reading what matches have stored, even while they run.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::games_file::for_each_game;
use super::manifest::Manifest;
use super::store::GAMES;
use super::{FinishedGame, Tally, live};
use crate::study::record::Record;
use crate::toolbox::arena::Sprt;

/// The shards of one match, finished or not.
pub(crate) struct Archive {
    /// Each with its file's length when it was last read, and where its whole games ended.
    folders: Vec<(PathBuf, u64, u64)>,
    tally: Tally,
}

impl Archive {
    /// It has counted no game yet. `choose_sprt` gets the match's own test, and gives the one to use.
    pub(crate) fn open(
        folders: &[PathBuf],
        choose_sprt: impl Fn(Option<Sprt>) -> Result<Option<Sprt>>,
    ) -> Result<Archive> {
        let manifests: Vec<_> = folders.iter().map(|f| Manifest::read(f)).collect::<Result<_>>()?;
        // Folders that know their engines' content must agree on it, though the first may not know it.
        let knowing = manifests.iter().find(|manifest| manifest.identities.is_some());
        let mut whole = knowing.or(manifests.first()).context("no folder was given")?.clone();
        whole.settings.games = manifests.iter().map(|each| each.settings.games).fold(0, u32::max);
        for (manifest, folder) in manifests.iter().zip(folders) {
            manifest.check_part_of(folder, &whole)?;
        }
        whole.settings.sprt = choose_sprt(whole.settings.sprt)?;
        whole.settings.check()?;
        let folders = folders.iter().map(|folder| (folder.clone(), 0, 0)).collect();
        Ok(Archive { folders, tally: Tally::new(whole.settings) })
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Counts the games that were stored since the last call, and shows each to `visit` once it is counted.
    /// After an error, open it anew.
    pub(crate) fn read_on(
        &mut self,
        mut visit: impl FnMut(FinishedGame, &Tally) -> Result<()>,
    ) -> Result<()> {
        for (folder, length, end) in &mut self.folders {
            let games = Manifest::read(folder)?.settings.games;
            ensure!(games <= self.tally.settings().games, "the match was extended meanwhile");
            let path = folder.join(GAMES);
            let file =
                File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let earlier = std::mem::replace(length, file.metadata()?.len());
            ensure!(*length >= earlier, "{} was changed meanwhile", path.display());
            if *length > earlier {
                let count = |bytes: &[u8]| {
                    let played = FinishedGame::read(bytes, self.tally.settings())?;
                    self.tally.add(&played)?;
                    visit(played, &self.tally)
                };
                *end = for_each_game(&file, *end, count)
                    .with_context(|| path.display().to_string())?;
            }
        }
        Ok(())
    }

    pub(crate) fn under_way(&self) -> Vec<Record> {
        let games_in = |(folder, ..): &(PathBuf, _, _)| live::read(folder, self.tally.settings());
        self.folders.iter().flat_map(games_in).collect()
    }
}

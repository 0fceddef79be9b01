//! `live.sgf`: the games under way, for whoever watches the folder.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::Settings;
use crate::study::record::{self, Record};
use crate::toolbox::arena::parallel;

pub(super) const LIVE: &str = "live.sgf";
const DRAFT: &str = "live.sgf.partial";
const INTERVAL: Duration = Duration::from_millis(500);
/// An older file is from a match that was killed or suspended.
const FRESH: Duration = Duration::from_secs(10);

/// Runs `play`, and meanwhile keeps what `games` gives in the `folder`'s file.
pub(super) fn publish_during(
    folder: Option<&Path>,
    games: impl Fn() -> Vec<String> + Sync,
    play: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let Some(folder) = folder else { return play() };
    let (path, draft) = (folder.join(LIVE), folder.join(DRAFT));
    let publish = || {
        // Unlike `replace_file`, this never waits for the disk beside a timed game. A failure is no
        // reason to stop the games.
        let _ = fs::write(&draft, games().concat()).and_then(|()| fs::rename(&draft, &path));
        Ok(())
    };
    let played = parallel::with_ticks(INTERVAL, publish, play);
    let _ = [path, draft].map(fs::remove_file);
    played?
}

pub(super) fn read(folder: &Path, settings: &Settings) -> Vec<Record> {
    let read = || {
        let file = File::open(folder.join(LIVE)).ok()?;
        let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
        let mut source = record::open(file, None).ok().filter(|_| age < FRESH)?;
        Some(source.games(settings.defaults()).flatten().collect())
    };
    read().unwrap_or_default()
}

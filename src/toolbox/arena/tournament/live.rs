//! `live.sgf`: the games under way, for whoever watches the folder.

use std::fs::{self, File};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{NO_THREAD, Settings};
use crate::study::record::{self, Record};

pub(super) const LIVE: &str = "live.sgf";
const DRAFT: &str = "live.sgf.partial";
const INTERVAL: Duration = Duration::from_millis(500);
/// An older file is from a match that was killed or suspended.
const FRESH: Duration = Duration::from_secs(10);

/// Runs `play`, and meanwhile keeps what `games` gives in the `folder`'s file.
pub(super) fn publish_during(
    folder: Option<&Path>,
    games: impl Fn() -> Vec<String> + Send,
    play: impl FnOnce() -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let (_running, running) = mpsc::channel();
        if let Some(folder) = folder {
            let publish = move || publish(folder, games, running);
            thread::Builder::new().spawn_scoped(scope, publish).context(NO_THREAD)?;
        }
        play()
    })
}

/// Rewrites the file until `running` hangs up. A failure is no reason to stop the games.
fn publish(folder: &Path, games: impl Fn() -> Vec<String>, running: Receiver<()>) {
    let (path, draft) = (folder.join(LIVE), folder.join(DRAFT));
    while running.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
        // Unlike `replace_file`, this never waits for the disk beside a timed game.
        let _ = fs::write(&draft, games().concat()).and_then(|()| fs::rename(&draft, &path));
    }
    let _ = [path, draft].map(fs::remove_file);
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

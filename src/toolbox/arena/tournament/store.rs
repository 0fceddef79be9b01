//! The folder of a running match, which `docs/matches.md` lays out.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::finished_game::FinishedGame;
use super::games_file::{decoded, for_each_game};
use super::identity::Identity;
use super::live::LIVE;
use super::manifest::{MANIFEST, Manifest};
use super::{OpeningSuite, Tally};
use crate::toolbox::files::append::{self, open_locked};
use crate::toolbox::files::{cannot_write, read_all, replace_file, with_suffix};

pub(super) const GAMES: &str = "games.sgf";
/// A file of its own, since a lock on Windows would keep readers from the games.
const LOCK: &str = "lock";
const LOGS: &str = "logs";

pub(super) struct Store {
    pub(super) folder: PathBuf,
    /// Where a torn last write has gone.
    pub(super) cut: Option<PathBuf>,
    manifest: Manifest,
    games: File,
    _lock: File,
}

impl Store {
    /// Creates the folder, or counts its games if it holds the `wanted` match and shard. The engines keep
    /// the commands and names that they began with there.
    pub(super) fn open(
        folder: &Path,
        wanted: Manifest,
        suite: &mut OpeningSuite,
    ) -> Result<(Store, Tally)> {
        let (path, name) = (folder.join(GAMES), folder.display());
        let in_games = || path.display().to_string();
        fs::create_dir_all(folder).with_context(|| format!("cannot create the folder {name}"))?;
        let _lock = open_locked(&folder.join(LOCK)).with_context(|| name.to_string())?;
        let stored = folder.join(MANIFEST).exists().then(|| Manifest::read(folder)).transpose()?;
        let is_empty = path.metadata().map_or(true, |games| games.len() == 0);
        let mut manifest = wanted.clone();
        if let Some(mut stored) = stored {
            if is_empty {
                // An engine may be mended until it has played.
                stored.identities.clone_from(&wanted.identities);
            }
            stored.check_part_of(folder, &wanted)?;
            let (old, new) = (stored.shard, wanted.shard);
            ensure!(old == new, "{name} holds shard {old}, not {new}");
            if !is_empty {
                manifest.settings.engines = stored.settings.engines;
                manifest.identities = stored.identities.or(manifest.identities);
            }
        } else {
            ensure!(is_empty, "{name} has a {GAMES} that is not a match's");
            ensure!(!folder.join(LIVE).exists(), "{name} has a {LIVE} that is not a match's");
        }

        let mut games = open_in_utf8(&path).with_context(in_games)?;
        let mut tally = Tally::new(manifest.settings.clone());
        let end = for_each_game(&games, 0, |game| {
            let played = FinishedGame::read(game, &manifest.settings)?;
            suite.note_stored(&played);
            tally.add(&played)
        })
        .with_context(in_games)?;

        manifest.write(folder).with_context(|| format!("cannot write to {name}"))?;
        let keep = with_suffix(&path, ".cut");
        let cut = append::cut_at(&mut games, end, &keep).with_context(in_games)?.then_some(keep);
        append::end_line(&mut games).with_context(|| cannot_write(&path))?;
        Ok((Store { folder: folder.to_owned(), cut, manifest, games, _lock }, tally))
    }

    pub(super) fn identities(&self) -> &[Identity] {
        self.manifest.identities.as_deref().unwrap_or_default()
    }

    pub(super) fn set_identities(&mut self, identities: Vec<Identity>) -> Result<()> {
        if self.identities() == identities {
            return Ok(());
        }
        self.manifest.identities = Some(identities);
        let refusal = || format!("cannot write to {}", self.folder.display());
        self.manifest.write(&self.folder).with_context(refusal)
    }

    pub(super) fn append(&mut self, played: &FinishedGame) -> Result<()> {
        if let Some(log) = &played.log {
            let path = self.folder.join(LOGS).join(format!("{}.log", played.metadata.number + 1));
            let write = || {
                fs::create_dir_all(self.folder.join(LOGS))?;
                write!(File::create(&path)?, "{}\n{log}", played.describe())
            };
            write().with_context(|| cannot_write(&path))?;
        }
        let written = append::whole_record(&mut self.games, played.write()?.as_bytes());
        written.with_context(|| format!("cannot write to {}", self.folder.join(GAMES).display()))
    }
}

/// Games cannot be added to a file that an editor has saved as UTF-16.
fn open_in_utf8(path: &Path) -> Result<File> {
    let (mut file, mut head) = (append::open(path)?, Vec::new());
    (&file).take(2).read_to_end(&mut head)?;
    if Encoding::for_bom(&head).is_none_or(|(encoding, _)| encoding == UTF_8) {
        return Ok(file);
    }
    file.rewind()?;
    let text = read_all(decoded(&file))?;
    drop(file);
    replace_file(path, &text)?;
    Ok(append::open(path)?)
}

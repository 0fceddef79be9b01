//! A match's folder: `match.json` with the settings, and `games.sgf` with a game on each line.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::played::{Facts, Played};
use super::{Settings, Tally};
use crate::arena::Shard;
use crate::files::append::{self, open_locked, whole_lines};
use crate::files::{read_file, replace_file};
use crate::record;

const VERSION: u32 = 1;
const MANIFEST: &str = "match.json";
const GAMES: &str = "games.sgf";
/// A file of its own, since a lock on Windows would keep readers from the games.
const LOCK: &str = "lock";

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    shard: Shard,
    settings: Settings,
}

impl Manifest {
    fn read(folder: &Path) -> Result<Manifest> {
        let path = folder.join(MANIFEST);
        let bytes = read_file(&path)?;
        let parse = || {
            let value: Value = serde_json::from_str(&record::decode(&bytes).string)?;
            ensure!(value["version"] == VERSION, "match format {} is not known", value["version"]);
            let manifest: Manifest = serde_json::from_value(value)?;
            manifest.settings.check()?;
            Ok(manifest)
        };
        parse().with_context(|| path.display().to_string())
    }

    fn write(&self, folder: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(self)? + "\n";
        replace_file(&folder.join(MANIFEST), text.as_bytes())
    }

    /// Fails, naming the first setting that differs, unless this is the match of `settings`.
    fn check_same(&self, folder: &Path, settings: &Settings) -> Result<()> {
        let [there, here] = [&self.settings, settings].map(serde_json::to_value);
        match difference("", &there?, &here?) {
            Some(text) => bail!("{} holds a match with other settings: {text}", folder.display()),
            None => Ok(()),
        }
    }
}

fn difference(name: &str, there: &Value, here: &Value) -> Option<String> {
    match (there, here) {
        (Value::Object(there), _) if here.is_object() => (there.iter())
            .find_map(|(key, value)| difference(&format!("{name} {key}"), value, &here[key])),
        (Value::Array(there), Value::Array(here)) if name == " engines" => {
            if there.len() != here.len() {
                return Some(format!("it has {} engines, not {}", there.len(), here.len()));
            }
            (there.iter().zip(here).zip(1..))
                .find_map(|((there, here), n)| difference(&format!("engine {n}'s"), there, here))
        }
        _ => (there != here).then(|| format!("{} is {there}, not {here}", name.trim())),
    }
}

/// Counts the games of a file, and returns the length of its whole lines.
fn count_games(file: &File, path: &Path, tally: &mut Tally) -> Result<u64> {
    let mut length = 0;
    for (line, number) in whole_lines(file).zip(1..) {
        let place = || format!("{}: line {number}", path.display());
        let line = line.with_context(place)?;
        length += line.len() as u64;
        if !line.trim_ascii().is_empty() {
            Facts::read(&line).and_then(|facts| tally.add(&facts)).with_context(place)?;
        }
    }
    Ok(length)
}

/// The folder of a running match.
pub(super) struct Store {
    games: File,
    path: PathBuf,
    _lock: File,
}

impl Store {
    /// Creates the folder, or adds its games to `tally` if it holds the same match and shard.
    pub(super) fn open(folder: &Path, shard: Shard, tally: &mut Tally) -> Result<Store> {
        let (path, name) = (folder.join(GAMES), folder.display());
        fs::create_dir_all(folder).with_context(|| format!("cannot create the folder {name}"))?;
        let lock = open_locked(&folder.join(LOCK)).with_context(|| name.to_string())?;
        let mut games = append::open(&path).with_context(|| path.display().to_string())?;
        if folder.join(MANIFEST).exists() {
            let manifest = Manifest::read(folder)?;
            manifest.check_same(folder, tally.settings())?;
            ensure!(manifest.shard == shard, "{name} holds shard {}, not {shard}", manifest.shard);
        } else {
            ensure!(games.metadata()?.len() == 0, "{name} has a {GAMES} that is not a match's");
            let manifest = Manifest { version: VERSION, shard, settings: tally.settings().clone() };
            manifest.write(folder).with_context(|| format!("cannot write to {name}"))?;
        }
        // A line that was cut off is dropped, and its game is played again.
        games.set_len(count_games(&games, &path, tally)?)?;
        games.seek(SeekFrom::End(0))?;
        Ok(Store { games, path, _lock: lock })
    }

    pub(super) fn append(&mut self, played: &Played) -> Result<()> {
        let written = append::whole_record(&mut self.games, played.write()?.as_bytes());
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

/// Adds up the shards of one match, finished or not.
pub(crate) fn merge(folders: &[PathBuf]) -> Result<Tally> {
    let first = folders.first().context("no folder was given")?;
    let mut tally = Tally::new(Manifest::read(first)?.settings);
    for folder in folders {
        Manifest::read(folder)?.check_same(folder, tally.settings())?;
        let path = folder.join(GAMES);
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        count_games(&file, &path, &mut tally)?;
    }
    Ok(tally)
}

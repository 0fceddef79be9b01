//! The folder of a running match, which `docs/matches.md` lays out.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::Tally;
use super::games_file::{decoded, for_each_game};
use super::manifest::{MANIFEST, Manifest};
use super::played::{Facts, Played, read_record};
use super::sheet::stones_of;
use crate::arena::Shard;
use crate::files::append::{self, open_locked};
use crate::files::{cannot_write, read_all, replace_file, with_suffix};
use crate::game::Point;

pub(super) const GAMES: &str = "games.sgf";
/// A file of its own, since a lock on Windows would keep readers from the games.
const LOCK: &str = "lock";
const LOGS: &str = "logs";

pub(super) struct Store {
    pub(super) folder: PathBuf,
    /// The openings of the pairs that have one game, by their number.
    pub(super) begun: HashMap<u64, Vec<Point>>,
    /// Where a torn last write has gone.
    pub(super) cut: Option<PathBuf>,
    games: File,
    _lock: File,
}

impl Store {
    /// Creates the folder, or adds its games to `tally` if it holds the same match and shard.
    pub(super) fn open(folder: &Path, shard: Shard, tally: &mut Tally) -> Result<Store> {
        let (path, name) = (folder.join(GAMES), folder.display());
        let in_games = || path.display().to_string();
        fs::create_dir_all(folder).with_context(|| format!("cannot create the folder {name}"))?;
        let _lock = open_locked(&folder.join(LOCK)).with_context(|| name.to_string())?;
        let stored = folder.join(MANIFEST).exists().then(|| Manifest::read(folder)).transpose()?;
        if let Some(manifest) = &stored {
            manifest.check_part_of(folder, tally.settings())?;
            ensure!(manifest.shard == shard, "{name} holds shard {}, not {shard}", manifest.shard);
        } else {
            let is_new = path.metadata().map_or(true, |games| games.len() == 0);
            ensure!(is_new, "{name} has a {GAMES} that is not a match's");
        }

        let mut games = open_in_utf8(&path).with_context(in_games)?;
        let mut unpaired = HashMap::new();
        let end = for_each_game(&games, 0, |game| {
            let facts = Facts::read(game)?;
            if unpaired.remove(&(facts.number / 2)).is_none() {
                unpaired.insert(facts.number / 2, game.to_vec());
            }
            tally.add(&facts)
        })
        .with_context(in_games)?;
        let opening = |(pair, game): (u64, Vec<u8>)| {
            let record = read_record(&game, tally.settings())?;
            let stones = stones_of(&record).take_while(|stone| stone.time.is_none());
            Ok((pair, stones.map(|stone| stone.point).collect()))
        };
        let begun =
            unpaired.into_iter().map(opening).collect::<Result<_>>().with_context(in_games)?;

        if stored.is_none_or(|manifest| manifest.settings.games < tally.settings().games) {
            let manifest = Manifest { shard, settings: tally.settings().clone() };
            manifest.write(folder).with_context(|| format!("cannot write to {name}"))?;
        }
        let keep = with_suffix(&path, ".cut");
        let cut = append::cut_at(&mut games, end, &keep).with_context(in_games)?.then_some(keep);
        append::end_line(&mut games).with_context(|| cannot_write(&path))?;
        Ok(Store { folder: folder.to_owned(), begun, cut, games, _lock })
    }

    pub(super) fn append(&mut self, played: &Played) -> Result<()> {
        if let Some(log) = &played.log {
            let path = self.folder.join(LOGS).join(format!("{}.log", played.facts.number + 1));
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

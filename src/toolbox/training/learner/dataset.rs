//! The games to learn from, with some held out whole: positions of one game resemble each
//! other, so a split by position would flatter the validation loss.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::study::record::selfplay::{Reader, SelfplayGame};

/// One game in this many is held out.
const HELD_OUT: u32 = 32;

#[derive(Default)]
pub(crate) struct Dataset {
    pub(crate) training: Vec<SelfplayGame>,
    pub(crate) validation: Vec<SelfplayGame>,
    /// The files that end within a game.
    pub(crate) cut_off: Vec<PathBuf>,
    /// Changes with any move or score.
    pub(super) fingerprint: crc32fast::Hasher,
}

impl Dataset {
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Dataset> {
        let mut games = Dataset::default();
        for path in paths {
            let mut add = || games.add(BufReader::new(File::open(path)?));
            if !add().with_context(|| path.display().to_string())? {
                games.cut_off.push(path.clone());
            }
        }
        ensure!(
            !games.training.is_empty() && !games.validation.is_empty(),
            "{} games are too few: about one in {HELD_OUT} is held out for validation",
            games.training.len() + games.validation.len()
        );
        Ok(games)
    }

    /// Returns whether the file was whole.
    pub(super) fn add(&mut self, file: impl Read) -> Result<bool> {
        let mut reader = Reader::new(file);
        for (game, number) in reader.by_ref().zip(1..) {
            let game = game?;
            game.position_after(usize::MAX)
                .with_context(|| format!("game {number} is not legal"))?;
            for ply in &game.plies {
                self.fingerprint.update(&[ply.played.x, ply.played.y, ply.best.x, ply.best.y]);
                self.fingerprint.update(&ply.score.to_bits().to_le_bytes());
            }
            // The opening decides, so a game stays on its side whatever else is in the run.
            let opening: Vec<u8> =
                game.opening.iter().flat_map(|point| [point.x, point.y]).collect();
            let is_held_out = crc32fast::hash(&opening).is_multiple_of(HELD_OUT);
            if is_held_out { &mut self.validation } else { &mut self.training }.push(game);
        }
        Ok(!reader.was_cut_off())
    }
}

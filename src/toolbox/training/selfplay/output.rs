//! The file that self-play writes, and takes up again after an interruption.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::Format;
use super::format::Contents;
use crate::study::record::GameResult;
use crate::study::record::selfplay::SelfplayGame;
use crate::toolbox::arena::openings::Generator;
use crate::toolbox::arena::settings_file::{self, difference};
use crate::toolbox::files::append::{self, open_locked, whole_record};
use crate::toolbox::files::{self, hidden_beside};

const FOREIGN: &str = "it exists and is not from this run; remove it, or give another --out";
/// So many alternatives are due in the games that are looked at, before their lack is a sign.
const DUE_ALTERNATIVES: usize = 30;

/// What tells a run's file from any other.
pub(super) struct Plan<'a> {
    pub(super) settings: Value,
    pub(super) explore: u8,
    /// The number and the generator of the game at each place in the file.
    pub(super) game: &'a (dyn Fn(u64) -> Option<(u64, Generator)> + Sync),
}

impl Plan<'_> {
    /// Checks what the games show of their settings, whichever engine played them.
    fn check(&self, Contents { games, last, .. }: &Contents) -> Result<()> {
        for (game, place) in last.iter().rev().zip((0..*games).rev()) {
            let Some((number, generator)) = (self.game)(place) else {
                bail!("it already holds {games} games, more than this run has");
            };
            let fits = (game.rule, game.size) == (generator.rule, generator.size)
                && generator.may_give(number, &game.opening);
            ensure!(fits, "its games have another seed, rule, size or shard");
            let limit = generator.draw_after.unwrap_or(usize::MAX).min(game.size.area());
            let stones = game.moves().count();
            let is_won = matches!(game.result, Some(GameResult::Win(_)));
            let fits = stones == limit || (stones < limit && is_won);
            ensure!(fits, "its games have another --draw-after");
        }
        let plies =
            || last.iter().flat_map(|game| &game.plies).filter(|ply| !ply.score.is_forced());
        let fits = match plies().any(|ply| ply.played != ply.best) {
            true => self.explore > 0,
            false => plies().count() * usize::from(self.explore) < 100 * DUE_ALTERNATIVES,
        };
        ensure!(fits, "its games have another --explore");
        Ok(())
    }
}

/// What the user should know about a file that is taken up.
pub(crate) enum Notice {
    /// The file of its settings is missing, so they were checked only as far as its games show them.
    NoSettings,
    /// A torn last write was moved to this file.
    Cut(PathBuf),
}

pub(super) struct Output {
    file: File,
    format: Format,
}

impl Output {
    /// Opens the file for more games, and says how many it holds.
    pub(super) fn open(
        path: &Path,
        format: Format,
        plan: &Plan,
        mut notify: impl FnMut(Notice),
    ) -> Result<(Output, u64)> {
        if files::is_stream(path) {
            let mut file = files::open_stream(path)?;
            file.write_all(format.header())?;
            return Ok((Output { file, format }, 0));
        }
        let (mut file, settings) = (open_locked(path)?, hidden_beside(path, ".settings"));
        let contents = format.contents(&file).context(FOREIGN)?;
        let is_known = contents.games > 0 && settings.exists();
        if is_known {
            let stored: Value = settings_file::read(&settings, "self-play settings")?;
            difference(&stored, &plan.settings)
                .map_or(Ok(()), |text| bail!("its {text}"))
                .context(FOREIGN)?;
        }
        plan.check(&contents).context(FOREIGN)?;
        if !is_known {
            settings_file::write(&settings, &plan.settings)?;
        }
        if !is_known && contents.games > 0 {
            notify(Notice::NoSettings);
        }
        let keep = hidden_beside(path, ".cut");
        if append::cut_at(&mut file, contents.end, &keep)? {
            notify(Notice::Cut(keep));
        }
        match format {
            Format::Compact if contents.games == 0 => file.write_all(format.header())?,
            Format::Compact => {}
            Format::Sgf | Format::Jsonl => append::end_line(&mut file)?,
        }
        Ok((Output { file, format }, contents.games))
    }

    /// Stores a game with one write, so that readers and a later run find it whole.
    pub(super) fn append(&mut self, game: &SelfplayGame) -> Result<()> {
        Ok(whole_record(&mut self.file, &self.format.encode(game)?)?)
    }
}

//! The file that self-play writes, and takes up again after an interruption.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::format::Contents;
use super::{Event, Format, Selfplay};
use crate::study::record::GameResult;
use crate::toolbox::arena::settings_file::{self, difference};
use crate::toolbox::files::append::{self, open_locked};
use crate::toolbox::files::{self, hidden_beside};

const FOREIGN: &str = "it exists and is not from this run; remove it, or give another --out";
/// So many alternatives are due in the games that are looked at, before their lack is a sign.
const DUE_ALTERNATIVES: usize = 30;

impl Selfplay {
    /// Checks what the games show of their settings, whichever engine played them.
    fn check(&self, Contents { games, last, .. }: &Contents) -> Result<()> {
        for (game, place) in last.iter().rev().zip((0..*games).rev()) {
            let Some(number) = self.shard.share(self.games).nth(place as usize) else {
                bail!("it already holds {games} games, more than this run has");
            };
            let generator = self.generator(number);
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

    /// Opens the file for more games, and says how many it holds.
    pub(super) fn open(
        &self,
        path: &Path,
        format: Format,
        mut notify: impl FnMut(Event),
    ) -> Result<(File, u64)> {
        if files::is_stream(path) {
            let mut file = files::open_stream(path)?;
            file.write_all(format.header())?;
            return Ok((file, 0));
        }
        let (mut file, settings) = (open_locked(path)?, hidden_beside(path, ".settings"));
        let contents = format.contents(&file).context(FOREIGN)?;
        let is_known = contents.games > 0 && settings.exists();
        if is_known {
            let stored: Value = settings_file::read(&settings, "self-play settings")?;
            difference(&stored, &self.settings(format))
                .map_or(Ok(()), |text| bail!("its {text}"))
                .context(FOREIGN)?;
        }
        self.check(&contents).context(FOREIGN)?;
        if !is_known {
            settings_file::write(&settings, &self.settings(format))?;
        }
        if !is_known && contents.games > 0 {
            notify(Event::NoSettings);
        }
        let keep = hidden_beside(path, ".cut");
        if append::cut_at(&mut file, contents.end, &keep)? {
            notify(Event::Cut(keep));
        }
        match format {
            Format::Compact if contents.games == 0 => file.write_all(format.header())?,
            Format::Compact => {}
            Format::Sgf | Format::Jsonl => append::end_line(&mut file)?,
        }
        Ok((file, contents.games))
    }
}

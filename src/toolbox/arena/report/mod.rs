//! A tournament's results for people and for other programs: a page, CSV and PGN.

mod export;
mod league;
mod opening_steps;
mod page;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::toolbox::arena::Sprt;
use crate::toolbox::arena::tournament::{Archive, Leagues};
pub(crate) use export::{CSV_START, csv_header, csv_row, pgn};
pub(crate) use page::{Page, asset};

/// What some folders hold: the shards of one match, or of one tournament.
#[derive(Clone)]
pub(crate) struct ResultFolders {
    folders: Vec<PathBuf>,
    choose_sprt: Arc<dyn Fn(Option<Sprt>) -> Result<Option<Sprt>> + Send + Sync>,
}

/// A match, with its name if it is a league of a tournament.
pub(crate) type Part = (Option<String>, Archive);

impl ResultFolders {
    pub(crate) fn new(folders: &[PathBuf]) -> ResultFolders {
        ResultFolders { folders: folders.to_vec(), choose_sprt: Arc::new(Ok) }
    }

    /// Judges each match by the test that `choose` gives for its stored one.
    pub(crate) fn with_sprt(
        self,
        choose: impl Fn(Option<Sprt>) -> Result<Option<Sprt>> + Send + Sync + 'static,
    ) -> ResultFolders {
        ResultFolders { choose_sprt: Arc::new(choose), ..self }
    }

    fn title(&self) -> Result<Option<String>> {
        Ok(Leagues::read(&self.folders[0])?.map(|leagues| leagues.name))
    }

    /// The names of the leagues that have begun, or `None` for a single match.
    fn names(&self) -> Result<Vec<Option<String>>> {
        let (mut names, first) = (Vec::new(), Leagues::read(&self.folders[0])?.is_some());
        for folder in &self.folders {
            let leagues = Leagues::read(folder)?;
            let (one, other) = (folder.display(), self.folders[0].display());
            if leagues.is_some() != first {
                bail!("{one} and {other} are not both tournaments, or both matches");
            }
            let own = leagues.map_or(vec![None], |own| own.leagues.into_iter().map(Some).collect());
            names.extend(own.into_iter().filter(|name| !names.contains(name)).collect::<Vec<_>>());
        }
        names.retain(|name| !self.folders_of(name).is_empty());
        Ok(names)
    }

    fn folders_of(&self, league: &Option<String>) -> Vec<PathBuf> {
        let Some(name) = league else { return self.folders.clone() };
        Leagues::folders_of(name, &self.folders)
    }

    /// None of their games is counted yet.
    pub(crate) fn parts(&self) -> Result<Vec<Part>> {
        let open = |name| {
            Archive::open(&self.folders_of(&name), &*self.choose_sprt)
                .map(|archive| (name, archive))
        };
        self.names()?.into_iter().map(open).collect()
    }
}

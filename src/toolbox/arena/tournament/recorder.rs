//! One run of a match: which game is next, and what becomes of a finished one. That is stored and
//! counted, and may end the match.

use std::path::Path;

use anyhow::{Result, ensure};

use super::engine_files::EngineFiles;
use super::repetition::Exhaustion;
use super::schedule::Fixture;
use super::store::Store;
use super::{FinishedGame, Tally};

/// An engine that forfeits this many games before it has finished one is taken to be set up wrongly.
const FIRST_FORFEITS: u32 = 4;

pub(crate) enum Event<'a> {
    /// A game is stored and counted.
    Finished(&'a FinishedGame, &'a Tally),
    /// The runner stood still in the game with this number from 1, which is played again.
    Repeated(u64),
    /// An engine has changed a file that its command names, which so no longer identifies it.
    Written(&'a Path),
}

pub(super) struct Recorder<'a> {
    pub(super) fixtures: &'a mut (dyn Iterator<Item = Fixture> + Send),
    pub(super) store: &'a mut Option<Store>,
    pub(super) tally: &'a mut Tally,
    pub(super) files: &'a EngineFiles,
    /// A shard sees only a part of the evidence, so it leaves the SPRT's decision to the merge.
    pub(super) decides: bool,
    /// All that the shard has.
    pub(super) games: u64,
    pub(super) keeps_going: bool,
    /// Each engine's, in this run.
    pub(super) forfeits: Vec<u32>,
    pub(super) on_event: &'a mut (dyn FnMut(Event) + Send),
}

impl Recorder<'_> {
    pub(super) fn is_decided(&self) -> bool {
        self.decides && self.tally.decision().is_some()
    }

    /// `None` if no further game is to begin. One that is under way may still bring something new.
    pub(super) fn next_fixture(&mut self) -> Option<Fixture> {
        let stops = |exhaustion| exhaustion == Exhaustion::GamesRepeat || self.decides;
        if !self.keeps_going && self.tally.exhaustion().is_some_and(stops) {
            return None;
        }
        Iterator::find(&mut self.fixtures, |fixture| !self.tally.has_counted(fixture.number))
    }

    /// Stores which files the engines have been seen to write.
    pub(super) fn note_files(&mut self) -> Result<()> {
        let identities = self.files.identities();
        for path in self.files.take_newly_written() {
            (self.on_event)(Event::Written(&path));
        }
        self.store.as_mut().map_or(Ok(()), |store| store.set_identities(identities))
    }

    pub(super) fn count(&mut self, played: &FinishedGame) -> Result<()> {
        self.note_files()?;
        self.store.as_mut().map(|store| store.append(played)).transpose()?;
        self.tally.add(played)?;
        (self.on_event)(Event::Finished(played, self.tally));
        let offender = played.metadata.loser.filter(|_| played.is_forfeit() && !self.keeps_going);
        let Some(engine) = offender else { return Ok(()) };
        self.forfeits[engine] += 1;
        let standing = &self.tally.standings[engine];
        ensure!(
            self.forfeits[engine] < FIRST_FORFEITS
                || standing.forfeits < standing.total.games()
                || self.tally.games() == self.games,
            "{} has forfeited {FIRST_FORFEITS} games and finished none, so the match stops; \
            --keep-going plays on. The last was {}",
            self.tally.settings().engines[engine].name,
            played.explain()
        );
        Ok(())
    }
}

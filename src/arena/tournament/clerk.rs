//! What becomes of a finished game: it is stored and counted, and may end the match.

use anyhow::{Result, ensure};

use super::store::Store;
use super::{Played, Tally};

/// An engine that forfeits this many games before it has finished one is taken to be set up wrongly.
const FIRST_FORFEITS: u32 = 4;

pub(crate) enum Event<'a> {
    /// A game is stored and counted.
    Played(&'a Played, &'a Tally),
    /// The runner stood still in the game with this number from 1, which is played again.
    Repeated(u64),
}

pub(super) struct Clerk<'a, F> {
    pub(super) store: &'a mut Option<Store>,
    pub(super) tally: &'a mut Tally,
    /// A shard sees only a part of the evidence, so it leaves the SPRT's decision to the merge.
    pub(super) decides: bool,
    /// All that the shard has.
    pub(super) games: u64,
    /// Each engine's forfeits in this run, unless they are never to stop it.
    pub(super) forfeits: Option<Vec<u32>>,
    pub(super) on_event: F,
}

impl<F: FnMut(Event)> Clerk<'_, F> {
    pub(super) fn is_decided(&self) -> bool {
        self.decides && self.tally.decision().is_some()
    }

    pub(super) fn count(&mut self, played: &Played) -> Result<()> {
        self.store.as_mut().map(|store| store.append(played)).transpose()?;
        self.tally.add(&played.facts)?;
        (self.on_event)(Event::Played(played, self.tally));
        let offender = played.facts.loser.filter(|_| played.is_forfeit());
        let (Some(engine), Some(forfeits)) = (offender, &mut self.forfeits) else { return Ok(()) };
        forfeits[engine] += 1;
        let standing = &self.tally.standings[engine];
        ensure!(
            forfeits[engine] < FIRST_FORFEITS
                || standing.forfeits < standing.results().games()
                || self.tally.games() == self.games,
            "{} has forfeited {FIRST_FORFEITS} games and finished none, so the match stops; \
            --keep-going plays on. The last was {}",
            self.tally.settings().engines[engine].name,
            played.explain()
        );
        Ok(())
    }
}

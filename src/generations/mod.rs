//! Training that feeds itself: play, train, let the new network meet the best, and again.

mod folder;
mod gate;

use std::path::Path;

use anyhow::Result;

use crate::arena::openings::small_engine_with;
use crate::arena::selfplay::Lessons;
use crate::board::scramble;
use crate::files::replace_file;
use crate::nnue::Network;
use crate::train::{self, Games, Training};
use folder::Folder;
pub(crate) use gate::Verdict;

/// A network learns from the games of this many generations.
const WINDOW: u32 = 4;

pub(crate) enum Event<'a> {
    /// The games stored so far.
    Played(u64),
    /// The games whose side lines are stored.
    Branched(u64),
    Training(train::Event<'a>),
    /// The generation is done, now or in an earlier run.
    Judged(&'a Verdict),
}

pub(crate) struct Generations {
    pub(crate) count: u32,
    /// The network that plays first, in place of the built-in one.
    pub(crate) start: Option<Network>,
    pub(crate) games: u64,
    pub(crate) nodes: u64,
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    pub(crate) seed: u64,
    pub(crate) jobs: usize,
}

impl Generations {
    /// Keeps the best network so far in `out`, and all else in a folder beside it. Whatever that
    /// holds already is not done again.
    pub(crate) fn run(&self, out: &Path, mut on_event: impl FnMut(u32, Event)) -> Result<()> {
        let folder = Folder::open(out, self.start.as_ref())?;
        let mut best = Network::load(&folder.network(0))?;
        let mut is_stored = false;
        for number in 1..=self.count {
            let verdict = match folder.verdict(number)? {
                Some(verdict) => verdict,
                None => self.breed(&folder, number, &best, |event| on_event(number, event))?,
            };
            if verdict.is_kept() {
                (best, is_stored) = (Network::load(&folder.network(number))?, false);
            }
            // While it catches up with an earlier run, `out` has a later network than `best`.
            if !is_stored && (number == self.count || folder.verdict(number + 1)?.is_none()) {
                replace_file(out, &best.to_bytes())?;
                is_stored = true;
            }
            on_event(number, Event::Judged(&verdict));
        }
        Ok(())
    }

    fn breed(
        &self,
        folder: &Folder,
        number: u32,
        best: &Network,
        mut on_event: impl FnMut(Event),
    ) -> Result<Verdict> {
        let seed = scramble(self.seed ^ scramble(number.into()));
        let network = folder.network(number);
        if !network.exists() {
            let mut engines: Vec<_> =
                (0..self.jobs).map(|_| small_engine_with(best.clone())).collect();
            let lessons = Lessons { seed, games: self.games, nodes: self.nodes };
            let (games, sides) = (folder.games(number), folder.side_lines(number));
            lessons.run(&mut engines, &games, |done| on_event(Event::Played(done)))?;
            lessons.branch(&mut engines, &games, &sides, |done| on_event(Event::Branched(done)))?;

            let window = number.saturating_sub(WINDOW) + 1..=number;
            // A run that an earlier release began has generations without side lines.
            let sides = window.clone().map(|number| folder.side_lines(number));
            let games = window.map(|number| folder.games(number));
            let files: Vec<_> = games.chain(sides.filter(|path| path.exists())).collect();
            // A network that lost its match has learned all the same.
            let start = Some(Network::load(&folder.network(number - 1))?);
            let (games, epochs, rate) = (Games::read(&files)?, self.epochs, self.rate);
            let training = Training { games, start, epochs, rate, seed };
            training.run(&network, |event| on_event(Event::Training(event)))?;
        }
        let networks = [&Network::load(&network)?, best];
        let verdict = gate::judge(networks, !seed, self.games, self.nodes, self.jobs)?;
        folder.store_verdict(number, &verdict)?;
        Ok(verdict)
    }
}

//! Training that feeds itself: the best network plays, new ones learn from all the games so far,
//! and a match decides which plays on.

mod folder;
mod gate;

use std::path::Path;

use anyhow::Result;

use crate::engine::board::scramble;
use crate::engine::nnue::Network;
use crate::toolbox::arena::executor::Executor;
use crate::toolbox::files::replace_file;
use crate::toolbox::training::learner::{self, Dataset, Training};
use crate::toolbox::training::selfplay::{self, DataGeneration, Format, SideLines};
use folder::Folder;
pub(crate) use folder::has_written;
pub(crate) use gate::{Gate, MatchResult};

/// The two networks that learn from all the games so far. Each then meets the best.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Candidate {
    /// It goes on from the best network.
    Continued,
    /// It begins with random weights, and so inherits no bad habits. It wins once there are
    /// many more games than the best network has seen.
    Fresh,
}

pub(crate) enum Event<'a> {
    /// The games stored so far.
    Played(u64),
    /// The games whose side lines are stored.
    SideLines(u64),
    Training(Candidate, learner::Event<'a>),
    /// A match is done, now or in an earlier run.
    Judged(Candidate, &'a MatchResult),
}

pub(crate) struct Generations {
    pub(crate) count: u32,
    /// The network that plays first, in place of the built-in one.
    pub(crate) start: Option<Network>,
    pub(crate) games: u64,
    pub(crate) nodes: u64,
    /// For the continued network.
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    /// The most games in a match.
    pub(crate) gate_games: u64,
    pub(crate) seed: u64,
    /// The threads that learn.
    pub(crate) jobs: usize,
    /// What plays the games.
    pub(crate) executor: Executor,
}

impl Generations {
    /// Keeps the best network so far in `out`, and all else in a folder beside it. Whatever that
    /// holds already is not done again.
    pub(crate) fn run(&self, out: &Path, mut on_event: impl FnMut(u32, Event)) -> Result<()> {
        let folder = Folder::open(out, self.start.as_ref())?;
        let mut best = Network::load(folder.start())?;
        for number in 1..=self.count {
            let mut on_event = |event: Event| on_event(number, event);
            let is_past = folder.games(number + 1).exists();
            if !is_past && !folder.network(number, Candidate::Continued).exists() {
                self.play(&folder, number, &best, &mut on_event)?;
            }
            // Learning from everything is dear, so it waits until the games have doubled.
            let learns = !is_past && (number.is_power_of_two() || number == self.count);
            let mut games = None;
            for candidate in [Candidate::Continued, Candidate::Fresh] {
                let path = folder.network(number, candidate);
                let result = match folder.result(number, candidate)? {
                    Some(result) => result,
                    None if !learns => continue,
                    None => {
                        if !path.exists() {
                            let games = match &mut games {
                                Some(games) => games,
                                None => games.insert(Dataset::read(&folder.all_games(number))?),
                            };
                            (self.training(number, candidate, games, &best))
                                .run(&path, |event| on_event(Event::Training(candidate, event)))?;
                        }
                        let gate = self.gate(number, Network::load(&path)?, best.clone());
                        let result = gate.judge(self.executor)?;
                        folder.store_result(number, candidate, &result)?;
                        result
                    }
                };
                if result.is_kept() {
                    best = Network::load(&path)?;
                }
                // While it catches up with an earlier run, `out` has a later network than `best`.
                if !is_past {
                    replace_file(out, &best.to_bytes())?;
                }
                on_event(Event::Judged(candidate, &result));
            }
        }
        replace_file(out, &best.to_bytes())
    }

    fn play(
        &self,
        folder: &Folder,
        number: u32,
        best: &Network,
        mut on_event: impl FnMut(Event),
    ) -> Result<()> {
        let datagen = DataGeneration { seed: self.seed(number), nodes: self.nodes };
        let (games, sides) = (folder.games(number), folder.side_lines(number));
        let selfplay = datagen.selfplay(self.games, best.clone());
        selfplay.run(self.executor, &games, Format::Compact, |event| {
            if let selfplay::Event::Played(_, done) = event {
                on_event(Event::Played(done));
            }
        })?;
        let side_lines = SideLines { datagen, network: best.clone() };
        side_lines.run(self.executor, &games, &sides, |done| on_event(Event::SideLines(done)))
    }

    fn training<'a>(
        &self,
        number: u32,
        candidate: Candidate,
        games: &'a Dataset,
        best: &Network,
    ) -> Training<'a> {
        let (start, epochs, rate) = match candidate {
            Candidate::Continued => (Some(best.clone()), self.epochs, self.rate),
            Candidate::Fresh => (None, learner::FRESH_EPOCHS, learner::FRESH_RATE),
        };
        Training { games, start, epochs, rate, seed: self.seed(number), jobs: self.jobs }
    }

    fn gate(&self, number: u32, candidate: Network, best: Network) -> Gate {
        let Generations { gate_games: games, nodes, .. } = *self;
        Gate { seed: !self.seed(number), games, nodes, candidate, best }
    }

    fn seed(&self, number: u32) -> u64 {
        scramble(self.seed ^ scramble(number.into()))
    }
}

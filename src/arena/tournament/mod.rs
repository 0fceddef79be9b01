//! Matches between Gomocup-protocol programs, refereed by our own rules.

mod book;
mod connection;
mod game;
mod played;
mod player;
mod schedule;
mod settings;
mod store;
mod summary;
mod table;
mod tally;

use std::path::Path;
use std::sync::Mutex;
use std::thread;

use anyhow::{Result, anyhow};

use super::Shard;
use super::process::{CommandLine, Process};
use crate::search::Stop;
pub(crate) use book::Book;
pub(crate) use played::Played;
use player::Player;
use schedule::Fixture;
pub(crate) use settings::{EngineSettings, Settings};
use store::Store;
pub(crate) use store::merge;
pub(crate) use summary::Summary;
pub(crate) use tally::Tally;

/// One shard of a match, ready to play the games that it lacks.
pub(crate) struct Tournament {
    settings: Settings,
    commands: Vec<CommandLine>,
    book: Book,
    shard: Shard,
    store: Option<Store>,
    tally: Tally,
}

impl Tournament {
    /// Checks that every engine can be launched, and takes up the games that `folder` holds.
    pub(crate) fn open(
        settings: Settings,
        book: Book,
        shard: Shard,
        folder: Option<&Path>,
    ) -> Result<Tournament> {
        let commands = (settings.engines.iter())
            .map(|engine| {
                let command = CommandLine::parse(&engine.command)?;
                Process::spawn(&command)?;
                Ok(command)
            })
            .collect::<Result<_>>()?;
        let mut tally = Tally::new(settings.clone());
        let store = folder.map(|folder| Store::open(folder, shard, &mut tally)).transpose()?;
        Ok(Tournament { settings, commands, book, shard, store, tally })
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    /// How many games this shard has, played or not.
    pub(crate) fn game_count(&self) -> u64 {
        self.settings.schedule().game_count(self.shard)
    }

    /// Plays until the games run out, the SPRT decides or `stop` is raised; games that are then
    /// under way are dropped. `progress` hears of each game once it is stored and counted.
    pub(crate) fn run(
        &mut self,
        jobs: usize,
        stop: &Stop,
        mut progress: impl FnMut(&Played, &Tally) + Send,
    ) -> Result<()> {
        // A shard sees only a part of the evidence, so it leaves the decision to the merge.
        let is_whole = self.shard.is_whole();
        let is_decided = |tally: &Tally| is_whole && tally.decision().is_some();
        if is_decided(&self.tally) {
            return Ok(());
        }
        let (schedule, counted) = (self.settings.schedule(), self.tally.counted().clone());
        let fixtures = schedule.fixtures(self.shard).filter(|next| !counted.contains(next.number));
        let fixtures = Mutex::new(fixtures);
        let Tournament { settings, commands, book, store, tally, .. } = self;
        let count = Mutex::new(|played: Played| -> Result<()> {
            if !is_decided(tally) {
                store.as_mut().map(|store| store.append(&played)).transpose()?;
                tally.add(&played.facts)?;
                progress(&played, tally);
            }
            if is_decided(tally) {
                stop.raise();
            }
            Ok(())
        });
        let work = || -> Result<()> {
            let mut seats = Seats { settings, commands, stop, players: Vec::new() };
            let mut reader = book.reader();
            while let Some(fixture) = fixtures.lock().ok().and_then(|mut rest| rest.next())
                && !stop.is_raised()
            {
                let opening = reader.opening(fixture.round)?;
                if let Some(played) = game::play(settings, fixture, &opening, seats.fill(fixture))?
                {
                    count.lock().map_err(|_| anyhow!("another job failed"))?(played)?;
                }
            }
            Ok(())
        };
        thread::scope(|scope| {
            let spawn = |_| scope.spawn(|| work().inspect_err(|_| stop.raise()));
            let workers: Vec<_> = (0..jobs).map(spawn).collect();
            workers.into_iter().try_for_each(|worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}

/// One job's two engines. A process stays on for as long as the job's next game needs it.
struct Seats<'a> {
    settings: &'a Settings,
    commands: &'a [CommandLine],
    stop: &'a Stop,
    players: Vec<Player<'a>>,
}

impl<'a> Seats<'a> {
    /// Seats the engines of a game, black first.
    fn fill(&mut self, fixture: Fixture) -> [&mut Player<'a>; 2] {
        self.players.retain(|player| fixture.engines.contains(&player.index));
        for index in fixture.engines {
            if self.players.iter().all(|player| player.index != index) {
                self.players.push(Player::new(
                    self.settings,
                    index,
                    &self.commands[index],
                    self.stop,
                ));
            }
        }
        self.players.sort_by_key(|player| player.index != fixture.engines[0]);
        let [black, white] = &mut self.players[..] else { unreachable!("a game has two engines") };
        [black, white]
    }
}

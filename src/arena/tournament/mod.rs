//! Matches between Gomocup-protocol programs, refereed by our own rules.

mod adjudication;
mod archive;
mod book;
mod clerk;
mod connection;
mod game;
mod games_file;
mod leagues;
mod live;
mod manifest;
mod negotiation;
mod played;
mod player;
mod schedule;
mod settings;
mod sheet;
mod stopwatch;
mod store;
mod summary;
mod table;
mod tally;
mod thought;
mod transcript;

use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result, anyhow};

use super::Shard;
use super::process::{CommandLine, Dialogue, Process};
use crate::search::Stop;
pub(crate) use adjudication::Agreement;
pub(crate) use archive::Archive;
pub(crate) use book::Book;
use clerk::Clerk;
pub(crate) use clerk::Event;
use connection::Halt;
use game::Venue;
pub(crate) use leagues::Leagues;
pub(crate) use played::{Ending, Played};
use player::Player;
use schedule::Fixture;
pub(crate) use settings::{EngineSettings, Settings};
use sheet::Sheet;
pub(crate) use sheet::stones_of;
use store::Store;
pub(crate) use summary::Summary;
pub(crate) use tally::Tally;

const NO_THREAD: &str = "the system gives no more threads; try fewer --jobs";

/// How a match is run, which may change from one run to the next.
#[derive(Clone, Copy)]
pub(crate) struct Conduct {
    pub(crate) jobs: usize,
    pub(crate) keeps_logs: bool,
    /// Whether to play on with an engine that does nothing but forfeit.
    pub(crate) keeps_going: bool,
}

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
    /// Checks that every engine can be launched.
    pub(crate) fn new(settings: Settings, mut book: Book, shard: Shard) -> Result<Tournament> {
        let commands = (settings.engines.iter())
            .map(|engine| {
                let command = CommandLine::parse(&engine.command, engine.dir.as_deref())?;
                Process::spawn(&command, Dialogue::new(0))?;
                Ok(command)
            })
            .collect::<Result<_>>()?;
        if settings.shuffle {
            book.shuffle(settings.seed);
        }
        let tally = Tally::new(settings.clone());
        Ok(Tournament { settings, commands, book, shard, store: None, tally })
    }

    /// Takes up the games that `folder` holds, and will add to them. If the last write there was
    /// torn, it returns the file that now has that part.
    pub(crate) fn store_in(&mut self, folder: &Path) -> Result<Option<&Path>> {
        Ok(self.store.insert(Store::open(folder, self.shard, &mut self.tally)?).cut.as_deref())
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    /// How many games this shard has, played or not.
    pub(crate) fn game_count(&self) -> u64 {
        self.settings.schedule().game_count(self.shard)
    }

    /// Plays until the games run out, the SPRT decides or `interrupt` is raised; games that are
    /// then under way are dropped.
    pub(crate) fn run(
        &mut self,
        conduct: Conduct,
        interrupt: &Stop,
        on_event: impl FnMut(Event) + Send,
    ) -> Result<()> {
        let (schedule, counted) = (self.settings.schedule(), self.tally.counted().clone());
        let fixtures = schedule.fixtures(self.shard).filter(|next| !counted.contains(next.number));
        let (fixtures, games) = (Mutex::new(fixtures), self.game_count());
        let Tournament { settings, commands, book, store, tally, shard } = self;
        // Another release generates other openings, and a pair must keep its own.
        let begun =
            store.as_mut().map(|store| std::mem::take(&mut store.begun)).unwrap_or_default();
        let folder = store.as_ref().map(|store| store.folder.clone());
        let forfeits = (!conduct.keeps_going).then(|| vec![0; commands.len()]);
        let clerk = Clerk { store, tally, decides: shard.is_whole(), games, forfeits, on_event };
        if clerk.is_decided() {
            return Ok(());
        }
        let (clerk, halt) = (Mutex::new(clerk), Halt { interrupt, end: Stop::default() });
        let clerk = || clerk.lock().map_err(|_| anyhow!("another job failed"));
        let work = |sheet| -> Result<()> {
            let venue = Venue { settings, sheet, keeps_logs: conduct.keeps_logs };
            let mut seats = Seats { venue, commands, halt: &halt, players: Vec::new() };
            let mut reader = book.reader();
            while let Some(fixture) = fixtures.lock().ok().and_then(|mut rest| rest.next())
                && !halt.is_raised()
            {
                let opening = match begun.get(&(fixture.number / 2)) {
                    Some(opening) => opening.clone(),
                    None => reader.opening(settings, fixture.round)?,
                };
                let played = loop {
                    match game::play(venue, fixture, &opening, seats.fill(fixture))? {
                        Some(played) => break played,
                        None if halt.is_raised() => return Ok(()),
                        None => (clerk()?.on_event)(Event::Repeated(fixture.number + 1)),
                    }
                };
                let mut clerk = clerk()?;
                if !halt.end.is_raised() {
                    let counted = clerk.count(&played);
                    if counted.is_err() || clerk.is_decided() {
                        halt.end.raise();
                    }
                    counted?;
                }
            }
            Ok(())
        };
        let sheets: Vec<_> = (0..conduct.jobs).map(|_| Sheet::default()).collect();
        thread::scope(|scope| {
            let (_running, running) = mpsc::channel();
            if let Some(folder) = &folder {
                let publish = || live::publish(folder, &sheets, running);
                thread::Builder::new().spawn_scoped(scope, publish).context(NO_THREAD)?;
            }
            let spawn = |sheet| {
                let work = &work;
                let end = &halt.end;
                thread::Builder::new()
                    .spawn_scoped(scope, move || work(sheet).inspect_err(|_| end.raise()))
            };
            let workers: Result<Vec<_>, _> = sheets.iter().map(spawn).collect();
            let workers = workers.context(NO_THREAD).inspect_err(|_| halt.end.raise())?;
            workers.into_iter().try_for_each(|worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}

/// One job's two engines. A process stays on for as long as the job's next game needs it.
struct Seats<'a> {
    venue: Venue<'a>,
    commands: &'a [CommandLine],
    halt: &'a Halt<'a>,
    players: Vec<Player<'a>>,
}

impl<'a> Seats<'a> {
    /// Seats the engines of a game, black first.
    fn fill(&mut self, fixture: Fixture) -> [&mut Player<'a>; 2] {
        self.players.retain(|player| fixture.engines.contains(&player.index));
        for index in fixture.engines {
            if self.players.iter().all(|player| player.index != index) {
                let Venue { settings, keeps_logs, .. } = self.venue;
                let bytes = if keeps_logs { transcript::LOG_BYTES } else { transcript::TAIL_BYTES };
                let (command, dialogue) = (&self.commands[index], Dialogue::new(bytes));
                self.players.push(Player::new(settings, index, command, dialogue, self.halt));
            }
        }
        self.players.sort_by_key(|player| player.index != fixture.engines[0]);
        let [black, white] = &mut self.players[..] else { unreachable!("a game has two engines") };
        [black, white]
    }
}

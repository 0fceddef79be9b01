//! Matches between Gomocup-protocol programs, refereed by our own rules.

mod adjudication;
mod archive;
mod connection;
mod engine_files;
mod examination;
mod finished_game;
mod function;
mod game;
mod games_file;
mod identity;
mod leagues;
mod live;
mod live_record;
mod manifest;
mod move_timer;
mod negotiation;
mod packing;
mod player;
mod recorder;
mod remote;
mod repetition;
mod schedule;
mod search_info;
mod settings;
mod store;
mod suite;
mod summary;
mod tally;
mod text_table;
mod transcript;

use std::path::Path;
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result, anyhow};

use super::Shard;
use super::cluster::Driver;
use super::executor::Executor;
use super::process::{CommandLine, Dialogue, Process};
use crate::engine::search::Stop;
pub(crate) use adjudication::AdjudicationRule;
pub(crate) use archive::Archive;
use connection::Halt;
use engine_files::EngineFiles;
pub(crate) use examination::{Examination, Question, Response};
pub(crate) use finished_game::{Ending, FinishedGame};
pub use function::Function;
use game::GameContext;
use identity::Content;
pub(crate) use leagues::Leagues;
use live_record::LiveRecord;
pub(crate) use live_record::stones_of;
use manifest::Manifest;
use player::Player;
pub(crate) use recorder::Event;
use recorder::Recorder;
pub(crate) use remote::MatchJob;
use schedule::Fixture;
pub(crate) use settings::{EngineSettings, Settings, distinct_names};
use store::Store;
pub(crate) use suite::OpeningSuite;
pub(crate) use summary::Summary;
pub(crate) use tally::Tally;
pub(crate) use text_table::TextTable;

const NO_THREAD: &str = "the system gives no more threads; try fewer --jobs";

/// How a match is run, which may change from one run to the next.
#[derive(Clone, Copy)]
pub(crate) struct RunSettings {
    pub(crate) executor: Executor,
    /// Whether a page shows the games under way, which a cluster then sends to the driver.
    pub(crate) is_watched: bool,
    pub(crate) keeps_logs: bool,
    /// Whether to play on with an engine that does nothing but forfeit, and when nothing more can be learnt.
    pub(crate) keeps_going: bool,
}

/// One shard of a match, ready to play the games that it lacks.
pub(crate) struct Tournament {
    settings: Settings,
    commands: Vec<CommandLine>,
    files: EngineFiles,
    suite: OpeningSuite,
    shard: Shard,
    store: Option<Store>,
    tally: Tally,
}

impl Tournament {
    /// Checks that every engine can be launched.
    pub(crate) fn new(
        settings: Settings,
        mut suite: OpeningSuite,
        shard: Shard,
    ) -> Result<Tournament> {
        let commands = (settings.engines.iter())
            .map(|engine| {
                let command = CommandLine::parse(&engine.command, engine.dir.as_deref())?;
                if engine.function.is_none() {
                    Process::spawn(&command, Dialogue::new(0))?;
                }
                Ok(command)
            })
            .collect::<Result<Vec<_>>>()?;
        if settings.shuffle {
            suite.shuffle(settings.seed);
        }
        let (files, tally) =
            (EngineFiles::read(&settings, &commands), Tally::new(settings.clone()));
        Ok(Tournament { settings, commands, files, suite, shard, store: None, tally })
    }

    /// Leaves a file out of the identity of the engines that name it, and says whether any does.
    pub(crate) fn mark_written(&self, file: &Path) -> bool {
        self.files.mark_written(|_, name, path| {
            Path::new(name) == file || same_file::is_same_file(path, file).unwrap_or(false)
        })
    }

    /// Takes up the games that `folder` holds, and will add to them. If the last write there was
    /// torn, it returns the file that now has that part.
    pub(crate) fn store_in(&mut self, folder: &Path) -> Result<Option<&Path>> {
        let (settings, identities) = (self.settings.clone(), Some(self.files.identities()));
        let (store, tally) =
            Store::open(folder, Manifest { shard: self.shard, settings, identities })?;
        self.files.mark_written(|engine, name, _| {
            store.identities()[engine].files.get(name) == Some(&Content::Written)
        });
        for (engine, stored) in self.settings.engines.iter_mut().zip(&tally.settings().engines) {
            engine.name.clone_from(&stored.name);
        }
        self.tally = tally;
        Ok(self.store.insert(store).cut.as_deref())
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    /// How many games this shard has, played or not.
    pub(crate) fn game_count(&self) -> u64 {
        self.settings.schedule().game_count(self.shard)
    }

    /// Plays until the games run out or can tell nothing more, or until the SPRT decides or `interrupt`
    /// is raised; those two drop the games under way.
    pub(crate) fn run(
        &mut self,
        run_settings: RunSettings,
        interrupt: &Stop,
        on_event: impl FnMut(Event) + Send,
    ) -> Result<()> {
        let (schedule, counted) = (self.settings.schedule(), self.tally.counted().clone());
        let fixtures = schedule.fixtures(self.shard).filter(|next| !counted.contains(next.number));
        let games = self.game_count();
        let Tournament { settings, commands, files, suite, store, tally, shard } = self;
        if tally.games() == 0 {
            // An earlier league may have taken hours, and written to the same files.
            files.read_again();
        }
        // Another release generates other openings, and a pair must keep its own.
        let begun =
            store.as_mut().map(|store| std::mem::take(&mut store.begun)).unwrap_or_default();
        let folder = store.as_ref().map(|store| store.folder.clone());
        let (decides, keeps_going, forfeits) =
            (shard.is_whole(), run_settings.keeps_going, vec![0; commands.len()]);
        let mut recorder =
            Recorder { store, tally, files, decides, games, keeps_going, forfeits, on_event };
        if recorder.is_decided() {
            return Ok(());
        }
        let jobs = match run_settings.executor {
            Executor::Threads(jobs) => jobs,
            Executor::Cluster(cluster, limit) => {
                let folder = folder.as_deref();
                let (job, needs) =
                    MatchJob::new(settings, (commands, files), suite, folder, run_settings)?;
                let driver = Driver::begin(cluster, limit, (MatchJob::KIND, &job), needs)?;
                return live::publish_during(
                    folder.filter(|_| run_settings.is_watched),
                    || cluster.drafts().unwrap_or_default(),
                    || remote::drive(driver, fixtures, (suite, &begun), &mut recorder, interrupt),
                );
            }
        };
        let fixtures = Mutex::new(fixtures);
        let (recorder, halt) = (Mutex::new(recorder), Halt { interrupt, end: Stop::default() });
        let recorder = || recorder.lock().map_err(|_| anyhow!("another job failed"));
        let work = |live_record| -> Result<()> {
            let context =
                GameContext { settings, live_record, keeps_logs: run_settings.keeps_logs };
            let mut seats = Seats { context, commands, files, halt: &halt, players: Vec::new() };
            let mut reader = suite.reader();
            while let Some(fixture) = fixtures.lock().ok().and_then(|mut rest| rest.next())
                && !halt.is_raised()
                && !recorder()?.is_exhausted()
            {
                let opening = match begun.get(&(fixture.number / 2)) {
                    Some(opening) => opening.clone(),
                    None => reader.opening(settings, fixture.round)?,
                };
                let played = loop {
                    let _writing = fixture.engines.map(|engine| files.first_game(engine));
                    match game::play(context, fixture, &opening, seats.fill(fixture))? {
                        Some(played) => break played,
                        None if halt.is_raised() => return Ok(()),
                        None => (recorder()?.on_event)(Event::Repeated(fixture.number + 1)),
                    }
                };
                let mut recorder = recorder()?;
                if !halt.end.is_raised() {
                    let counted = recorder.count(&played);
                    if counted.is_err() || recorder.is_decided() {
                        halt.end.raise();
                    }
                    counted?;
                }
            }
            Ok(())
        };
        let live_records: Vec<_> = (0..jobs).map(|_| LiveRecord::default()).collect();
        let play = || {
            thread::scope(|scope| {
                let spawn = |live_record| {
                    let work = &work;
                    let end = &halt.end;
                    thread::Builder::new()
                        .spawn_scoped(scope, move || work(live_record).inspect_err(|_| end.raise()))
                };
                let workers: Result<Vec<_>, _> = live_records.iter().map(spawn).collect();
                let workers = workers.context(NO_THREAD).inspect_err(|_| halt.end.raise())?;
                workers.into_iter().try_for_each(|worker| {
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
            })
        };
        let under_way =
            || live_records.iter().filter_map(|live| Some(live.copy()?.to_sgf())).collect();
        let played = live::publish_during(folder.as_deref(), under_way, play);
        played.and(recorder()?.note_files())
    }
}

/// One job's two engines. A process stays on for as long as the job's next game needs it.
struct Seats<'a> {
    context: GameContext<'a>,
    commands: &'a [CommandLine],
    files: &'a EngineFiles,
    halt: &'a Halt<'a>,
    players: Vec<Player<'a>>,
}

impl<'a> Seats<'a> {
    /// Seats the engines of a game, black first.
    fn fill(&mut self, fixture: Fixture) -> [&mut Player<'a>; 2] {
        self.players.retain(|player| fixture.engines.contains(&player.index));
        for index in fixture.engines {
            if self.players.iter().all(|player| player.index != index) {
                let GameContext { settings, keeps_logs, .. } = self.context;
                let bytes = if keeps_logs { transcript::LOG_BYTES } else { transcript::TAIL_BYTES };
                let (command, dialogue) = (&self.commands[index], Dialogue::new(bytes));
                self.players
                    .push(Player::new(settings, index, command, self.files, dialogue, self.halt));
            }
        }
        self.players.sort_by_key(|player| player.index != fixture.engines[0]);
        let [black, white] = &mut self.players[..] else { unreachable!("a game has two engines") };
        [black, white]
    }
}

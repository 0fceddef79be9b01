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
mod lineup;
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

use std::cell::LazyCell;
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result, anyhow};

use super::Shard;
use super::cluster::Driver;
use super::executor::Executor;
use super::openings::small_engine;
use super::parallel::NO_THREAD;
use crate::engine::search::Stop;
pub(crate) use adjudication::AdjudicationRule;
pub(crate) use archive::Archive;
pub(crate) use examination::{Question, Response, examine};
pub(crate) use finished_game::{Ending, FinishedGame};
pub use function::Function;
use game::Seats;
use identity::Content;
pub(crate) use leagues::Leagues;
use lineup::Lineup;
use live_record::LiveRecord;
pub(crate) use live_record::stones_of;
use manifest::Manifest;
pub(crate) use recorder::Event;
use recorder::Recorder;
pub(crate) use remote::MatchJob;
pub(crate) use settings::{EngineSettings, Settings, distinct_names};
use store::Store;
pub(crate) use suite::OpeningSuite;
pub(crate) use summary::Summary;
pub(crate) use tally::Tally;
pub(crate) use text_table::TextTable;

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
    /// The engines as they are run now. The tally's have the commands and names that they began with.
    lineup: Lineup,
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
        let lineup = Lineup::new(&settings.engines, settings.tolerance_ms, settings.start_ms)?;
        if settings.shuffle {
            suite.shuffle(settings.seed);
        }
        Ok(Tournament { lineup, suite, shard, store: None, tally: Tally::new(settings) })
    }

    /// Leaves a file out of the identity of the engines that name it, and says whether any does.
    pub(crate) fn mark_written(&self, file: &Path) -> bool {
        self.lineup.files.mark_written(|_, name, path| {
            Path::new(name) == file || same_file::is_same_file(path, file).unwrap_or(false)
        })
    }

    /// Takes up the games that `folder` holds, and will add to them. If the last write there was
    /// torn, it returns the file that now has that part.
    pub(crate) fn store_in(&mut self, folder: &Path) -> Result<Option<&Path>> {
        let settings = self.tally.settings().clone();
        let identities = Some(self.lineup.files.identities());
        let manifest = Manifest { shard: self.shard, settings, identities };
        let (store, tally) = Store::open(folder, manifest, &mut self.suite)?;
        self.lineup.files.mark_written(|engine, name, _| {
            store.identities()[engine].files.get(name) == Some(&Content::Written)
        });
        self.tally = tally;
        Ok(self.store.insert(store).cut.as_deref())
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    /// How many games this shard has, played or not.
    pub(crate) fn game_count(&self) -> u64 {
        self.tally.settings().schedule().game_count(self.shard)
    }

    /// Plays until the games run out or can tell nothing more, or until the SPRT decides or `interrupt`
    /// is raised; those two drop the games under way.
    pub(crate) fn run(
        &mut self,
        RunSettings { executor, is_watched, keeps_logs, keeps_going }: RunSettings,
        interrupt: &Stop,
        mut on_event: impl FnMut(Event) + Send,
    ) -> Result<()> {
        let Tournament { lineup, suite, store, tally, shard } = self;
        let settings = &tally.settings().clone();
        if tally.games() == 0 {
            // An earlier league may have taken hours, and written to the same files.
            lineup.files.read_again();
        }
        let (schedule, folder) =
            (settings.schedule(), store.as_ref().map(|store| store.folder.clone()));
        let mut recorder = Recorder {
            fixtures: &mut schedule.fixtures(*shard),
            store,
            tally,
            files: &lineup.files,
            decides: shard.is_whole(),
            games: schedule.game_count(*shard),
            keeps_going,
            forfeits: vec![0; settings.engines.len()],
            on_event: &mut on_event,
        };
        if recorder.is_decided() {
            return Ok(());
        }
        let jobs = match executor {
            Executor::Threads(jobs) => jobs,
            Executor::Cluster(cluster, limit) => {
                let folder = folder.as_deref();
                let (job, needs) = MatchJob::new(settings, lineup, folder, keeps_logs, is_watched)?;
                let driver = Driver::begin(cluster, limit, (MatchJob::KIND, &job), needs)?;
                return live::publish_during(
                    folder.filter(|_| is_watched),
                    || cluster.drafts().unwrap_or_default(),
                    || remote::drive(driver, suite, &mut recorder, interrupt),
                );
            }
        };
        // A game that is finished still counts after an interrupt, but not after the match's end.
        let (end, recorder) = (&Stop::default(), Mutex::new(recorder));
        let signals = [interrupt.clone(), end.clone()];
        let stop = &Stop::when(move || signals.iter().any(Stop::is_raised));
        let recorder = || recorder.lock().map_err(|_| anyhow!("another job failed"));
        let next_fixture = || recorder().map(|mut recorder| recorder.next_fixture());
        let work = &|live_record| -> Result<()> {
            let players = Vec::new();
            let mut seats = Seats { settings, lineup, live_record, keeps_logs, stop, players };
            let mut engine = LazyCell::new(small_engine);
            while !stop.is_raised()
                && let Some(fixture) = next_fixture()?
            {
                let generate = || suite.generate(settings, fixture.round, &mut engine);
                let opening = suite.given(settings, fixture).map_or_else(generate, Ok)?;
                let played = loop {
                    match seats.play(fixture, &opening)? {
                        Some(played) => break played,
                        None if stop.is_raised() => return Ok(()),
                        None => (recorder()?.on_event)(Event::Repeated(fixture.number + 1)),
                    }
                };
                let mut recorder = recorder()?;
                if !end.is_raised() {
                    recorder.count(&played).inspect_err(|_| end.raise())?;
                }
                if recorder.is_decided() {
                    end.raise();
                }
            }
            Ok(())
        };
        let live_records: Vec<_> = (0..jobs).map(|_| LiveRecord::default()).collect();
        let play = || {
            thread::scope(|scope| {
                let spawn = |live_record| {
                    let job = move || work(live_record).inspect_err(|_| end.raise());
                    thread::Builder::new().spawn_scoped(scope, job)
                };
                let jobs: Result<Vec<_>, _> = live_records.iter().map(spawn).collect();
                let mut jobs = jobs.context(NO_THREAD).inspect_err(|_| end.raise())?.into_iter();
                jobs.try_for_each(|job| job.join().unwrap_or_else(|panic| resume_unwind(panic)))
            })
        };
        let under_way =
            || live_records.iter().filter_map(|live| Some(live.copy()?.to_sgf())).collect();
        let played = live::publish_during(folder.as_deref(), under_way, play);
        played.and(recorder()?.note_files())
    }
}

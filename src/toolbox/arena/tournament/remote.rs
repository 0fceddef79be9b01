//! A match on a cluster. The driver keeps the schedule, the folder and the results, and a worker
//! plays a game at a time.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::connection::Halt;
use super::engine_files::EngineFiles;
use super::game::{self, GameContext};
use super::identity::{Content, Identity};
use super::live_record::LiveRecord;
use super::packing::{Package, PackedEngine};
use super::recorder::{Event, Recorder};
use super::schedule::Fixture;
use super::{EngineSettings, FinishedGame, OpeningSuite, RunSettings, Seats, Settings};
use crate::engine::search::Stop;
use crate::game::Point;
use crate::study::record::NodeId;
use crate::toolbox::arena::bench;
use crate::toolbox::arena::cluster::{Driver, Needs, Reply, Worker};
use crate::toolbox::arena::openings::Generator;
use crate::toolbox::arena::process::CommandLine;

/// The root property that says by how much a game's clocks were scaled.
const CLOCK: &str = "CLOCK";
const DRAFT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
pub(crate) struct MatchJob {
    settings: Settings,
    engines: Vec<PackedEngine>,
    /// A program that is not sent has to be the same all the same.
    programs: Vec<Option<Content>>,
    generator: Option<Generator>,
    /// The driver's, for which the times are meant.
    speed: f64,
    keeps_logs: bool,
}

/// A game's number, and its opening unless the worker is to generate that.
type Task = (u64, Option<Vec<(u8, u8)>>);
/// A game as it is stored, and its log.
type Outcome = (String, Option<String>);

impl MatchJob {
    pub(crate) const KIND: &str = "match";

    pub(super) fn new(
        settings: &Settings,
        (commands, files): (&[CommandLine], &EngineFiles),
        suite: &OpeningSuite,
        results: Option<&Path>,
        RunSettings { keeps_logs, is_watched, .. }: RunSettings,
    ) -> Result<(MatchJob, Needs)> {
        let mut package = Package::default();
        let engines = (commands.iter().zip(&settings.engines))
            .map(|(command, engine)| package.add(command, &engine.info, results))
            .collect::<Result<_>>()?;
        let job = MatchJob {
            settings: settings.clone(),
            engines,
            programs: programs(files),
            generator: suite.generator(),
            speed: bench::speed()?,
            keeps_logs,
        };
        let info = settings.engines.iter().flat_map(|engine| &engine.info);
        let threads = info.filter_map(|line| line.strip_prefix("thread_num ")?.parse().ok()).max();
        let extra_cores = threads.map_or(0, |threads: usize| threads.saturating_sub(1));
        Ok((job, Needs { files: package.files, extra_cores, is_watched }))
    }

    /// Plays the games that the driver asks for. The engines' processes stay on between them.
    pub(crate) fn serve(self, worker: &Worker) -> Result<()> {
        let MatchJob { mut settings, keeps_logs, .. } = self;
        let unpack = |(packed, engine): (&PackedEngine, &mut EngineSettings)| {
            let command;
            (command, engine.info) = packed.unpack(worker.folder);
            command
        };
        let commands: Vec<_> = self.engines.iter().zip(&mut settings.engines).map(unpack).collect();
        let files = EngineFiles::read(&settings, &commands);
        for (index, own) in programs(&files).into_iter().enumerate() {
            ensure!(
                own == self.programs[index] || self.engines[index].is_interpreted,
                "a worker's {} is missing or is not the driver's; run a copy that is not on PATH, \
                which is then sent",
                commands[index].words()[0]
            );
        }
        // Only engines can change the copies, and other workers' engines do so at any moment.
        files.mark_written(|_, _, _| true);
        let scale = if worker.is_beside_driver { 1.0 } else { self.speed / bench::speed()? };
        settings.engines.iter_mut().for_each(|engine| scale_clock(engine, scale));

        let (settings, live_record) = (&settings, &LiveRecord::default());
        let context = GameContext { settings, live_record, keeps_logs };
        let halt = &Halt { interrupt: &Stop::default(), end: Stop::default() };
        let mut seats =
            Seats { context, commands: &commands, files: &files, halt, players: vec![] };
        let (schedule, suite) = (settings.schedule(), self.generator.map(OpeningSuite::generated));
        let mut reader = suite.as_ref().map(OpeningSuite::reader);
        let play = |(number, opening): Task| -> Result<Outcome> {
            let fixture = schedule.fixture(number).context("the match has no such game")?;
            let opening = match opening {
                Some(points) => points.into_iter().map(|(x, y)| Point::new(x, y)).collect(),
                None => reader.as_mut().context("no opening")?.opening(settings, fixture.round)?,
            };
            let mut played = loop {
                if let Some(played) = game::play(context, fixture, &opening, seats.fill(fixture))? {
                    break played;
                }
            };
            if !worker.is_beside_driver {
                played.record.tree[NodeId::ROOT].set_property(CLOCK, &format!("{scale:.3}"));
            }
            Ok((played.write()?, played.log))
        };
        let reply = worker.reply;
        thread::scope(|scope| {
            let (_running, running) = mpsc::channel::<()>();
            thread::Builder::new().spawn_scoped(scope, move || {
                while running.recv_timeout(DRAFT_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    live_record.copy().inspect(|game| reply(Reply::Draft(game.to_sgf())));
                }
            })?;
            worker.answer_each(play)
        })
    }
}

/// Hands out the `fixtures`, and counts each game as it comes back.
pub(super) fn drive(
    mut driver: Driver,
    mut fixtures: impl Iterator<Item = Fixture>,
    (suite, begun): (&OpeningSuite, &HashMap<u64, Vec<Point>>),
    recorder: &mut Recorder<impl FnMut(Event)>,
    interrupt: &Stop,
) -> Result<()> {
    let mut reader = suite.reader();
    while !interrupt.is_raised() && !recorder.is_decided() {
        while !recorder.is_exhausted()
            && driver.has_room()?
            && let Some(Fixture { number, round, .. }) = fixtures.next()
        {
            let opening = match begun.get(&(number / 2)) {
                Some(opening) => Some(opening.clone()),
                // That takes a search, which would hold up every worker.
                None if suite.generator().is_some() => None,
                None => Some(reader.opening(recorder.tally.settings(), round)?),
            };
            let task: Task =
                (number, opening.map(|points| points.iter().map(|at| (at.x, at.y)).collect()));
            driver.submit(number, &task)?;
        }
        if driver.is_idle() {
            break;
        }
        if let Some((_, (game, log))) = driver.wait::<Outcome>()? {
            let played = FinishedGame::read(game.as_bytes(), recorder.tally.settings())?;
            recorder.count(&FinishedGame { log, ..played })?;
        }
    }
    Ok(())
}

fn programs(files: &EngineFiles) -> Vec<Option<Content>> {
    let program = |mut identity: Identity| identity.files.remove(&identity.words[0]);
    files.identities().into_iter().map(program).collect()
}

/// A machine that takes `scale` times as long as the driver's gets that much more time.
fn scale_clock(engine: &mut EngineSettings, scale: f64) {
    let EngineSettings { turn_ms, match_ms, increment_ms, .. } = engine;
    // No time may become 0, which means no limit.
    for ms in [turn_ms, increment_ms].into_iter().chain(match_ms).filter(|ms| **ms > 0) {
        *ms = (f64::from(*ms) * scale).round().clamp(1.0, i32::MAX.into()) as u32;
    }
}

//! A match on a cluster. The driver keeps the schedule, the folder and the results, and a worker
//! plays a game at a time.

use std::cell::LazyCell;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::engine_files::EngineFiles;
use super::game::Seats;
use super::identity::{Content, Identity};
use super::lineup::Lineup;
use super::live_record::LiveRecord;
use super::packing::{Package, PackedEngine};
use super::recorder::Recorder;
use super::{EngineSettings, FinishedGame, OpeningSuite, Settings};
use crate::engine::search::Stop;
use crate::game::Point;
use crate::study::record::NodeId;
use crate::toolbox::arena::cluster::{Driver, Needs, Reply, Worker};
use crate::toolbox::arena::openings::small_engine;
use crate::toolbox::arena::{bench, parallel};

/// The root property that says by how much a game's clocks were scaled.
const CLOCK: &str = "CLOCK";
const DRAFT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
pub(crate) struct MatchJob {
    settings: Settings,
    engines: Vec<PackedEngine>,
    /// A program that is not sent has to be the same all the same.
    programs: Vec<Option<Content>>,
    /// The driver's, for which the times are meant.
    speed: f64,
    keeps_logs: bool,
}

/// A game's number, and its opening unless that has to be generated. On the driver, that search would
/// hold up every worker.
type Task = (u64, Option<Vec<Point>>);
/// A game as it is stored, and its log.
type Outcome = (String, Option<String>);

impl MatchJob {
    pub(crate) const KIND: &str = "match";

    pub(super) fn new(
        settings: &Settings,
        lineup: &Lineup,
        results: Option<&Path>,
        keeps_logs: bool,
        is_watched: bool,
    ) -> Result<(MatchJob, Needs)> {
        let mut package = Package::default();
        let engines = (lineup.commands.iter().zip(&lineup.engines))
            .map(|(command, engine)| package.add(command, &engine.info, results))
            .collect::<Result<_>>()?;
        let (programs, speed) = (programs(&lineup.files), bench::speed()?);
        let job = MatchJob { settings: settings.clone(), engines, programs, speed, keeps_logs };
        let info = lineup.engines.iter().flat_map(|engine| &engine.info);
        let threads = info.filter_map(|line| line.strip_prefix("thread_num ")?.parse().ok()).max();
        let extra_cores = threads.map_or(0, |threads: usize| threads.saturating_sub(1));
        Ok((job, Needs { files: package.files, extra_cores, is_watched }))
    }

    /// Plays the games that the driver asks for. The engines' processes stay on between them.
    pub(crate) fn serve(self, worker: &Worker) -> Result<()> {
        let MatchJob { ref settings, keeps_logs, .. } = self;
        let Settings { mut engines, tolerance_ms, start_ms, .. } = settings.clone();
        let mut commands = Vec::new();
        for (packed, engine) in self.engines.iter().zip(&mut engines) {
            let (command, info) = packed.unpack(worker.folder);
            commands.push(command);
            engine.info = info;
        }
        let files = EngineFiles::read(&engines, &commands);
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
        engines.iter_mut().for_each(|engine| scale_clock(engine, scale));

        let lineup = &Lineup { engines, commands, files, tolerance_ms, start_ms };
        let (live_record, stop) = (&LiveRecord::default(), &Stop::default());
        let mut seats = Seats { settings, lineup, live_record, keeps_logs, stop, players: vec![] };
        let (schedule, suite) = (settings.schedule(), OpeningSuite::default());
        let mut engine = LazyCell::new(small_engine);
        let play = |(number, opening): Task| -> Result<Outcome> {
            let fixture = schedule.fixture(number).context("the match has no such game")?;
            let generate = || suite.generate(settings, fixture.round, &mut engine);
            let opening = opening.map_or_else(generate, Ok)?;
            let mut played = loop {
                if let Some(played) = seats.play(fixture, &opening)? {
                    break played;
                }
            };
            if !worker.is_beside_driver {
                played.record.tree[NodeId::ROOT].set_property(CLOCK, &format!("{scale:.3}"));
            }
            Ok((played.write()?, played.log))
        };
        let reply = worker.reply;
        let show = || {
            live_record.copy().inspect(|game| reply(Reply::Draft(game.to_sgf())));
            Ok(())
        };
        parallel::with_ticks(DRAFT_INTERVAL, show, || worker.answer_each(play))?
    }
}

/// Hands out the games, and counts each as it comes back.
pub(super) fn drive(
    mut driver: Driver,
    suite: &OpeningSuite,
    recorder: &mut Recorder,
    interrupt: &Stop,
) -> Result<()> {
    while !interrupt.is_raised() && !recorder.is_decided() {
        while driver.has_room()?
            && let Some(fixture) = recorder.next_fixture()
        {
            let task: Task = (fixture.number, suite.given(recorder.tally.settings(), fixture));
            driver.submit(fixture.number, &task)?;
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

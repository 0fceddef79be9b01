//! `shisan match`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::games::Input;
use super::match_engines::EngineOptions;
use super::options::{self, EncodingOption, GameOptions};
use super::paths::warn_of_cut;
use super::progress::Progress;
use super::results::{self, WatchOptions};
use super::sprt_options::SprtOptions;
use super::toml_value::parsed;
use crate::engine::search::Stop;
use crate::game::{Opening, OpeningRule, Rule};
use crate::study::record::Defaults;
use crate::toolbox::arena::Shard;
use crate::toolbox::arena::cluster::Cluster;
use crate::toolbox::arena::executor::Executor;
use crate::toolbox::arena::report::ResultFolders;
use crate::toolbox::arena::tournament::{
    AdjudicationRule, Event, Leagues, OpeningSuite, RunSettings, Settings, Tournament,
};
use crate::toolbox::files::is_standard;

const DEFAULT_GAMES: usize = 100;
const DEFAULT_SPRT_GAMES: usize = 100_000;
const DEFAULT_TOLERANCE_MS: u32 = 1000;

const EXAMPLES: &str = "Examples:
  shisan match ./pbrain-new ./pbrain-old
  shisan match './pbrain-shisan --net new.net' ./pbrain-shisan --sprt 0,10 --out new-net
  shisan match ./pbrain-new ./pbrain-old --tc 10+0.1 --sprt 0,5 --sprt-model normalised
  shisan match ./pbrain-a ./pbrain-b --rule renju --turn-ms 200 --turn-ms 2:50";

/// Play Gomocup-protocol engines against each other, and measure their strength
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Store the games in this folder; the same command resumes, and more --games extend
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    rules: Rules,
}

/// What may change from one run of a match to the next; and the shard.
#[derive(clap::Args)]
pub(super) struct RunOptions {
    /// Games at a time [default: half the cores]
    #[arg(long, value_name = "N", value_parser = options::jobs_parser())]
    jobs: Option<usize>,
    /// Play only share I of N; `shisan results` merges the folders
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    pub(super) shard: Shard,
    /// Keep each game's whole dialogue, with times and stderr, in the folder's logs/
    #[arg(long)]
    log: bool,
    /// Play on with an engine that forfeits all of its first games, and when the games repeat
    #[arg(long)]
    keep_going: bool,
    /// A file in an engine's command that the engine writes itself, so that it may change
    #[arg(long, value_name = "FILE")]
    writes: Vec<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    watch: WatchOptions,
}

/// What decides the games: options of `shisan match`, and keys of a tournament's file.
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rules {
    /// Two or more commands; quote one that has arguments
    #[arg(value_name = "ENGINE", required = true)]
    #[serde(skip)]
    pub(super) commands: Vec<String>,
    /// Games for each two engines that meet [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = options::count_parser())]
    pub(super) games: Option<usize>,
    /// Let only the first engine meet the others, instead of a round robin
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    #[serde(flatten)]
    sprt: SprtOptions,
    #[command(flatten)]
    #[serde(flatten)]
    game: GameOptions,
    /// A list or any other file of games, to play on from [default: balanced ones, from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub(super) encoding: EncodingOption,
    /// Play the file's openings in an order that the seed decides
    #[arg(long)]
    shuffle: bool,
    /// Turn or mirror each of the file's openings, as the seed decides
    #[arg(long)]
    mirror: bool,
    /// Let the engines make the openings, by swap, swap2, pro, long-pro, rif, yamaguchi, soosyrv-8
    /// or taraguchi-10; the last four make renju the default rule
    #[arg(long, value_name = "NAME")]
    #[serde(deserialize_with = "parsed")]
    opening_rule: Option<OpeningRule>,
    /// Call a game drawn once the board holds this many stones
    #[arg(long, value_name = "STONES", value_parser = options::count_parser())]
    draw_after: Option<usize>,
    /// Call a game won once both engines have given one side SCORE or more for MOVES moves each
    #[arg(long, value_name = "SCORE,MOVES")]
    #[serde(deserialize_with = "parsed")]
    adjudicate_win: Option<AdjudicationRule>,
    /// Call it drawn once both have stayed within SCORE for MOVES moves each, from STONES on
    #[arg(long, value_name = "SCORE,MOVES[,STONES]")]
    #[serde(deserialize_with = "parsed")]
    adjudicate_draw: Option<AdjudicationRule>,
    /// How late an engine's moves may be in one game, all together, before it loses [default: 1000]
    #[arg(long, value_name = "MS")]
    tolerance_ms: Option<u32>,
    /// How long an engine may take to start up [default: 60000]
    #[arg(long, value_name = "MS")]
    start_ms: Option<u32>,
    #[command(flatten)]
    #[serde(flatten)]
    pub(super) engines: EngineOptions,
}

impl Rules {
    /// The match, once its openings have been read and its engines launched.
    pub(super) fn tournament(&self, shard: Shard) -> Result<Tournament> {
        self.check()?;
        let suite = self.suite()?;
        Tournament::new(self.settings(&suite)?, suite, shard)
    }

    fn check(&self) -> Result<()> {
        ensure!(self.commands.len() > 1, "a match needs at least two engines");
        for (name, count) in [("games", self.games), ("draw-after", self.draw_after)] {
            ensure!(count != Some(0), "--{name} must be at least 1");
        }
        if self.openings.is_some() {
            ensure!(self.opening_rule.is_none(), "--opening-rule cannot be used with --openings");
        } else {
            ensure!(!self.shuffle && !self.mirror, "--shuffle and --mirror need --openings");
        }
        Ok(())
    }

    fn rule(&self) -> Rule {
        self.game.rule.or(self.opening_rule.map(OpeningRule::usual_rule)).unwrap_or(Rule::Freestyle)
    }

    fn suite(&self) -> Result<OpeningSuite> {
        let (rule, size) = (self.rule(), self.game.size);
        if let Some(opening_rule) = self.opening_rule {
            Opening::new(opening_rule, rule, size)?;
            return Ok(OpeningSuite::listed(vec![Vec::new()]));
        }
        let Some(path) = &self.openings else { return Ok(OpeningSuite::default()) };
        let openings = Input::open(path, self.encoding)?.openings(Defaults { rule, size })?;
        Ok(OpeningSuite::listed(openings))
    }

    fn settings(&self, suite: &OpeningSuite) -> Result<Settings> {
        let sprt = self.sprt.over(None)?;
        let default_games = if sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let games = self.games.unwrap_or(default_games);
        let settings = Settings {
            engines: self.engines.settings(&self.commands)?,
            rule: self.rule(),
            size: self.game.size,
            games: games.try_into().context("--games is too large")?,
            gauntlet: self.gauntlet,
            opening_rule: self.opening_rule,
            draw_after: self.draw_after,
            tolerance_ms: self.tolerance_ms.unwrap_or(DEFAULT_TOLERANCE_MS),
            start_ms: self.start_ms.unwrap_or(Settings::usual_start_ms()),
            seed: self.game.seed,
            openings: suite.fingerprint(),
            shuffle: self.shuffle,
            mirror: self.mirror,
            sprt,
            adjudicate_win: self.adjudicate_win,
            adjudicate_draw: self.adjudicate_draw,
        };
        settings.check()?;
        Ok(settings)
    }
}

pub(super) fn run(args: Args, cluster: Option<&'static dyn Cluster>) -> Result<()> {
    let (run, out) = (&args.run, args.out.as_deref());
    ensure!(!out.is_some_and(is_standard), "a match is stored in a folder, so --out cannot be -");
    ensure!(out.is_some() || !(run.log || run.watch.watch), "--log and --watch need --out");
    play(vec![(None, args.rules.tournament(run.shard)?)], None, out, run, cluster)
}

/// Plays a match, or the named `leagues` of a tournament in turn, and prints the results however that
/// ends. The games are stored in `out`.
pub(super) fn play(
    mut matches: Vec<(Option<&str>, Tournament)>,
    leagues: Option<&Leagues>,
    out: Option<&Path>,
    run: &RunOptions,
    cluster: Option<&'static dyn Cluster>,
) -> Result<()> {
    for file in &run.writes {
        let named = matches.iter().filter(|(_, each)| each.mark_written(file)).count();
        ensure!(named > 0, "--writes {}: no engine's arguments name such a file", file.display());
    }
    let server = run.watch.bind()?;
    if let Some(out) = out {
        leagues.map(|leagues| leagues.write(out)).transpose()?;
        for (name, tournament) in &mut matches {
            let folder = name.map_or(out.to_owned(), |name| out.join(name));
            tournament.store_in(&folder)?.inspect(|kept| warn_of_cut(&folder, kept));
        }
    }
    let folders = ResultFolders::new(out.map(Path::to_owned).as_slice());
    let _watch = server.map(|server| results::serve(server, folders)).transpose()?;
    let interrupt = super::stop_on_interrupt()?;
    let executor = Executor::new(cluster, run.jobs, options::cores().div_ceil(2));
    let run_settings = RunSettings {
        executor,
        is_watched: run.watch.watch,
        keeps_logs: run.log,
        keeps_going: run.keep_going,
    };
    let played = matches.iter_mut().try_for_each(|(name, tournament)| {
        play_one(*name, tournament, run_settings, &interrupt, out.is_some())
    });
    let tallies: Vec<_> = matches.iter().map(|(name, each)| (*name, each.tally())).collect();
    played.and(results::print(&tallies, run.json))
}

fn play_one(
    league: Option<&str>,
    tournament: &mut Tournament,
    run_settings: RunSettings,
    interrupt: &Stop,
    is_stored: bool,
) -> Result<()> {
    let mut progress = Progress::new(tournament.game_count(), Duration::ZERO);
    league.inspect(|name| progress.note(&format!("League {name}")));
    if let stored @ 1.. = tournament.tally().games() {
        progress.note(&format!("Resuming after {stored} games"));
    }
    tournament.run(run_settings, interrupt, |event| match event {
        Event::Repeated(number) => {
            progress.note(&format!("game {number}: the runner stood still, so it is played again"));
        }
        Event::Written(file) => progress.note(&format!(
            "{} is written by an engine, so its content is not compared from now on",
            file.display()
        )),
        Event::Finished(played, tally) => {
            let mut status = tally.status();
            if !progress.is_bar() {
                status = format!("{status}; {}", played.describe());
            }
            progress.update(tally.games(), status);
            if played.is_forfeit() && !is_stored {
                progress.note(&played.explain());
            } else if played.is_forfeit() && progress.is_bar() {
                progress.note(&played.describe());
            }
        }
    })?;
    match (interrupt.is_raised(), is_stored) {
        (false, _) => Ok(()),
        (true, true) => bail!("interrupted; the same command resumes the match"),
        (true, false) => bail!("interrupted"),
    }
}

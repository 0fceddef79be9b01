//! `shisan match`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::games::Input;
use super::match_engines::EngineOptions;
use super::options::{self, GameOptions};
use super::progress::Progress;
use crate::arena::openings::Generator;
use crate::arena::tournament::{Book, Settings, Summary, Tournament};
use crate::arena::{Shard, Sprt};
use crate::files::is_standard;
use crate::record::Defaults;
use crate::search::Stop;

const DEFAULT_GAMES: usize = 100;
const DEFAULT_SPRT_GAMES: usize = 100_000;
/// The search that balances a generated opening; small next to the two games that follow.
const OPENING_NODES: u64 = 4000;

const EXAMPLES: &str = "Examples:
  shisan match ./pbrain-new ./pbrain-old
  shisan match './pbrain-shisan --net new.net' ./pbrain-shisan --sprt 0,10 --out new-net
  shisan match ./pbrain-a ./pbrain-b --rule renju --turn-ms 200 --turn-ms 2:50";

/// Play Gomocup-protocol engines against each other, and measure their strength
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Two or more commands; quote one that has arguments
    #[arg(value_name = "ENGINE", required = true)]
    commands: Vec<String>,
    /// Games for each two engines that meet [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = options::count_parser())]
    games: Option<usize>,
    /// Let only the first engine meet the others, instead of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first engine is shown to be ELO1 stronger rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    game: GameOptions,
    /// A list or any other file of games, to play on from [default: balanced ones, from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Let the engines make the openings, by swap2
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
    /// Call a game drawn once the board holds this many stones
    #[arg(long, value_name = "STONES", value_parser = options::count_parser())]
    draw_after: Option<usize>,
    /// How late a move may be before it loses
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    tolerance_ms: u32,
    /// Games at a time [default: half the cores]
    #[arg(long, value_name = "N", value_parser = options::jobs_parser())]
    jobs: Option<usize>,
    /// Store the games in this folder; the same command resumes
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only share I of N; `shisan results` merges the folders
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engines: EngineOptions,
}

impl Args {
    fn book(&self) -> Result<Book> {
        let (GameOptions { rule, size, seed }, draw_after) = (&self.game, self.draw_after);
        if self.swap2 {
            return Ok(Book::Listed(vec![Vec::new()]));
        }
        let Some(path) = &self.openings else {
            let (rule, size, seed, nodes) = (*rule, *size, *seed, OPENING_NODES);
            return Ok(Book::generated(Generator { rule, size, seed, nodes, draw_after }));
        };
        Ok(Book::Listed(Input::open(path)?.openings(Defaults { rule: *rule, size: *size })?))
    }

    fn settings(&self, book: &Book) -> Result<Settings> {
        let default_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let settings = Settings {
            engines: self.engines.settings(&self.commands)?,
            rule: self.game.rule,
            size: self.game.size,
            games: self.games.unwrap_or(default_games).try_into()?,
            gauntlet: self.gauntlet,
            swap2: self.swap2,
            draw_after: self.draw_after,
            tolerance_ms: self.tolerance_ms,
            seed: self.game.seed,
            openings: book.fingerprint()?,
            sprt: self.sprt,
        };
        settings.check()?;
        Ok(settings)
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    ensure!(args.commands.len() > 1, "a match needs at least two engines");
    ensure!(
        !args.out.as_deref().is_some_and(is_standard),
        "a match is stored in a folder, so --out cannot be -"
    );
    let book = args.book()?;
    let mut tournament =
        Tournament::open(args.settings(&book)?, book, args.shard, args.out.as_deref())?;

    let (stop, interrupted) = (Stop::default(), Stop::default());
    let signals = [stop.clone(), interrupted.clone()];
    ctrlc::set_handler(move || signals.iter().rev().for_each(Stop::raise))?;

    let mut progress = Progress::new(tournament.game_count(), Duration::ZERO);
    if let stored @ 1.. = tournament.tally().games() {
        progress.note(&format!("Resuming after {stored} games"));
    }
    let jobs = args.jobs.unwrap_or(options::cores().div_ceil(2));
    tournament.run(jobs, &stop, |played, tally| {
        let mut status = Summary::of(tally).status();
        if !progress.is_bar() {
            status = format!("{status}; {}", played.describe());
        } else if played.is_forfeit() {
            progress.note(&played.describe());
        }
        progress.update(tally.games(), status);
    })?;
    drop(progress);

    super::results::print(tournament.tally(), args.json)?;
    match (interrupted.is_raised(), &args.out) {
        (false, _) => Ok(()),
        (true, Some(_)) => bail!("interrupted; the same command resumes the match"),
        (true, None) => bail!("interrupted"),
    }
}

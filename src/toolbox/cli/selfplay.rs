//! `shisan selfplay`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::options::{self, GameOptions, NetworkOption};
use super::paths::warn_of_cut;
use super::progress::Progress;
use super::warn;
use crate::game::Color;
use crate::study::record::GameResult;
use crate::toolbox::arena::Shard;
use crate::toolbox::arena::cluster::Cluster;
use crate::toolbox::arena::executor::Executor;
use crate::toolbox::arena::openings::Generator;
use crate::toolbox::files::{cannot_write, check_extension, has_content};
use crate::toolbox::training::selfplay::{Event, Format, Recipe, Selfplay};

/// Play the engine against itself, and store the games with their scores
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan selfplay --games 1000 --nodes 5000 --seed 1 --out a.games"
)]
pub(super) struct Args {
    /// How many games, over all shards
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = options::count_parser())]
    games: usize,
    /// Nodes a move
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = options::nodes_parser())]
    nodes: u64,
    /// Where to store the games; the same command takes up an unfinished file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How to store them [default: sgf or jsonl if FILE ends so, else compact]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    game: GameOptions,
    /// Call a game drawn once the board holds this many stones
    #[arg(long, value_name = "STONES", value_parser = options::count_parser())]
    draw_after: Option<usize>,
    /// Play only share I of N
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Play a plausible alternative to this share of the best moves, for more varied training data
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=100))]
    explore: u8,
    #[command(flatten)]
    net: NetworkOption,
    /// Games at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::jobs_parser())]
    jobs: Option<usize>,
}

pub(super) fn run(args: Args, cluster: Option<&'static dyn Cluster>) -> Result<()> {
    let (rule, GameOptions { size, seed, .. }) = (args.game.rule(), args.game);
    let generator = Generator { rule, size, seed, nodes: args.nodes, draw_after: args.draw_after };
    let jobs = args.jobs.map(|jobs| jobs.min(args.games));
    let executor = Executor::new(cluster, jobs, options::cores().min(args.games));
    let network = args.net.load()?;
    let selfplay = Selfplay {
        recipe: Recipe::Single(generator),
        games: args.games as u64,
        shard: args.shard,
        explore: args.explore,
        checksum: args.net.file.as_ref().map(|_| crc32fast::hash(&network.to_bytes())),
        network,
    };
    let format = args.format.unwrap_or_else(|| Format::of(&args.out));
    // A run that has begun resumes under any name.
    if !has_content(&args.out) {
        let extension = match format {
            Format::Compact => "games",
            Format::Sgf => "sgf",
            Format::Jsonl => "jsonl",
        };
        check_extension(&args.out, extension).with_context(|| cannot_write(&args.out))?;
    }

    let mut progress = Progress::new(selfplay.count(), Duration::from_secs(10));
    let (start, mut positions, mut wins, mut draws) = (Instant::now(), 0, [0; 2], 0);
    selfplay.run(executor, &args.out, format, |event| {
        let (game, stored) = match event {
            Event::Played(game, stored) => (game, stored),
            Event::Cut(kept) => return warn_of_cut(&args.out, &kept),
            Event::NoSettings => {
                let what = "has no settings beside it, so --nodes and --net cannot be checked";
                return warn(format_args!("{} {what}", args.out.display()));
            }
        };
        positions += game.plies.len();
        match game.result {
            Some(GameResult::Win(winner)) => wins[winner] += 1,
            Some(GameResult::Draw) => draws += 1,
            None => {}
        }
        let (black, white) = (wins[Color::Black], wins[Color::White]);
        let rate = positions as f64 / start.elapsed().as_secs_f64();
        let results = format!("black {black}, white {white}, drawn {draws}");
        progress.update(stored, format!("{results}; {positions} positions, {rate:.0} a second"));
    })?;
    progress.note(&format!("{} holds {} games", args.out.display(), selfplay.count()));
    Ok(())
}

//! `shisan train`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::options;
use super::overwrite::Overwrite;
use super::progress::Progress;
use super::warn;
use crate::engine::nnue::Network;
use crate::study::record::selfplay::CUT_OFF;
use crate::toolbox::arena::cluster::Cluster;
use crate::toolbox::arena::executor::Executor;
use crate::toolbox::training::generations::{self, Candidate, Generations};
use crate::toolbox::training::learner::{Dataset, Event, FRESH_EPOCHS, FRESH_RATE, Loss, Training};

const LINE_INTERVAL: Duration = Duration::from_secs(60);

/// Train a network on self-play games, or let it play and train by turns
///
/// After an interruption, the same command goes on where it stopped.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  shisan train a.games b.games --from nets/shisan.net --out new.net\n  shisan train --generations 16 --out best.net"
)]
pub(super) struct Args {
    /// Files from `shisan selfplay`, in its compact format
    #[arg(
        required_unless_present = "generations",
        conflicts_with = "generations",
        value_name = "FILE"
    )]
    files: Vec<PathBuf>,
    /// Where to write the network
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    /// The network to go on from [default: random weights; with --generations, the built-in one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the games [default: 4; with --generations, 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    epochs: Option<u32>,
    /// The highest learning rate [default: 0.004; with --generations, 0.001]
    #[arg(long)]
    rate: Option<f32>,
    /// The seed of the random weights, the shuffling and the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play this many generations of games, and learn from all of them each time that they double
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=9999))]
    generations: Option<u32>,
    /// The games of each generation
    #[arg(long, value_name = "N", default_value_t = 20_000, requires = "generations", conflicts_with = "files", value_parser = clap::value_parser!(u64).range(200..=100_000_000))]
    games: u64,
    /// In those, a move's search begins no further depth after this many nodes
    #[arg(long, value_name = "N", default_value_t = 700, requires = "generations", conflicts_with = "files", value_parser = options::nodes_parser())]
    nodes: u64,
    /// The most games in the match between a new network and the best
    #[arg(long, value_name = "N", default_value_t = 3200, requires = "generations", conflicts_with = "files", value_parser = clap::value_parser!(u64).range(2..=1_000_000))]
    gate_games: u64,
    /// Threads that play and learn [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::jobs_parser())]
    jobs: Option<usize>,
}

pub(super) fn run(args: Args, cluster: Option<&'static dyn Cluster>) -> Result<()> {
    let is_sound = |rate| rate > 0.0 && rate <= 1.0;
    ensure!(args.rate.is_none_or(is_sound), "--rate must be above 0, and at most 1");
    let is_resumed = match args.generations {
        Some(_) => generations::has_written(&args.out),
        None => Training::checkpoint(&args.out).exists(),
    };
    args.overwrite.or_resumed(is_resumed).check(
        &args.out,
        "net",
        args.files.iter().chain(&args.from),
    )?;
    let start = args.from.as_deref().map(Network::load).transpose()?;
    match args.generations {
        Some(count) => run_generations(&args, count, start, cluster),
        None => learn(&args, start),
    }
}

fn learn(args: &Args, start: Option<Network>) -> Result<()> {
    let (epochs, rate) = (args.epochs.unwrap_or(FRESH_EPOCHS), args.rate.unwrap_or(FRESH_RATE));
    let games = Dataset::read(&args.files)?;
    games.cut_off.iter().for_each(|path| warn(format_args!("{}: {CUT_OFF}", path.display())));
    let (learned, held_out) = (games.training.len(), games.validation.len());
    let mut progress = Progress::new(learned as u64 * u64::from(epochs), LINE_INTERVAL);
    progress.note(&format!("{learned} games to learn from, and {held_out} held out"));

    let jobs = args.jobs.unwrap_or_else(options::cores);
    Training { games: &games, start, epochs, rate, seed: args.seed, jobs }.run(
        &args.out,
        |event| match event {
            Event::Progress(games, loss) => progress.update(games, describe(loss)),
            Event::Epoch { number, training, validation } => {
                progress.note(&describe_epoch(number, &training, &validation));
            }
        },
    )?;
    progress.note(&format!("wrote {}", args.out.display()));
    Ok(())
}

fn run_generations(
    args: &Args,
    count: u32,
    start: Option<Network>,
    cluster: Option<&'static dyn Cluster>,
) -> Result<()> {
    let jobs = args.jobs.unwrap_or_else(options::cores);
    let generations = Generations {
        count,
        start,
        games: args.games,
        nodes: args.nodes,
        epochs: args.epochs.unwrap_or(2),
        rate: args.rate.unwrap_or(0.001),
        gate_games: args.gate_games,
        seed: args.seed,
        jobs,
        executor: Executor::new(cluster, None, jobs),
    };
    // Each game is played, and then gets its side lines.
    let steps = 2 * args.games;
    let mut progress = Progress::new(u64::from(count) * steps, LINE_INTERVAL);
    generations.run(&args.out, |number, event| {
        let earlier = u64::from(number - 1) * steps;
        let note = match event {
            generations::Event::Played(games) => {
                return progress.update(earlier + games, format!("generation {number}: games"));
            }
            generations::Event::SideLines(games) => {
                let done = earlier + args.games + games;
                return progress.update(done, format!("generation {number}: side lines"));
            }
            generations::Event::Training(_, Event::Progress(..)) => return,
            generations::Event::Training(
                candidate,
                Event::Epoch { number, training, validation },
            ) => {
                format!("{}, {}", name(candidate), describe_epoch(number, &training, &validation))
            }
            generations::Event::Judged(candidate, result) => {
                let (elo, games) = (result.elo(), result.games());
                let fate = if result.is_kept() { "kept" } else { "not kept" };
                let name = name(candidate);
                format!("{name}: {elo} Elo in {games} games against the best so far; {fate}")
            }
        };
        progress.note(&format!("generation {number}: {note}"));
    })?;
    progress.note(&format!("{} holds the best network", args.out.display()));
    Ok(())
}

fn name(candidate: Candidate) -> &'static str {
    match candidate {
        Candidate::Continued => "from the best network",
        Candidate::Fresh => "from random weights",
    }
}

fn describe_epoch(number: u32, training: &Loss, validation: &Loss) -> String {
    let positions = training.positions();
    format!(
        "epoch {number}: {positions} positions, {}; held out: {}",
        describe(training),
        describe(validation)
    )
}

fn describe(loss: &Loss) -> String {
    let (value, policy, hits) = (loss.value(), loss.policy(), 100.0 * loss.hit_rate());
    format!("value loss {value:.4}, policy loss {policy:.3}, best move {hits:.1}%")
}

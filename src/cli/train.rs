//! `shisan train`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::paths::check_output;
use super::progress::Progress;
use super::warn;
use crate::nnue::Network;
use crate::record::selfplay::CUT_OFF;
use crate::train::{Event, Games, Loss, Training};

/// Train a network on self-play games
///
/// After an interruption, the same command goes on from the last finished epoch.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan train a.games b.games --from nets/shisan.net --out new.net"
)]
pub(super) struct Args {
    /// Files from `shisan selfplay`, in its compact format
    #[arg(required = true, value_name = "FILE")]
    games: Vec<PathBuf>,
    /// Where to write the network
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The network to go on from [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    /// The seed of the random weights and of the shuffling
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(super) fn run(args: Args) -> Result<()> {
    ensure!(args.rate > 0.0 && args.rate <= 1.0, "--rate must be above 0, and at most 1");
    check_output(&args.out, &args.games)?;
    let start = args.from.as_deref().map(Network::load).transpose()?;
    let games = Games::read(&args.games)?;
    games.cut_off.iter().for_each(|path| warn(format_args!("{}: {CUT_OFF}", path.display())));
    let (learned, held_out) = (games.training.len(), games.validation.len());
    let mut progress =
        Progress::new(learned as u64 * u64::from(args.epochs), Duration::from_secs(60));
    progress.note(&format!("{learned} games to learn from, and {held_out} held out"));

    let training = Training { games, start, epochs: args.epochs, rate: args.rate, seed: args.seed };
    training.run(&args.out, |event| match event {
        Event::Progress(games, loss) => progress.update(games, describe(loss)),
        Event::Epoch { number, training, validation } => progress.note(&format!(
            "epoch {number}: {} positions, {}; held out: {}",
            training.positions(),
            describe(&training),
            describe(&validation),
        )),
    })?;
    progress.note(&format!("wrote {}", args.out.display()));
    Ok(())
}

fn describe(loss: &Loss) -> String {
    let (value, policy, hits) = (loss.value(), loss.policy(), 100.0 * loss.hit_rate());
    format!("value loss {value:.4}, policy loss {policy:.3}, best move {hits:.1}%")
}

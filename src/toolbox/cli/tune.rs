//! `shisan tune`, in builds with the `tune` feature.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};

use super::options::{self, NetworkOption};
use crate::engine::search::{Limits, PARAMETERS};
use crate::toolbox::training::tuner::Tuner;

const ROUNDS_PER_LINE: u64 = 100;

/// Tune the search's parameters by self-play on one core, and print them as they move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan tune --rounds 5000 --nodes 10000 futility_margin=80")]
pub(super) struct Args {
    /// Values to start from, in place of the built-in ones
    #[arg(value_name = "NAME=VALUE")]
    start: Vec<String>,
    /// Pairs of games
    #[arg(long, value_name = "N", default_value_t = 5000)]
    rounds: u64,
    /// Nodes a move
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = options::nodes_parser())]
    nodes: u64,
    /// A time limit for each move in place of the nodes, which are not all alike in cost
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    turn_ms: Option<u64>,
    #[command(flatten)]
    net: NetworkOption,
    /// The share of its step by which a won game moves a parameter
    #[arg(long, default_value_t = 0.02)]
    rate: f64,
    /// The seed of the openings and of the steps
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(super) fn run(args: Args) -> Result<()> {
    for setting in &args.start {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let parameter = PARAMETERS.iter().find(|parameter| parameter.name == name);
        let parameter = parameter.with_context(|| format!("there is no parameter {name:?}"))?;
        parameter.set(value.parse().with_context(|| format!("{name} needs a whole number"))?);
    }
    let network = args.net.load()?;
    // With a time limit, however long, a forced move is played at once.
    let turn = Some(args.turn_ms.map_or(Duration::MAX, Duration::from_millis));
    let nodes = args.turn_ms.is_none().then_some(args.nodes);
    let limits = Limits { turn, nodes, ..Limits::default() };
    Tuner { network, seed: args.seed, limits, rate: args.rate }.run(args.rounds, |round, values| {
        if round.is_multiple_of(ROUNDS_PER_LINE) || round == args.rounds {
            let settings =
                PARAMETERS.iter().zip(values).map(|(p, value)| format!(" {}={value:.0}", p.name));
            writeln!(io::stdout(), "{round}:{}", settings.collect::<String>())?;
        }
        Ok(())
    })
}

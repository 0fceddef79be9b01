//! `shisan tune`, in builds with the `tune` feature.

use std::io::{self, Write};

use anyhow::{Context, Result};

use super::options;
use crate::arena::openings::Generator;
use crate::arena::tuner::Tuner;
use crate::game::{Rule, Size};
use crate::search::PARAMETERS;

const ROUNDS_PER_LINE: u64 = 100;
const OPENING_NODES: u64 = 2000;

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
    let generator = Generator {
        rule: Rule::Freestyle,
        size: Size::square(15)?,
        seed: args.seed,
        nodes: OPENING_NODES,
        draw_after: None,
    };
    Tuner { generator, nodes: args.nodes, rate: args.rate }.run(args.rounds, |round, values| {
        if round.is_multiple_of(ROUNDS_PER_LINE) || round == args.rounds {
            let settings =
                PARAMETERS.iter().zip(values).map(|(p, value)| format!(" {}={value:.0}", p.name));
            writeln!(io::stdout(), "{round}:{}", settings.collect::<String>())?;
        }
        Ok(())
    })
}

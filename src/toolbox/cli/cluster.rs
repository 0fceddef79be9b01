//! The command line of `shisan-cluster`: the commands that can hand their tasks to a cluster.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Arg, Parser, Subcommand};

use super::{matches, prove, run_to_the_end, selfplay, train};
use crate::toolbox::arena::cluster::Cluster;

/// Shisan's commands, spread over a Ray cluster. Their files are those of the plain commands.
#[derive(Parser)]
#[command(name = "shisan-cluster", version)]
struct Cli {
    /// The head of a cluster that this machine is a node of, or auto [default: start Ray here]
    #[arg(long, global = true, value_name = "HOST:PORT")]
    address: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(mut_arg("jobs", over_all_workers))]
    Match(Box<matches::Args>),
    #[command(mut_arg("jobs", over_all_workers))]
    Selfplay(selfplay::Args),
    #[command(mut_arg("jobs", |jobs| jobs.help("Threads that learn [default: all cores]")))]
    Train(train::Args),
    #[command(mut_arg("jobs", over_all_workers))]
    Prove(prove::Args),
}

fn over_all_workers(jobs: Arg) -> Arg {
    jobs.help("The most tasks at a time, over all workers [default: one for each core]")
}

/// Runs `arguments`, the first of which is the program's name, on the cluster at their address.
pub fn main_with(
    arguments: Vec<OsString>,
    cluster_at: impl FnOnce(Option<String>) -> Box<dyn Cluster> + Send + 'static,
) -> ExitCode {
    run_to_the_end(|| {
        let Cli { address, command } = Cli::parse_from(arguments);
        let cluster: &dyn Cluster = Box::leak(cluster_at(address));
        let result = match command {
            Command::Match(args) => matches::run(*args, Some(cluster)),
            Command::Selfplay(args) => selfplay::run(args, Some(cluster)),
            Command::Prove(args) => prove::run(args, Some(cluster)),
            Command::Train(args) => train::run(args, Some(cluster)),
        };
        result.and(cluster.leave())
    })
}

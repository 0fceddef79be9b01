//! `shisan completions`.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use super::paths::Stdout;

/// Print a script that completes shisan's commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(shisan completions bash)")]
pub(super) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(args: Args, mut toolbox: clap::Command) -> Result<()> {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut toolbox, "shisan", &mut script);
    Ok(Stdout.write_all(&script)?)
}

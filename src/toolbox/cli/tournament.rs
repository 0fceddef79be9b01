//! `shisan tournament`.

use std::env;
use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};

use super::matches::{self, RunOptions};
use super::options::EncodingOption;
use super::{options, tournament_file};
use crate::toolbox::files::is_standard;

/// Play the leagues of a TOML file, one after another
///
/// The same command resumes, and a larger number of games extends.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan tournament winter.toml --jobs 4 --watch")]
pub(super) struct Args {
    /// The engines, limits and leagues; paths in it start from its own folder
    file: PathBuf,
    /// Games for each two engines that meet, in place of the file's
    #[arg(long, value_name = "N", value_parser = options::count_parser())]
    games: Option<usize>,
    /// Store the games in this folder [default: the file's name without its ending]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (leagues, rules) = tournament_file::read(&args.file, args.encoding.encoding)?;
    let out = args.out.unwrap_or_else(|| args.file.with_extension(""));
    ensure!(!is_standard(&out), "a tournament is stored in a folder, so --out cannot be -");
    let (out, file) = (path::absolute(out)?, path::absolute(&args.file)?);
    // So the stored commands and folders are the same wherever the tournament is resumed from.
    file.parent().map(env::set_current_dir).transpose()?;

    let mut matches = Vec::new();
    for (name, mut rules) in leagues.leagues.iter().zip(rules) {
        rules.games = args.games.or(rules.games);
        rules.encoding.encoding = args.encoding.encoding.or(rules.encoding.encoding);
        let place = || format!("{}: league {name}", args.file.display());
        matches.push((Some(name.as_str()), rules.tournament(args.run.shard).with_context(place)?));
    }
    matches::play(matches, Some(&leagues), Some(&out), &args.run, None)
}

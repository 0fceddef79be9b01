//! `shisan tournament`.

use std::env;
use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use toml::Table;

use super::matches::{self, RunOptions};
use super::options::EncodingOption;
use super::{options, results, tournament_file};
use crate::toolbox::arena::report::ResultFolders;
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
    let games = args.games.map(|n| ("games".to_owned(), (n as i64).into()));
    let encoding =
        args.encoding.encoding.map(|named| ("encoding".to_owned(), named.to_string().into()));
    let overrides: Table = games.into_iter().chain(encoding).collect();
    let (leagues, rules) = tournament_file::read(&args.file, &overrides, args.encoding.encoding)?;
    let out = args.out.unwrap_or_else(|| args.file.with_extension(""));
    ensure!(!is_standard(&out), "a tournament is stored in a folder, so --out cannot be -");
    let (out, file) = (path::absolute(out)?, path::absolute(&args.file)?);
    // So the stored commands and folders are the same wherever the tournament is resumed from.
    file.parent().map(env::set_current_dir).transpose()?;

    let names = leagues.leagues.clone();
    let prepare = |(name, rules): (&String, &matches::Rules)| {
        let place = || format!("{}: league {name}", args.file.display());
        rules.tournament(args.run.shard).with_context(place)
    };
    let mut tournaments: Vec<_> = names.iter().zip(&rules).map(prepare).collect::<Result<_>>()?;
    args.run.mark_written(&tournaments)?;
    let server = args.run.watch.bind()?;
    leagues.write(&out)?;
    for (name, tournament) in names.iter().zip(&mut tournaments) {
        matches::store_in(tournament, &out.join(name))?;
    }
    let _watch =
        server.map(|server| results::serve(server, ResultFolders::new(&[out]))).transpose()?;
    let names = names.iter().map(|name| Some(name.as_str()));
    matches::play(&mut names.zip(tournaments).collect::<Vec<_>>(), &args.run, true, None)
}

//! `shisan results`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Serialize;
use walkdir::WalkDir;

use super::overwrite::Overwrite;
use super::paths::{Stdout, finish_output};
use super::sprt_options::SprtOptions;
use crate::toolbox::arena::report::{self, Page, ResultFolders};
use crate::toolbox::arena::tournament::{Summary, Tally};
use crate::toolbox::files::{Output, is_standard, replace_file};
use crate::toolbox::web::{self, Server};

const INTERRUPT_CHECK: Duration = Duration::from_millis(100);

const EXAMPLES: &str = "Examples:
  shisan results runs/shard-*
  shisan results run --html report.html --csv games.csv
  shisan results run --sprt 0,5 --sprt-model normalised
  shisan results run --watch";

/// Print, publish or watch the results of a match or a tournament, from its folder or its shards'
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Folders that `shisan match --out` or `shisan tournament` wrote, finished or not
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// Print each forfeit on stderr, with the engine's last lines
    #[arg(long)]
    forfeits: bool,
    /// Write a self-contained page, with the standings and every game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a row for each game, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write each game's players and result, for a rating program such as Ordo
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    sprt: SprtOptions,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    watch: WatchOptions,
}

#[derive(clap::Args)]
pub(super) struct WatchOptions {
    /// Serve the report on 127.0.0.1 as the games come in, with those under way
    #[arg(long)]
    pub(super) watch: bool,
    /// The port for that, or 0 for any [default: any]
    #[arg(long, requires = "watch")]
    port: Option<u16>,
}

impl WatchOptions {
    /// Apart from [`serve`], so that a port in use is refused before anything is stored.
    pub(super) fn bind(&self) -> Result<Option<Server>> {
        self.watch.then(|| Server::bind(Some(self.port.unwrap_or(0)))).transpose()
    }
}

/// The page is live until the result is dropped.
pub(super) fn serve(server: Server, folders: ResultFolders) -> Result<impl Drop + use<>> {
    let page = Page::read(folders)?;
    let _ = writeln!(io::stderr(), "Watch it at {}", server.url());
    Ok(web::watch(server, page))
}

pub(super) fn run(args: Args) -> Result<()> {
    let outputs = [
        (&args.html, "html", Some(Page::START)),
        (&args.csv, "csv", Some(report::CSV_START)),
        // Any program's PGN starts as ours does.
        (&args.pgn, "pgn", None),
    ];
    let paths: Vec<_> = outputs.iter().filter_map(|(path, ..)| path.as_ref()).collect();
    for (index, path) in paths.iter().enumerate() {
        ensure!(!paths[..index].contains(path), "{} is given for two outputs", path.display());
    }
    for (path, extension, start) in outputs {
        let Some(path) = path else { continue };
        let overwrite = start.map_or(args.overwrite, |start| args.overwrite.or_report(path, start));
        overwrite.check(path, extension, stored_files(&args.folders))?;
    }
    let server = args.watch.bind()?;

    let (mut csv, mut pgn) =
        (args.csv.as_deref().map(Output::new), args.pgn.as_deref().map(Output::new));
    let folders = ResultFolders::new(&args.folders).with_sprt(move |own| args.sprt.over(own));
    let mut parts = folders.parts()?;
    csv.iter_mut().try_for_each(|csv| csv.append(report::csv_header().as_bytes()))?;
    for (name, archive) in &mut parts {
        let (name, engines) = (name.as_deref(), archive.tally().settings().public_names());
        archive.read_on(|played, _| {
            if args.forfeits && played.is_forfeit() {
                let league = name.map(|name| format!("{name}, ")).unwrap_or_default();
                writeln!(io::stderr(), "{league}{}\n", played.explain())?;
            }
            csv.iter_mut()
                .try_for_each(|csv| csv.append(&report::csv_row(name, &engines, &played)?))?;
            pgn.iter_mut()
                .try_for_each(|pgn| pgn.append(report::pgn(name, &engines, &played).as_bytes()))
        })?;
    }
    csv.into_iter().chain(pgn).try_for_each(|output| finish_output(output, true))?;
    if let Some(path) = &args.html {
        replace_file(path, Page::read(folders.clone())?.html()?.as_bytes())?;
    }
    if !paths.iter().any(|path| is_standard(path)) {
        let tallies: Vec<_> =
            parts.iter().map(|(name, part)| (name.as_deref(), part.tally())).collect();
        print(&tallies, args.json)?;
    }
    if let Some(server) = server {
        let (interrupt, _watch) = (super::stop_on_interrupt()?, serve(server, folders)?);
        while !interrupt.is_raised() {
            thread::sleep(INTERRUPT_CHECK);
        }
    }
    Ok(())
}

/// The games and the settings of matches and their leagues.
fn stored_files(folders: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let entries = folders.iter().flat_map(|folder| WalkDir::new(folder).max_depth(2)).flatten();
    (entries.map(walkdir::DirEntry::into_path))
        .filter(|path| path.extension().is_some_and(|ending| ending == "sgf" || ending == "json"))
}

/// Prints the results of a single match, which has no name, or of each league.
pub(super) fn print(matches: &[(Option<&str>, &Tally)], json: bool) -> Result<()> {
    #[derive(Serialize)]
    struct League<'a> {
        league: &'a str,
        #[serde(flatten)]
        summary: Summary,
    }
    let leagues = matches.iter().map(|(name, tally)| League {
        league: name.unwrap_or_default(),
        summary: Summary::of(tally),
    });
    let leagues: Vec<_> = leagues.collect();
    let text = match (matches, json) {
        ([(None, _)], true) => serde_json::to_string(&leagues[0].summary)? + "\n",
        ([(None, _)], false) => leagues[0].summary.to_string(),
        (_, true) => format!("{{\"leagues\":{}}}\n", serde_json::to_string(&leagues)?),
        (_, false) => {
            let section = |League { league, summary }| format!("# {league}\n\n{summary}");
            leagues.into_iter().map(section).collect::<Vec<_>>().join("\n")
        }
    };
    Ok(Stdout.write_all(text.as_bytes())?)
}

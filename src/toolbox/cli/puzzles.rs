//! `shisan puzzles`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::games::{Input, Reading};
use super::options::{self, EncodingOption};
use super::overwrite::Overwrite;
use super::paths::{finish_output, report};
use super::progress::Progress;
use super::stop_on_interrupt;
use crate::engine::Engine;
use crate::engine::search::{Limits, Stop};
use crate::game::{Position, Rule, Size};
use crate::study::puzzles::setting::Puzzle;
use crate::study::puzzles::{Examiner, Exercise, Kind, Task, key};
use crate::study::record::{Defaults, Record};
use crate::toolbox::arena::openings::{Generator, small_engine};
use crate::toolbox::arena::parallel;
use crate::toolbox::files::Output;

const DEFAULT_COUNT: usize = 100;
/// The strengths of levels 2 to 4, which play by turns. Their mistakes are like people's.
const STRENGTHS: [u8; 3] = [20, 40, 60];
/// For a move of self-play, and for finding its opening level.
const SELFPLAY_NODES: u64 = 300;
/// After this many games in a row with no new puzzle, a board has no more to give.
const MAX_BARREN_GAMES: usize = 2000;
/// The games of a file that are shared out among the jobs at a time.
const BATCH: usize = 256;

/// Find proven puzzles in games, or in the engine's play against itself
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shisan puzzles season.sgf --out puzzles.sgf
  shisan puzzles --rule renju --count 50 --out puzzles.sgf
  shisan puzzles --check puzzles.sgf --out proofs.sgf")]
pub(super) struct Args {
    /// A file of games, or - for standard input [default: self-play]
    file: Option<PathBuf>,
    /// The SGF file to write; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Stop at this many puzzles [default: 100 from self-play, and all from a file]
    #[arg(long, value_name = "N", value_parser = options::count_parser())]
    count: Option<usize>,
    /// Keep only these kinds [default: all]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    kind: Vec<Kind>,
    /// Keep only these grades, from 1, the easiest, to 5 [default: all]
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..=5))]
    grade: Vec<u8>,
    /// The rule; self-play takes several by turns [default: the file's, or freestyle]
    #[arg(long, value_delimiter = ',')]
    rule: Vec<Rule>,
    /// The board, unless the file states one
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    size: Size,
    /// Chooses the games of self-play
    #[arg(long, default_value_t = 1, conflicts_with = "file")]
    seed: u64,
    /// Prove the puzzles of the file anew; --out gets the proofs, for `shisan verify`
    #[arg(long, requires = "file", conflicts_with_all = ["count", "kind", "grade"])]
    check: bool,
    /// Games at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::jobs_parser())]
    jobs: Option<usize>,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Args {
    fn admits(&self, task: Task) -> bool {
        (self.kind.is_empty() || self.kind.contains(&task.kind))
            && (self.grade.is_empty() || self.grade.contains(&task.grade()))
    }
}

impl clap::ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Kind] {
        &Kind::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.name().into())
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    let out = args.out.as_deref().unwrap_or(Path::new("-"));
    args.overwrite.check(out, "sgf", &args.file)?;
    let stop = stop_on_interrupt()?;
    let jobs = args.jobs.unwrap_or_else(options::cores);
    let engines = || (0..jobs).map(|_| small_engine()).collect::<Vec<_>>();
    let Some(file) = &args.file else {
        let mut found = Collection::new(&args, out, Some(args.count.unwrap_or(DEFAULT_COUNT)));
        let played = search_selfplay(&args, &mut engines(), &stop, &mut found);
        return found.finish(played.is_ok() && !stop.is_raised()).and(played);
    };
    ensure!(args.rule.len() < 2, "the games of a file take one --rule");
    let rule = args.rule.first().copied();
    let mut input = Input::open(file, args.encoding)?;
    let mut games = input.read(Defaults { rule: rule.unwrap_or(Rule::Freestyle), size: args.size });
    if args.check {
        return check(games, args.out.as_deref(), &stop);
    }
    let mut found = Collection::new(&args, out, args.count);
    search_games(&mut games, rule, &mut engines(), &stop, &mut found)?;
    let is_whole = found.is_full() || games.is_whole();
    found.finish(is_whole && !stop.is_raised())?;
    games.finish()
}

fn search_selfplay(
    args: &Args,
    engines: &mut [Engine],
    stop: &Stop,
    found: &mut Collection,
) -> Result<()> {
    let rules = if args.rule.is_empty() { &[Rule::Freestyle][..] } else { &args.rule };
    let wants_only_fouls =
        !args.kind.is_empty() && args.kind.iter().all(|&kind| kind == Kind::Foul);
    ensure!(!wants_only_fouls || rules.contains(&Rule::Renju), "only --rule renju has fouls");
    let work = |engine: &mut Engine, (index, &rule): (u64, &Rule)| {
        let (size, seed, nodes) = (args.size, args.seed, SELFPLAY_NODES);
        let generator = Generator { rule, size, seed, nodes, draw_after: None };
        let strength = STRENGTHS[index as usize / rules.len() % STRENGTHS.len()];
        let limits = Limits { nodes: Some(nodes), strength, seed, ..Limits::default() };
        let mut end = generator.opening(engine, index)?;
        while end.outcome().is_none() {
            end.play(engine.search(&end, &limits, stop, |_| {})?.best_move())?;
        }
        Ok((format!("Self-play game {}", index + 1), Examiner { engine, stop }.find(&end)?))
    };
    let mut barren = 0;
    parallel::in_order(engines, (0..).zip(rules.iter().cycle()), work, |(game, puzzles)| {
        if stop.is_raised() {
            return Ok(false);
        }
        barren = if found.add(&game, puzzles)? > 0 { 0 } else { barren + 1 };
        ensure!(barren < MAX_BARREN_GAMES, "{MAX_BARREN_GAMES} games in a row gave no new puzzle");
        Ok(!found.is_full())
    })
}

fn search_games(
    games: &mut Reading,
    rule: Option<Rule>,
    engines: &mut [Engine],
    stop: &Stop,
    found: &mut Collection,
) -> Result<()> {
    let work = |engine: &mut Engine, (game, ends): (String, Vec<Position>)| {
        let mut examiner = Examiner { engine, stop };
        let puzzles = ends.iter().map(|end| examiner.find(end)).collect::<Result<Vec<_>>>()?;
        Ok((game, puzzles.into_iter().flatten().collect()))
    };
    while !found.is_full() && !stop.is_raised() {
        let next = || {
            let (ends, record) = games.next(|record| Ok((stretches(&record, rule)?, record)))?;
            Some((game_name(&record, games.number()), ends))
        };
        let batch: Vec<_> = std::iter::from_fn(next).take(BATCH).collect();
        if batch.is_empty() {
            break;
        }
        parallel::in_order(engines, batch.into_iter(), work, |(game, puzzles)| {
            if !stop.is_raised() {
                found.add(&game, puzzles)?;
            }
            Ok(!found.is_full() && !stop.is_raised())
        })?;
    }
    Ok(())
}

/// The ends of the main line's stretches between passes. Stones in an order that the rule forbids
/// are a diagram.
fn stretches(record: &Record, rule: Option<Rule>) -> Result<Vec<Position>> {
    let (rule, line) = (rule.unwrap_or(record.rule()), record.main_line());
    let ends = line.stretches(rule).or_else(|error| Ok(vec![line.diagram(rule).ok_or(error)?]));
    ends.map_err(|error: anyhow::Error| error.context(format!("under the {rule} rule")))
}

fn game_name(record: &Record, number: usize) -> String {
    match &record.header.players {
        [black, white] if black.is_empty() && white.is_empty() => format!("Game {number}"),
        [black, white] => format!("Game {number}, {black} – {white}"),
    }
}

fn check(mut games: Reading, out: Option<&Path>, stop: &Stop) -> Result<()> {
    let examiner = Examiner { engine: &mut small_engine(), stop };
    let (mut output, mut puzzles, mut count) = (out.map(Output::new), 0, 0);
    let prove = |record: Record| {
        let exercise = Exercise::all_in(&record)?.pop().context("it sets no problem")?;
        let proofs = examiner.prove(&exercise).and_then(|all| examiner.check(&all).map(|()| all));
        ensure!(!stop.is_raised(), "the check was cut short");
        proofs
    };
    while !stop.is_raised()
        && let Some(proofs) = games.next(prove)
    {
        if let Some(output) = &mut output {
            output
                .append(proofs.iter().map(|proof| proof.to_sgf()).collect::<String>().as_bytes())?;
        }
        (puzzles, count) = (puzzles + 1, count + proofs.len());
    }
    if let Some(output) = output {
        finish_output(output, games.is_whole())?;
    }
    let printed = report(format!("puzzles proven: {puzzles}, by {count} valid proofs"), out);
    games.finish()?;
    ensure!(!stop.is_raised(), "the check was cut short");
    Ok(printed?)
}

/// The puzzles so far, which are written as they come.
struct Collection<'a> {
    path: &'a Path,
    output: Output,
    args: &'a Args,
    wanted: Option<usize>,
    progress: Progress,
    keys: HashSet<String>,
    tasks: Vec<Task>,
    games: usize,
}

impl<'a> Collection<'a> {
    fn new(args: &'a Args, path: &'a Path, wanted: Option<usize>) -> Collection<'a> {
        let progress = Progress::new(wanted.unwrap_or(0) as u64, Duration::from_secs(10));
        let (output, (keys, tasks, games)) = (Output::new(path), Default::default());
        Collection { path, output, args, wanted, progress, keys, tasks, games }
    }

    fn is_full(&self) -> bool {
        Some(self.tasks.len()) == self.wanted
    }

    /// Returns how many of a game's puzzles are kept.
    fn add(&mut self, game: &str, puzzles: Vec<Puzzle>) -> Result<usize> {
        let before = self.tasks.len();
        for puzzle in puzzles {
            let Puzzle { position, task, .. } = &puzzle;
            if !self.is_full() && self.args.admits(*task) && self.keys.insert(key(position)) {
                let name = format!("{game}, after {} stones", position.stones().count());
                self.output.append(puzzle.to_record(&name).to_sgf().as_bytes())?;
                self.tasks.push(*task);
            }
        }
        self.games += 1;
        let count = self.tasks.len();
        match self.wanted {
            Some(_) => self.progress.update(count as u64, format!("from {} games", self.games)),
            None if self.games.is_multiple_of(BATCH) => {
                self.progress.note(&format!("{count} puzzles from {} games", self.games))
            }
            None => {}
        }
        Ok(count - before)
    }

    fn finish(self, is_whole: bool) -> Result<()> {
        let Collection { path, output, progress, tasks, games, .. } = self;
        drop(progress);
        finish_output(output, is_whole)?;
        if tasks.is_empty() {
            super::warn(format_args!(
                "no puzzle was found in {games} games, so nothing was written"
            ));
            return Ok(());
        }
        let count = |is_one: &dyn Fn(&&Task) -> bool| tasks.iter().filter(is_one).count();
        let kinds =
            Kind::ALL.map(|kind| format!("{} {}", kind.name(), count(&|task| task.kind == kind)));
        let grades = [1, 2, 3, 4, 5].map(|grade| count(&|task| task.grade() == grade).to_string());
        let (total, kinds, grades) = (tasks.len(), kinds.join(", "), grades.join(", "));
        Ok(report(
            format!("puzzles: {total} from {games} games; {kinds}; by grade {grades}"),
            Some(path),
        )?)
    }
}

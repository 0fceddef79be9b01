//! `shisan prove`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::claim::{self, WinnerOption};
use super::cluster_proof::ProofJob;
use super::options::{NetworkOption, cores, jobs_parser};
use super::overwrite::Overwrite;
use super::paths::{report, show_board};
use super::positions::Options;
use super::proof_file::ProofFile;
use super::{stop_on_interrupt, warn};
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::game::{Color, Position};
use crate::study::proof::Proof;
use crate::study::prover::{Carpet, Conclusion, Progress, Prover, Standing};
use crate::study::record::list;
use crate::study::solver::Budget;
use crate::toolbox::arena::cluster::Cluster;
use crate::toolbox::arena::parallel;
use crate::toolbox::book::{Book, SharedBook};
use crate::toolbox::files::append::open_locked;
use crate::toolbox::files::{
    cannot_write, has_content, hidden_beside, is_stream, replace_file, with_suffix,
};

const STATUS_INTERVAL: Duration = Duration::from_secs(10);
/// The work is stored with every third line of status.
const LINES_PER_CHECKPOINT: usize = 3;

/// Prove a win with any moves, quiet ones too
#[derive(clap::Args)]
#[command(
    after_help = "The verdict is proven, refuted or unknown. There is no default limit. An input with variations is a
carpet, whose moves are tried first. If a run with --proof is stopped or killed, the same command goes on.

Examples:
  shisan prove kagetsu --rule renju --for black --proof kagetsu.proof
  shisan prove '' --rule freestyle --proof gomoku.proof"
)]
pub(super) struct Args {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    winner: WinnerOption,
    /// Write the proof to this file. A name that ends in .sgf or .lib gets a tree for people to read
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// A book of `shisan book`, whose winning moves are tried first, and which keeps what is proven
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = jobs_parser())]
    jobs: Option<usize>,
    #[command(flatten)]
    net: NetworkOption,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(super) fn run(args: Args, cluster: Option<&'static dyn Cluster>) -> Result<()> {
    let files = args.book.iter().chain(&args.net.file).map(PathBuf::as_path);
    let inputs = Vec::from_iter(files.chain([Path::new(&args.options.input)]));
    let create = |path| ProofFile::for_one(path, args.overwrite, &inputs);
    let output = args.proof.as_deref().map(create).transpose()?;
    let (position, winner, carpet) = read_claim(&args, output.as_ref())?;
    let mut engine = Engine::with_network(args.net.load()?);
    engine.set_threads(args.jobs.unwrap_or_else(cores));
    let book = args.book.as_deref().map(Book::open_or_create).transpose()?;
    let is_read_only = book.as_ref().is_some_and(Book::is_read_only);
    ensure!(!is_read_only, "the book is read-only, and could not keep a proof");
    let book = book.map(|book| Arc::new(SharedBook::new(book, 0, warn)));
    let checkpoint =
        args.proof.as_deref().filter(|path| !is_stream(path)).map(Checkpoint::lock).transpose()?;
    let stored =
        checkpoint.as_ref().map(|checkpoint| checkpoint.load(&position, winner)).transpose()?;
    let mut prover = stored.flatten().map_or_else(|| Prover::new(&position, winner), Ok)?;
    let advisor = book.clone();
    let guide = move |position: &Position| {
        let mut moves = carpet.moves(position);
        // The book only suggests moves, so one that cannot be read just now costs nothing but time.
        let known = advisor.iter().flat_map(|book| book.lock().winning_moves(position)).flatten();
        moves.extend(Vec::from_iter(known.filter(|point| !moves.contains(point))));
        moves
    };
    prover.set_guide(guide, false);

    let (start, stop) = (Instant::now(), stop_on_interrupt()?);
    let budget = Budget { time: args.options.ms, nodes: args.options.nodes };
    let (progress, worked) = watching(&prover, checkpoint.as_ref(), &stop, || match cluster {
        Some(cluster) => {
            let job = ProofJob(engine.network().clone());
            let worked = job.run(&prover, (cluster, args.jobs), budget, &stop);
            (prover.progress(), worked)
        }
        None => (prover.run(&engine, budget, &stop), Ok(())),
    })?;
    let (proof, elapsed) = (prover.proof(), start.elapsed());

    // A closed pipe must not cost a proof, nor a full disk the verdict.
    let written = output.zip(proof.as_ref()).map(|(output, proof)| output.write_one(proof));
    let is_over = progress.conclusion == Conclusion::Refuted || matches!(written, Some(Ok(())));
    let kept = book.map(|book| book.lock().add_proofs(&prover)).transpose();
    let stored =
        checkpoint.map(|checkpoint| checkpoint.close(&prover, is_over && kept.is_ok())).transpose();
    let printed = print(&args, &prover, &progress, proof.as_ref(), elapsed);
    written.transpose().and(stored).and(worked).and(kept.map_err(Into::into))?;
    Ok(printed?)
}

/// The position, who is to win it, and the moves that the input has for that.
fn read_claim(args: &Args, output: Option<&ProofFile>) -> Result<(Position, Color, Carpet)> {
    let options = &args.options;
    let mut records = options.read(options.open()?.as_mut())?.all()?;
    for record in &mut records {
        record.header.set_rule(options.rule(record));
    }
    let (first, count, name) = (&records[0], records.len(), &options.input);
    output.iter().try_for_each(|output| output.check(first.size()))?;
    let is_carpet = first.tree.has_variations();
    ensure!(is_carpet || count == 1, "{name} holds {count} games, and a proof is of one position");
    let claim = is_carpet.then(|| Carpet::claim(first)).transpose().context(name.clone())?;
    let position = match &claim {
        Some((position, _)) if options.after.is_none() => position.clone(),
        _ => options.position(first)?.0,
    };
    let (trees, claimed) = (if is_carpet { &records[..] } else { &[] }, claim.map(|claim| claim.1));
    let (winner, carpet) = args.winner.carpet(trees, &position, claimed).context(name.clone())?;
    Ok((position, winner, carpet))
}

/// The work so far, in a file beside the proof's.
struct Checkpoint {
    path: PathBuf,
    lock_path: PathBuf,
    _lock: File,
}

impl Checkpoint {
    fn lock(proof: &Path) -> Result<Checkpoint> {
        let lock_path = hidden_beside(proof, ".lock");
        let lock = open_locked(&lock_path).with_context(|| cannot_write(proof))?;
        Ok(Checkpoint { path: with_suffix(proof, ".progress"), lock_path, _lock: lock })
    }

    fn load(&self, position: &Position, winner: Color) -> Result<Option<Prover>> {
        let load = || {
            let prover = Prover::from_bytes(&fs::read(&self.path)?)?;
            let is_same = prover.position().transposes_to(position) && prover.winner() == winner;
            ensure!(
                is_same,
                "it is the work on another position, rule or side; give the proof another name"
            );
            Ok(prover)
        };
        let stored = has_content(&self.path).then(load).transpose();
        stored.with_context(|| format!("cannot go on from {}", self.path.display()))
    }

    fn store(&self, prover: &Prover) -> Result<()> {
        replace_file(&self.path, &prover.to_bytes())
    }

    fn close(self, prover: &Prover, is_over: bool) -> Result<()> {
        if is_over {
            // There is none if the run was short.
            let _ = fs::remove_file(&self.path);
            return Ok(());
        }
        self.store(prover)?;
        let path = self.path.display();
        warn(format_args!("the work so far is in {path}; the same command goes on from there"));
        Ok(())
    }
}

impl Drop for Checkpoint {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.lock_path);
    }
}

/// Shows what is open and stores the work, while `work` runs. If it cannot be stored, `stop` is raised.
fn watching<T>(
    prover: &Prover,
    checkpoint: Option<&Checkpoint>,
    stop: &Stop,
    work: impl FnOnce() -> T,
) -> Result<T> {
    let (start, size, mut lines) = (Instant::now(), prover.position().size(), 0);
    let show = || {
        let (progress, seconds) = (prover.progress(), start.elapsed().as_secs());
        let parts = [vec![count(&progress, prover)], claim::unsettled(&progress, size)].concat();
        let _ = writeln!(io::stderr(), "{seconds} s: {}", parts.join("; "));
        lines += 1;
        let due = checkpoint.filter(|_| lines % LINES_PER_CHECKPOINT == 0);
        due.map_or(Ok(()), |checkpoint| checkpoint.store(prover)).inspect_err(|_| stop.raise())
    };
    parallel::with_ticks(STATUS_INTERVAL, show, work)
}

fn count(progress: &Progress, prover: &Prover) -> String {
    let lost =
        progress.defences.iter().filter(|defence| defence.standing == Standing::Lost).count();
    let after =
        progress.attack.map(|point| format!("after {}, ", prover.position().size().label(point)));
    match progress.defences.len() {
        0 => "no defence has been looked at".to_owned(),
        all => format!("{}{lost} of {all} defences are lost", after.unwrap_or_default()),
    }
}

fn print(
    args: &Args,
    prover: &Prover,
    progress: &Progress,
    proof: Option<&Proof>,
    elapsed: Duration,
) -> io::Result<()> {
    let (position, winner, file) = (prover.position(), prover.winner(), args.proof.as_deref());
    let (size, ms) = (position.size(), elapsed.as_millis() as u64);
    let line = proof.map(Proof::main_line).unwrap_or_default();
    if args.options.json {
        let object = json!({
            "position": list::write_pos(position.moves(), size),
            "verdict": progress.conclusion.to_string(),
            "attacker": winner.to_string(),
            "move": progress.attack.map(|point| size.label(point)),
            "line": size.labels(&line),
            "defences": claim::unsettled_json(progress, size),
            "proof_size": proof.map(Proof::size),
            "plies": proof.map(Proof::plies),
            "positions": progress.positions,
            "nodes": progress.nodes,
            "ms": ms,
        });
        return report(object, file);
    }
    if file.is_none_or(|file| !is_stream(file)) {
        show_board(&position, &line)?;
    }
    let mut sentences = vec![match progress.conclusion {
        Conclusion::Proven => {
            format!("proven: {winner} wins; one line is {}", size.labels(&line).join(" "))
        }
        Conclusion::Refuted => format!("refuted: {winner} cannot force a win"),
        Conclusion::Unknown => format!("unknown: no win for {winner} has been proven or ruled out"),
    }];
    if proof.is_none() && !progress.defences.is_empty() {
        sentences.push(count(progress, prover));
        sentences.extend(claim::unsettled(progress, size));
    }
    let extent =
        proof.map(|proof| format!("proof size {}, depth {}, ", proof.size(), proof.plies()));
    sentences.push(format!("{}{} nodes, {ms} ms", extent.unwrap_or_default(), progress.nodes));
    report(sentences.join("\n"), file)
}

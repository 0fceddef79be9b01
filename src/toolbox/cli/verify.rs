//! `shisan verify`.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::claim::WinnerOption;
use super::games::Input;
use super::options::{EncodingOption, cores, jobs_parser, ms_parser};
use super::overwrite::Overwrite;
use super::paths::{input_name, open_input, report, show_board};
use super::proof_file::ProofFile;
use super::{stop_on_interrupt, warn};
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::game::{Color, Point, Position, Rule, Size};
use crate::study::proof::{Check, Proof};
use crate::study::prover::{Carpet, Conclusion, Progress, Prover};
use crate::study::record::{Defaults, list};
use crate::study::solver::Budget;
use crate::toolbox::files::read_all;

/// Check a proof against every legal defence, by the plain rules alone
#[derive(clap::Args)]
#[command(
    after_help = "Any other tree of moves, as SGF or .lib, is taken as a carpet: the solver finishes its lines, and its holes
are listed. The exit status is 0 only if every proof in the file is valid.

Examples:
  shisan verify win.sgf
  shisan verify kagetsu.lib --rule renju"
)]
pub(super) struct Args {
    /// A proof from `shisan solve` or `shisan prove`, a carpet, or - for standard input
    file: PathBuf,
    /// Refuse a proof under any other rule; for a carpet that names none, its rule [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// Refuse a proof on any other board
    #[arg(long, value_parser = super::parse_size)]
    size: Option<Size>,
    #[command(flatten)]
    winner: WinnerOption,
    /// Refuse a proof of any position but this, or one with exceptions; '' is the empty board. A
    /// carpet is checked from there [default: its first fork]
    #[arg(long, value_name = "MOVES")]
    position: Option<String>,
    /// Milliseconds for each proof [default: no limit]
    #[arg(long, value_parser = ms_parser())]
    ms: Option<Duration>,
    /// The threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = jobs_parser())]
    jobs: Option<usize>,
    /// Write the proof to this file if it is valid, such as a .lib or an .sgf for people to read
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    encoding: EncodingOption,
}

/// That `winner` wins `position`.
struct Claim {
    position: Position,
    winner: Color,
    evidence: Evidence,
    /// Whether either of those was only read from a carpet's shape.
    is_inferred: bool,
}

enum Evidence {
    Proof(Proof),
    Carpet(Box<Prover>),
}

/// What is said of a claim.
#[derive(Default)]
struct Finding {
    verdict: &'static str,
    message: String,
    line: Vec<Point>,
    defence: Option<Point>,
    holes: Vec<Vec<Option<Point>>>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let name = input_name(&args.file);
    let create = |path| ProofFile::for_one(path, args.overwrite, &[&args.file]);
    let mut output = args.proof.as_deref().map(create).transpose()?;
    let claims = read(&args, &name)?;
    let count = claims.len();
    ensure!(output.is_none() || count == 1, "{name} holds {count} proofs, and --proof writes one");
    for claim in &claims {
        claim.check_is_as_asked(&args, &name)?;
        output.iter().try_for_each(|output| output.check(claim.position.size()))?;
    }
    let (stop, threads) = (stop_on_interrupt()?, args.jobs.unwrap_or_else(cores));
    let (mut valid, mut printed) = (0, Ok(()));
    for mut claim in claims.into_iter().take_while(|_| !stop.is_raised()) {
        let (start, stop) = (Instant::now(), stop.clone());
        let is_late = move || args.ms.is_some_and(|time| start.elapsed() > time);
        let finding = claim.judge(threads, &Stop::when(move || stop.is_raised() || is_late()));
        if claim.is_inferred && !finding.holes.is_empty() {
            warn("the carpet's claim was read from its shape; --position and --for state another");
        }
        // The exit status is the answer, so a closed pipe does not end the check.
        printed = printed.and_then(|()| claim.print(&finding, &args, count == 1));
        if let Some(proof) = claim.proof().filter(|_| finding.verdict == "valid") {
            valid += 1;
            output.take().map(|output| output.write_one(proof)).transpose()?;
        }
    }
    ensure!(count > 1 || valid == count, "{name}: the proof is not verified");
    ensure!(valid == count, "{name}: {} of {count} proofs are not verified", count - valid);
    Ok(printed?)
}

fn read(args: &Args, name: &str) -> Result<Vec<Claim>> {
    let bytes = read_all(open_input(&args.file)?).context(name.to_owned())?;
    let proofs = if Proof::is_packed(&bytes) {
        Proof::from_packed(&bytes).map(|proof| vec![proof])
    } else {
        let mut input = Input::of(name.to_owned(), Cursor::new(bytes), args.encoding)?;
        match Proof::stated_in(&input.source) {
            Some(proofs) => proofs,
            None => return Ok(vec![read_carpet(args, &mut input, name)?]),
        }
    };
    let claim = |proof: Proof| {
        let (position, winner) = (proof.position().clone(), proof.winner());
        Claim { position, winner, evidence: Evidence::Proof(proof), is_inferred: false }
    };
    Ok(proofs.context(name.to_owned())?.into_iter().map(claim).collect())
}

fn read_carpet(args: &Args, input: &mut Input, name: &str) -> Result<Claim> {
    let (rule, size) = (args.rule.unwrap_or(Rule::Freestyle), args.size.unwrap_or_default());
    let records = input.read(Defaults { rule, size }).all()?;
    let (first, claim) = (&records[0], Carpet::claim(&records[0]));
    let claimed = claim.as_ref().ok().map(|&(_, winner)| winner);
    let is_asked = args.position.is_some() && args.winner.winner.is_some();
    let is_inferred = claimed.is_some() && !is_asked && Carpet::stated_claim(first).is_none();
    let refusal = || format!("{name}: it is not a proof, and without --position no carpet");
    let position = match args.position(first.rule(), first.size())? {
        Some(position) => position,
        None => claim.with_context(refusal)?.0,
    };
    if args.rule.is_none() && first.header.rule().is_none() {
        warn(format!("{name} names no rule, and was taken as freestyle; --rule gives another"));
    }
    let (winner, carpet) =
        args.winner.carpet(&records, &position, claimed).context(name.to_owned())?;
    let mut prover = Prover::new(&position, winner).context(name.to_owned())?;
    prover.follow_only(carpet);
    Ok(Claim { position, winner, evidence: Evidence::Carpet(Box::new(prover)), is_inferred })
}

impl Args {
    fn position(&self, rule: Rule, size: Size) -> Result<Option<Position>> {
        let parse = |moves| Position::parse(moves, rule, size).context("--position");
        self.position.as_deref().map(parse).transpose()
    }
}

impl Claim {
    fn proof(&self) -> Option<&Proof> {
        if let Evidence::Proof(proof) = &self.evidence { Some(proof) } else { None }
    }

    fn describe(&self) -> String {
        let Claim { position, winner, .. } = self;
        let (size, to_move) = (position.size(), position.to_move());
        let start = match position.start().stones().count() {
            0 => format!("the empty {size} board"),
            count => format!("{count} stones set up on {size}"),
        };
        let moves = size.labels(position.moves()).into_iter().map(|label| format!(" {label}"));
        let after = if position.moves().is_empty() { "" } else { " and" };
        let (moves, rule) = (String::from_iter(moves), position.rule());
        format!("{winner}'s win in {rule} from {start}{after}{moves}, with {to_move} to move")
    }

    fn check_is_as_asked(&self, args: &Args, name: &str) -> Result<()> {
        let Claim { position, winner, .. } = self;
        let (rule, size, side) = (position.rule(), position.size(), args.winner.winner);
        ensure!(args.rule.is_none_or(|r| r == rule), "{name} holds a proof under the {rule} rule");
        ensure!(args.size.is_none_or(|s| s == size), "{name} holds a proof on {size}");
        ensure!(side.is_none_or(|side| side == *winner), "{name} holds a proof for {winner}");
        let Some(asked) = args.position(rule, size)? else { return Ok(()) };
        ensure!(asked.transposes_to(position), "{name} holds a proof of {}", self.describe());
        let is_whole = self.proof().is_none_or(|proof| proof.exceptions().is_empty());
        ensure!(is_whole, "{name} holds a proof that leaves some defences out");
        Ok(())
    }

    /// The solver finishes the lines of a carpet. A proof that comes of that becomes the evidence.
    fn judge(&mut self, threads: usize, stop: &Stop) -> Finding {
        let prover = match &self.evidence {
            Evidence::Proof(proof) => return check(proof, threads, stop),
            Evidence::Carpet(prover) => prover,
        };
        let mut engine = Engine::new();
        engine.set_threads(threads);
        let Progress { conclusion, holes, .. } = prover.run(&engine, Budget::default(), stop);
        let start = match self.position.moves() {
            [] => "from its start".to_owned(),
            moves => format!("after {}", self.position.size().labels(moves).join(" ")),
        };
        if let Some(proof) = prover.proof() {
            let finding = check(&proof, threads, stop);
            self.evidence = Evidence::Proof(proof);
            return Finding { message: format!("{start}, {}", finding.message), ..finding };
        }
        let count = format!("{} hole{}", holes.len(), if holes.len() == 1 { "" } else { "s" });
        let claim = format!("{}'s win {start}", self.winner);
        let (verdict, message) = match conclusion == Conclusion::Refuted && !stop.is_raised() {
            true => ("invalid", format!("{claim} has {count}, where the solver finds no win")),
            false => ("unknown", format!("the check was cut short, with {count} so far")),
        };
        Finding { verdict, message, holes, ..Finding::default() }
    }

    fn print(&self, finding: &Finding, args: &Args, is_alone: bool) -> io::Result<()> {
        let Finding { verdict, message, line, defence, holes } = finding;
        let (position, size, file) = (&self.position, self.position.size(), args.proof.as_deref());
        let holes = Vec::from_iter(holes.iter().map(|line| size.move_labels(line.clone())));
        if args.json {
            let object = json!({
                "rule": position.rule().to_string(),
                "size": size.to_string(),
                "set_up": position.start().stones().count(),
                "position": list::write_pos(position.moves(), size),
                "verdict": verdict,
                "attacker": self.winner,
                "line": size.labels(line),
                "defence": defence.map(|point| size.label(point)),
                "message": message,
                "proof_size": self.proof().map(Proof::size),
                "exceptions": size.labels(self.proof().map_or(&[], Proof::exceptions)),
                "holes": holes,
            });
            return report(object, file);
        }
        if is_alone && file.is_none() {
            show_board(position, &[line, defence.as_slice()].concat())?;
        }
        let holes = holes.iter().map(|line| format!("\nhole: {}", line.join(" ")));
        report(format!("{verdict}: {message}{}", String::from_iter(holes)), file)?;
        let _ = writeln!(io::stderr(), "claim: {}", self.describe());
        Ok(())
    }
}

fn check(proof: &Proof, threads: usize, stop: &Stop) -> Finding {
    let (verdict, message, line, defence) = match proof.check_with_threads(threads, stop) {
        Check::Valid => {
            let spared = proof.position().size().labels(proof.exceptions()).join(" ");
            let but = if spared.is_empty() { spared } else { format!(" but {spared}") };
            let message = format!("{} wins against every defence{but}", proof.winner());
            ("valid", message, proof.main_line(), None)
        }
        Check::Invalid(flaw) => ("invalid", flaw.to_string(), flaw.line, flaw.defence),
        Check::Cancelled => ("unknown", "the check was cut short".to_owned(), Vec::new(), None),
    };
    Finding { verdict, message, line, defence, holes: Vec::new() }
}

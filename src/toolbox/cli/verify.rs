//! `shisan verify`.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::claim::{self, WinnerOption};
use super::games::Input;
use super::options::{EncodingOption, cores, jobs_parser};
use super::overwrite::Overwrite;
use super::paths::{input_name, open_input, report};
use super::proof_file::LargeProofFile;
use super::{diagram, stop_on_interrupt, warn};
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::game::{Color, Point, Position, Rule, Size};
use crate::study::proof::{Check, Proof};
use crate::study::prover::{Carpet, Conclusion, Progress, Prover};
use crate::study::record::sgf::{self, Syntax};
use crate::study::record::{self, Defaults, Format, NodeId, Record, list};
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
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    ms: Option<u32>,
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

enum Claim {
    Proof(Proof),
    Carpet(Box<Prover>),
}

impl Claim {
    fn parts(&self) -> (Position, Color) {
        match self {
            Claim::Proof(proof) => (proof.position().clone(), proof.winner()),
            Claim::Carpet(prover) => (prover.position(), prover.winner()),
        }
    }

    fn describe(&self) -> String {
        let (position, winner) = self.parts();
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
        let (position, winner) = self.parts();
        let (rule, size) = (position.rule(), position.size());
        ensure!(args.rule.is_none_or(|r| r == rule), "{name} holds a proof under the {rule} rule");
        ensure!(args.size.is_none_or(|s| s == size), "{name} holds a proof on {size}");
        ensure!(
            args.winner.winner.is_none_or(|w| w == winner),
            "{name} holds a proof for {winner}"
        );
        let Some(asked) = args.position(rule, size)? else { return Ok(()) };
        ensure!(asked.transposes_to(&position), "{name} holds a proof of {}", self.describe());
        let is_whole = !matches!(self, Claim::Proof(proof) if !proof.exceptions().is_empty());
        ensure!(is_whole, "{name} holds a proof that leaves some defences out");
        Ok(())
    }
}

impl Args {
    fn position(&self, rule: Rule, size: Size) -> Result<Option<Position>> {
        self.position
            .as_deref()
            .map(|moves| Position::parse(moves, rule, size))
            .transpose()
            .context("--position")
    }
}

/// What is said of one claim.
struct Finding {
    position: Position,
    attacker: Color,
    verdict: &'static str,
    message: String,
    line: Vec<Point>,
    defence: Option<Point>,
    holes: Vec<Vec<Option<Point>>>,
    proof: Option<Proof>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let name = input_name(&args.file);
    let output =
        args.proof.as_deref().map(|path| LargeProofFile::new(path, args.overwrite, &[&args.file]));
    let mut output = output.transpose()?;
    let claims = read(&args, &name)?;
    let count = claims.len();
    ensure!(output.is_none() || count == 1, "{name} holds {count} proofs, and --proof writes one");
    for claim in &claims {
        claim.check_is_as_asked(&args, &name)?;
        output.iter().try_for_each(|output| output.check(&Record::of(&claim.parts().0)))?;
    }
    let (stop, threads) = (stop_on_interrupt()?, args.jobs.unwrap_or_else(cores));
    let time = args.ms.map(|ms| Duration::from_millis(ms.into()));
    let (mut valid, mut printed) = (0, Ok(()));
    for claim in claims.into_iter().take_while(|_| !stop.is_raised()) {
        let (start, stop) = (Instant::now(), stop.clone());
        let stop =
            Stop::when(move || stop.is_raised() || time.is_some_and(|t| start.elapsed() > t));
        let description = claim.describe();
        let finding = match claim {
            Claim::Proof(proof) => check(proof, threads, &stop),
            Claim::Carpet(prover) => finish(&prover, threads, &stop),
        };
        if !finding.holes.is_empty() && (args.position.is_none() || args.winner.winner.is_none()) {
            warn("the carpet's claim was read from its shape; --position and --for state another");
        }
        // The exit status is the answer, so a closed pipe does not end the check.
        printed =
            printed.and_then(|()| finding.print(args.json, count == 1, args.proof.as_deref()));
        if printed.is_ok() && !args.json {
            let _ = writeln!(io::stderr(), "claim: {description}");
        }
        if let Some(proof) = finding.proof.filter(|_| finding.verdict == "valid") {
            valid += 1;
            output.take().map(|output| output.write(&proof)).transpose()?;
        }
    }
    ensure!(count > 1 || valid == count, "{name}: the proof is not verified");
    ensure!(valid == count, "{name}: {} of {count} proofs are not verified", count - valid);
    Ok(printed?)
}

fn read(args: &Args, name: &str) -> Result<Vec<Claim>> {
    let bytes = read_all(open_input(&args.file)?).with_context(|| name.to_owned())?;
    let proofs = if Proof::is_packed(&bytes) {
        Proof::from_packed(&bytes).map(|proof| vec![proof])
    } else {
        let text = record::decode(&bytes, args.encoding.encoding);
        let mut input = Input::of(name.to_owned(), Cursor::new(bytes), args.encoding)?;
        // The reader of proofs names the fault of a tree that is too damaged to tell.
        let is_proof = |tree: Result<Syntax>| {
            tree.map_or_else(
                |_| text.string.contains("XP["),
                |tree| tree.node(NodeId::ROOT).has("XP"),
            )
        };
        if input.format() != Some(Format::Sgf) || !sgf::trees(&text).next().is_some_and(is_proof) {
            return Ok(vec![Claim::Carpet(Box::new(read_carpet(args, &mut input, name)?))]);
        }
        Proof::from_sgf(text.string.as_bytes()).map_err(Into::into)
    };
    Ok(proofs.with_context(|| name.to_owned())?.into_iter().map(Claim::Proof).collect())
}

fn read_carpet(args: &Args, input: &mut Input, name: &str) -> Result<Prover> {
    let (rule, size) = (args.rule.unwrap_or(Rule::Freestyle), args.size.unwrap_or_default());
    let mut games = input.read(Defaults { rule, size });
    let records = Vec::from_iter(std::iter::from_fn(|| games.next(Ok)));
    games.finish()?;
    let first = &records[0];
    let (position, winner) =
        match (args.position(first.rule(), first.size())?, Carpet::claim(first)) {
            (Some(position), claim) => {
                let winner = claim.map_or(position.to_move(), |(_, winner)| winner);
                (position, winner)
            }
            (None, claim) => claim.with_context(|| {
                format!("{name}: it is not a proof, and without --position no carpet")
            })?,
        };
    if args.rule.is_none() && first.header.rule().is_none() {
        warn(format_args!(
            "{name} names no rule, and was taken as freestyle; --rule gives another"
        ));
    }
    let winner = args.winner.winner.unwrap_or(winner);
    let mut prover = Prover::new(&position, winner).with_context(|| name.to_owned())?;
    prover
        .follow_only(claim::carpet(&records, &position, winner).with_context(|| name.to_owned())?);
    Ok(prover)
}

fn check(proof: Proof, threads: usize, stop: &Stop) -> Finding {
    let (position, attacker) = (proof.position().clone(), proof.winner());
    let (verdict, message, line, defence) = match proof.check_with_threads(threads, stop) {
        Check::Valid => {
            let spared = position.size().labels(proof.exceptions()).join(" ");
            let but = if spared.is_empty() { spared } else { format!(" but {spared}") };
            (
                "valid",
                format!("{attacker} wins against every defence{but}"),
                proof.main_line(),
                None,
            )
        }
        Check::Invalid(flaw) => ("invalid", flaw.to_string(), flaw.line, flaw.defence),
        Check::Cancelled => ("unknown", "the check was cut short".to_owned(), Vec::new(), None),
    };
    Finding {
        position,
        attacker,
        verdict,
        message,
        line,
        defence,
        holes: Vec::new(),
        proof: Some(proof),
    }
}

/// Lets the solver finish the lines of a carpet, and checks the proof that comes of it.
fn finish(prover: &Prover, threads: usize, stop: &Stop) -> Finding {
    let mut engine = Engine::new();
    engine.set_threads(threads);
    let Progress { conclusion, holes, .. } = prover.run(&engine, Budget::default(), stop);
    let (position, attacker) = (prover.position(), prover.winner());
    let start = match position.moves() {
        [] => "from its start".to_owned(),
        moves => format!("after {}", position.size().labels(moves).join(" ")),
    };
    if let Some(proof) = prover.proof() {
        let finding = check(proof, threads, stop);
        return Finding { message: format!("{start}, {}", finding.message), ..finding };
    }
    let count = format!("{} hole{}", holes.len(), if holes.len() == 1 { "" } else { "s" });
    let (verdict, message) = match conclusion == Conclusion::Refuted && !stop.is_raised() {
        true => (
            "invalid",
            format!("{attacker}'s win {start} has {count}, where the solver finds no win"),
        ),
        false => ("unknown", format!("the check was cut short, with {count} so far")),
    };
    Finding {
        position,
        attacker,
        verdict,
        message,
        line: Vec::new(),
        defence: None,
        holes,
        proof: None,
    }
}

impl Finding {
    fn print(&self, json: bool, draw: bool, file: Option<&Path>) -> io::Result<()> {
        let Finding { position, verdict, message, .. } = self;
        let size = position.size();
        let holes = Vec::from_iter(self.holes.iter().map(|line| claim::labels(line, size)));
        if json {
            let object = json!({
                "rule": position.rule().to_string(),
                "size": size.to_string(),
                "set_up": position.start().stones().count(),
                "position": list::write_pos(position.moves(), size),
                "verdict": verdict,
                "attacker": self.attacker.to_string(),
                "line": size.labels(&self.line),
                "defence": self.defence.map(|point| size.label(point)),
                "message": message,
                "proof_size": self.proof.as_ref().map(Proof::size),
                "exceptions": size.labels(self.proof.as_ref().map_or(&[], Proof::exceptions)),
                "holes": holes,
            });
            return report(object, file);
        }
        if draw && file.is_none() {
            diagram::show(
                position,
                &Vec::from_iter(self.line.iter().copied().chain(self.defence)),
            )?;
        }
        let holes = holes.iter().map(|line| format!("\nhole: {}", line.join(" ")));
        report(format!("{verdict}: {message}{}", String::from_iter(holes)), file)
    }
}

//! `shisan solve`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use super::overwrite::Overwrite;
use super::paths::{report, show_board};
use super::positions::Options;
use super::proof_file::ProofFile;
use super::{stop_on_interrupt, warn};
use crate::engine::Engine;
use crate::game::{Color, Position};
use crate::study::proof::Proof;
use crate::study::record::Format;
use crate::study::solver::{Budget, Defences, Method, Solution, Verdict};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Search for a forced win by the side to move, and prove it
#[derive(clap::Args)]
#[command(
    after_help = "The verdict is proven, no-forcing-win or unknown. The default limit is 10 s.

Example:
  shisan solve h8h9i8g9i7f9 --rule renju --proof win.sgf"
)]
pub(super) struct Args {
    #[command(flatten)]
    options: Options,
    /// Use fours alone, and find a shortest win
    #[arg(long)]
    vcf: bool,
    /// List the moves that stop the opponent's forced win
    #[arg(long)]
    defences: bool,
    /// Write each proof to this SGF or .lib file, or to standard output for -
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(super) fn run(args: Args) -> Result<()> {
    let create = |path| ProofFile::new(path, args.overwrite, &[Path::new(&args.options.input)]);
    let (mut output, mut printed) = (args.proof.as_deref().map(create).transpose()?, Ok(()));
    let mut input = args.options.open()?;
    let mut games = args.options.read(input.as_mut())?;
    let stop = stop_on_interrupt()?;
    let budget = Budget { time: args.options.time(DEFAULT_TIME), nodes: args.options.nodes };
    let engine = Engine::new();
    let method = if args.vcf { Method::Vcf } else { Method::Vct };
    while !stop.is_raised()
        && let Some((position, moves)) = &games.next(|record| {
            output.iter().try_for_each(|output| output.check(record.size()))?;
            args.options.position(&record)
        })
    {
        let start = Instant::now();
        let (solution, defences) = match args.defences {
            true => engine.defences(position, method, budget, &stop)?,
            false => (engine.solve(position, method, budget, &stop)?, None),
        };
        let answer = Answer { args: &args, position, solution, defences, elapsed: start.elapsed() };
        // A closed pipe must not cost a proof, nor a full disk the verdict.
        let proof = answer.solution.verdict.proof();
        let of_threat = proof.zip(answer.defences.as_ref()).filter(|_| output.is_some());
        let of_threat = of_threat.map(|(threat, defences)| {
            engine.prove_threat(position, threat, defences, budget, &stop)
        });
        let proof = of_threat.as_ref().or(proof);
        let saved =
            output.as_mut().zip(proof).map(|(output, proof)| output.add(&proof.to_record()));
        printed = printed.and_then(|()| answer.print(moves, games.is_collection()));
        saved.transpose()?;
        if printed.is_err() && args.proof.is_none() {
            break;
        }
    }
    if let Some(output) = output {
        if output.format == Format::Lib {
            warn("a library is for reading; SGF also keeps the rule and what exactly is proven");
        }
        output.finish(games.is_whole() && !stop.is_raised())?;
    }
    games.finish().and(printed.map_err(Into::into))
}

struct Answer<'a> {
    args: &'a Args,
    position: &'a Position,
    /// With `--defences` it is the opponent's, after a pass.
    solution: Solution,
    defences: Option<Defences>,
    elapsed: Duration,
}

impl Answer<'_> {
    fn attacker(&self) -> Color {
        if self.args.defences { !self.position.to_move() } else { self.position.to_move() }
    }

    fn print(&self, moves: &str, is_listed: bool) -> io::Result<()> {
        let file = self.args.proof.as_deref();
        if self.args.options.json {
            return report(self.json(moves), file);
        }
        if !is_listed {
            let start = self.solution.verdict.proof().map_or(self.position, Proof::position);
            show_board(start, &self.solution.line())?;
        }
        report(self.sentences().join(if is_listed { "; " } else { "\n" }), file)
    }

    fn json(&self, moves: &str) -> Value {
        let size = self.position.size();
        let mut object = json!({
            "position": moves,
            "verdict": self.solution.verdict.name(),
            "attacker": self.attacker().to_string(),
            "line": size.labels(&self.solution.line()),
            "proof_size": self.solution.verdict.proof().map(Proof::size),
            "nodes": self.solution.nodes,
            "ms": self.elapsed.as_millis() as u64,
        });
        if self.args.defences {
            let defences = self.defences.as_ref();
            object["defences"] = defences.map(|defences| size.labels(&defences.holding)).into();
            object["undecided"] = defences.map(|defences| size.labels(&defences.undecided)).into();
        }
        object
    }

    fn sentences(&self) -> Vec<String> {
        let list = |points: &[_]| self.position.size().labels(points).join(" ");
        let (attacker, verdict) = (self.attacker(), &self.solution.verdict);
        let pass = if self.args.defences { "after a pass, " } else { "" };
        let method = if self.args.vcf { "fours" } else { "threats" };
        let claim = match verdict {
            Verdict::Proven(_) => format!("{attacker} wins by {}", list(&self.solution.line())),
            Verdict::NoForcingWin => format!(
                "{attacker} has no win by {method} alone; `shisan prove` tries quiet moves too"
            ),
            Verdict::Unknown => {
                format!("a limit ended the search for {attacker}'s win by {method}")
            }
        };
        let mut sentences = vec![format!("{}: {pass}{claim}", verdict.name())];
        if let Some(Defences { holding, undecided }) = &self.defences {
            sentences.push(match (&holding[..], &undecided[..]) {
                ([], []) => "defences: none, every move loses".to_owned(),
                ([], _) => "defences: none is certain".to_owned(),
                _ => format!("defences: {}", list(holding)),
            });
            if !undecided.is_empty() {
                sentences.push(format!("undecided: {}", list(undecided)));
            }
        }
        let size = verdict.proof().map(|proof| format!("proof size {}, ", proof.size()));
        let (nodes, ms) = (self.solution.nodes, self.elapsed.as_millis());
        sentences.push(format!("{}{nodes} nodes, {ms} ms", size.unwrap_or_default()));
        sentences
    }
}

//! `shisan verify`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::options::EncodingOption;
use super::paths::{Stdout, input_name, open_input};
use super::{diagram, stop_on_interrupt};
use crate::engine::search::Stop;
use crate::game::{Rule, Size};
use crate::study::proof::{Check, Proof};
use crate::study::record;
use crate::toolbox::files::read_all;

/// Check a proof against every legal defence, by the plain rules alone
#[derive(clap::Args)]
#[command(after_help = "The exit status is 0 only if every proof in the file is valid.

Example:
  shisan verify win.sgf")]
pub(super) struct Args {
    /// A file from `shisan solve --proof`, or - for standard input
    file: PathBuf,
    /// Refuse a proof under any other rule
    #[arg(long)]
    rule: Option<Rule>,
    /// Refuse a proof on any other board
    #[arg(long, value_parser = super::parse_size)]
    size: Option<Size>,
    /// Milliseconds for each proof [default: no limit]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    ms: Option<u32>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    encoding: EncodingOption,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (name, bytes) = (input_name(&args.file), read_all(open_input(&args.file)?));
    let text = bytes.map(|bytes| record::decode(&bytes, args.encoding.encoding).string);
    let proofs = text
        .and_then(|text| Ok(Proof::from_sgf(text.as_bytes())?))
        .with_context(|| name.clone())?;
    for position in proofs.iter().map(Proof::position) {
        let (rule, size) = (position.rule(), position.size());
        ensure!(args.rule.is_none_or(|r| r == rule), "{name} holds a proof under the {rule} rule");
        ensure!(args.size.is_none_or(|s| s == size), "{name} holds a proof on {size}");
    }
    let stop = stop_on_interrupt()?;
    let time = args.ms.map(|ms| Duration::from_millis(ms.into()));
    let (mut valid, mut printed) = (0, Ok(()));
    for proof in proofs.iter().take_while(|_| !stop.is_raised()) {
        let (start, stop) = (Instant::now(), stop.clone());
        let check = proof.check(&Stop::when(move || {
            stop.is_raised() || time.is_some_and(|t| start.elapsed() > t)
        }));
        valid += usize::from(check == Check::Valid);
        // The exit status is the answer, so a closed pipe does not end the check.
        printed = printed.and_then(|()| print(proof, &check, args.json, proofs.len() == 1));
    }
    let count = proofs.len();
    ensure!(count > 1 || valid == count, "{name}: the proof is not verified");
    ensure!(valid == count, "{name}: {} of {count} proofs are not verified", count - valid);
    Ok(printed?)
}

fn print(proof: &Proof, check: &Check, json: bool, draw: bool) -> io::Result<()> {
    let (size, attacker) = (proof.position().size(), proof.position().to_move());
    let (verdict, line, text) = match check {
        Check::Valid => {
            ("valid", proof.main_line(), format!("{attacker} wins against every defence"))
        }
        Check::Invalid(flaw) => ("invalid", flaw.line.clone(), flaw.to_string()),
        Check::Cancelled => ("unknown", Vec::new(), "the check was cut short".to_owned()),
    };
    let defence = if let Check::Invalid(flaw) = check { flaw.defence } else { None };
    if json {
        let object: Value = json!({
            "verdict": verdict,
            "attacker": attacker.to_string(),
            "line": size.labels(&line),
            "defence": defence.map(|point| size.label(point)),
            "message": text,
            "proof_size": proof.size(),
        });
        return writeln!(Stdout, "{object}");
    }
    if draw {
        diagram::show(proof.position(), &line.into_iter().chain(defence).collect::<Vec<_>>())?;
    }
    writeln!(Stdout, "{verdict}: {text}")
}

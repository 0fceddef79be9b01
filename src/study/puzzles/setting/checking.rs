//! The proofs that a puzzle rests on, and the checker's word on them.

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::game::{Point, Position};
use crate::study::proof::{Check, Proof};
use crate::study::puzzles::{Examiner, Exercise, Kind};
use crate::study::solver::{Method, Verdict};

/// For each position when a puzzle is proven anew: far more than finding it was allowed.
const CHECK_NODES: u64 = 3_000_000;

impl Examiner<'_> {
    /// Fails unless the checker passes them all, or is stopped.
    pub(crate) fn check<'a>(&self, proofs: impl IntoIterator<Item = &'a Proof>) -> Result<()> {
        for proof in proofs {
            if let Check::Invalid(flaw) = proof.check(self.stop) {
                bail!("the solver's proof is invalid: {flaw}");
            }
        }
        Ok(())
    }

    /// The proofs that a puzzle of ours rests on. For a win, they are that of its position, and one
    /// for each defence against any other right move. For a defence, there is one for each wrong move.
    pub(crate) fn prove(&self, exercise: &Exercise) -> Result<Vec<Proof>> {
        let Exercise { position, right, .. } = exercise;
        let task = exercise.task.context("it is not a puzzle from `shisan puzzles`")?;
        ensure!(!right.is_empty(), "it has no right move");
        let label = |point| position.size().label(point);
        let proofs = |position: &Position, spared: &[Point]| {
            let refutations = self.refute_all(position, None, spared, CHECK_NODES);
            refutations.map(|all| all.into_iter().map(|refutation| refutation.proof))
        };
        if task.kind == Kind::Defence {
            for &point in right {
                let verdict = self.solve(&position.after(point)?, Method::Vct, CHECK_NODES);
                let holds = matches!(verdict, Verdict::NoForcingWin);
                ensure!(holds, "{} is not shown to hold", label(point));
            }
            let wrong = proofs(position, right);
            return Ok(wrong
                .map_err(|point| anyhow!("{} is not shown to lose", label(point)))?
                .collect());
        }
        let method = if task.kind == Kind::Vcf { Method::Vcf } else { Method::Vct };
        let Verdict::Proven(proof) = self.solve(position, method, CHECK_NODES) else {
            bail!("no win is found");
        };
        let first = proof.answer(&[]);
        let mut all = vec![proof];
        for &point in right.iter().filter(|&&point| Some(point) != first) {
            all.extend(proofs(&position.after(point)?, &[]).map_err(|defence| {
                anyhow!("{} is not shown to win against {}", label(point), label(defence))
            })?);
        }
        Ok(all)
    }
}

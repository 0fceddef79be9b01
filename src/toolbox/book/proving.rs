//! What the rules and the solver can prove for the book.

use std::cell::Cell;

use super::entry::entered_code;
use super::key::{Diagram, Key};
use super::store::Store;
use super::{Book, Evaluation, Result, Source};
use crate::engine::nnue::Network;
use crate::game::{Point, Position, Score};
use crate::study::solver::{self, Budget, Method, Resources, Verdict};

/// The solver's nodes for all the claims of one file, and the fewest and most for one of them.
const NODES_FOR_A_FILE: u64 = 4_000_000;
const NODES_FOR_A_CLAIM: [u64; 2] = [20_000, 400_000];
/// The solver asks whether it is cancelled after each this many nodes.
const NODES_PER_POLL: u64 = 1024;

pub(super) enum Finding {
    /// With the first move of a win.
    Proven(Evaluation, Option<Point>),
    /// No sequence of threats brings that result. A slower way may.
    NotByThreats,
    Unknown,
}

/// The result of a game that is over, for the side that would move.
pub(super) fn ending(position: &Position) -> Option<Evaluation> {
    let winner = match position.standing_five() {
        Some((_, winner)) => Some(winner),
        None => position.outcome()?.winner(),
    };
    let score = match winner {
        Some(winner) if winner == position.to_move() => Score::win_in(0),
        Some(_) => Score::loss_in(0),
        None => Score::DRAW,
    };
    Some(Evaluation::new(score, Source::Solver))
}

/// Tries to prove a win for the side to move if `expected` favours it, and else a loss. The solver
/// does not tell how long a loss takes, so that is taken from `expected` if it says.
pub(super) fn prove(position: &Position, expected: Score, resources: Resources) -> Finding {
    if let Some(result) = ending(position) {
        return Finding::Proven(result, None);
    }
    if expected > Score::DRAW {
        let solution = solver::solve(position, Method::Vct, resources);
        return match solution.verdict {
            Verdict::Proven(proof) => {
                let win = Evaluation::new(Score::win_in(proof.plies()), Source::Solver);
                Finding::Proven(Evaluation { nodes: solution.nodes, ..win }, proof.answer(&[]))
            }
            Verdict::NoForcingWin => Finding::NotByThreats,
            Verdict::Unknown => Finding::Unknown,
        };
    }
    let loss = Score::loss_in(expected.plies().unwrap_or(position.moves_left()));
    match solver::is_lost(position, resources) {
        Some(true) => Finding::Proven(Evaluation::new(loss, Source::Solver), None),
        Some(false) => Finding::NotByThreats,
        None => Finding::Unknown,
    }
}

/// The solver's nodes for a series of positions.
pub(super) struct Allowance {
    left: Cell<u64>,
    network: Network,
}

impl Allowance {
    pub(super) fn new(nodes: u64) -> Allowance {
        Allowance { left: nodes.into(), network: Network::embedded() }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left.get() == 0
    }

    /// As [`prove`], with at most `nodes` of what is left.
    pub(super) fn prove(&self, position: &Position, expected: Score, nodes: u64) -> Finding {
        let is_cancelled = &|| {
            self.left.set(self.left.get().saturating_sub(NODES_PER_POLL));
            self.is_spent()
        };
        // Setting the solver up costs about as much as one such step.
        if is_cancelled() {
            return Finding::Unknown;
        }
        let (budget, network) = (Budget::nodes(nodes), &self.network);
        prove(position, expected, Resources { budget, is_cancelled, network })
    }
}

impl Store<'_> {
    /// Stores a proven result with the first move of a win, and returns the keys to
    /// [back up](Store::back_up).
    pub(super) fn record_proof(
        self,
        position: &Position,
        result: Evaluation,
        first: Option<Point>,
    ) -> Result<Vec<Key>> {
        let mut diagram = Diagram::of(position);
        let mut changed = vec![diagram.key()];
        let mut entry = self.entry(&changed[0])?;
        entry.analysis_mut().learn(result);
        if first.is_some() {
            entry.enter(&changed[0], entered_code(&diagram, first))?;
            changed.push(diagram.key_after(first)?);
            self.update(&changed[1], |child| child.analysis_mut().learn(result.after_move()))?;
        }
        self.put(&changed[0], &mut entry)?;
        Ok(changed)
    }
}

impl Book {
    /// Proves what it can of the claims of these positions, the deepest first.
    pub(super) fn check_claims(&self, mut keys: Vec<Key>) -> Result<()> {
        keys.sort_unstable();
        keys.dedup();
        let ([fewest, most], allowance) = (NODES_FOR_A_CLAIM, Allowance::new(NODES_FOR_A_FILE));
        let nodes = (NODES_FOR_A_FILE / keys.len().max(1) as u64).clamp(fewest, most);
        let mut proofs = Vec::new();
        for key in keys.iter().rev().take_while(|_| !allowance.is_spent()) {
            let entry = self.read(|store| store.entry(key))?;
            let Some(claim) = entry.analysis().open_claim() else { continue };
            let position = Diagram::from_key(key)?.position();
            let expected = Score::estimate(claim.score.above(Score::DRAW));
            if let Finding::Proven(result, _) = allowance.prove(&position, expected, nodes) {
                proofs.push((position, result));
            }
        }
        if proofs.is_empty() {
            return Ok(());
        }
        self.write(|store| {
            let mut changed = Vec::new();
            for (position, result) in proofs {
                // The file's tree stays as it is, so the winning move is not added.
                changed.extend(store.record_proof(&position, result, None)?);
            }
            store.back_up(changed)
        })
    }
}

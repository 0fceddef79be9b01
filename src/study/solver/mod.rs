//! Threat space: forced wins by fours, or by any threats, each with a proof.
//!
//! A threat is a move after which a pass would lose to a run of fours. So fours and open threes
//! are threats, and some quiet moves too.

mod api;
mod budget;
mod defences;
mod expand;
mod extract;
mod heuristics;
mod proof_numbers;
mod simulation;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod threat_proof;
mod vcf;
mod zone;

use crate::engine::board::{Board, Square, Threat};
use crate::engine::nnue::{Evaluator, Simd};
use crate::game::{Color, Position};
use crate::study::proof::{Answer, Attacks, Proof, Start};
pub(crate) use api::check_is_open;
pub use budget::Budget;
pub(crate) use budget::Resources;
use budget::{Halt, Meter};
pub use defences::Defences;
pub(crate) use defences::defences;
use table::ProofTable;
use vcf::{Failures, VcfLimits};

/// The nodes of the first turn that each kind of search gets. Turns double from there.
const FIRST_TURN: u64 = 4000;
/// The nodes spent on shortening a VCF, unless that is the task.
const SHORTENING_NODES: u64 = 200_000;

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Victory by continuous fours. The win is a shortest one, if the budget lasts to show it.
    Vcf,
    /// Victory by continuous threats: fours, threes, and quiet moves that threaten a VCF.
    Vct,
}

/// Whether the side to move has a forced win.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It wins, by these moves.
    Proven(Proof),
    /// Every sequence of threats fails. A slower win may still exist.
    NoForcingWin,
    /// The budget ran out, or the proof is over the size limit.
    Unknown,
}

impl Verdict {
    /// The proof, if a win was proven.
    pub fn proof(&self) -> Option<&Proof> {
        if let Verdict::Proven(proof) = self { Some(proof) } else { None }
    }

    /// `proven`, `no-forcing-win` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Proven(_) => "proven",
            Verdict::NoForcingWin => "no-forcing-win",
            Verdict::Unknown => "unknown",
        }
    }
}

/// The solver's answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// What it found.
    pub verdict: Verdict,
    /// The moves made on the solver's board.
    pub nodes: u64,
}

/// Searches for a forced win by the side to move. A finished game has none.
pub(crate) fn solve(position: &Position, method: Method, resources: Resources) -> Solution {
    let mut tables = Tables::new();
    let mut solver = Solver::new(position, position.to_move(), resources, &mut tables);
    let verdict = match position.outcome() {
        Some(_) => Verdict::NoForcingWin,
        None => solver.verdict(position, method),
    };
    Solution { verdict, nodes: solver.meter.nodes() }
}

/// Whether the side to move, in a game that is not over, faces a threat and loses by force
/// whatever it plays. It is `None` if the budget runs out.
pub(crate) fn is_lost(position: &Position, resources: Resources) -> Option<bool> {
    let mut tables = Tables::new();
    let mut solver = Solver::new(position, !position.to_move(), resources, &mut tables);
    if position.moves_left() < 2 || solver.board.has(position.to_move(), Threat::Five) {
        return Some(false);
    }
    solver.meter.start_turn(u64::MAX);
    solver.decide_widening(&mut Width::Narrow).ok()
}

/// Adds to `attacks` a win by threats for the side to move, in a game that is not over, if the
/// narrow search finds one. It also returns the nodes that it took.
pub(crate) fn find_attack(
    position: &Position,
    resources: Resources,
    tables: &mut Tables,
    attacks: &mut Attacks,
) -> (Option<Answer>, u64) {
    let mut solver = Solver::new(position, position.to_move(), resources, tables);
    solver.meter.start_turn(u64::MAX);
    let five = solver.board.squares(solver.attacker, Threat::Five).next().map(Finding::Five);
    let win = five.or_else(|| {
        (solver.quick_vcf().is_some() || solver.decide().ok()?).then_some(Finding::Vct)
    });
    (win.and_then(|win| solver.extract(win, 0, attacks)), solver.meter.nodes())
}

/// What the solver remembers. Searches may share it if they have the same attacker.
pub(crate) struct Tables {
    failures: Failures,
    threats: ProofTable,
}

impl Tables {
    pub(crate) fn new() -> Tables {
        Tables { failures: Failures::new(), threats: ProofTable::new(table::MAX_BYTES) }
    }

    /// What is left holds for either attacker.
    pub(crate) fn forget_threats(&mut self) {
        self.threats = ProofTable::new(table::MAX_BYTES);
    }
}

/// How many moves count as threats. The narrow search finds nearly every win, and far sooner;
/// only the full one can say that there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Width {
    #[default]
    Narrow,
    Full,
}

/// What the turns so far have ruled out in one position.
#[derive(Clone, Copy, Default)]
struct Progress {
    has_no_vcf: bool,
    width: Width,
}

enum Finding {
    Five(Square),
    Vcf(vcf::Line),
    /// The table holds the win.
    Vct,
    NoWin,
}

struct Solver<'a> {
    board: Board,
    attacker: Color,
    width: Width,
    meter: Meter<'a>,
    failures: &'a mut Failures,
    table: &'a mut ProofTable,
    evaluator: Evaluator,
}

impl<'a> Solver<'a> {
    fn new(
        position: &Position,
        attacker: Color,
        resources: Resources<'a>,
        tables: &'a mut Tables,
    ) -> Solver<'a> {
        let board = Board::new(position);
        Solver {
            evaluator: Evaluator::new(resources.network, Simd::widest(), &board),
            board,
            attacker,
            width: Width::Narrow,
            meter: Meter::new(resources),
            failures: &mut tables.failures,
            table: &mut tables.threats,
        }
    }

    fn verdict(&mut self, position: &Position, method: Method) -> Verdict {
        let mut progress = Progress::default();
        let mut turn = FIRST_TURN;
        loop {
            match self.take_turn(method, &mut progress, turn) {
                Ok(Finding::NoWin) => return Verdict::NoForcingWin,
                Ok(win) => {
                    let mut attacks = Attacks::new(position.size());
                    let shortening =
                        if method == Method::Vcf { u64::MAX } else { SHORTENING_NODES };
                    let start = self.extract(win, shortening, &mut attacks).map(Start::Attack);
                    let proof = start.map(|start| Proof::new(position.clone(), &attacks, start));
                    return proof.map_or(Verdict::Unknown, Verdict::Proven);
                }
                Err(Halt) if self.meter.is_spent() => return Verdict::Unknown,
                Err(Halt) => turn = turn.saturating_mul(2),
            }
        }
    }

    /// Searches on for about `nodes`, with the attacker to move. Either kind of search can be
    /// endless where the other is quick, so they alternate; the tables keep their work.
    fn take_turn(
        &mut self,
        method: Method,
        progress: &mut Progress,
        nodes: u64,
    ) -> Result<Finding, Halt> {
        if self.board.moves_left() == 0 {
            return Ok(Finding::NoWin);
        }
        if let Some(five) = self.board.squares(self.attacker, Threat::Five).next() {
            return Ok(Finding::Five(five));
        }
        if !progress.has_no_vcf {
            self.meter.start_turn(nodes);
            match self.vcf(VcfLimits::ALL) {
                Ok(Some(line)) => return Ok(Finding::Vcf(line)),
                Ok(None) => progress.has_no_vcf = true,
                Err(Halt) if method == Method::Vcf => return Err(Halt),
                Err(Halt) => {}
            }
        }
        if method == Method::Vcf {
            return Ok(Finding::NoWin);
        }
        self.meter.start_turn(nodes);
        Ok(if self.decide_widening(&mut progress.width)? { Finding::Vct } else { Finding::NoWin })
    }

    /// Whether the attacker wins by threats, at `width` or, failing that, at the full one.
    fn decide_widening(&mut self, width: &mut Width) -> Result<bool, Halt> {
        loop {
            self.width = *width;
            let wins = self.decide()?;
            if wins || *width == Width::Full {
                return Ok(wins);
            }
            *width = Width::Full;
        }
    }

    /// Runs `look` with `square` played.
    #[inline]
    fn after<T>(&mut self, square: Square, look: impl FnOnce(&mut Self) -> T) -> T {
        self.meter.count();
        self.board.make(square);
        let result = look(self);
        self.board.unmake();
        result
    }

    /// Runs `look` with the turn handed over.
    fn after_pass<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        self.board.pass();
        let result = look(self);
        self.board.pass();
        result
    }

    fn is_legal(&self, square: Square) -> bool {
        self.board.is_empty(square) && !self.board.is_forbidden(square, self.board.to_move())
    }

    /// Whether the side to move would make a four at `square`.
    fn is_four(&self, square: Square) -> bool {
        self.board.threat(square, self.board.to_move()) >= Threat::Four
    }
}

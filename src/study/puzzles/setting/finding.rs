//! Which positions of a game make puzzles.

use anyhow::Result;

use super::Puzzle;
use crate::game::{Point, Position, Score};
use crate::study::puzzles::proving::{Refutation, stubbornest};
use crate::study::puzzles::{Examiner, Goal, Kind, Task, faces_four};
use crate::study::solver::{Method, Verdict};

/// The first look at a position, which most fail.
const GLANCE_NODES: u64 = 1500;
/// The search for further right moves.
const CAREFUL_NODES: u64 = 20_000;
const SOLVER_NODES: u64 = 30_000;
const MAX_RIGHT_MOVES: usize = 3;
/// A win rate of 73%. With a quiet move that is better, a player has no need to find the win; and a
/// defence that leaves the opponent more is hardly one.
const CLEAR_LEAD: i32 = 200;
/// A win takes at least two moves to find.
const LEAST_ATTACKS: usize = 2;
/// Puzzles from one game are this many moves apart and share no answer, or one would give the other away.
const SPACING: usize = 6;

fn leads(score: Score) -> bool {
    score > Score::estimate(CLEAR_LEAD)
}

impl Puzzle {
    fn shares_answer(&self, other: &Puzzle) -> bool {
        self.lines.iter().any(|own| other.lines.iter().any(|line| line[0] == own[0]))
    }
}

impl Examiner<'_> {
    /// The puzzles among the positions that lead to `end`, and that one. The checker has passed every
    /// proof that they rest on.
    pub(crate) fn find(&mut self, end: &Position) -> Result<Vec<Puzzle>> {
        let (mut position, mut puzzles, mut next) = (end.start(), Vec::new(), 0);
        for played in 0..=end.moves().len() {
            if played >= next
                && !self.stop.is_raised()
                && let Some(puzzle) = self.examine(&position)?
                && !puzzles.iter().any(|earlier| puzzle.shares_answer(earlier))
            {
                puzzles.push(puzzle);
                next = played + SPACING;
            }
            end.moves().get(played).map(|&point| position.play(point)).transpose()?;
        }
        Ok(puzzles)
    }

    fn examine(&mut self, position: &Position) -> Result<Option<Puzzle>> {
        let is_over = position.outcome().is_some() || position.standing_five().is_some();
        if is_over || faces_four(position) {
            return Ok(None);
        }
        let has_vcf = self.solve(position, Method::Vcf, GLANCE_NODES).proof().is_some();
        self.engine.clear();
        let glance = self.search(position, GLANCE_NODES, &[])?;
        if has_vcf || leads(glance.score()) {
            self.win(position, glance.best_move())
        } else if !leads(-glance.score()) && self.is_threatened(position, GLANCE_NODES) {
            self.defence(position, glance.best_move())
        } else {
            Ok(None)
        }
    }

    fn win(&mut self, position: &Position, likeliest: Point) -> Result<Option<Puzzle>> {
        if self.winning_moves(position, likeliest, GLANCE_NODES)?.is_none() {
            return Ok(None);
        }
        let (kind, proof) = match self.solve(position, Method::Vcf, SOLVER_NODES) {
            Verdict::Proven(proof) => (Kind::Vcf, proof),
            Verdict::Unknown => return Ok(None),
            Verdict::NoForcingWin => match self.solve(position, Method::Vct, SOLVER_NODES) {
                Verdict::Proven(proof) => (Kind::Vct, proof),
                _ => return Ok(None),
            },
        };
        let line = proof.main_line();
        let end = position.with_stones(&line)?;
        let is_foul = end.outcome().is_none();
        if line.len().div_ceil(2) < LEAST_ATTACKS + usize::from(!is_foul) {
            return Ok(None);
        }
        let Some(moves) = self.winning_moves(position, line[0], CAREFUL_NODES)? else {
            return Ok(None);
        };
        let (mut lines, mut proofs) = (vec![line], vec![proof]);
        for &point in &moves[1..] {
            let Ok(all) = self.refute_all(&position.after(point)?, None, &[], SOLVER_NODES) else {
                return Ok(None);
            };
            let rest = stubbornest(&all).map(Refutation::line).unwrap_or_default();
            lines.push([vec![point], rest].concat());
            proofs.extend(all.into_iter().map(|refutation| refutation.proof));
        }
        self.check(&proofs)?;
        let plies = lines.iter().map(Vec::len).min().unwrap_or_default();
        let rating = self.rate(position, Goal::Win, plies)?;
        let task = Task { kind: if is_foul { Kind::Foul } else { kind }, rating };
        Ok(Some(Puzzle { position: position.clone(), task, lines }))
    }

    /// `first` and the other moves that the search sees win, if they are few and no other leads.
    fn winning_moves(
        &mut self,
        position: &Position,
        first: Point,
        nodes: u64,
    ) -> Result<Option<Vec<Point>>> {
        let mut moves = vec![first];
        while moves.len() <= MAX_RIGHT_MOVES {
            let rival = self.search(position, nodes, &moves)?;
            if !rival.score().is_win() {
                return Ok((!leads(rival.score())).then_some(moves));
            }
            moves.push(rival.best_move());
        }
        Ok(None)
    }

    fn defence(&mut self, position: &Position, point: Point) -> Result<Option<Puzzle>> {
        let rival = self.search(position, GLANCE_NODES, &[point])?;
        let next = position.after(point)?;
        // A four only puts the question off.
        if !leads(-rival.score()) || next.outcome().is_some() || faces_four(&next) {
            return Ok(None);
        }
        let rival = self.search(position, CAREFUL_NODES / 4, &[point])?;
        if !rival.score().is_loss()
            || !matches!(self.solve(&next, Method::Vct, SOLVER_NODES), Verdict::NoForcingWin)
            || leads(self.search(&next, CAREFUL_NODES / 4, &[])?.score())
        {
            return Ok(None);
        }
        let Ok(all) = self.refute_all(position, Some(rival.best_move()), &[point], SOLVER_NODES)
        else {
            return Ok(None);
        };
        let plies = stubbornest(&all).map_or(0, |refutation| refutation.line().len());
        self.check(all.iter().map(|refutation| &refutation.proof))?;
        let task = Task { kind: Kind::Defence, rating: self.rate(position, Goal::Defend, plies)? };
        Ok(Some(Puzzle { position: position.clone(), task, lines: vec![vec![point]] }))
    }
}

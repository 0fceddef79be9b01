//! What the prover tells of its work.

use std::fmt;

use ahash::AHashSet;

use super::cost::HOPELESS;
use super::graph::{Candidate, GoalId, Graph, ROOT, State};
use crate::game::{Point, Rule, Score};

/// Under this score for the attacker, about 80%, a defence counts as holding.
const HOLDING_POINTS: i32 = 280;

/// Whether the position is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// There is a proof.
    Proven,
    /// There can be none: in every line the defender draws, or has a win that the engine announces.
    /// For a prover that [follows only](super::Prover::follow_only) a carpet, that has holes.
    Refuted,
    /// Neither has been shown.
    Unknown,
}

/// What is known of a defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It is refuted, or the engine sees no win against it so far.
    Holding,
    /// It has not been settled.
    Open,
    /// The win against it is proven.
    Lost,
}

/// A move of the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defence {
    /// `None` is a pass, which is a defence in renju.
    pub point: Option<Point>,
    /// What is known of it.
    pub standing: Standing,
    /// For the attacker, if the position after it has been searched and is not settled.
    pub score: Option<Score>,
}

/// How far a [`Prover`](super::Prover) has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Whether the position is won.
    pub conclusion: Conclusion,
    /// If the attacker is to move, the move that wins or is being tried.
    pub attack: Option<Point>,
    /// Every legal defence after that, the best first. It is empty until they have been looked at.
    pub defences: Vec<Defence>,
    /// The lines of a carpet that end where the solver finds no win. `None` is a pass.
    pub holes: Vec<Vec<Option<Point>>>,
    /// The positions so far that were won only by a quiet move or by a long search.
    pub positions: usize,
    /// The nodes of the search and the solver, over all runs.
    pub nodes: u64,
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["proven", "refuted", "unknown"][*self as usize])
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["holding", "open", "lost"][*self as usize])
    }
}

impl Graph {
    pub(super) fn progress(&mut self) -> Progress {
        self.refresh(ROOT);
        let root = self.goal(ROOT);
        let mut swept =
            (0..root.candidates.len()).filter(|&index| root.candidates[index].defences.is_some());
        let (shown, mut holes) = (root.best().or_else(|| swept.next()), Vec::new());
        let mut attack = shown.or(root.waiting()).and_then(|index| root.candidates[index].point);
        let mut defences = shown.map_or(Vec::new(), |index| self.defences(index));
        let is_attacker_to_move = self.root.to_move() == self.goals.winner;
        let has_failed =
            |candidate: &Candidate| candidate.open().any(|id| self.goal(id).state == State::Failed);
        let conclusion = match root.state {
            State::Won(_) => Conclusion::Proven,
            State::Failed => Conclusion::Refuted,
            State::Open if !is_attacker_to_move && has_failed(&root.candidates[0]) => {
                Conclusion::Refuted
            }
            State::Open => Conclusion::Unknown,
        };
        if let (State::Won(first), true) = (root.state, is_attacker_to_move)
            && attack != Some(self.attacks.point(first))
        {
            (attack, defences) = (Some(self.attacks.point(first)), Vec::new());
        }
        if self.guide.is_binding {
            self.find_holes(ROOT, &mut AHashSet::new(), &mut holes);
        }
        let is_won = |state| matches!(state, State::Won(_));
        let positions = self.goals.list.iter().filter(|goal| is_won(goal.state)).count();
        Progress { conclusion, attack, defences, holes, positions, nodes: self.goals.nodes }
    }

    /// Of a candidate of the root that has been swept.
    fn defences(&self, index: usize) -> Vec<Defence> {
        let root = self.goal(ROOT);
        let position = self.position_at(&root.line_after(index));
        let open = &root.candidates[index].defences.as_ref().expect("it has been swept").open;
        let judge = |point| {
            let branch = open.iter().find(|branch| branch.defence == point);
            let branch = branch.filter(|_| !matches!(root.state, State::Won(_)));
            let Some(goal) = branch.map(|branch| self.goal(branch.goal)) else {
                return Defence { point, standing: Standing::Lost, score: None };
            };
            let score = goal.score.filter(|_| goal.state == State::Open);
            let is_level = score.is_some_and(|score| score < Score::estimate(HOLDING_POINTS));
            let standing = match goal.state {
                State::Won(_) => Standing::Lost,
                State::Open if !is_level && goal.cost < HOPELESS => Standing::Open,
                _ => Standing::Holding,
            };
            Defence { point, standing, score }
        };
        let pass = (position.rule() == Rule::Renju).then_some(None);
        let mut points = position.legal_moves();
        // If every point is a foul, they are all listed.
        points.retain(|&point| !position.is_forbidden(point));
        let mut defences = Vec::from_iter(points.into_iter().map(Some).chain(pass).map(judge));
        defences.sort_by_key(|defence| {
            let is_unseen = defence.standing == Standing::Open && defence.score.is_none();
            (defence.standing, is_unseen, defence.score)
        });
        defences
    }

    /// Where a carpet offers several moves, the holes are those of the first.
    fn find_holes(
        &self,
        id: GoalId,
        seen: &mut AHashSet<GoalId>,
        holes: &mut Vec<Vec<Option<Point>>>,
    ) {
        let goal = self.goal(id);
        if matches!(goal.state, State::Won(_)) || !seen.insert(id) {
            return;
        }
        match goal.candidates.iter().find(|candidate| candidate.is_thorough) {
            Some(candidate) => candidate.open().for_each(|next| self.find_holes(next, seen, holes)),
            None if goal.state == State::Failed => holes.push(goal.line.clone()),
            None => {}
        }
    }
}

//! What the prover knows: the positions that need a quiet move, and the moves tried in each.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cost;
use super::key::key;
use super::task::{Finding, Hard, Outcome};
use crate::engine::board::{Board, Threat};
use crate::game::{Color, Point, Position, Rule, Score, Symmetry};
use crate::study::proof::{Answer, Attack, Attacks};

pub(super) type GoalId = u32;
pub(super) const ROOT: GoalId = 0;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum State {
    #[default]
    Open,
    Won(Answer),
    /// Every move has failed.
    Failed,
}

/// A position that the attacker is to win. Only at the root may the defender be to move.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Goal {
    /// The moves and passes from the root.
    pub(super) line: Vec<Option<Point>>,
    pub(super) state: State,
    /// For the attacker, once the position has been searched.
    pub(super) score: Option<Score>,
    /// The nodes of the largest search, and of the solver's largest.
    pub(super) search_nodes: u64,
    pub(super) solver_nodes: u64,
    pub(super) candidates: Vec<Candidate>,
    /// Whether no move is left but the candidates.
    pub(super) is_exhausted: bool,
    /// The sweeps that a proof is expected to take from now on.
    pub(super) cost: f32,
    /// Whether a task for it is under way.
    #[serde(skip)]
    pub(super) is_busy: bool,
    /// The tasks under way that were reached through it, its own included.
    #[serde(skip)]
    pub(super) tasks: usize,
}

/// A move of the attacker.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Candidate {
    /// It is `None` at a root where the defender is to move.
    pub(super) point: Option<Point>,
    /// Whether a search has found it.
    pub(super) is_searched: bool,
    /// Whether every defence is to be settled, even after one holds.
    pub(super) is_thorough: bool,
    /// A win by the same move in a similar position.
    pub(super) model: Option<Answer>,
    /// Known after a sweep.
    pub(super) defences: Option<Defences>,
    pub(super) has_failed: bool,
    pub(super) cost: f32,
    /// The sweeps that it has taken so far.
    pub(super) spent: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Defences {
    pub(super) answered: Vec<(Option<Point>, Answer)>,
    /// The likeliest first.
    pub(super) open: Vec<Branch>,
}

/// A defence that leads to a goal.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Branch {
    pub(super) defence: Option<Point>,
    pub(super) goal: GoalId,
    /// What takes the goal's position to the one after the defence.
    pub(super) symmetry: Symmetry,
    /// Whether an earlier branch leads to the same goal.
    pub(super) is_twin: bool,
    pub(super) is_four: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Goals {
    pub(super) winner: Color,
    pub(super) list: Vec<Goal>,
    /// By [`key`], with the symmetry that came with it.
    by_key: BTreeMap<u64, (GoalId, Symmetry)>,
    pub(super) nodes: u64,
}

type GuideMoves = dyn Fn(&Position) -> Vec<Point> + Send + Sync;

/// Moves that someone else has worked out, in a carpet or a book.
#[derive(Clone)]
pub(super) struct Guide {
    pub(super) moves: Arc<GuideMoves>,
    /// Whether the attacker may search for no other quiet move.
    pub(super) is_binding: bool,
}

#[derive(Clone)]
pub(super) struct Graph {
    pub(super) root: Position,
    pub(super) attacks: Attacks,
    pub(super) goals: Goals,
    pub(super) guide: Guide,
}

/// Where a task belongs.
pub(crate) struct Ticket {
    /// The goals from the root on, each with the candidate that leads to the next.
    pub(super) path: Vec<(GoalId, usize)>,
    pub(super) goal: GoalId,
    pub(super) purpose: Purpose,
}

impl Ticket {
    /// Its own goal, and then those on the way back to the root.
    pub(super) fn goals(&self) -> impl Iterator<Item = GoalId> {
        [self.goal].into_iter().chain(self.path.iter().rev().map(|&(id, _)| id))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Choose { search_nodes: u64, solver_nodes: u64 },
    Sweep { candidate: usize },
}

impl Candidate {
    pub(super) fn new(point: Option<Point>) -> Candidate {
        Candidate { point, cost: cost::UNSEEN, ..Candidate::default() }
    }

    /// The goals that its defences lead to, as far as they are not known to be won.
    pub(super) fn open(&self) -> impl Iterator<Item = GoalId> {
        let branches = self.defences.iter().flat_map(|defences| &defences.open);
        branches.filter(|branch| !branch.is_twin).map(|branch| branch.goal)
    }

    /// Whether a search has suggested it, and the next one may think better of it.
    pub(super) fn is_tentative(&self) -> bool {
        self.is_searched && self.defences.is_none()
    }

    pub(super) fn is_live(&self) -> bool {
        self.defences.is_some() && !self.has_failed
    }

    /// Its cost, less a part for the work that has made that more certain.
    fn price(&self) -> f32 {
        self.cost * (self.cost / (self.cost + self.spent)).max(0.25)
    }
}

impl Goal {
    /// Its line, and the move of a candidate.
    pub(super) fn line_after(&self, candidate: usize) -> Vec<Option<Point>> {
        self.line.iter().copied().chain(self.candidates[candidate].point.map(Some)).collect()
    }

    /// The first candidate that has not been swept.
    pub(super) fn waiting(&self) -> Option<usize> {
        self.candidates.iter().position(|candidate| candidate.defences.is_none())
    }

    /// The swept candidate to work on.
    pub(super) fn best(&self) -> Option<usize> {
        let live = self.candidates.iter().enumerate().filter(|(_, candidate)| candidate.is_live());
        live.min_by(|a, b| a.1.price().total_cmp(&b.1.price())).map(|(index, _)| index)
    }
}

impl Graph {
    pub(super) fn new(root: Position, winner: Color) -> Graph {
        let goals = Goals { winner, list: Vec::new(), by_key: BTreeMap::new(), nodes: 0 };
        let mut graph = Graph::restored(root.clone(), goals, Attacks::new(root.size()));
        graph.goal_for(&root, Vec::new());
        if root.to_move() != winner {
            let goal = graph.goal_mut(ROOT);
            goal.candidates.push(Candidate { is_thorough: true, ..Candidate::new(None) });
            goal.is_exhausted = true;
        }
        graph
    }

    pub(super) fn restored(root: Position, goals: Goals, attacks: Attacks) -> Graph {
        let guide = Guide { moves: Arc::new(|_| Vec::new()), is_binding: false };
        Graph { root, attacks, goals, guide }
    }

    pub(super) fn set_guide(&mut self, guide: Guide) {
        self.guide = guide;
        if self.goal(ROOT).candidates.is_empty() {
            self.goal_mut(ROOT).candidates = self.guided_candidates(&self.root);
        }
    }

    fn guided_candidates(&self, position: &Position) -> Vec<Candidate> {
        let moves = (self.guide.moves)(position).into_iter();
        let candidate =
            |point| Candidate { is_thorough: self.guide.is_binding, ..Candidate::new(Some(point)) };
        moves.filter(|&point| leaves_game_open(position, point)).map(candidate).collect()
    }

    /// Whether the outcome of a task may still bring new work.
    pub(super) fn is_waiting(&self) -> bool {
        self.goal(ROOT).tasks > 0 && self.goal(ROOT).state == State::Open
    }

    pub(super) fn goal(&self, id: GoalId) -> &Goal {
        &self.goals.list[id as usize]
    }

    pub(super) fn goal_mut(&mut self, id: GoalId) -> &mut Goal {
        &mut self.goals.list[id as usize]
    }

    /// The position that a line from the root leads to.
    pub(super) fn position_at(&self, line: &[Option<Point>]) -> Position {
        let end = line.iter().try_fold(self.root.clone(), |position, &step| position.after(step));
        end.expect("the graph's lines are legal")
    }

    pub(super) fn position(&self, id: GoalId) -> Position {
        self.position_at(&self.goal(id).line)
    }

    /// The goal of `position`, and what takes the goal's own position to that one.
    fn goal_for(&mut self, position: &Position, line: Vec<Option<Point>>) -> (GoalId, Symmetry) {
        let (key, to_image) = key(position);
        let &mut (id, own_to_image) =
            self.goals.by_key.entry(key).or_insert((self.goals.list.len() as GoalId, to_image));
        if id as usize == self.goals.list.len() {
            let goal = Goal { line, cost: cost::UNSEEN, ..Goal::default() };
            self.goals.list.push(match position.outcome() {
                Some(_) => Goal { state: State::Failed, ..goal },
                None => Goal { candidates: self.guided_candidates(position), ..goal },
            });
        }
        (id, own_to_image.then(to_image.inverse()))
    }

    /// Takes in what a task has found. Without an outcome, the task is only given back.
    pub(super) fn absorb(&mut self, ticket: Ticket, outcome: Option<Outcome>) {
        let Ticket { ref path, goal: id, purpose } = ticket;
        self.goal_mut(id).is_busy = false;
        ticket.goals().for_each(|id| self.goal_mut(id).tasks -= 1);
        let Some(Outcome { attacks, finding, nodes }) = outcome else { return };
        self.goals.nodes += nodes;
        match (purpose, finding) {
            _ if self.goal(id).state != State::Open => return,
            (_, Finding::Won(answer)) => {
                let answer = self.attacks.import(&attacks, [answer])(answer);
                self.close(id, State::Won(answer));
            }
            (Purpose::Choose { search_nodes, solver_nodes }, finding) => {
                let goal = self.goal_mut(id);
                goal.search_nodes = goal.search_nodes.max(search_nodes);
                goal.solver_nodes = goal.solver_nodes.max(solver_nodes);
                goal.candidates.retain(|candidate| !candidate.is_tentative());
                match finding {
                    Finding::Move(point, score) => self.add_candidate(id, point, score),
                    _ => goal.is_exhausted = true,
                }
            }
            (Purpose::Sweep { candidate }, Finding::Swept { mut answered, hard }) => {
                let answers = Vec::from_iter(answered.iter().map(|&(_, answer)| answer));
                let copy = self.attacks.import(&attacks, answers);
                answered.iter_mut().for_each(|(_, answer)| *answer = copy(*answer));
                let open = self.branches(id, candidate, hard);
                self.goal_mut(id).candidates[candidate].defences =
                    Some(Defences { answered, open });
                for &(id, candidate) in path.iter().chain([&(id, candidate)]) {
                    let candidate = self.goal_mut(id).candidates.get_mut(candidate);
                    candidate.into_iter().for_each(|candidate| candidate.spent += 1.0);
                }
            }
            (Purpose::Sweep { .. }, _) => unreachable!("a sweep lists its defences"),
        }
        ticket.goals().for_each(|id| self.refresh(id));
    }

    fn add_candidate(&mut self, id: GoalId, point: Point, score: Score) {
        let moves_left = self.position(id).moves_left();
        let goal = self.goal_mut(id);
        if goal.score.is_none() || goal.best().is_none() {
            goal.score = Some(score);
        }
        let cost = cost::expected(score, goal.search_nodes, moves_left);
        goal.candidates.push(Candidate { is_searched: true, cost, ..Candidate::new(Some(point)) });
    }

    /// Makes a goal of each defence that the sweep of a candidate has left.
    fn branches(&mut self, id: GoalId, candidate: usize, hard: Vec<Hard>) -> Vec<Branch> {
        let line = self.goal(id).line_after(candidate);
        let position = self.position_at(&line);
        let (board, mut branches) = (Board::new(&position), Vec::<Branch>::new());
        for Hard { defence, solver_nodes } in hard {
            let after = position.after(defence).expect("the defence is legal");
            let (goal, symmetry) = self.goal_for(&after, [&line[..], &[defence]].concat());
            let spent = &mut self.goal_mut(goal).solver_nodes;
            *spent = solver_nodes.max(*spent);
            let is_twin = branches.iter().any(|branch| branch.goal == goal);
            let is_four = defence
                .is_some_and(|at| board.threat(at.into(), position.to_move()) >= Threat::Four);
            branches.push(Branch { defence, goal, symmetry, is_twin, is_four });
        }
        branches
    }

    /// Brings a goal up to date with those that its defences lead to.
    pub(super) fn refresh(&mut self, id: GoalId) {
        if self.goal(id).state != State::Open {
            return;
        }
        let mut candidates = std::mem::take(&mut self.goal_mut(id).candidates);
        let mut win = None;
        for candidate in candidates.iter_mut().filter(|candidate| !candidate.has_failed) {
            let Some(Defences { answered, open }) = &mut candidate.defences else { continue };
            open.retain(|branch| {
                let State::Won(answer) = self.goal(branch.goal).state else { return true };
                answered.push((branch.defence, answer.turned(branch.symmetry)));
                false
            });
            if open.is_empty() {
                win = Some(self.attack(candidate.point, answered));
            }
            let goals = || candidate.open().map(|id| self.goal(id));
            let failed = goals().filter(|goal| goal.state == State::Failed).count();
            let has_failed = failed > 0 && (!candidate.is_thorough || failed == goals().count());
            (candidate.has_failed, candidate.cost) =
                (has_failed, goals().map(|goal| goal.cost).sum());
        }
        let goal = self.goal_mut(id);
        goal.candidates = candidates;
        let next = goal.best().or(goal.waiting()).map(|index| goal.candidates[index].cost);
        goal.cost = next.unwrap_or(goal.cost);
        if let Some(attack) = win {
            let answer = self.attacks.add(attack);
            self.close(id, State::Won(answer));
        } else if next.is_none() && goal.is_exhausted {
            self.close(id, State::Failed);
        }
    }

    /// The attack that gives these answers. The commonest is its default, unless a pass is legal.
    pub(super) fn attack(
        &self,
        point: Option<Point>,
        answered: &[(Option<Point>, Answer)],
    ) -> Attack {
        let mut listed = Vec::from_iter(
            answered.iter().filter_map(|&(defence, answer)| Some((defence?, answer))),
        );
        listed.sort_by_key(|&(defence, answer)| {
            (std::cmp::Reverse(self.attacks.extent(answer).plies), answer, defence)
        });
        let pass =
            answered.iter().find(|(defence, _)| defence.is_none()).map(|&(_, answer)| answer);
        let commonest = listed.chunk_by(|a, b| a.1 == b.1).max_by_key(|run| run.len());
        // Against a four, the few blocks are all listed.
        let commonest = commonest
            .filter(|_| listed.len() > 3 && self.root.rule() != Rule::Renju)
            .map(|run| run[0].1);
        let default = pass.or(commonest);
        listed.retain(|&(_, answer)| Some(answer) != default);
        Attack { point: point.unwrap_or(self.root.size().center()), listed, default }
    }

    fn close(&mut self, id: GoalId, state: State) {
        let goal = self.goal_mut(id);
        (goal.state, goal.cost) = (state, 0.0);
        // The root's defences are shown, and so are the holes below a thorough candidate.
        goal.candidates
            .retain(|candidate| id == ROOT || (candidate.is_thorough && state == State::Failed));
        goal.candidates.shrink_to_fit();
    }
}

/// Whether `point` is a legal move that neither wins, loses nor draws at once.
pub(super) fn leaves_game_open(position: &Position, point: Point) -> bool {
    position.after(point).is_ok_and(|next| next.outcome().is_none())
}

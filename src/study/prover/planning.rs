//! Which task comes next.
//!
//! The attacker follows the candidate whose proof looks smallest, and the defender the defence that
//! looks best, so that a wrong move fails soon. The more a goal is expected to cost, the longer the
//! search for its move, and the more candidates are compared.

use super::cost::{self, HOPELESS};
use super::graph::{
    Branch, Candidate, Goal, GoalId, Graph, Purpose, ROOT, State, Ticket, leaves_game_open,
};
use super::sweep::DEFENCE_NODES;
use super::task::{Job, Task};
use crate::game::Point;
use crate::study::proof::{Answer, Attacks};

/// What the solver gets where a line of a carpet ends.
const CARPET_SOLVER_NODES: u64 = 2_000_000;
/// A defence that is expected to take more sweeps may well hold, and waits for the others.
const LARGE: f32 = 5000.0;
/// How many wins of other positions are tried in a goal.
const MODELS_TRIED: usize = 3;
/// A four counts as a worse defence by this many points, since it mostly repeats the position.
const FOUR_POINTS: i32 = 400;

/// The defence by which a goal was reached: its parent, the candidate there, and the branch.
type Origin = Option<(GoalId, usize, Branch)>;

impl Graph {
    /// It is `None` if the root is settled, or if all that is worth doing is under way.
    pub(super) fn next_task(&mut self) -> Option<(Ticket, Task)> {
        self.descend(ROOT, None, &mut Vec::new())
    }

    fn descend(
        &mut self,
        id: GoalId,
        origin: Origin,
        path: &mut Vec<(GoalId, usize)>,
    ) -> Option<(Ticket, Task)> {
        'again: loop {
            // A goal has other parents than the one whose task has changed it.
            self.refresh(id);
            if self.goal(id).state != State::Open {
                return None;
            }
            if !self.goal(id).is_busy
                && let Some((purpose, task)) = self.own_task(id, origin)
            {
                self.goal_mut(id).is_busy = true;
                let ticket = Ticket { path: path.clone(), goal: id, purpose };
                ticket.goals().for_each(|id| self.goal_mut(id).tasks += 1);
                return Some((ticket, task));
            }
            let best = self.goal(id).best()?;
            for branch in self.branches_in_order(id, best) {
                path.push((id, best));
                let task = self.descend(branch.goal, Some((id, best, branch)), path);
                path.pop();
                if task.is_some() {
                    return task;
                } else if self.goal(branch.goal).state != State::Open {
                    continue 'again;
                }
            }
            return None;
        }
    }

    /// First come the defences that have no score yet, and then the best ones. If all are to be
    /// settled, the cheapest come first. Threads keep to different defences where they can, since
    /// one that joins another works on a move that the other may be about to refute.
    fn branches_in_order(&self, id: GoalId, index: usize) -> Vec<Branch> {
        let candidate = &self.goal(id).candidates[index];
        let mut branches =
            candidate.defences.as_ref().map_or(Vec::new(), |defences| defences.open.clone());
        branches.retain(|branch| !branch.is_twin && self.goal(branch.goal).state == State::Open);
        let is_on_carpet =
            |goal: &Goal| goal.candidates.first().is_some_and(|first| first.is_thorough);
        if candidate.cost >= HOPELESS && !candidate.is_thorough {
            // The defences at the root are still worth a score, since those are shown.
            branches.retain(|branch| id == ROOT && self.goal(branch.goal).score.is_none());
        } else if branches.iter().any(|branch| is_on_carpet(self.goal(branch.goal))) {
            // The defences that a carpet leaves out may lose as one of its own does.
            branches.retain(|branch| is_on_carpet(self.goal(branch.goal)));
        }
        let is_shared = self.goal(ROOT).tasks > 0;
        branches.sort_by_cached_key(|branch| {
            let goal = self.goal(branch.goal);
            let rank = match goal.score {
                None => i32::MIN,
                // The largest proof must not be left to the end, when the threads would crowd into it.
                Some(_) if candidate.is_thorough && is_shared && goal.cost < LARGE => {
                    -(goal.cost as i32)
                }
                Some(_) if candidate.is_thorough => goal.cost as i32,
                Some(score) => {
                    i32::from(score.to_bits()).min(2000)
                        + if branch.is_four { FOUR_POINTS } else { 0 }
                }
            };
            (goal.tasks, rank)
        });
        branches
    }

    /// A search for a candidate of the goal, or the sweep of one.
    fn own_task(&mut self, id: GoalId, origin: Origin) -> Option<(Purpose, Task)> {
        if self.guide.is_binding {
            return self.task_on_carpet(id, origin);
        }
        let goal = self.goal(id);
        let best = goal.best().map(|best| &goal.candidates[best]);
        // A proof that has taken long already is likely to take longer than it seems.
        let stake = best.map_or(goal.cost, |best| best.cost + best.spent / 4.0);
        let swept = goal.candidates.iter().filter(|candidate| candidate.defences.is_some()).count();
        if best.is_some() && swept >= cost::candidates_worth(stake) {
            return None;
        }
        let nodes = cost::search_nodes(stake).max(goal.search_nodes);
        if let Some(index) = goal.waiting() {
            let next = &goal.candidates[index];
            if !next.is_searched || nodes == goal.search_nodes {
                let is_promising =
                    next.cost < best.map_or(HOPELESS, |best| HOPELESS.min(2.0 * best.cost));
                return (is_promising || (id == ROOT && swept == 0))
                    .then(|| self.sweep(id, index, origin));
            }
        } else if goal.is_exhausted {
            return None;
        }
        Some(self.choose(id, origin, nodes, nodes.max(DEFENCE_NODES)))
    }

    /// The carpet's moves come first, and then the solver. Where the carpet has no move, the quiet
    /// ones that won after other defences take their place.
    fn task_on_carpet(&mut self, id: GoalId, origin: Origin) -> Option<(Purpose, Task)> {
        if self.goal(id).candidates.is_empty() {
            let (position, mut points) = (self.position(id), Vec::new());
            for model in self.models(origin) {
                let point = self.attacks.point(model);
                let is_new = !self.attacks.extent(model).is_forcing() && !points.contains(&point);
                if is_new && points.len() < MODELS_TRIED && leaves_game_open(&position, point) {
                    points.push(point);
                }
            }
            self.goal_mut(id).candidates =
                points.into_iter().map(Some).map(Candidate::new).collect();
        }
        let goal = self.goal(id);
        match goal.waiting() {
            _ if goal.best().is_some() => None,
            Some(index) => Some(self.sweep(id, index, origin)),
            None => Some(self.choose(id, origin, 0, CARPET_SOLVER_NODES)),
        }
    }

    fn choose(
        &self,
        id: GoalId,
        origin: Origin,
        search_nodes: u64,
        solver_nodes: u64,
    ) -> (Purpose, Task) {
        let goal = self.goal(id);
        let excluded = goal.candidates.iter().filter(|candidate| !candidate.is_tentative());
        let excluded = excluded.filter_map(|candidate| candidate.point).collect();
        // If the solver has been here, so has a sweep, which has tried the models.
        let mut models = if goal.solver_nodes == 0 { self.models(origin) } else { Vec::new() };
        models.retain(|&model| self.attacks.extent(model).is_forcing());
        models.truncate(MODELS_TRIED);
        let mut attacks = Attacks::new(self.root.size());
        let copy = attacks.import(&self.attacks, models.clone());
        let models = models.into_iter().map(copy).collect();
        let solver_nodes = if solver_nodes >= 2 * goal.solver_nodes { solver_nodes } else { 0 };
        let job = Job::Choose { models, solver_nodes, search_nodes, excluded };
        (
            Purpose::Choose { search_nodes, solver_nodes },
            Task { position: self.position(id), attacks, job },
        )
    }

    fn sweep(&mut self, id: GoalId, index: usize, origin: Origin) -> (Purpose, Task) {
        let Candidate { point, is_thorough, .. } = self.goal(id).candidates[index];
        let model = point.and_then(|point| self.model_for(point, origin));
        self.goal_mut(id).candidates[index].model = model;
        let position = self.position_at(&self.goal(id).line_after(index));
        let mut attacks = Attacks::new(self.root.size());
        let is_forcing = |answer: &Answer| self.attacks.extent(*answer).is_forcing();
        let mut known = Vec::new();
        let model = model.map(|model| {
            let mut model = self.attacks.get(model);
            known.extend(position.size().points().map(Some).chain([None]));
            known.retain(|&defence| {
                model.answer(defence).is_some_and(|answer| !is_forcing(&answer))
            });
            model.listed.retain(|(_, answer)| is_forcing(answer));
            model.default.take_if(|answer| !is_forcing(answer));
            let copy = attacks.import(&self.attacks, Vec::from_iter(model.answers()));
            model.map(copy)
        });
        (
            Purpose::Sweep { candidate: index },
            Task { position, attacks, job: Job::Sweep { model, known, is_thorough } },
        )
    }

    /// The wins that may carry over to a goal, as the goal sees them: that of the same defence in
    /// the parent's model, and then those of the other defences, the smallest first.
    fn models(&self, origin: Origin) -> Vec<Answer> {
        let Some((parent, index, branch)) = origin else { return Vec::new() };
        let candidate = &self.goal(parent).candidates[index];
        let answered = candidate.defences.iter().flat_map(|defences| &defences.answered);
        let mut siblings = Vec::from_iter(answered.map(|&(_, answer)| answer));
        let weight = |answer: &Answer| self.attacks.extent(*answer).weight;
        siblings.sort_by(|a, b| weight(a).total_cmp(&weight(b)).then(a.cmp(b)));
        siblings.dedup();
        let inherited =
            candidate.model.and_then(|model| self.attacks.get(model).answer(branch.defence));
        inherited
            .into_iter()
            .chain(siblings)
            .map(|answer| answer.turned(branch.symmetry.inverse()))
            .collect()
    }

    fn model_for(&mut self, point: Point, origin: Origin) -> Option<Answer> {
        let same =
            self.models(origin).into_iter().find(|&model| self.attacks.point(model) == point);
        same.or_else(|| {
            // Once a four is blocked, the defences are mostly answered as they were before it.
            let (parent, index, branch) = origin.filter(|(_, _, branch)| branch.is_four)?;
            let answered = &self.goal(parent).candidates[index].defences.as_ref()?.answered;
            let turn = branch.symmetry;
            let attack = self.attack(Some(turn.apply(point, self.root.size())), answered);
            Some(self.attacks.add(attack).turned(turn.inverse()))
        })
    }
}

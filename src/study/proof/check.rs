//! The checker: it plays a proof against every legal defence, by the plain rules alone.
//!
//! [Zones](super::zone) and the [memo](super::memo) only save it work. Without them it would accept
//! the same proofs.

use super::attacks::{Answer, Attack, Attacks};
use super::crew::Crew;
use super::flaw::{Check, Escape, Reason};
use super::memo::Memo;
use super::plain_board::PlainBoard;
use super::zone::{Demands, Zone};
use super::{Proof, Start};
use crate::engine::search::Stop;
use crate::game::{Point, Position, Rule, referee};

/// Fewer defences than this with one answer are tried one by one, and no zone is made.
const FEWEST_FOR_A_ZONE: usize = 3;
/// The attacks between two looks at the signal to stop.
const POLL_INTERVAL: u64 = 256;

impl Proof {
    /// Tests the proof against every legal defence, by the plain rules and with none of the
    /// solver's code.
    pub fn check(&self, stop: &Stop) -> Check {
        self.check_with_threads(1, stop)
    }

    /// As [`Proof::check`], on several threads.
    pub fn check_with_threads(&self, threads: usize, stop: &Stop) -> Check {
        let context = &Context::new(&self.attacks, threads, stop);
        let mut checker =
            Checker { board: PlainBoard::new(&self.position, self.winner()), work: 0 };
        let result = match &self.start {
            Start::Defence { answers, spared } => checker.defend(context, answers, spared),
            // The first move must win as it is stated, even if there is another that makes five.
            &Start::Attack(first) => {
                let point = self.attacks.point(first);
                let is_five = checker.board.fives(self.winner()).any(|five| five == point);
                if is_five {
                    checker.attack(context, None)
                } else {
                    checker.carry_out(context, first)
                }
            }
        };
        result.map_or_else(|escape| escape.into_check(self.position.size()), |_| Check::Valid)
    }
}

/// What the threads of one check share.
struct Context<'a> {
    attacks: &'a Attacks,
    memo: Memo,
    crew: Crew,
    stop: &'a Stop,
}

impl<'a> Context<'a> {
    fn new(attacks: &'a Attacks, threads: usize, stop: &'a Stop) -> Context<'a> {
        Context { attacks, memo: Memo::default(), crew: Crew::new(threads), stop }
    }
}

#[derive(Clone)]
pub(crate) struct Checker {
    board: PlainBoard,
    /// The attacks played so far.
    work: u64,
}

/// The defences that have one answer.
struct Group {
    answer: Option<Answer>,
    defences: Vec<Point>,
    has_pass: bool,
}

impl Checker {
    /// For trying answers in `position`, where the defender is to move.
    pub(crate) fn new(position: &Position) -> Checker {
        Checker { board: PlainBoard::new(position, !position.to_move()), work: 0 }
    }

    /// If `answer` wins after a pass, the defences that it may not win against.
    pub(crate) fn zone(&mut self, attacks: &Attacks, answer: Answer, stop: &Stop) -> Option<Zone> {
        let demands = self.answer(&Context::new(attacks, 1, stop), None, Some(answer));
        Some(demands.ok()?.zone(&self.board))
    }

    /// Whether `answer`, or a five, wins after a legal `defence` that is no five itself.
    pub(crate) fn refutes(
        &mut self,
        attacks: &Attacks,
        defence: Option<Point>,
        answer: Option<Answer>,
        stop: &Stop,
    ) -> bool {
        self.answer(&Context::new(attacks, 1, stop), defence, answer).is_ok()
    }

    /// Whether the attacker, who is to move, wins by a five or by `answer`.
    fn attack(&mut self, context: &Context, answer: Option<Answer>) -> Result<Demands, Escape> {
        if self.board.moves_left() == 0 {
            return Err(self.escape(Reason::Draw));
        }
        if let Some(five) = self.board.fives(self.board.attacker).next() {
            let mut demands = Demands::none(self.board.layout).after_attack(five);
            self.board.spoilers(five).into_iter().for_each(|point| demands.need(point));
            return Ok(demands);
        }
        let answer = answer.ok_or_else(|| self.escape(Reason::Unanswered))?;
        if context.attacks.extent(answer).order == 0 {
            return self.carry_out(context, answer);
        }
        let (key, start) = (Memo::key(self.board.grid(), answer), self.work);
        if let Some(demands) = context.memo.get(&key, answer, self.board.layout) {
            return Ok(demands);
        }
        let demands = self.carry_out(context, answer)?;
        context.memo.insert(key, answer, &demands, self.work - start);
        Ok(demands)
    }

    fn carry_out(&mut self, context: &Context, answer: Answer) -> Result<Demands, Escape> {
        if self.work.is_multiple_of(POLL_INTERVAL) && context.stop.is_raised() {
            return Err(self.escape(Reason::Cancelled));
        }
        let (attack, attacker) = (context.attacks.get(answer), self.board.attacker);
        let point = attack.point;
        if !self.board.is_empty(point) {
            return Err(self.escape(Reason::Occupied(point)));
        }
        if let Some(foul) = self.board.foul(point, attacker) {
            return Err(self.escape(Reason::Forbidden(point, foul)));
        }
        self.work += 1;
        self.board.play(Some(point), attacker);
        // A white stone can make a foul of a legal move only by making a false three real.
        let may_become_foul = self.board.rule.has_fouls(attacker)
            && referee::has_two_threes(self.board.grid(), point);
        let demands = self.defend(context, &attack, &[]);
        self.board.undo();
        let mut demands = demands?.after_attack(point);
        if may_become_foul {
            demands.keep_verdict(self.board.grid(), point);
        }
        Ok(demands)
    }

    /// Whether every legal defence but the `spared` ones loses to the answers of `attack`.
    fn defend(
        &mut self,
        context: &Context,
        attack: &Attack,
        spared: &[Point],
    ) -> Result<Demands, Escape> {
        let (board, attacker) = (&self.board, self.board.attacker);
        if board.moves_left() == 0 {
            return Err(Escape { ends_in_defence: false, ..self.escape(Reason::Draw) });
        }
        if let Some(five) = board.fives(!attacker).find(|five| !spared.contains(five)) {
            let line = [board.line(), vec![Some(five)]].concat();
            return Err(Escape { line, ends_in_defence: true, reason: Reason::MakesFive });
        }
        let mut demands = Demands::none(board.layout);
        let is_open = |point: &Point| board.is_empty(*point) && !spared.contains(point);
        let five = board.fives(attacker).next();
        // Any move that does not spoil the five loses to it, if there is room for it.
        if let Some(five) = five.filter(|_| board.moves_left() > 1) {
            let mut spoilers = board.spoilers(five);
            demands.allow_for_a_five(&spoilers);
            spoilers.retain(|point| is_open(point));
            for defence in spoilers {
                self.try_defence(context, defence, attack.answer(Some(defence)), &mut demands)?;
            }
            return Ok(demands);
        }

        let mut listed = attack.listed.clone();
        listed.retain(|(point, _)| is_open(point));
        listed.sort_by_key(|&(_, answer)| answer);
        let (layout, mut is_listed) = (board.layout, board.layout.filled_with(0));
        listed.iter().for_each(|&(point, _)| is_listed[layout.cell(point)] = 1);
        let is_unlisted = |point: &Point| is_open(point) && is_listed[layout.cell(*point)] == 0;
        let defences = board.grid().size().points().filter(is_unlisted).collect();
        let rest = Group { answer: attack.default, defences, has_pass: board.rule == Rule::Renju };
        let group = |run: &[(Point, Answer)]| {
            let defences = run.iter().map(|&(point, _)| point).collect();
            Group { answer: Some(run[0].1), defences, has_pass: false }
        };
        let mut groups = Vec::from_iter(listed.chunk_by(|a, b| a.1 == b.1).map(group));
        if attack.answers().all(|answer| context.attacks.extent(answer).is_forcing()) {
            groups
                .iter()
                .chain([&rest])
                .try_for_each(|g| self.try_group(context, g, &mut demands))?;
            return Ok(demands);
        }

        // The images of one attack go to one thread, so that the memo has the first when the next comes.
        groups.push(rest);
        let index = |group: &Group| group.answer.map(Answer::index);
        groups.sort_by_key(|group| std::cmp::Reverse(index(group)));
        let shares = Vec::from_iter(groups.chunk_by(|a, b| index(a) == index(b)));
        let start = self.work;
        let parts = context.crew.share(self, &shares, |checker, groups| {
            let (mut demands, start) = (Demands::none(layout), checker.work);
            groups.iter().try_for_each(|group| checker.try_group(context, group, &mut demands))?;
            Ok((demands, checker.work - start))
        })?;
        parts.iter().for_each(|(part, _)| demands.merge(part));
        self.work = start + parts.iter().map(|(_, work)| work).sum::<u64>();
        Ok(demands)
    }

    /// Checks the group's answer after a pass, and then after each defence in the zone of that win.
    fn try_group(
        &mut self,
        context: &Context,
        group: &Group,
        demands: &mut Demands,
    ) -> Result<(), Escape> {
        let (mut near, mut after_pass) = (group.defences.clone(), Ok(()));
        if group.has_pass || near.len() >= FEWEST_FOR_A_ZONE {
            match self.answer(context, None, group.answer) {
                Ok(passed) => {
                    let (zone, far): (_, Vec<_>);
                    zone = passed.zone(&self.board);
                    (near, far) = near.into_iter().partition(|&point| zone.contains(point));
                    demands.merge(&passed.after_any_of(&far));
                }
                Err(escape) if escape.reason == Reason::Cancelled => return Err(escape),
                // A stone that escapes says more than a pass does, so those are tried first.
                Err(escape) if group.has_pass => after_pass = Err(escape),
                Err(_) => {}
            }
        }
        near.into_iter()
            .try_for_each(|point| self.try_defence(context, point, group.answer, demands))?;
        after_pass
    }

    fn try_defence(
        &mut self,
        context: &Context,
        defence: Point,
        answer: Option<Answer>,
        demands: &mut Demands,
    ) -> Result<(), Escape> {
        match self.board.foul(defence, !self.board.attacker) {
            Some(_) => demands.keep_verdict(self.board.grid(), defence),
            None => {
                demands.merge(&self.answer(context, Some(defence), answer)?.after_defence(defence))
            }
        }
        Ok(())
    }

    fn answer(
        &mut self,
        context: &Context,
        defence: Option<Point>,
        answer: Option<Answer>,
    ) -> Result<Demands, Escape> {
        self.board.play(defence, !self.board.attacker);
        let result = self.attack(context, answer);
        self.board.undo();
        result
    }

    /// A flaw that lets the defence just played escape.
    fn escape(&self, reason: Reason) -> Escape {
        Escape { line: self.board.line(), ends_in_defence: true, reason }
    }
}

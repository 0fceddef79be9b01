//! The checker: it plays a proof against every legal defence, by the plain rules alone.

use std::fmt;

use ahash::AHashMap;

use super::{Attack, AttackId, PlainBoard, Proof};
use crate::engine::search::Stop;
use crate::game::{Color, Foul, Grid, Point, Size};

/// Where a proof fails. It displays as a sentence that also says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    size: Size,
    /// The moves from the proof's position, up to the defence that escapes.
    pub line: Vec<Point>,
    /// The defence that escapes. It is `None` if the very first move is at fault.
    pub defence: Option<Point>,
    reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reason {
    Unanswered,
    BreaksThreat,
    MakesFive,
    Draw,
    Occupied(Point),
    Forbidden(Point, Foul),
    WrongReference,
    Cancelled,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |point| self.size.label(point);
        if let Some(defence) = self.defence {
            let line: Vec<String> = self.line.iter().copied().map(label).collect();
            write!(f, "after {}, the defence {} escapes: ", line.join(" "), label(defence))?;
        }
        match self.reason {
            Reason::Unanswered => f.write_str("the proof has no answer to it"),
            Reason::BreaksThreat => f.write_str("it is not listed, and the threat fails after it"),
            Reason::MakesFive => f.write_str("it makes five"),
            Reason::Draw => f.write_str("the board fills up, and the game is drawn"),
            Reason::Occupied(point) => write!(f, "the attack {} is occupied", label(point)),
            Reason::Forbidden(point, foul) => {
                write!(f, "the attack {} is a foul ({foul})", label(point))
            }
            Reason::WrongReference => f.write_str("it refers to a different position"),
            Reason::Cancelled => f.write_str("the check was cut short"),
        }
    }
}

/// The result of [`Proof::check`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// The proof wins against every defence.
    Valid,
    /// It does not.
    Invalid(Flaw),
    /// The check was stopped before its end.
    Cancelled,
}

impl Proof {
    /// Tests the proof against every legal defence, by the plain rules and with none of the
    /// solver's code.
    pub fn check(&self, stop: &Stop) -> Check {
        let mut uses = vec![0; self.attacks.len()];
        for &(_, answer) in self.attacks.iter().flat_map(|attack| &attack.listed) {
            uses[answer] += 1;
        }
        let mut checker = Checker {
            attacks: &self.attacks,
            attacker: self.position.to_move(),
            board: PlainBoard::new(&self.position),
            uses,
            shared: AHashMap::new(),
            stop,
        };
        match checker.attack(Some(Proof::FIRST), Mode::Listed) {
            Ok(()) => Check::Valid,
            Err(flaw) if flaw.reason == Reason::Cancelled => Check::Cancelled,
            Err(flaw) => Check::Invalid(flaw),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Every defence so far was listed.
    Listed,
    /// A threat is being carried out, by fours alone, against a defence that was not.
    Threat,
}

struct Checker<'a> {
    attacks: &'a [Attack],
    attacker: Color,
    board: PlainBoard,
    /// How many defences each attack answers.
    uses: Vec<u32>,
    /// Where each attack with several uses has been found to win.
    shared: AHashMap<AttackId, Grid>,
    stop: &'a Stop,
}

impl Checker<'_> {
    /// Whether the attacker, who is to move, wins by a five or by the attack `id`.
    fn attack(&mut self, id: Option<AttackId>, mode: Mode) -> Result<(), Flaw> {
        if self.board.moves_left() == 0 {
            return Err(self.flaw(Reason::Draw));
        }
        let stated = id.filter(|_| mode == Mode::Listed).map(|id| self.attacks[id].point);
        if self.board.fives(self.attacker).any(|five| stated.is_none_or(|point| point == five)) {
            return Ok(());
        }
        let id = id.ok_or_else(|| self.flaw(Reason::Unanswered))?;
        if mode == Mode::Listed && self.stop.is_raised() {
            return Err(self.flaw(Reason::Cancelled));
        }
        let is_shared = mode == Mode::Listed && self.uses[id] > 1;
        if is_shared && let Some(grid) = self.shared.get(&id) {
            let is_same = grid == self.board.grid();
            return if is_same { Ok(()) } else { Err(self.flaw(Reason::WrongReference)) };
        }

        let attack = &self.attacks[id];
        if !self.board.is_empty(attack.point) {
            return Err(self.flaw(Reason::Occupied(attack.point)));
        }
        if let Some(foul) = self.board.foul(attack.point, self.attacker) {
            return Err(self.flaw(Reason::Forbidden(attack.point, foul)));
        }
        self.board.play(attack.point, self.attacker);
        let result = self.defend(attack, mode);
        self.board.undo();
        if is_shared {
            self.shared.insert(id, self.board.grid().clone());
        }
        result
    }

    /// Whether every legal defence against `attack`, which has been played, loses.
    fn defend(&mut self, attack: &Attack, mode: Mode) -> Result<(), Flaw> {
        let defender = !self.attacker;
        if self.board.moves_left() == 0 {
            return Err(self.escape(None, Reason::Draw));
        }
        if let Some(five) = self.board.fives(defender).next() {
            return Err(self.escape(Some(five), Reason::MakesFive));
        }
        let five = self.board.fives(self.attacker).next();
        let defences = match (five, mode) {
            // Any other move loses to the five, if there is room for it.
            (Some(five), _) if self.board.moves_left() > 1 => {
                self.board.spoilers(five, self.attacker)
            }
            (None, Mode::Threat) => return Err(self.escape(None, Reason::BreaksThreat)),
            _ => self.board.grid().size().points().collect(),
        };
        for defence in defences {
            if self.board.is_empty(defence) && self.board.foul(defence, defender).is_none() {
                self.board.play(defence, defender);
                let result = self.answer(attack, defence, mode);
                self.board.undo();
                result?;
            }
        }
        Ok(())
    }

    fn answer(&mut self, attack: &Attack, defence: Point, mode: Mode) -> Result<(), Flaw> {
        match (attack.listed_answer(defence), attack.threat) {
            (None, Some(threat)) if mode == Mode::Listed => {
                self.attack(Some(threat), Mode::Threat).map_err(|_| self.flaw(Reason::BreaksThreat))
            }
            (listed, _) => self.attack(listed, mode),
        }
    }

    /// A flaw that lets the defence just played escape.
    fn flaw(&self, reason: Reason) -> Flaw {
        let mut line = self.board.line();
        let defence = line.pop();
        Flaw { size: self.board.grid().size(), line, defence, reason }
    }

    /// A flaw that lets the defender, who is to move, escape.
    fn escape(&self, defence: Option<Point>, reason: Reason) -> Flaw {
        Flaw { size: self.board.grid().size(), line: self.board.line(), defence, reason }
    }
}

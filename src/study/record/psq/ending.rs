//! The result of a game that its last stone does not decide. The format has no field for one,
//! but a tournament's manager saves a game only when it is over.

use crate::game::{Outcome, Rule};
use crate::study::record::{GameResult, Record, renlib};

/// Piskvork's codes: a normal end, a game saved by hand or by Gomocup's judge, an engine's error,
/// and a loss on time.
const NORMAL: i32 = 0;
pub(super) const UNSTATED: i32 = -1;
const ERROR: i32 = -2;
pub(super) const TIMEOUT: i32 = 15;
pub(super) const CODES: [i32; 4] = [NORMAL, UNSTATED, ERROR, TIMEOUT];

/// Gomocup calls a game drawn with this many points left: at 200 stones on 15×15.
const POINTS_LEFT_IN_A_DRAW: usize = 25;
/// A league allows this for a whole game. In longer games, people may end one by hand.
const LEAGUE_MS: u32 = 1_000_000;

/// What a file says of the end of its game.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub(super) code: i32,
    /// The digit before the league, which is 0 for a draw. Another names no colour.
    pub(super) digit: Option<i32>,
    /// Whether the header gives a person a seat.
    pub(super) has_person: bool,
}

/// A manager names each player by its file.
pub(in crate::study::record) fn are_programs(names: &[String; 2]) -> bool {
    names.iter().all(|name| {
        // The name may have been written with quotes or spaces around it.
        let mut endings = name
            .split('.')
            .skip(1)
            .flat_map(|part| part.split(|c: char| !c.is_alphanumeric()).next());
        endings.any(|ending| ["zip", "exe"].iter().any(|own| own.eq_ignore_ascii_case(ending)))
    })
}

impl Ending {
    /// The result, and SGF's letter for how it came about, if that is known.
    pub(super) fn result(self, record: &Record) -> Option<(GameResult, &'static str)> {
        let is_tournament = !self.has_person && are_programs(&record.header.players);
        if !(is_tournament || matches!(self.code, ERROR | TIMEOUT)) || record.outcome().is_some() {
            return None;
        }
        let line = record.main_line();
        // An engine that is late, crashes or answers wrongly leaves the game at its own turn.
        let forfeit = GameResult::Win(!line.to_move());
        let is_at_limit = line.moves.len() + POINTS_LEFT_IN_A_DRAW == record.header.size.area();
        let may_end_in_foul = || {
            let outcome = line.position(Rule::Renju).map(|end| end.outcome());
            record.header.rule().is_none()
                && record.header.size == renlib::size()
                && matches!(outcome, Ok(Some(Outcome::Foul(_))))
        };
        let is_league = record.tree.values().all(|node| node.time <= Some(LEAGUE_MS));
        match (self.code, self.digit) {
            (TIMEOUT, _) => Some((forfeit, "T")),
            (ERROR, _) => Some((forfeit, "F")),
            (_, Some(0)) => Some((GameResult::Draw, "")),
            _ if may_end_in_foul() => None,
            (_, None) if is_at_limit => Some((GameResult::Draw, "")),
            (UNSTATED, _) if is_league => Some((forfeit, "")),
            _ => None,
        }
    }
}

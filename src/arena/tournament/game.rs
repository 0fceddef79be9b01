//! One game between two engines: the opening, the moves, and the verdict.

use std::time::Instant;

use anyhow::Result;

use super::connection::{Failure, quote};
use super::played::{Ending, Facts, Played, Usage};
use super::player::{Answer, Player};
use super::schedule::Fixture;
use super::sheet::Sheet;
use super::{Settings, adjudication, negotiation, transcript};
use crate::game::{
    Action, Color, GameError, Opening, OpeningRule, Outcome, Point, Position, Score,
};
use crate::record::{GameResult, Move};

/// What the games of one job have in common.
#[derive(Clone, Copy)]
pub(super) struct Venue<'a> {
    pub(super) settings: &'a Settings,
    pub(super) sheet: &'a Sheet,
    pub(super) keeps_logs: bool,
}

/// Plays a game; `None` if the match was stopped or stalled meanwhile. `players` are black, then
/// white.
pub(super) fn play(
    Venue { settings, sheet, keeps_logs }: Venue,
    fixture: Fixture,
    opening: &[Point],
    mut players: [&mut Player; 2],
) -> Result<Option<Played>> {
    let (start, mut position) = (Instant::now(), Position::new(settings.rule, settings.size));
    opening.iter().try_for_each(|&point| position.play(point))?;
    players.iter_mut().for_each(|player| player.usage = Usage::default());
    sheet.begin(&position);
    let scores = vec![None; opening.len()];
    let mut table = Table { settings, sheet, players, position, scores, asked: Color::Black };
    let (result, ending, reason) = match table.play() {
        Ok(verdict) => verdict,
        Err(Failure::Forfeit(ending, reason)) => {
            table.players[table.asked].dismiss();
            (GameResult::Win(!table.asked), ending, format!("{} {reason}", table.asked))
        }
        Err(Failure::Stopped | Failure::Stalled) => {
            table.players[table.asked].dismiss();
            table.players.iter().for_each(|player| _ = player.dialogue.take());
            return Ok(None);
        }
        Err(Failure::Fatal(error)) => return Err(error),
    };
    let engines = table.players.each_ref().map(|player| player.index);
    let remarks = table.players.each_ref().map(|player| player.dialogue.take());
    let last_lines =
        ending.is_forfeit().then(|| transcript::last_lines(&remarks[table.asked], start));
    let facts = Facts {
        number: fixture.number,
        engines,
        loser: if let GameResult::Win(winner) = result { Some(engines[!winner]) } else { None },
        ending,
        usage: table.players.each_ref().map(|player| player.usage),
        last_lines: last_lines.unwrap_or_default(),
    };
    let mut record = sheet.finish(fixture.number, &reason);
    record.header.set_result(Some(result));
    let named = Color::BOTH.map(|color| (&*record.header.players[color], &remarks[color]));
    let log = keeps_logs.then(|| transcript::log(named, start));
    Ok(Some(Played { facts, record, log }))
}

struct Table<'a, 'b> {
    settings: &'a Settings,
    sheet: &'a Sheet,
    /// Black and white, as things stand: a swap may exchange them.
    players: [&'a mut Player<'b>; 2],
    position: Position,
    /// For each stone, the score that came with it, as black sees it.
    scores: Vec<Option<Score>>,
    /// Who was asked last, and so is at fault for a failure.
    asked: Color,
}

impl<'b> Table<'_, 'b> {
    fn turn_to(&mut self, color: Color) -> (&mut Player<'b>, &Position) {
        self.asked = color;
        (self.players[color], &self.position)
    }

    fn name_players(&self) {
        let name = |player: &&mut Player| self.settings.engines[player.index].name.clone();
        self.sheet.seat(self.players.each_ref().map(name));
    }

    fn play(&mut self) -> Result<(GameResult, Ending, String), Failure> {
        self.name_players();
        for color in Color::BOTH {
            self.turn_to(color).0.start_game()?;
        }
        if self.settings.swap2 {
            self.swap2()?;
        } else if let Some(rule) = self.settings.opening_rule {
            self.negotiate(rule)?;
        }
        self.position.set_draw_after(self.settings.draw_after.unwrap_or(usize::MAX));
        loop {
            if let Some(outcome) = self.position.outcome() {
                let (ending, reason) = match outcome {
                    Outcome::Five { winner, .. } => (Ending::Five, format!("{winner} made five")),
                    Outcome::Foul(foul) => {
                        (Ending::Foul, format!("black played a forbidden point: {foul}"))
                    }
                    Outcome::Draw => {
                        (Ending::Draw, format!("no five in {} stones", self.scores.len()))
                    }
                };
                return Ok((outcome.into(), ending, reason));
            }
            if let Some((result, reason)) = adjudication::verdict(self.settings, &self.scores) {
                return Ok((result, Ending::Adjudicated, reason));
            }
            let (player, position) = self.turn_to(self.position.to_move());
            let answer = player.ask_move(position)?;
            self.place(answer, &[1])?;
        }
    }

    fn opening(&self, rule: OpeningRule) -> Result<Opening, Failure> {
        Opening::new(rule, self.settings.rule, self.settings.size)
            .map_err(|error| Failure::Fatal(error.into()))
    }

    /// Gomocup's swap2 has no word for staying. Whoever is asked is taken to hold white, and
    /// answers SWAP for black, white's stone, or once two stones that hand the choice back.
    fn swap2(&mut self) -> Result<(), Failure> {
        let mut opening = self.opening(OpeningRule::Swap2)?;
        let (opener, position) = self.turn_to(Color::Black);
        let answer = opener.ask_swap2(position)?;
        self.place(answer, &[3])?;
        let mut choices = Vec::new();
        for (counts, for_black, for_white) in
            [(&[1, 2][..], Action::Swap, Action::Stay), (&[1], Action::Stay, Action::Swap)]
        {
            let (chooser, position) = self.turn_to(Color::White);
            let answer = chooser.ask_swap2(position)?;
            let placed = if answer.line.eq_ignore_ascii_case("SWAP") {
                0
            } else {
                self.place(answer, counts)?
            };
            choices.push([for_black, for_white, Action::Add][placed]);
            if placed != 1 {
                self.players.reverse();
                self.name_players();
            }
            if placed != 2 {
                break;
            }
        }
        for (stones, choice) in [0..3, 3..5].into_iter().zip(choices) {
            let actions =
                self.position.moves()[stones].iter().copied().map(Action::Point).chain([choice]);
            opening = opening.after(&Vec::from_iter(actions)).map_err(Failure::Fatal)?;
        }
        self.sheet.note_opening(&opening);
        Ok(())
    }

    /// Referees an opening under any other rule.
    fn negotiate(&mut self, rule: OpeningRule) -> Result<(), Failure> {
        let mut opening = self.opening(rule)?;
        while let Some((color, _)) = opening.next() {
            let (actions, Answer { mut time, .. }) =
                negotiation::ask(self.turn_to(color).0, &opening)?;
            let is_opener = (color == Color::White) == opening.is_swapped();
            for action in actions {
                let (was_swapped, mover) = (opening.is_swapped(), self.position.to_move());
                let acted = match opening.next() {
                    Some((color, _)) if ((color == Color::White) == was_swapped) != is_opener => {
                        Err(anyhow::anyhow!("that step is the opponent's"))
                    }
                    _ => opening.act(action).map_err(Into::into),
                };
                acted.map_err(|error| {
                    let reason = format!(
                        "took the illegal step {}: {error}",
                        action.word(|at| at.to_string())
                    );
                    Failure::Forfeit(Ending::IllegalMove, reason)
                })?;
                if opening.is_swapped() != was_swapped {
                    self.players.reverse();
                    self.asked = !self.asked;
                    self.name_players();
                }
                if let Some(&point) = opening.position().moves().get(self.scores.len()) {
                    self.position = opening.position().clone();
                    self.sheet.add(
                        Move::stone(mover, point),
                        std::mem::take(&mut time),
                        Default::default(),
                    );
                    self.scores.push(None);
                }
                self.sheet.note_opening(&opening);
            }
        }
        Ok(())
    }

    /// Plays the stones of an answer, whose number must be among `counts`, and returns it.
    fn place(&mut self, answer: Answer, counts: &[usize]) -> Result<usize, Failure> {
        let Answer { line, mut time, thought } = answer;
        let Some(points) = read_points(&line).filter(|points| counts.contains(&points.len()))
        else {
            let reason = format!("printed {} in place of a move", quote(&line));
            return Err(Failure::Forfeit(Ending::Output, reason));
        };
        // The score of several stones is no one side's.
        let thought = if points.len() == 1 { thought } else { Default::default() };
        for &(x, y) in &points {
            let color = self.position.to_move();
            let point = self.position.size().point(x, y).ok_or(GameError::OffBoard);
            let played = point.and_then(|point| self.position.play(point).map(|()| point));
            let point = played.map_err(|error| {
                let reason = format!("played the illegal move {x},{y}: {error}");
                Failure::Forfeit(Ending::IllegalMove, reason)
            })?;
            self.sheet.add(Move::stone(color, point), std::mem::take(&mut time), thought);
            let for_black = |score: Score| if color == Color::Black { score } else { -score };
            self.scores.push(thought.score.map(for_black));
        }
        Ok(points.len())
    }
}

/// Reads `x,y`, or several with spaces between them. Blanks may surround a comma.
fn read_points(answer: &str) -> Option<Vec<(i32, i32)>> {
    let (mut points, mut rest) = (Vec::new(), answer);
    while !rest.is_empty() {
        let (x, after) = rest.split_once(',')?;
        let after = after.trim_start();
        let (y, after) = after.split_once(char::is_whitespace).unwrap_or((after, ""));
        points.push((x.trim().parse().ok()?, y.parse().ok()?));
        rest = after;
    }
    Some(points)
}

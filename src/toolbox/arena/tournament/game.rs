//! One game between two engines: the opening, the moves, and the verdict.

use std::time::Instant;

use anyhow::Result;

use super::connection::Failure;
use super::finished_game::{Ending, FinishedGame, Metadata, Usage};
use super::lineup::Lineup;
use super::live_record::LiveRecord;
use super::player::{Answer, Player};
use super::schedule::Fixture;
use super::{Settings, adjudication, negotiation, transcript};
use crate::engine::search::Stop;
use crate::game::{Color, GameError, Opening, OpeningRule, Outcome, Point, Position, Score};
use crate::study::record::{GameResult, Move};

/// One job's two engines. A process stays on for as long as the job's next game needs it.
pub(super) struct Seats<'a> {
    pub(super) settings: &'a Settings,
    pub(super) lineup: &'a Lineup,
    pub(super) live_record: &'a LiveRecord,
    pub(super) keeps_logs: bool,
    pub(super) stop: &'a Stop,
    pub(super) players: Vec<Player<'a>>,
}

impl Seats<'_> {
    /// Plays a game; `None` if the match was stopped or stalled meanwhile.
    pub(super) fn play(
        &mut self,
        fixture: Fixture,
        opening: &[Point],
    ) -> Result<Option<FinishedGame>> {
        let Seats { settings, lineup, live_record, keeps_logs, stop, .. } = *self;
        let _writing = fixture.engines.map(|engine| lineup.files.first_game(engine));
        self.players.retain(|player| fixture.engines.contains(&player.index));
        for index in fixture.engines {
            if self.players.iter().all(|player| player.index != index) {
                self.players.push(Player::new(lineup, index, keeps_logs, stop));
            }
        }
        self.players.sort_by_key(|player| player.index != fixture.engines[0]);
        self.players.iter_mut().for_each(|player| player.usage = Usage::default());
        let players = self.players.get_disjoint_mut([0, 1]).expect("a game has two engines");

        let (start, mut position) = (Instant::now(), Position::new(settings.rule, settings.size));
        opening.iter().try_for_each(|&point| position.play(point))?;
        live_record.begin(&position);
        let scores = vec![None; opening.len()];
        let mut referee =
            Referee { settings, live_record, players, position, scores, asked: Color::Black };
        let (result, ending, reason) = match referee.play() {
            Ok(verdict) => verdict,
            Err(Failure::Forfeit(ending, reason)) => {
                referee.players[referee.asked].dismiss();
                (GameResult::Win(!referee.asked), ending, format!("{} {reason}", referee.asked))
            }
            Err(Failure::Stopped | Failure::Stalled) => {
                referee.players[referee.asked].dismiss();
                referee.players.iter().for_each(|player| _ = player.dialogue.take());
                return Ok(None);
            }
            Err(Failure::Fatal(error)) => return Err(error),
        };
        let engines = referee.players.each_ref().map(|player| player.index);
        let messages = referee.players.each_ref().map(|player| player.dialogue.take());
        let last_lines =
            ending.is_forfeit().then(|| transcript::last_lines(&messages[referee.asked], start));
        let metadata = Metadata {
            number: fixture.number,
            engines,
            loser: if let GameResult::Win(winner) = result { Some(engines[!winner]) } else { None },
            ending,
            usage: referee.players.each_ref().map(|player| player.usage),
            last_lines: last_lines.unwrap_or_default(),
        };
        let mut record = live_record.finish(fixture.number, &reason);
        record.header.set_result(Some(result));
        let named = Color::BOTH.map(|color| (&*record.header.players[color], &messages[color]));
        let log = keeps_logs.then(|| transcript::log(named, start));
        Ok(Some(FinishedGame { metadata, record, log }))
    }
}

struct Referee<'a, 'b> {
    settings: &'a Settings,
    live_record: &'a LiveRecord,
    /// Black and white, as things stand: a swap may exchange them.
    players: [&'a mut Player<'b>; 2],
    position: Position,
    /// For each stone, the score that came with it, as black sees it.
    scores: Vec<Option<Score>>,
    /// Who was asked last, and so is at fault for a failure.
    asked: Color,
}

impl<'b> Referee<'_, 'b> {
    fn turn_to(&mut self, color: Color) -> (&mut Player<'b>, &Position) {
        self.asked = color;
        (self.players[color], &self.position)
    }

    fn name_players(&self) {
        let name = |player: &&mut Player| self.settings.engines[player.index].name.clone();
        self.live_record.name_players(self.players.each_ref().map(name));
    }

    fn play(&mut self) -> Result<(GameResult, Ending, String), Failure> {
        self.name_players();
        for color in Color::BOTH {
            let (player, position) = self.turn_to(color);
            player.start_game(position.rule(), position.size())?;
        }
        if let Some(rule) = self.settings.opening_rule {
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
            self.place(answer)?;
        }
    }

    /// Lets the engines make the opening, and holds them to its rule.
    fn negotiate(&mut self, rule: OpeningRule) -> Result<(), Failure> {
        let mut opening = Opening::new(rule, self.settings.rule, self.settings.size)
            .map_err(|error| Failure::Fatal(error.into()))?;
        while let Some((color, _)) = opening.next() {
            let (actions, answer) = negotiation::ask(self.turn_to(color).0, &opening)?;
            let mut time = answer.time;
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
                    let step = action.word(|at| at.to_string());
                    let reason = format!("took the illegal step {step}: {error}");
                    Failure::Forfeit(Ending::IllegalMove, reason)
                })?;
                if opening.is_swapped() != was_swapped {
                    self.players.reverse();
                    self.asked = !self.asked;
                    self.name_players();
                }
                if let Some(&point) = opening.position().moves().get(self.scores.len()) {
                    self.position = opening.position().clone();
                    let time = std::mem::take(&mut time);
                    self.live_record.add(Move::stone(mover, point), time, Default::default());
                    self.scores.push(None);
                }
                self.live_record.note_opening(&opening);
            }
            if negotiation::ends_with_move(rule, &answer) {
                self.place(answer)?;
            }
        }
        Ok(())
    }

    /// Plays the move that an engine answered with.
    fn place(&mut self, answer: Answer) -> Result<(), Failure> {
        let Some(&[(x, y)]) = answer.coordinates().as_deref() else {
            return Err(Failure::printed(&answer.line, "in place of a move"));
        };
        let color = self.position.to_move();
        let point = self.position.size().point(x, y).ok_or(GameError::OffBoard);
        let played = point.and_then(|point| self.position.play(point).map(|()| point));
        let point = played.map_err(|error| {
            let reason = format!("played the illegal move {x},{y}: {error}");
            Failure::Forfeit(Ending::IllegalMove, reason)
        })?;
        self.live_record.add(Move::stone(color, point), answer.time, answer.search_info);
        let for_black = |score: Score| if color == Color::Black { score } else { -score };
        self.scores.push(answer.search_info.score.map(for_black));
        Ok(())
    }
}

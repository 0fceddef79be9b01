//! One game between two engines: swap2, the moves, and the verdict.

use std::time::Duration;

use anyhow::Result;

use super::Settings;
use super::connection::{Failure, quote};
use super::played::{Ending, Facts, Played, Usage};
use super::player::Player;
use super::schedule::Fixture;
use crate::game::{Color, GameError, Outcome, Point, Position};
use crate::record::{GameResult, NodeId, Record};

/// Plays a game; `None` if the match was stopped meanwhile. `players` are black, then white.
pub(super) fn play(
    settings: &Settings,
    fixture: Fixture,
    opening: &[Point],
    mut players: [&mut Player; 2],
) -> Result<Option<Played>> {
    let mut position = Position::new(settings.rule, settings.size);
    opening.iter().try_for_each(|&point| position.play(point))?;
    players.iter_mut().for_each(|player| player.usage = Usage::default());
    if !settings.swap2 {
        position.set_draw_after(settings.draw_after.unwrap_or(usize::MAX));
    }
    let mut table = Table { players, position, times: vec![0; opening.len()], asked: Color::Black };
    let (loser, ending, reason) = match table.play(settings) {
        Ok(Outcome::Five { winner, .. }) => {
            (Some(!winner), Ending::Five, format!("{winner} made five"))
        }
        Ok(Outcome::Foul(foul)) => {
            (Some(Color::Black), Ending::Foul, format!("black played a forbidden point: {foul}"))
        }
        Ok(Outcome::Draw) => {
            (None, Ending::Draw, format!("no five in {} stones", table.times.len()))
        }
        Err(Failure::Forfeit(ending, reason)) => {
            table.players[table.asked].dismiss();
            (Some(table.asked), ending, format!("{} {reason}", table.asked))
        }
        Err(Failure::Stopped) => {
            table.players[table.asked].dismiss();
            return Ok(None);
        }
        Err(Failure::Fatal(error)) => return Err(error),
    };
    let engines = table.players.each_ref().map(|player| player.index);
    let facts = Facts {
        number: fixture.number,
        engines,
        loser: loser.map(|color| engines[color]),
        ending,
        usage: table.players.each_ref().map(|player| player.usage),
    };
    let mut record = Record::of(&table.position);
    record.header.players = engines.map(|index| settings.engines[index].name.clone());
    record.header.set_result(Some(loser.map_or(GameResult::Draw, |loser| GameResult::Win(!loser))));
    record.tree[NodeId::ROOT].add_comment(&reason);
    let nodes: Vec<_> = record.tree.main_line().skip(1).collect();
    for (index, (id, time)) in nodes.into_iter().zip(table.times).enumerate() {
        match index < opening.len() {
            true => record.tree[id].add_comment("opening"),
            false => record.tree[id].time = Some(time),
        }
    }
    Ok(Some(Played { facts, record }))
}

struct Table<'a, 'b> {
    /// Black and white, as things stand: swap2 may exchange them.
    players: [&'a mut Player<'b>; 2],
    position: Position,
    times: Vec<u32>,
    /// Who was asked last, and so is at fault for a failure.
    asked: Color,
}

impl<'b> Table<'_, 'b> {
    fn turn_to(&mut self, color: Color) -> (&mut Player<'b>, &Position) {
        self.asked = color;
        (self.players[color], &self.position)
    }

    fn play(&mut self, settings: &Settings) -> Result<Outcome, Failure> {
        for color in Color::BOTH {
            self.turn_to(color).0.start_game()?;
        }
        if settings.swap2 {
            self.swap2()?;
            self.position.set_draw_after(settings.draw_after.unwrap_or(usize::MAX));
        }
        loop {
            if let Some(outcome) = self.position.outcome() {
                return Ok(outcome);
            }
            let (player, position) = self.turn_to(self.position.to_move());
            let (answer, time) = player.ask_move(position)?;
            self.place(&answer, time, &[1])?;
        }
    }

    /// The opener places three stones. From then on, whoever is asked holds white, and may
    /// take black with SWAP, play white's stone, or once place two and hand the choice back.
    fn swap2(&mut self) -> Result<(), Failure> {
        let (opener, position) = self.turn_to(Color::Black);
        let (answer, time) = opener.ask_swap2(position)?;
        self.place(&answer, time, &[3])?;
        for counts in [&[1, 2][..], &[1]] {
            let (chooser, position) = self.turn_to(Color::White);
            let (answer, time) = chooser.ask_swap2(position)?;
            let swaps = answer.eq_ignore_ascii_case("SWAP");
            if !swaps && self.place(&answer, time, counts)? == 1 {
                break;
            }
            self.players.reverse();
            if swaps {
                break;
            }
        }
        Ok(())
    }

    /// Plays the stones of an answer, whose number must be among `counts`, and returns it.
    fn place(&mut self, answer: &str, time: Duration, counts: &[usize]) -> Result<usize, Failure> {
        let Some(points) = read_points(answer).filter(|points| counts.contains(&points.len()))
        else {
            let reason = format!("printed {} in place of a move", quote(answer));
            return Err(Failure::Forfeit(Ending::Output, reason));
        };
        let mut time = time.as_millis() as u32;
        for &(x, y) in &points {
            let point = self.position.size().point(x, y).ok_or(GameError::OffBoard);
            if let Err(error) = point.and_then(|point| self.position.play(point)) {
                let reason = format!("played the illegal move {x},{y}: {error}");
                return Err(Failure::Forfeit(Ending::IllegalMove, reason));
            }
            self.times.push(std::mem::take(&mut time));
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

//! Asking an engine for its part under an opening rule, in the protocol that engines know for that rule.

use super::connection::{Failure, quote};
use super::played::Ending;
use super::player::{Answer, Player};
use crate::game::{Action, Opening, OpeningRule, Point, Step};

const SOOSYRV: &str = "MESSAGE SOOSORV ";

/// An engine's answer as actions, yet to be judged.
pub(super) fn ask(
    player: &mut Player,
    opening: &Opening,
) -> Result<(Vec<Action>, Answer), Failure> {
    let (actions, answer) = match opening.rule() {
        OpeningRule::Soosyrv8 => soosyrv(player, opening)?,
        rule => {
            let lines: String = opening
                .actions()
                .iter()
                .map(|action| action.word(|at| at.to_string()) + "\n")
                .collect();
            let answer =
                player.ask(&format!("OPENINGBOARD {rule}\n{lines}DONE\n"), &mut |_| false)?;
            let read = |word| {
                Action::read(word, |word| {
                    word.split_once(',').and_then(|(x, y)| point(x, y)).ok_or(())
                })
            };
            (answer.line.split_whitespace().map(read).collect::<Result<_, _>>().ok(), answer)
        }
    };
    let rubbish = || {
        Failure::Forfeit(
            Ending::Output,
            format!("printed {} in place of a step of the opening", quote(&answer.line)),
        )
    };
    Ok((actions.ok_or_else(rubbish)?, answer))
}

/// Coordinates beyond any board stay so.
fn point(x: &str, y: &str) -> Option<Point> {
    let coordinate =
        |text: &str| text.parse::<i32>().ok().map(|number| number.try_into().unwrap_or(u8::MAX));
    Some(Point::new(coordinate(x)?, coordinate(y)?))
}

/// Yixin-Board's steps, whose answers are messages.
fn soosyrv(
    player: &mut Player,
    opening: &Opening,
) -> Result<(Option<Vec<Action>>, Answer), Failure> {
    let (stones, count) = (opening.position().moves(), opening.fifths().unwrap_or(0));
    let (step, last) = match (opening.next().map(|(_, step)| step), stones.len()) {
        (Some(Step::Place(_)), 0) => ("1".to_owned(), "MOVE3"),
        (Some(Step::Choose(_)), 3) => ("2".to_owned(), "SWAP1"),
        (Some(Step::Place(_)), _) => ("3".to_owned(), "MOVE4"),
        (Some(Step::Choose(_)), _) => (format!("4 {count}"), "SWAP2"),
        (Some(Step::Offer), _) => (format!("5 {count}"), "MOVE5 DONE"),
        _ => ("6".to_owned(), "MOVE5C"),
    };
    let block: String =
        stones.iter().chain(opening.offers()).map(|point| format!("{point}\n")).collect();
    let request =
        format!("yxsoosorvstep{step}\n{block}{}", if stones.is_empty() { "" } else { "done\n" });
    let mut actions = Some(Vec::new());
    let answer = player.ask(&request, &mut |line| {
        let line = line.to_ascii_uppercase();
        let Some(message) = line.strip_prefix(SOOSYRV) else { return false };
        let more = match message.split_whitespace().skip(1).collect::<Vec<_>>()[..] {
            ["YES"] => Some(vec![Action::Swap]),
            ["NO"] => Some(vec![Action::Stay]),
            ["REFRESH" | "DONE"] => Some(Vec::new()),
            [x, y] => point(x, y).map(|point| vec![Action::Point(point)]),
            [x, y, count] => point(x, y)
                .zip(count.parse().ok())
                .map(|(point, count)| vec![Action::Point(point), Action::Declare(count)]),
            _ => None,
        };
        actions = actions.take().zip(more).map(|(actions, more)| [actions, more].concat());
        actions.is_none() || message.starts_with(last)
    })?;
    // An answer that stops short would be asked for again, in a step that the protocol lacks.
    let is_whole = |actions: &Vec<Action>| match last {
        "MOVE3" => actions.len() == 3,
        "MOVE4" => actions.len() == 2,
        "MOVE5 DONE" => actions.len() == usize::from(count),
        _ => actions.len() == 1,
    };
    Ok((actions.filter(is_whole), answer))
}

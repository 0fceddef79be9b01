//! Asking an engine for its part under an opening rule, in the protocol that engines know for that rule.

use super::connection::Failure;
use super::player::{Answer, Player};
use crate::game::{Action, Opening, OpeningRule, Point, Step};

const SOOSYRV: &str = "MESSAGE SOOSORV ";

/// An answer, after its actions if it can be read.
type Reply = (Option<Vec<Action>>, Answer);

/// An engine's answer, and its actions, which are yet to be judged.
pub(super) fn ask(
    player: &mut Player,
    opening: &Opening,
) -> Result<(Vec<Action>, Answer), Failure> {
    let (actions, answer) = match opening.rule() {
        OpeningRule::Swap2 => swap2(player, opening)?,
        OpeningRule::Soosyrv8 => soosyrv(player, opening)?,
        _ => opening_board(player, opening)?,
    };
    let rubbish = || Failure::printed(&answer.line, "in place of a step of the opening");
    Ok((actions.ok_or_else(rubbish)?, answer))
}

/// Whether an answer is also the first move after the opening.
pub(super) fn ends_with_move(rule: OpeningRule, answer: &Answer) -> bool {
    rule == OpeningRule::Swap2 && answer.coordinates().is_some_and(|points| points.len() == 1)
}

/// Our own command, which serves for any rule.
fn opening_board(player: &mut Player, opening: &Opening) -> Result<Reply, Failure> {
    let words = opening.actions().iter().map(|action| action.word(|at| at.to_string()) + "\n");
    let request = format!("OPENINGBOARD {}\n{}DONE\n", opening.rule(), String::from_iter(words));
    let answer = player.ask(&request, &mut |_| false)?;
    let read_point = |word: &str| word.split_once(',').and_then(|(x, y)| point(x, y)).ok_or(());
    let actions = answer.line.split_whitespace().map(|word| Action::read(word, read_point).ok());
    Ok((actions.collect(), answer))
}

/// Coordinates beyond any board stay so.
fn point_at((x, y): (i32, i32)) -> Point {
    Point::new(x.try_into().unwrap_or(u8::MAX), y.try_into().unwrap_or(u8::MAX))
}

fn point(x: &str, y: &str) -> Option<Point> {
    Some(point_at((x.parse().ok()?, y.parse().ok()?)))
}

/// Gomocup's swap2 has no word for staying. An engine takes black by answering `SWAP`, and white by
/// playing white's next move, whichever colour it holds until then.
fn swap2(player: &mut Player, opening: &Opening) -> Result<Reply, Failure> {
    let stones = opening.position().moves();
    let block: String = stones.iter().map(|point| format!("{point}\n")).collect();
    let answer = player.ask(&format!("SWAP2BOARD\n{block}DONE\n"), &mut |_| false)?;
    let takes_black = answer.line.eq_ignore_ascii_case("SWAP");
    let points = answer.coordinates().unwrap_or_default();
    let placed = points.iter().map(|&at| Action::Point(point_at(at)));
    let actions = match (stones.len(), takes_black, points.len()) {
        (0, _, 3) => Some(placed.collect()),
        (3, _, 2) => Some([Action::Add].into_iter().chain(placed).collect()),
        (3, true, _) | (5, _, 1) => Some(vec![Action::Swap]),
        (3, _, 1) | (5, true, _) => Some(vec![Action::Stay]),
        _ => None,
    };
    Ok((actions, answer))
}

/// Yixin-Board's steps, whose answers are messages.
fn soosyrv(player: &mut Player, opening: &Opening) -> Result<Reply, Failure> {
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

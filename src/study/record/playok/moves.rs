//! PlayOK's moves. They fill slots, which belong to the two seats by turns. Besides a point, a
//! slot may hold the colour that was chosen, or `--` where the other seat moves again:
//!
//! `1. h8 i9 2. j8 white 3. -- i8`
//!
//! In renju the two fifth moves that are offered come before the one that is kept.

use anyhow::{Result, ensure};

use crate::game::{Action, Color, Opening, OpeningRule, Rule, Size};
use crate::study::problem::check_limit;
use crate::study::record::GameResult;
use crate::study::record::imposed::OPENING_PROPERTY;
use crate::study::record::list::pos::{self, Token};
use crate::study::record::replay::{LineBuilder, MAX_MOVES};
use crate::study::record::text::excerpt;

/// Five stones and a choice, with an empty slot beside each.
const OPENING_SLOTS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Slot<'a> {
    Point(&'a str),
    Choice(Color),
    Empty,
}

impl<'a> Slot<'a> {
    fn of(word: &'a str) -> Slot<'a> {
        match word {
            _ if word.eq_ignore_ascii_case("black") => Slot::Choice(Color::Black),
            _ if word.eq_ignore_ascii_case("white") => Slot::Choice(Color::White),
            // A word processor makes one dash of two.
            "--" | "–" | "—" => Slot::Empty,
            _ => Slot::Point(word),
        }
    }
}

/// Whether a line of a list has a choice of colour after its first three moves.
pub(in crate::study::record) fn has_choice(line: &str) -> bool {
    let slots = pos::tokens(line).filter_map(|token| match token {
        Token::Moves(word) => Some(Slot::of(word)),
        _ => None,
    });
    slots
        .take(OPENING_SLOTS)
        .position(|slot| matches!(slot, Slot::Choice(_)))
        .is_some_and(|index| index >= 3)
}

/// The colour that the opener holds, if the seat of slot `index` holds `color`.
fn openers_color(index: usize, color: Color) -> Color {
    if index.is_multiple_of(2) { color } else { !color }
}

pub(super) struct Moves<'a> {
    slots: Vec<Slot<'a>>,
    /// What follows the last move, if anything. Black stands for the opener's seat.
    pub(super) end: Option<Option<GameResult>>,
}

impl<'a> Moves<'a> {
    /// Takes the tokens up to the result.
    pub(super) fn take(tokens: &mut impl Iterator<Item = Token<'a>>) -> Result<Moves<'a>> {
        let mut slots = Vec::new();
        for token in tokens {
            match token {
                Token::Number(_) => {}
                Token::Moves("0-0") => return Ok(Moves { slots, end: Some(None) }),
                Token::Moves(word) => slots.push(Slot::of(word)),
                Token::End(result) => return Ok(Moves { slots, end: Some(result) }),
            }
            check_limit(slots.len(), MAX_MOVES, "moves a game")?;
        }
        Ok(Moves { slots, end: None })
    }

    /// Each point with its slot's index.
    fn points(&self) -> Vec<(usize, &'a str)> {
        let point = |(index, slot): (usize, &Slot<'a>)| match slot {
            Slot::Point(label) => Some((index, *label)),
            _ => None,
        };
        self.slots.iter().enumerate().filter_map(point).collect()
    }

    /// In renju the opener's three stones each have a slot of the opener's own.
    fn is_renju(&self) -> bool {
        let points = self.points();
        let is_kept = |(_, kept): &(usize, &str)| {
            points[4..6].iter().any(|(_, offer)| offer.eq_ignore_ascii_case(kept))
        };
        self.slots.get(1) == Some(&Slot::Empty) && points.get(6).is_none_or(is_kept)
    }

    /// Gives `builder` the moves, the rule, the opening's steps and the result. Returns whether
    /// the opener has white.
    pub(super) fn play(
        &self,
        opening_rule: OpeningRule,
        builder: &mut LineBuilder,
    ) -> Result<bool> {
        let (is_renju, points) = (self.is_renju(), self.points());
        let mut stones = points.clone();
        if is_renju {
            stones.drain(points.len().min(4)..points.len().min(6));
        }
        let choice = self.slots.iter().enumerate().rev().find_map(|(index, slot)| match slot {
            Slot::Choice(color) => Some((index, *color)),
            _ => None,
        });
        let before = |slot| stones.iter().take_while(|&&(index, _)| index < slot).count();
        let chosen_after = choice.map(|(index, _)| before(index));
        ensure!(
            chosen_after.is_none_or(|count| count == 3 || (count == 5 && !is_renju)),
            "a colour is chosen after {} stones, and not after three or five",
            chosen_after.unwrap_or(0)
        );
        // The first stone after the opening shows who holds its colour.
        let last_empty = (0..self.slots.len().min(OPENING_SLOTS))
            .rfind(|&index| self.slots[index] == Slot::Empty && before(index) <= 5);
        let opened = chosen_after.or(last_empty.map(before)).unwrap_or(0);
        let shown = stones.get(opened).map(|&(index, _)| (index, Color::BOTH[opened % 2]));
        let opener = shown.or(choice).map_or(Color::Black, |(at, color)| openers_color(at, color));

        for (number, &(index, label)) in stones.iter().enumerate() {
            ensure!(pos::count_labels(label) < 2, "{} is more than one move", excerpt(label));
            let is_play = number > opened.max(if is_renju { 5 } else { 0 });
            if is_play && openers_color(index, builder.turn()) != opener {
                builder.add(None)?;
            }
            pos::read_word(label, builder)?;
        }

        let is_swapped = opener == Color::White;
        let (size, header) = (builder.size(), &mut builder.record.header);
        // PlayOK's gomoku is won by exactly five.
        header.set_rule(if is_renju { Rule::Renju } else { Rule::Standard });
        let result = self.end.flatten();
        header.set_result(if is_swapped { result.map(GameResult::swapped) } else { result });
        let rule = if is_renju { OpeningRule::Rif } else { opening_rule };
        let steps =
            chosen_after.and_then(|count| transcript(rule, &points, count, is_swapped, size));
        header.add_property(OPENING_PROPERTY, &steps.unwrap_or_default());
        Ok(is_swapped)
    }
}

/// The steps of an opening whose colours were chosen after `count` stones, if they obey its rule.
fn transcript(
    mut rule: OpeningRule,
    points: &[(usize, &str)],
    count: usize,
    is_swapped: bool,
    size: Size,
) -> Option<String> {
    let length = if rule.has_offers() { 7 } else { count };
    let actions = points.iter().take(length).map(|(_, label)| size.parse_label(label).ok());
    let mut actions: Vec<_> =
        actions.map(|point| point.map(Action::Point)).collect::<Option<_>>()?;
    actions.insert(count, if is_swapped { Action::Swap } else { Action::Stay });
    if count == 5 {
        actions.insert(3, Action::Add);
        rule = OpeningRule::Swap2;
    }
    let opening = Opening::new(rule, rule.usual_rule(), size).ok()?;
    Some(opening.after(&actions).ok()?.transcript())
}

//! Which of its moves the book plays.

use std::cmp::Reverse;

use super::{BookMove, Facts, Page, Source};
use crate::engine::Engine;
use crate::engine::balance::search_after;
use crate::engine::search::{Limits, Stop};
use crate::game::{Point, Position, Score};

/// A move that scores this much below its position is not the one that gave it its score.
const SLACK: i32 = 60;
/// For each look at whether the book's advice can be followed.
const CHECK_NODES: u64 = 2000;
/// A move that only another's word speaks for is not played if that look puts it this far below
/// the best, and its player not clearly ahead.
const IMPLAUSIBLE: i32 = 300;

/// The book's move.
pub(super) struct Choice {
    /// The points that stand for it.
    pub(super) points: Vec<Point>,
    /// Whether only another's word, or a search that did not compare it with other moves, speaks
    /// for its score.
    pub(super) is_unchecked: bool,
}

impl Page {
    /// The move that is marked to be played always.
    fn prescribed(&self) -> Option<Choice> {
        let next = self.moves.iter().find(|next| next.mark() == Some('!'))?;
        Some(Choice { points: Vec::from_iter(next.twins.clone()), is_unchecked: false })
    }

    /// The move to play from the book, if it has one that it thinks well of.
    pub(super) fn choice(&self) -> Option<Choice> {
        let own = self.facts.as_ref().and_then(Facts::value).map(|value| value.score);
        let is_sound = |next: &&BookMove| {
            let Some(facts) = next.facts.as_ref().filter(|_| !next.is_avoided()) else {
                return false;
            };
            let [wins, draws, losses] = facts.results();
            match (facts.evaluation(), next.rank) {
                (Some(shown), _) if shown.score.is_forced() => shown.score.is_win(),
                (_, Some(score)) => own.is_none_or(|own| own.above(score) <= SLACK),
                _ if own.is_some() || facts.entry.notes().is_waypoint => false,
                _ => losses == 0 || wins > 0 || draws > 0,
            }
        };
        // Two games that were never played keep a move with few of its own from looking sure.
        let share = |next: &&BookMove| {
            let results = next.facts.as_ref().map_or([0; 3], Facts::results);
            let [wins, draws, losses] = results.map(u64::from);
            Reverse(1000 * (2 * wins + draws + 1) / (wins + draws + losses + 2))
        };
        let sound = || self.moves.iter().filter(is_sound);
        let scored = sound().find(|next| next.of(Facts::evaluation).is_some());
        let best = scored.or_else(|| sound().min_by_key(share)).map(|next| {
            let is_unchecked = next.of(Facts::evaluation).is_some_and(|shown| {
                let is_ours = matches!(shown.source, Source::Search | Source::Solver);
                !(is_ours && (shown.score.is_win() || self.rest().is_some()))
            });
            Choice { points: Vec::from_iter(next.twins.clone()), is_unchecked }
        });
        self.prescribed().or(best)
    }

    /// The points that are marked never to be played.
    fn banned(&self) -> impl Iterator<Item = Point> {
        let banned = self.moves.iter().filter(|next| next.mark() == Some('x'));
        banned.flat_map(|next| next.twins.iter().copied())
    }

    /// Those, and the points that are known or claimed to lose.
    fn avoided(&self) -> impl Iterator<Item = Point> {
        self.moves.iter().filter(|next| next.is_avoided()).flat_map(|next| next.twins.clone())
    }
}

impl BookMove {
    fn mark(&self) -> Option<char> {
        self.facts.as_ref()?.mark()
    }

    fn is_avoided(&self) -> bool {
        let mut scores = [Facts::value, Facts::claim].into_iter().filter_map(|read| self.of(read));
        self.mark() == Some('x') || scores.any(|known| known.score.is_loss())
    }
}

/// The page's choice, unless a short search finds a win or finds fault with it.
pub(super) fn checked_move(
    engine: &mut Engine,
    position: &Position,
    page: &Page,
    limits: &mut Limits,
    only_prescribed: bool,
) -> Option<Point> {
    limits.excluded.extend(page.banned());
    let choice = if only_prescribed { page.prescribed() } else { page.choice() };
    if choice.is_none() && page.avoided().next().is_none() {
        return None;
    }
    let check = Limits { nodes: Some(CHECK_NODES), ..Limits::default() };
    let mut best_without = |excluded: &[Point]| {
        let check = Limits { excluded: excluded.to_vec(), ..check.clone() };
        Some(engine.search(position, &check, &Stop::default(), |_| {}).ok()?.score())
    };
    let best = best_without(&limits.excluded).filter(|best| !best.is_win())?;
    // The moves that the book takes for lost are excluded, unless all others lose at once.
    let excluded = Vec::from_iter(limits.excluded.iter().copied().chain(page.avoided()));
    if excluded.len() > limits.excluded.len()
        && best_without(&excluded).is_some_and(|score| !score.is_loss())
    {
        limits.excluded = excluded;
    }
    let choice = choice?;
    let point = choice.points.into_iter().find(|point| !limits.excluded.contains(point))?;
    let score = search_after(engine, position, &[point], &check, &Stop::default()).ok()?.score();
    let is_implausible = best.above(score) > IMPLAUSIBLE && score.above(Score::DRAW) < IMPLAUSIBLE;
    let is_refused = score.is_loss() || (choice.is_unchecked && is_implausible);
    (!is_refused).then_some(point)
}

//! What has been found out about a position, and what follows from its moves.
//!
//! All scores are for the side to move.

use serde::{Deserialize, Serialize};

use super::evaluation::score_bits;
use super::{Evaluation, Source};
use crate::game::Score;

/// What a move costs in distance, beside the points that it gives away. A smaller cost makes the
/// book deeper and narrower.
pub(super) const MOVE_COST: i32 = 40;
/// The distance of what needs no more work.
const SETTLED: i32 = i32::MAX / 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Analysis {
    /// The weightiest score that is no forced result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) estimate: Option<Evaluation>,
    /// What our search or solver has shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) result: Option<Evaluation>,
    /// A forced result that an import or a person states. Nothing rests on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) claim: Option<Evaluation>,
    /// The most that a move without a score is worth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rest: Option<Evaluation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) frontier: Option<Frontier>,
    /// What the moves make of the position, where that differs from its own score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) backed_up: Option<Evaluation>,
    /// How far from best play the nearest unexplored position below lies.
    #[serde(skip_serializing_if = "is_zero")]
    pub(super) distance: i32,
}

/// How far growth has gone down the list of a position's moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Frontier {
    /// That of the last move scored; a loss if none is left.
    #[serde(with = "score_bits")]
    pub(super) score: Score,
    /// What a search was allowed.
    pub(super) nodes: u64,
}

/// What a position needs to know of one of its moves. The score is its player's.
#[derive(Clone, Copy)]
pub(super) struct MoveValue {
    value: Option<Evaluation>,
    /// The search that the value has replaced, and so is at least as good as.
    estimate: Option<Evaluation>,
    distance: i32,
    has_claim: bool,
    /// Whether it is claimed to win, and growth has yet to look at that.
    awaits_check: bool,
}

fn is_zero(number: &i32) -> bool {
    *number == 0
}

/// Whether two estimates favour different sides, by more than a deeper search could explain.
fn contradict(one: Score, other: Score) -> bool {
    const GAP: i32 = 1000;
    !other.is_forced()
        && (one > Score::DRAW) != (other > Score::DRAW)
        && one.above(other).abs() > GAP
}

impl Analysis {
    pub(super) fn of(evaluation: Evaluation) -> Analysis {
        let mut analysis = Analysis::default();
        analysis.learn(evaluation);
        analysis
    }

    /// Takes an evaluation, unless a weightier one of its kind is at hand.
    pub(super) fn learn(&mut self, evaluation: Evaluation) {
        let slot = match evaluation {
            _ if evaluation.is_claim() => &mut self.claim,
            _ if evaluation.score.is_forced() || evaluation.is_proven() => &mut self.result,
            _ => &mut self.estimate,
        };
        *slot = slot.iter().copied().chain([evaluation]).max_by_key(Evaluation::weight);
    }

    /// Of two bounds from like efforts the lower stays, and else that of the greater effort.
    pub(super) fn learn_rest(&mut self, rest: Evaluation) {
        let holds = |one: Evaluation, other| one.score.is_loss() || one.measures_up_to(other);
        self.rest = Some(match self.rest {
            Some(old) if !holds(rest, old) => old,
            Some(old) if holds(old, rest) && old.score <= rest.score => old,
            _ => rest,
        });
    }

    pub(super) fn join(&mut self, other: &Analysis) {
        let value = self.value();
        // An export that comes back repeats what the book has worked out.
        let is_echo = |new: &Evaluation| {
            new.source == Source::Import
                && value.is_some_and(|value| match new.score.is_forced() {
                    true => value.score.is_forced() && value.score.is_win() == new.score.is_win(),
                    false => value.score == new.score && value.depth >= new.depth,
                })
        };
        let news = [other.estimate, other.result, other.claim].into_iter().flatten();
        news.filter(|new| !is_echo(new)).for_each(|new| self.learn(new));
        other.rest.inspect(|&rest| self.learn_rest(rest));
        let frontiers = self.frontier.into_iter().chain(other.frontier);
        self.frontier = frontiers.max_by_key(|frontier| (frontier.nodes, -frontier.score));
    }

    fn own_value(&self) -> Option<Evaluation> {
        self.result.or(self.exact_estimate())
    }

    fn exact_estimate(&self) -> Option<Evaluation> {
        self.estimate.filter(|estimate| estimate.bound.is_none())
    }

    /// The score that other positions may rest on.
    pub(super) fn value(&self) -> Option<Evaluation> {
        self.backed_up.or(self.own_value())
    }

    pub(super) fn is_decided(&self) -> bool {
        self.value().is_some_and(|value| value.score.is_forced() || value.is_proven())
    }

    /// A claim that is neither shown nor refuted.
    pub(super) fn open_claim(&self) -> Option<Evaluation> {
        self.claim.filter(|_| !self.is_decided())
    }

    /// The score to show: the value, or a claim that our search does not speak against.
    pub(super) fn shown(&self, empty_points: usize) -> Option<Evaluation> {
        let (Some(value), Some(claim)) = (self.value(), self.claim) else {
            return self.value().or(self.claim);
        };
        let agrees = (value.score > Score::DRAW) == claim.score.is_win();
        Some(if !self.is_decided() {
            let is_disputed =
                !agrees && value.source != Source::Import && claim.source != Source::Person;
            if is_disputed { value } else { claim }
        } else if agrees && value.score.is_forced() && claim.score.plies() < Some(empty_points) {
            // The solver finds some way to the result, and not the shortest.
            Evaluation { score: claim.score, ..value }
        } else {
            value
        })
    }

    /// As a move that leads here.
    pub(super) fn as_move(&self) -> MoveValue {
        let claims_win = self.open_claim().is_some_and(|claim| claim.score.is_loss());
        MoveValue {
            value: self.value().map(Evaluation::for_mover),
            estimate: self.exact_estimate(),
            distance: if self.is_decided() { SETTLED } else { self.distance },
            has_claim: self.claim.is_some(),
            awaits_check: claims_win && self.frontier.is_none(),
        }
    }

    /// Works out the value and the distance from the legal moves.
    pub(super) fn back_up(&mut self, moves: &[MoveValue]) {
        self.backed_up = self.minimax(moves).filter(|&value| Some(value) != self.own_value());
        self.distance = match self.frontier {
            Some(_) => self.ways(moves).map(|(_, distance)| distance).min().unwrap_or(SETTLED),
            None => 0,
        };
    }

    fn minimax(&self, moves: &[MoveValue]) -> Option<Evaluation> {
        let wins = moves.iter().filter_map(|next| next.value).filter(|value| value.score.is_win());
        if let Some(result) = wins.chain(self.result).max_by_key(Evaluation::weight) {
            return Some(result);
        }
        // Without a search of the position itself, some better move may be missing.
        let own = self.exact_estimate();
        let search = self.rest.or(own)?;
        let by_score = |value: &Evaluation| (value.score, value.weight());
        let ours = moves.iter().filter_map(|next| next.value).chain(self.rest).max_by_key(by_score);
        if let (Some(own), Some(ours), Some(_)) = (own, ours, self.rest)
            && own.source == Source::Import
            && !ours.is_proven()
            && contradict(own.score, ours.score)
        {
            return Some(ours);
        }
        let may_hold = moves.iter().any(|next| next.has_claim && next.value.is_none());
        let rest = self.rest.filter(|rest| match rest.score.is_loss() {
            true => !may_hold,
            false => own.is_none_or(|own| rest.measures_up_to(own)),
        });
        let trusted = moves.iter().filter(|next| self.trusts(next)).filter_map(|next| next.value);
        let best = trusted.chain(rest).max_by_key(by_score);
        let best_score = best.map(|best| best.score);
        let is_in_doubt = rest.is_none()
            || moves.iter().any(|next| next.value.map(|value| value.score) > best_score);
        let own = own.filter(|own| is_in_doubt || Some(own.score) == best_score);
        let value = best.into_iter().chain(own).max_by_key(by_score)?;
        match value.score.is_loss() {
            // That the moves without a score lose too is only the word of a search.
            true => rest.map(|rest| Evaluation { score: value.score, ..rest }),
            // One move that is sure to draw does not show that no other wins.
            false if value.is_proven() => Some(Evaluation { score: value.score, ..search }),
            false => Some(value),
        }
    }

    /// Whether the score of a move may overrule the position's own.
    pub(super) fn trusts(&self, next: &MoveValue) -> bool {
        let Some(own) = self.exact_estimate() else { return true };
        next.value.is_some_and(|value| value.score.is_forced())
            || next.value.iter().chain(&next.estimate).any(|effort| effort.measures_up_to(own))
    }

    /// The score by which a move ranks. A shallow one does not outrank a deeper search of the position.
    pub(super) fn rank(&self, next: &MoveValue) -> Option<Score> {
        let score = next.value?.score;
        Some(match self.value().filter(|_| !self.trusts(next)) {
            Some(value) => score.min(value.score.minus(1)),
            None => score,
        })
    }

    /// Where work is left, each with its distance: below the move of that index, or here if `None`.
    pub(super) fn ways(&self, moves: &[MoveValue]) -> impl Iterator<Item = (Option<usize>, i32)> {
        let ranks: Vec<_> = moves.iter().map(|next| self.rank(next)).collect();
        let frontier = self.frontier.map(|frontier| frontier.score);
        let best = ranks.iter().copied().chain([frontier]).max().flatten();
        let is_open = frontier.is_some() && !self.is_decided();
        let here = match frontier {
            // A win that is proven may still lack its move.
            None => (self.value().is_none_or(|value| {
                !value.is_proven()
                    || (value.score.is_win() && !ranks.iter().flatten().any(|rank| rank.is_win()))
            }))
            .then_some(0),
            Some(frontier) if !is_open || frontier.is_loss() => None,
            // Every move with a score has fallen below what the others may be worth.
            Some(frontier) if ranks.iter().all(|&rank| rank < Some(frontier)) => Some(0),
            Some(frontier) => best.map(|best| 2 * MOVE_COST + best.above(frontier)),
        };
        let below = moves.iter().zip(ranks).enumerate().filter_map(move |(index, (next, rank))| {
            let distance = match next.awaits_check {
                true => MOVE_COST,
                false if next.distance >= SETTLED => return None,
                false => MOVE_COST + best?.above(rank?) + next.distance,
            };
            is_open.then_some((Some(index), distance))
        });
        here.map(|distance| (None, distance)).into_iter().chain(below)
    }
}

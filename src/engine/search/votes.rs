//! Which thread's move is played. Time may run out before the main thread comes to a move that
//! a helper has found to be better, or to be lost.

use super::Score;
use crate::engine::board::Square;

/// What the lowest score still counts for, in points.
const LEAST_WEIGHT: i32 = 10;
/// A thread that lags by more depths than this has been kept from running, and its score is stale.
const MOST_LAG: u32 = 2;

/// A thread's best move.
#[derive(Clone, Copy)]
pub(super) struct Vote {
    pub(super) square: Square,
    pub(super) score: Score,
    /// The last depth that the thread finished.
    pub(super) depth: u32,
}

/// The place of the vote to follow: the quickest proven win, or else the move with most weight,
/// by score and depth, that no thread has proven lost. Of equals it is the first.
pub(super) fn winner(votes: &[Vote], is_lost: impl Fn(Square) -> bool) -> usize {
    let deepest = votes.iter().map(|vote| vote.depth).max().unwrap_or(0);
    let is_fresh = |vote: &Vote| vote.depth > 0 && vote.depth + MOST_LAG >= deepest;
    let holds = |vote: &&Vote| vote.score.is_win() || (is_fresh(vote) && !is_lost(vote.square));
    let Some(lowest) = votes.iter().filter(holds).map(|vote| vote.score).min() else { return 0 };
    let weight =
        |vote: &Vote| i64::from(vote.score.above(lowest) + LEAST_WEIGHT) * i64::from(vote.depth);
    let rank = |vote: &Vote| {
        let allies = votes.iter().filter(holds).filter(|other| other.square == vote.square);
        (vote.score.is_win().then_some(vote.score), allies.map(weight).sum::<i64>())
    };
    let open = votes.iter().enumerate().filter(|(_, vote)| holds(vote));
    open.rev().max_by_key(|(_, vote)| rank(vote)).map_or(0, |(place, _)| place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Point;

    fn square(x: u8) -> Square {
        Point { x, y: 0 }.into()
    }

    fn vote(x: u8, points: i32, depth: u32) -> Vote {
        Vote { square: square(x), score: Score::DRAW.plus(points), depth }
    }

    #[test]
    fn a_better_score_wins_unless_more_threads_agree_on_another_move() {
        assert_eq!(winner(&[vote(1, 0, 10), vote(2, 5, 10)], |_| false), 1);
        assert_eq!(winner(&[vote(1, 0, 10), vote(2, 5, 10), vote(1, 0, 10)], |_| false), 0);
    }

    #[test]
    fn a_thread_that_finished_no_depth_or_lags_far_has_no_say() {
        assert_eq!(winner(&[vote(1, 0, 10), vote(2, 500, 7)], |_| false), 0);
        assert_eq!(winner(&[vote(1, 0, 1), vote(2, 500, 0)], |_| false), 0);
    }

    #[test]
    fn the_quickest_proven_win_beats_any_majority() {
        let win = |x, plies| Vote { score: Score::win_in(plies), ..vote(x, 0, 1) };
        let votes = [vote(1, 900, 20), win(2, 9), win(2, 9), win(3, 7)];
        assert_eq!(winner(&votes, |_| false), 3);
    }

    #[test]
    fn a_move_that_is_proven_lost_wins_only_if_all_are() {
        let votes = [vote(1, 300, 10), vote(2, 0, 10)];
        assert_eq!(winner(&votes, |lost| lost == square(1)), 1);
        assert_eq!(winner(&votes, |_| true), 0);
    }
}

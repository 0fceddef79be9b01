//! How long a move may take: a hard limit that ends the search, and a soft one that decides
//! whether to start another depth.

use std::time::Duration;

use web_time::Instant;

use super::Limits;

/// For the way through the pipes and the manager, and for a busy machine.
const LATENCY: Duration = Duration::from_millis(5);
const MAX_TURN_RESERVE: Duration = Duration::from_millis(250);
/// What each later move may cost the game's clock, even if it is played at once.
const COST_OF_A_MOVE: Duration = Duration::from_millis(1);
/// Each move takes this share of what is left. Games between equals are long, and a larger share
/// leaves too little for their second half.
const SHARES: u32 = 16;
/// How many shares a difficult move may take.
const MAX_SHARES: u32 = 4;
/// Longer limits are taken as this, so that no sum of them overflows.
const LONGEST: Duration = Duration::from_secs(1 << 30);

/// How much of a turn a search takes.
pub(crate) fn usable_time(turn: Duration) -> Duration {
    turn.saturating_sub((LATENCY + turn / 40).min(MAX_TURN_RESERVE))
}

pub(super) struct Clock {
    start: Instant,
    hard: Option<Duration>,
    /// Only a game's clock has one: time saved from a turn's limit is of no use later.
    soft: Option<Duration>,
}

impl Clock {
    pub(super) fn start(limits: &Limits, moves_left: usize) -> Clock {
        let turn = limits.turn.map(usable_time);
        let own_moves = moves_left.div_ceil(2).clamp(1, 100) as u32;
        let game = limits.clock.map(|clock| {
            let clock = clock.min(LONGEST);
            let usable =
                clock.saturating_sub(3 * LATENCY + clock / 50 + COST_OF_A_MOVE * own_moves);
            let share = usable / SHARES.min(own_moves + 1) + limits.increment.min(LONGEST) * 3 / 4;
            let hard = (share * MAX_SHARES).min(usable * 3 / 4);
            (share.min(hard), hard)
        });
        Clock {
            start: Instant::now(),
            hard: turn.into_iter().chain(game.map(|(_, hard)| hard)).min(),
            soft: game.map(|(soft, _)| soft),
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The most that this move can take.
    pub(super) fn allowance(&self) -> Option<Duration> {
        self.hard
    }

    pub(super) fn is_out(&self) -> bool {
        self.hard.is_some_and(|hard| self.elapsed() >= hard)
    }

    pub(super) fn allows_another_depth(&self, stable_depths: u32, rivals: u32, drop: i32) -> bool {
        self.soft.is_none_or(|soft| self.elapsed() < deserved(soft, stable_depths, rivals, drop))
    }
}

/// A move that has been best for `stable_depths` needs less than its `share`. More is needed if its
/// `rivals` took a large percentage of the nodes, or the score fell by `drop`.
fn deserved(share: Duration, stable_depths: u32, rivals: u32, drop: i32) -> Duration {
    let for_instability = (110 - 10 * stable_depths.min(6)) * (55 + 3 * rivals / 2) / 100;
    let for_danger = (100 + drop).clamp(85, 180) as u32;
    share * for_instability / 100 * for_danger / 100
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowance(turn: Option<u64>, clock: Option<u64>, increment: u64) -> Duration {
        let limits = Limits {
            turn: turn.map(Duration::from_millis),
            clock: clock.map(Duration::from_millis),
            increment: Duration::from_millis(increment),
            ..Limits::default()
        };
        Clock::start(&limits, 400).allowance().unwrap()
    }

    #[test]
    fn every_limit_keeps_a_reserve() {
        for ms in [0, 1, 5, 40, 100, 5000, u64::MAX] {
            let latest = Duration::from_millis(ms).saturating_sub(LATENCY);
            assert!(allowance(Some(ms), None, 0) <= latest);
            assert!(allowance(Some(ms), Some(u64::MAX), 0) <= latest);
            assert!(allowance(None, Some(ms), u64::MAX) <= latest);
        }
        assert!(allowance(Some(100), None, 0) > Duration::from_millis(90));
    }

    #[test]
    fn a_new_best_move_busy_rivals_and_a_falling_score_each_get_more_time() {
        let share = Duration::from_secs(1);
        let settled = deserved(share, 6, 10, 0);
        assert!(settled < share / 2);
        for (stable_depths, rivals, drop) in [(0, 10, 0), (6, 70, 0), (6, 10, 80)] {
            assert!(deserved(share, stable_depths, rivals, drop) > settled * 3 / 2);
        }
    }

    #[test]
    fn a_short_clock_lasts_a_long_game_of_difficult_moves() {
        let mut left = Duration::from_secs(2);
        for _ in 0..200 {
            let spent = allowance(None, Some(left.as_millis() as u64), 0) + COST_OF_A_MOVE / 2;
            assert!(spent < left);
            left -= spent;
        }
    }
}

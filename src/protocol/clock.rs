//! The manager's time keys, and our own count of the game's time when it sends none.

use std::time::Duration;

/// Managers send this many milliseconds, or more, for "no limit".
const UNLIMITED: i64 = i32::MAX as i64;
/// `timeout_turn` and `timeout_match` of the levels that Yixin-Board shows as having no clock.
const YIXIN_UNTIMED: (Option<i64>, Option<i64>) = (Some(2_000_000), Some(100_000_000));

/// All in milliseconds.
#[derive(Default)]
pub(super) struct Clock {
    turn: Option<i64>,
    game: Option<i64>,
    increment: i64,
    /// The last `time_left`. It outlives a new game: a manager that refills the clock says so,
    /// and `RESTART` need not mean that it has.
    reported: Option<i64>,
    /// What our moves have cost, less their increments, since that report or the game's start.
    used: i64,
}

impl Clock {
    pub(super) fn set_turn(&mut self, time: i64) {
        self.turn = Some(time);
    }

    pub(super) fn set_game(&mut self, time: i64) {
        if self.game.replace(time).is_some_and(|earlier| earlier != time) {
            (self.reported, self.used) = (None, 0);
        }
    }

    pub(super) fn set_left(&mut self, time: i64) {
        (self.reported, self.used) = (Some(time), 0);
    }

    pub(super) fn set_increment(&mut self, time: i64) {
        self.increment = time.clamp(0, UNLIMITED);
    }

    pub(super) fn new_game(&mut self) {
        self.used = 0;
    }

    /// Books a move that took `spent`.
    pub(super) fn charge(&mut self, spent: Duration) {
        self.used += spent.as_micros().div_ceil(1000) as i64 - self.increment;
    }

    pub(super) fn has_turn_key(&self) -> bool {
        self.turn.is_some()
    }

    pub(super) fn is_yixin_untimed(&self) -> bool {
        (self.turn, self.game) == YIXIN_UNTIMED
    }

    pub(super) fn turn(&self) -> Option<Duration> {
        self.turn.filter(|&time| time < UNLIMITED).map(duration)
    }

    pub(super) fn left(&self) -> Option<Duration> {
        // A game without a limit has no clock, whatever `time_left` says.
        if self.game.is_some_and(|time| !(1..UNLIMITED).contains(&time)) {
            return None;
        }
        let known = self.reported.or(self.game).filter(|&time| time < UNLIMITED)?;
        Some(duration(known.saturating_sub(self.used)))
    }

    pub(super) fn increment(&self) -> Duration {
        duration(self.increment)
    }
}

fn duration(millis: i64) -> Duration {
    Duration::from_millis(millis.max(0) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game_of(time: i64) -> Clock {
        let mut clock = Clock::default();
        clock.set_game(time);
        clock
    }

    #[test]
    fn it_counts_for_itself_until_the_manager_corrects_it() {
        let mut clock = game_of(1000);
        clock.set_increment(50);
        clock.charge(duration(300));
        clock.set_game(1000);
        assert_eq!(clock.left(), Some(duration(750)));
        clock.set_left(600);
        clock.charge(duration(100));
        assert_eq!(clock.left(), Some(duration(550)));
        clock.charge(duration(900));
        assert_eq!(clock.left(), Some(Duration::ZERO));
    }

    #[test]
    fn a_new_game_has_the_time_that_the_manager_last_named() {
        let mut clock = game_of(1000);
        for named in [1000, 400] {
            clock.charge(duration(100));
            clock.new_game();
            assert_eq!(clock.left(), Some(duration(named)));
            clock.set_left(400);
        }
        clock.set_game(2000);
        assert_eq!(clock.left(), Some(duration(2000)));
    }

    #[test]
    fn each_way_of_saying_no_limit_leaves_no_clock() {
        for (game, left) in [(0, UNLIMITED), (0, 0), (UNLIMITED, UNLIMITED - 9), (5, i64::MAX)] {
            let mut clock = game_of(game);
            clock.set_left(left);
            assert_eq!(clock.left(), None, "{game} {left}");
        }
    }
}

//! What the manager has set, and the rule and limits that follow from it.

use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result};

use super::clock::Clock;
use super::command::Setting;
use super::game::ManagerBoard;
use super::parse::quoted;
use crate::engine::balance::RandomHasher;
use crate::engine::memory;
use crate::engine::search::Limits;
use crate::game::{Position, Rule, Size};

/// The time for a move when the manager gives no limit of any kind.
pub(super) const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// Gomocup's allowance.
const DEFAULT_MEMORY: u64 = 350 << 20;
/// With no limit we take this part of the machine's memory. It leaves room for an opponent who
/// does the same, and for the system.
const MACHINE_SHARE: u64 = 4;
/// The bit of `INFO rule` for the continuous game, which needs nothing of us but field 3.
const CONTINUOUS: u8 = 2;
/// The `game_type` of Gomocup's judge. It draws renju once only so many points are empty.
const NETWORK_TOURNAMENT: i64 = 3;
const JUDGES_EMPTY_POINTS: usize = 25;

/// What Yixin-Board wants to see of a search.
#[derive(Clone, Copy, Default)]
pub(super) struct Detail {
    pub(super) realtime: bool,
    pub(super) info: bool,
}

/// What the command line has set. The manager's settings come before it, but `memory` is a ceiling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Resources {
    pub(super) threads: Option<u64>,
    /// In bytes.
    pub(super) memory: Option<u64>,
    pub(super) ponders: bool,
}

#[derive(Default)]
pub(super) struct Settings {
    resources: Resources,
    pub(super) clock: Clock,
    /// The manager is Yixin-Board, which announces itself with `yxshowinfo`.
    pub(super) yixin: bool,
    pub(super) detail: Detail,
    pub(super) uses_database: Option<bool>,
    pub(super) is_read_only: bool,
    max_moves: Option<usize>,
    is_network_game: bool,
    pondering: Option<bool>,
    rule: Option<String>,
    /// Zero is no limit.
    max_memory: Option<u64>,
    hash_kib: Option<u64>,
    max_depth: Option<u64>,
    max_node: Option<u64>,
    threads: Option<u64>,
    strength: Option<u8>,
}

impl Settings {
    pub(super) fn new(resources: Resources) -> Settings {
        Settings { resources, ..Settings::default() }
    }

    pub(super) fn apply(&mut self, setting: Setting) {
        // Zero or less lifts a limit.
        let positive = |number: i64| u64::try_from(number).ok().filter(|&number| number > 0);
        match setting {
            Setting::TimeoutTurn(time) => self.clock.set_turn(time),
            Setting::TimeoutMatch(time) => self.clock.set_game(time),
            Setting::TimeLeft(time) => self.clock.set_left(time),
            Setting::TimeIncrement(time) => self.clock.set_increment(time),
            Setting::MaxMemory(bytes) => self.max_memory = u64::try_from(bytes).ok(),
            Setting::HashSize(kib) => self.hash_kib = positive(kib),
            Setting::MaxDepth(depth) => self.max_depth = positive(depth),
            Setting::MaxNode(nodes) => self.max_node = positive(nodes),
            Setting::MaxMoves(stones) => self.max_moves = positive(stones).map(saturating_usize),
            Setting::GameType(kind) => self.is_network_game = kind == NETWORK_TOURNAMENT,
            Setting::Strength(level) => self.strength = u8::try_from(level.max(0)).ok(),
            Setting::ThreadNum(threads) => self.threads = positive(threads),
            Setting::Pondering(flag) => self.pondering = Some(flag > 0),
            Setting::ShowDetail(bits) => {
                self.detail = Detail { realtime: bits & 1 != 0, info: bits & 2 != 0 };
            }
            Setting::UseDatabase(flag) => self.uses_database = Some(flag > 0),
            Setting::DatabaseReadOnly(flag) => self.is_read_only = flag > 0,
            Setting::Rule(value) => self.rule = Some(value),
        }
    }

    pub(super) fn rule(&self) -> Result<Rule> {
        let Some(value) = &self.rule else { return Ok(Rule::Freestyle) };
        let rule = value.parse().ok().and_then(|code: u8| match code & !CONTINUOUS {
            0 if self.yixin && code == 2 => Some(Rule::Renju),
            // qpiskvork can add the bit for "exactly five" to the one for renju.
            5 => Some(Rule::Renju),
            code => Rule::from_code(code),
        });
        rule.with_context(|| {
            format!("unknown rule {}; INFO rule takes 0, 1, 4, 8 or 9", quoted(value))
        })
    }

    /// The position to search, with the number of stones at which the manager calls a draw.
    pub(super) fn position(&self, game: &ManagerBoard) -> Result<Position> {
        let rule = self.rule()?;
        let judges_limit = (self.is_network_game && rule == Rule::Renju)
            .then(|| game.size().area().saturating_sub(JUDGES_EMPTY_POINTS))
            // A manager that plays on is not the judge.
            .filter(|&stones| game.stone_count() < stones);
        game.position(rule, self.max_moves.or(judges_limit))
    }

    /// The ceiling for the whole process, in bytes.
    pub(super) fn memory(&self) -> usize {
        let limits = [self.max_memory.filter(|&bytes| bytes > 0), self.resources.memory];
        saturating_usize(match limits.into_iter().flatten().min() {
            Some(limit) => limit,
            None if self.hash_kib.is_some() => u64::MAX,
            None if self.max_memory == Some(0) => share_of_machine(),
            None => DEFAULT_MEMORY,
        })
    }

    pub(super) fn max_table_bytes(&self) -> usize {
        self.hash_kib.map_or(usize::MAX, |kib| saturating_usize(kib.saturating_mul(1024)))
    }

    /// A level searches afresh for each move, so it could use nothing that was pondered.
    pub(super) fn ponders(&self) -> bool {
        self.pondering.unwrap_or(self.resources.ponders)
            && self.strength.is_none_or(|level| level >= Limits::FULL_STRENGTH)
    }

    pub(super) fn threads(&self) -> usize {
        saturating_usize(self.threads.or(self.resources.threads).unwrap_or(1))
    }

    /// The limits for a request that came `waited` ago.
    pub(super) fn limits(&self, size: Size, waited: Duration) -> Limits {
        // Yixin-Board says "any depth" with the number of points.
        let depth = self.max_depth.filter(|&depth| depth < size.area() as u64);
        let nodes = self.max_node;
        let (mut turn, mut clock) = (self.clock.turn(), self.clock.left());
        if self.yixin && self.clock.is_yixin_untimed() && nodes.is_none() {
            (turn, clock) = (None, None);
        }
        if !self.clock.has_turn_key() && clock.is_none() && depth.is_none() && nodes.is_none() {
            turn = Some(DEFAULT_TURN);
        }
        Limits {
            turn: turn.map(|time| time.saturating_sub(waited)),
            clock: clock.map(|time| time.saturating_sub(waited)),
            increment: self.clock.increment(),
            depth: depth.map(|depth| depth as u32),
            nodes,
            ..Limits::default()
        }
    }

    /// The limits for a move in a game. Its mistakes differ each time, so that a player cannot
    /// learn a win by heart, unless a limit on depth or nodes asks for repeatable play.
    pub(super) fn at_strength(&self, limits: Limits) -> Limits {
        let is_repeatable = limits.depth.is_some() || limits.nodes.is_some();
        let seed = if is_repeatable { 0 } else { RandomHasher::new().hash(()) };
        Limits { strength: self.strength.unwrap_or(Limits::FULL_STRENGTH), seed, ..limits }
    }
}

pub(super) fn share_of_machine() -> u64 {
    // A manager may send a setting before every move.
    static SHARE: LazyLock<u64> =
        LazyLock::new(|| memory::of_machine().map_or(DEFAULT_MEMORY, |all| all / MACHINE_SHARE));
    *SHARE
}

fn saturating_usize(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

#[cfg(test)]
mod tests {
    use super::Setting::*;
    use super::*;

    /// The turn and clock limits in milliseconds, for a request that has waited 10.
    fn times<const N: usize>(yixin: bool, sent: [Setting; N]) -> [Option<u128>; 2] {
        let mut settings = Settings { yixin, ..Settings::default() };
        sent.into_iter().for_each(|setting| settings.apply(setting));
        let limits = settings.limits(Size::square(15).unwrap(), Duration::from_millis(10));
        [limits.turn, limits.clock].map(|time| time.map(|time| time.as_millis()))
    }

    #[test]
    fn the_default_time_applies_only_without_any_limit() {
        assert_eq!(times(false, []), [Some(990), None]);
        assert_eq!(times(false, [TimeoutMatch(0), MaxNode(0), MaxDepth(0)]), [Some(990), None]);
        assert_eq!(times(false, [TimeoutMatch(5000)]), [None, Some(4990)]);
        assert_eq!(times(false, [MaxNode(9)]), [None, None]);
        assert_eq!(times(false, [MaxDepth(9)]), [None, None]);
    }

    #[test]
    fn time_spent_waiting_is_gone() {
        assert_eq!(times(false, [TimeoutTurn(100), TimeLeft(5)]), [Some(90), Some(0)]);
    }

    #[test]
    fn the_unlimited_level_of_yixin_board_has_no_clock() {
        let level = || [TimeoutTurn(2_000_000), TimeoutMatch(100_000_000), MaxNode(-1)];
        assert_eq!(times(true, level()), [None, None]);
        assert_eq!(times(false, level()), [Some(1_999_990), Some(99_999_990)]);
    }

    #[test]
    fn renju_under_the_judge_ends_at_200_stones() {
        let size = Size::square(15).unwrap();
        let moves_left = |game_type, rule: &str, stones| {
            let mut settings = Settings::default();
            settings.apply(GameType(game_type));
            settings.apply(Setting::Rule(rule.into()));
            let game =
                ManagerBoard::after(size, &size.points().take(stones).collect::<Vec<_>>()).unwrap();
            settings.position(&game).unwrap().moves_left()
        };
        assert_eq!(moves_left(3, "4", 10), 190);
        assert_eq!(moves_left(3, "4", 200), 25);
        assert_eq!([moves_left(3, "0", 10), moves_left(1, "4", 10)], [215; 2]);
    }

    #[test]
    fn no_limit_on_memory_is_a_share_of_the_machine() {
        let mut settings = Settings::default();
        assert_eq!(settings.memory(), 350 << 20);
        settings.apply(MaxMemory(0));
        let machine = memory::of_machine().unwrap();
        assert!(machine > 100 << 20);
        assert_eq!(settings.memory(), saturating_usize(machine / 4));
    }

    #[test]
    fn the_manager_comes_before_the_command_line_but_cannot_raise_its_memory() {
        let resources = Resources { threads: Some(6), memory: Some(1 << 30), ponders: true };
        let mut settings = Settings::new(resources);
        let mut after = |sent: Vec<Setting>| {
            sent.into_iter().for_each(|setting| settings.apply(setting));
            (settings.threads(), settings.memory() >> 20, settings.ponders())
        };
        assert_eq!(after(vec![]), (6, 1024, true));
        assert_eq!(after(vec![MaxMemory(0), ThreadNum(0)]), (6, 1024, true));
        assert_eq!(after(vec![MaxMemory(64 << 20), ThreadNum(2), Pondering(0)]), (2, 64, false));
        assert_eq!(after(vec![MaxMemory(8 << 30)]), (2, 1024, false));
    }

    #[test]
    fn hash_size_stays_under_max_memory() {
        let mut settings = Settings::default();
        settings.apply(HashSize(1 << 20));
        assert_eq!((settings.max_table_bytes(), settings.memory()), (1 << 30, usize::MAX));
        settings.apply(MaxMemory(64 << 20));
        assert_eq!(settings.memory(), 64 << 20);
    }
}

//! What the manager has set, and the rule and limits that follow from it.

use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result};

use super::clock::Clock;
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

/// An `INFO` key that has an effect, with its value.
pub(super) enum Setting {
    /// One of [`KEYS`].
    Number(&'static str, i64),
    /// The value as it was sent: a bad one is reported when a move needs it.
    Rule(String),
}

type Setter = fn(&mut Settings, i64);

/// The keys that take a number, and what each sets.
pub(super) const KEYS: [(&str, Setter); 16] = [
    ("timeout_turn", |set, ms| set.clock.set_turn(ms)),
    ("timeout_match", |set, ms| set.clock.set_game(ms)),
    ("time_left", |set, ms| set.clock.set_left(ms)),
    ("time_increment", |set, ms| set.clock.set_increment(ms)),
    ("max_memory", |set, bytes| set.max_memory = u64::try_from(bytes).ok()),
    ("hash_size", |set, kib| set.hash_kib = limit(kib)),
    ("max_depth", |set, depth| set.max_depth = limit(depth)),
    ("max_node", |set, nodes| set.max_node = limit(nodes)),
    ("max_moves", |set, stones| set.max_moves = limit(stones).map(saturating_usize)),
    ("game_type", |set, kind| set.is_network_game = kind == NETWORK_TOURNAMENT),
    ("strength", |set, level| set.strength = u8::try_from(level.max(0)).ok()),
    ("thread_num", |set, threads| set.threads = limit(threads)),
    ("pondering", |set, flag| set.pondering = Some(flag > 0)),
    ("show_detail", |set, n| set.detail = Detail { realtime: n & 1 != 0, info: n & 2 != 0 }),
    ("usedatabase", |set, flag| set.uses_database = Some(flag > 0)),
    ("database_readonly", |set, flag| set.is_read_only = flag > 0),
];

/// Zero or less lifts a limit.
fn limit(number: i64) -> Option<u64> {
    u64::try_from(number).ok().filter(|&number| number > 0)
}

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
        match setting {
            Setting::Number(key, value) => {
                let (_, set) = KEYS.iter().find(|known| known.0 == key).expect("a known key");
                set(self, value);
            }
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
            .filter(|&stones| game.order.len() < stones);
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
    use super::*;

    impl Settings {
        fn send(&mut self, keys: &[(&'static str, i64)]) {
            keys.iter().for_each(|&(key, value)| self.apply(Setting::Number(key, value)));
        }
    }

    /// The turn and clock limits in milliseconds, for a request that has waited 10.
    fn times(yixin: bool, sent: &[(&'static str, i64)]) -> [Option<u128>; 2] {
        let mut settings = Settings { yixin, ..Settings::default() };
        settings.send(sent);
        let limits = settings.limits(Size::square(15).unwrap(), Duration::from_millis(10));
        [limits.turn, limits.clock].map(|time| time.map(|time| time.as_millis()))
    }

    #[test]
    fn the_default_time_applies_only_without_any_limit() {
        assert_eq!(times(false, &[]), [Some(990), None]);
        assert_eq!(
            times(false, &[("timeout_match", 0), ("max_node", 0), ("max_depth", 0)]),
            [Some(990), None]
        );
        assert_eq!(times(false, &[("timeout_match", 5000)]), [None, Some(4990)]);
        assert_eq!(times(false, &[("max_node", 9)]), [None, None]);
        assert_eq!(times(false, &[("max_depth", 9)]), [None, None]);
    }

    #[test]
    fn time_spent_waiting_is_gone() {
        assert_eq!(times(false, &[("timeout_turn", 100), ("time_left", 5)]), [Some(90), Some(0)]);
    }

    #[test]
    fn the_unlimited_level_of_yixin_board_has_no_clock() {
        let level =
            &[("timeout_turn", 2_000_000), ("timeout_match", 100_000_000), ("max_node", -1)];
        assert_eq!(times(true, level), [None, None]);
        assert_eq!(times(false, level), [Some(1_999_990), Some(99_999_990)]);
    }

    #[test]
    fn renju_under_the_judge_ends_at_200_stones() {
        let size = Size::square(15).unwrap();
        let moves_left = |game_type, rule: &str, stones| {
            let mut settings = Settings::default();
            settings.send(&[("game_type", game_type)]);
            settings.apply(Setting::Rule(rule.into()));
            let game = ManagerBoard::new(size).after(&Vec::from_iter(size.points().take(stones)));
            settings.position(&game.unwrap()).unwrap().moves_left()
        };
        assert_eq!(moves_left(3, "4", 10), 190);
        assert_eq!(moves_left(3, "4", 200), 25);
        assert_eq!([moves_left(3, "0", 10), moves_left(1, "4", 10)], [215; 2]);
    }

    #[test]
    fn no_limit_on_memory_is_a_share_of_the_machine() {
        let mut settings = Settings::default();
        assert_eq!(settings.memory(), 350 << 20);
        settings.send(&[("max_memory", 0)]);
        let machine = memory::of_machine().unwrap();
        assert!(machine > 100 << 20);
        assert_eq!(settings.memory(), saturating_usize(machine / 4));
    }

    #[test]
    fn the_manager_comes_before_the_command_line_but_cannot_raise_its_memory() {
        let resources = Resources { threads: Some(6), memory: Some(1 << 30), ponders: true };
        let mut settings = Settings::new(resources);
        let mut after = |sent: &[(&'static str, i64)]| {
            settings.send(sent);
            (settings.threads(), settings.memory() >> 20, settings.ponders())
        };
        assert_eq!(after(&[]), (6, 1024, true));
        assert_eq!(after(&[("max_memory", 0), ("thread_num", 0)]), (6, 1024, true));
        assert_eq!(
            after(&[("max_memory", 64 << 20), ("thread_num", 2), ("pondering", 0)]),
            (2, 64, false)
        );
        assert_eq!(after(&[("max_memory", 8 << 30)]), (2, 1024, false));
    }

    #[test]
    fn hash_size_stays_under_max_memory() {
        let mut settings = Settings::default();
        settings.send(&[("hash_size", 1 << 20)]);
        assert_eq!((settings.max_table_bytes(), settings.memory()), (1 << 30, usize::MAX));
        settings.send(&[("max_memory", 64 << 20)]);
        assert_eq!(settings.memory(), 64 << 20);
    }
}

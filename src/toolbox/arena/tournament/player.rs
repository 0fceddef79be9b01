//! The manager's side of the Gomocup protocol, and an engine's clock.

use std::fmt::Write;
use std::time::Duration;

use super::connection::{Connection, Failure, quote};
use super::finished_game::{Ending, Usage};
use super::lineup::Lineup;
use super::move_timer::MoveTimer;
use super::search_info::SearchInfo;
use super::{EngineSettings, transcript};
use crate::engine::search::Stop;
use crate::game::{Position, Rule, Size};
use crate::toolbox::arena::process::{Dialogue, Process};

/// The time that a running process has to answer another START, before it is replaced.
const RESTART_TIME: Duration = Duration::from_secs(5);
/// What managers send as `time_left` when a game has no limit.
const UNLIMITED_MS: u128 = i32::MAX as u128;
/// Lines that are neither an answer nor a fault.
const REMARKS: [&str; 4] = ["MESSAGE", "DEBUG", "INFO", "OK"];
/// Some engines answer an INFO key that they do not know with one of these, and play on.
const COMPLAINTS: [&str; 2] = ["ERROR", "UNKNOWN"];
const SUGGEST: &str = "SUGGEST ";

pub(super) struct Answer {
    pub(super) line: String,
    pub(super) time: Duration,
    pub(super) search_info: SearchInfo,
}

impl Answer {
    /// Reads `x,y`, or several with spaces between them. Blanks may surround a comma.
    pub(super) fn coordinates(&self) -> Option<Vec<(i32, i32)>> {
        let (mut points, mut rest) = (Vec::new(), &*self.line);
        while !rest.is_empty() {
            let (x, after) = rest.split_once(',')?;
            let after = after.trim_start();
            let (y, after) = after.split_once(char::is_whitespace).unwrap_or((after, ""));
            points.push((x.trim().parse().ok()?, y.parse().ok()?));
            rest = after;
        }
        Some(points)
    }
}

/// An engine in a job's seat. Its process is launched when a game needs it.
pub(super) struct Player<'a> {
    pub(super) index: usize,
    /// The time taken in this game.
    pub(super) usage: Usage,
    /// How much of that was beyond its limits.
    lateness: Duration,
    pub(super) dialogue: Dialogue,
    lineup: &'a Lineup,
    stop: &'a Stop,
    connection: Option<Connection<'a>>,
    /// Lines to go out with the next request, in the same write.
    pending: String,
    /// Whether the engine knows every stone but the last, so that TURN will do.
    follows_game: bool,
    has_restarted: bool,
}

impl<'a> Player<'a> {
    pub(super) fn new(lineup: &'a Lineup, index: usize, keeps_log: bool, stop: &'a Stop) -> Self {
        let kept = if keeps_log { transcript::LOG_BYTES } else { transcript::TAIL_BYTES };
        Player {
            index,
            usage: Usage::default(),
            lateness: Duration::ZERO,
            dialogue: Dialogue::new(kept),
            lineup,
            stop,
            connection: None,
            pending: String::new(),
            follows_game: false,
            has_restarted: false,
        }
    }

    fn limits(&self) -> &'a EngineSettings {
        &self.lineup.engines[self.index]
    }

    /// Kills the process, whose state is unknown after a failure.
    pub(super) fn dismiss(&mut self) {
        if let Some(connection) = self.connection.take() {
            connection.kill();
        }
    }

    pub(super) fn start_game(&mut self, rule: Rule, size: Size) -> Result<(), Failure> {
        if self.limits().function.is_some() {
            return Ok(());
        }
        (self.follows_game, self.pending) = (false, self.game_info(rule));
        self.lateness = Duration::ZERO;
        // Not every engine takes a second START, and that is no fault: it gets a new process.
        if let Some(mut connection) = self.connection.take() {
            let is_first = !std::mem::replace(&mut self.has_restarted, true);
            let _writing = is_first.then(|| self.lineup.files.writing(self.index));
            if greet(&mut connection, size, RESTART_TIME).is_ok() {
                self.connection = Some(connection);
                return Ok(());
            }
        }
        self.lineup.files.check_launch(self.index).map_err(Failure::Fatal)?;
        let process = Process::spawn(&self.lineup.commands[self.index], self.dialogue.clone());
        let connection = Connection::new(process.map_err(Failure::Fatal)?, self.stop);
        greet(self.connection.insert(connection), size, millis(self.lineup.start_ms))
    }

    fn game_info(&self, rule: Rule) -> String {
        let limits = self.limits();
        let mut keys = vec![
            format!("rule {}", rule.code()),
            format!("timeout_turn {}", limits.turn_ms),
            format!("timeout_match {}", limits.match_ms.unwrap_or(0)),
            format!("max_memory {}", limits.memory),
        ];
        if limits.increment_ms > 0 {
            keys.push(format!("time_increment {}", limits.increment_ms));
        }
        keys.extend(limits.nodes.map(|nodes| format!("max_node {nodes}")));
        keys.iter().chain(&limits.info).map(|key| format!("INFO {key}\n")).collect()
    }

    pub(super) fn ask_move(&mut self, position: &Position) -> Result<Answer, Failure> {
        if let Some(function) = &self.limits().function {
            let answer = function.ask_move(position).map_err(Failure::Fatal)?;
            self.usage.add(Usage::of_move(answer.time));
            return Ok(answer);
        }
        let moves = position.moves();
        let request = match moves.last() {
            None => "BEGIN\n".to_owned(),
            Some(last) if self.follows_game => format!("TURN {last}\n"),
            Some(_) => {
                // Field 1 is the side to move, and 2 the side that played the last stone.
                let stones = (moves.iter().enumerate())
                    .map(|(index, point)| format!("{point},{}\n", 1 + (moves.len() - index) % 2));
                format!("BOARD\n{}DONE\n", stones.collect::<String>())
            }
        };
        self.follows_game = true;
        self.ask(&request, &mut |_| false)
    }

    /// The answer is the first line that is no remark, or that `ends_it`.
    pub(super) fn ask(
        &mut self,
        request: &str,
        ends_it: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Answer, Failure> {
        let (limits, tolerance) = (self.limits(), millis(self.lineup.tolerance_ms));
        let used = Duration::from_micros(self.usage.total_us);
        let earned = millis(limits.increment_ms) * self.usage.moves as u32;
        let left = limits
            .match_ms
            .map_or(Duration::MAX, |time| (millis(time) + earned).saturating_sub(used));
        let limit = left.min(millis(limits.turn_ms));
        // A game grants the tolerance once, not on every move.
        let allowed = limit + tolerance.saturating_sub(self.lateness);

        let Some(connection) = &mut self.connection else { unreachable!("the game has started") };
        connection.catch_up();
        while let Some(line) = connection.waiting_line() {
            if !starts_with_any(&line, &REMARKS) && !starts_with_any(&line, &COMPLAINTS) {
                return Err(Failure::printed(&line, "out of turn"));
            }
        }
        let time_left = left.as_millis().min(UNLIMITED_MS);
        let _ = write!(self.pending, "INFO time_left {time_left}\n{request}");
        let mut timer = MoveTimer::start(allowed);
        connection.send(&self.pending);
        self.pending.clear();
        let (mut complaint, mut search_info) = (None, SearchInfo::default());
        while let Some(line) = connection.line(&mut timer)? {
            if starts_with_any(&line, &COMPLAINTS) {
                complaint = Some(line);
            } else if starts_with_any(&line, &[SUGGEST]) {
                connection.send(&format!("PLAY {}\n", line[SUGGEST.len()..].trim_start()));
            } else if starts_with_any(&line, &REMARKS) && !ends_it(&line) {
                search_info.read_line(&line);
            } else {
                let time = timer.elapsed();
                self.usage.add(Usage::of_move(time));
                self.lateness += time.saturating_sub(limit);
                return Ok(Answer { line, time, search_info });
            }
        }
        Err(no_answer("move", allowed, self.lateness, complaint))
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        if let Some(connection) = self.connection.take() {
            let _writing = self.lineup.files.writing(self.index);
            connection.close();
        }
    }
}

fn greet(connection: &mut Connection, size: Size, allowed: Duration) -> Result<(), Failure> {
    connection.send(&match (size.width(), size.height()) {
        (width, height) if width == height => format!("START {width}\n"),
        (width, height) => format!("RECTSTART {width},{height}\n"),
    });
    let mut timer = MoveTimer::start(allowed);
    let mut banner = None;
    while let Some(line) = connection.line(&mut timer)? {
        if line.eq_ignore_ascii_case("OK") {
            return Ok(());
        } else if starts_with_any(&line, &COMPLAINTS) {
            let reason = format!("refused the board with {}", quote(&line));
            return Err(Failure::Forfeit(Ending::Output, reason));
        } else if !starts_with_any(&line, &REMARKS) {
            banner = Some(line);
        }
    }
    Err(no_answer("OK", allowed, Duration::ZERO, banner))
}

fn millis(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.into())
}

fn starts_with_any(line: &str, words: &[&str]) -> bool {
    let starts_with =
        |word: &&str| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    words.iter().any(starts_with)
}

/// The time ran out. An engine that printed something `instead` is faulted for that.
fn no_answer(
    wanted: &str,
    allowed: Duration,
    lateness: Duration,
    instead: Option<String>,
) -> Failure {
    if let Some(line) = instead {
        return Failure::printed(&line, &format!("and no {wanted}"));
    }
    let mut reason = format!("ran out of time: no {wanted} in {} ms", allowed.as_millis());
    if let earlier @ 1.. = lateness.as_millis() {
        reason += &format!(", after {earlier} ms of lateness in this game");
    }
    Failure::Forfeit(Ending::Time, reason)
}

//! The options of `shisan match` that can differ from engine to engine.

use std::num::{NonZeroU32, NonZeroU64};
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};
use serde::Deserialize;

use super::toml_value::{Text, parsed, repeated};
use crate::engine::memory::parse_bytes;
use crate::toolbox::arena::CommandLine;
use crate::toolbox::arena::tournament::{EngineSettings, Function, distinct_names};

const DEFAULT_TURN_MS: u32 = 100;
/// Gomocup's limit.
const DEFAULT_MEMORY: u64 = 350 << 20;
/// Engines read times into 32-bit integers.
const MAX_MS: u32 = i32::MAX as u32;

#[derive(Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "For every engine, or with N: before the value for engine N alone")]
pub(super) struct EngineOptions {
    /// Time for a move [default: 100, if there is no other limit]
    #[arg(long, value_name = "[N:]MS")]
    #[serde(deserialize_with = "repeated")]
    turn_ms: Vec<PerEngine<u32>>,
    /// Seconds for a whole game and the increment, such as 10+0.1, in place of the next two
    #[arg(long, value_name = "[N:]SECONDS[+SECONDS]")]
    #[serde(deserialize_with = "repeated")]
    tc: Vec<PerEngine<TimeControl>>,
    /// Time for a whole game; 0 is no limit
    #[arg(long, value_name = "[N:]MS")]
    #[serde(deserialize_with = "repeated")]
    match_ms: Vec<PerEngine<u32>>,
    /// Time added to --match-ms after each move
    #[arg(long, value_name = "[N:]MS")]
    #[serde(deserialize_with = "repeated")]
    increment_ms: Vec<PerEngine<u32>>,
    /// Nodes for a move, sent as INFO max_node; 0 is no limit
    #[arg(long, value_name = "[N:]NODES")]
    #[serde(deserialize_with = "repeated")]
    nodes: Vec<PerEngine<u64>>,
    /// Memory that the engine is told it has, such as 64M or 2G [default: 350M]
    #[arg(long, value_name = "[N:]SIZE")]
    #[serde(deserialize_with = "repeated")]
    memory: Vec<PerEngine<Memory>>,
    /// A further INFO line, such as thread_num=2
    #[arg(long, value_name = "[N:]KEY=VALUE")]
    #[serde(deserialize_with = "repeated")]
    info: Vec<PerEngine<Info>>,
    /// The folder that the engine runs in, and is looked for in first [default: the current one]
    #[arg(long, value_name = "[N:]DIR")]
    #[serde(deserialize_with = "repeated")]
    dir: Vec<PerEngine<String>>,
    /// A name for the results; without N:, names go to the engines in order
    #[arg(long, value_name = "[N:]NAME")]
    #[serde(deserialize_with = "repeated")]
    name: Vec<PerEngine<String>>,
    /// What plays in place of each command, for a caller of the library.
    #[arg(skip)]
    #[serde(skip)]
    pub(super) functions: Vec<Option<Function>>,
}

/// An `[[engine]]` of a tournament's file: a command, and the same options for it alone.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entrant {
    pub(super) command: String,
    pub(super) name: Option<Text>,
    #[serde(alias = "turn-ms")]
    turn_ms: Option<u32>,
    #[serde(default, deserialize_with = "parsed")]
    tc: Option<TimeControl>,
    #[serde(alias = "match-ms")]
    match_ms: Option<u32>,
    #[serde(alias = "increment-ms")]
    increment_ms: Option<u32>,
    nodes: Option<u64>,
    #[serde(default, deserialize_with = "parsed")]
    memory: Option<Memory>,
    #[serde(default, deserialize_with = "repeated")]
    info: Vec<Info>,
    dir: Option<Text>,
}

impl EngineOptions {
    /// Takes in the options of `entrant`, as those of engine `number`.
    pub(super) fn add(&mut self, number: usize, entrant: Entrant) {
        fn own<T>(
            number: usize,
            values: impl IntoIterator<Item = T>,
        ) -> impl Iterator<Item = PerEngine<T>> {
            values.into_iter().map(move |value| PerEngine { engine: Some(number), value })
        }
        self.turn_ms.extend(own(number, entrant.turn_ms));
        self.tc.extend(own(number, entrant.tc));
        self.match_ms.extend(own(number, entrant.match_ms));
        self.increment_ms.extend(own(number, entrant.increment_ms));
        self.nodes.extend(own(number, entrant.nodes));
        self.memory.extend(own(number, entrant.memory));
        self.info.extend(own(number, entrant.info));
        self.dir.extend(own(number, entrant.dir.map(|dir| dir.0)));
        self.name.extend(own(number, entrant.name.map(|name| name.0)));
    }

    pub(super) fn settings(&self, commands: &[String]) -> Result<Vec<EngineSettings>> {
        let count = commands.len();
        let names = self.names(commands)?;
        let clocks = self.with_time_controls(&self.match_ms, |tc| tc.match_ms)?;
        let increments = self.with_time_controls(&self.increment_ms, |tc| tc.increment_ms)?;
        let settings = commands.iter().zip(names).zip(1..).map(|((command, name), number)| {
            let engine = Choice { number, count };
            let time = |values| engine.last(values).map(|time| time.map(|ms: u32| ms.min(MAX_MS)));
            let match_ms = time(&clocks)?.and_then(NonZeroU32::new).map(u32::from);
            let increment_ms = time(&increments)?.unwrap_or(0);
            ensure!(increment_ms == 0 || match_ms.is_some(), "--increment-ms needs --match-ms");
            let nodes = engine.last(&self.nodes)?.and_then(NonZeroU64::new).map(u64::from);
            // The protocol has no way to say "no limit on a move", and a hang must end somehow.
            let turn_ms = time(&self.turn_ms)?.unwrap_or(match (match_ms, nodes) {
                (Some(match_ms), _) => (match_ms + increment_ms).min(MAX_MS),
                (None, Some(nodes)) => (30_000 + nodes / 10).min(MAX_MS.into()) as u32,
                (None, None) => DEFAULT_TURN_MS,
            });
            Ok(EngineSettings {
                command: command.clone(),
                dir: engine.last(&self.dir)?,
                name,
                turn_ms,
                match_ms,
                increment_ms,
                nodes,
                memory: engine.last(&self.memory)?.map_or(DEFAULT_MEMORY, |memory| memory.0),
                info: engine.all(&self.info)?.map(|info| info.0).collect(),
                function: self.functions.get(number - 1).cloned().flatten(),
            })
        });
        settings.collect()
    }

    /// The `given` values of an option, and its `part` of each `--tc`.
    fn with_time_controls(
        &self,
        given: &[PerEngine<u32>],
        part: fn(TimeControl) -> u32,
    ) -> Result<Vec<PerEngine<u32>>> {
        ensure!(
            self.tc.iter().all(|tc| given.iter().all(|other| other.engine != tc.engine)),
            "--tc sets --match-ms and --increment-ms, so give either it or them"
        );
        let parts = self.tc.iter().map(|tc| PerEngine { engine: tc.engine, value: part(tc.value) });
        Ok(given.iter().cloned().chain(parts).collect())
    }

    fn names(&self, commands: &[String]) -> Result<Vec<String>> {
        let mut names = (commands.iter().zip(1..))
            .map(|(command, number)| {
                let folder = Choice { number, count: commands.len() }.last(&self.dir)?;
                Ok(CommandLine::parse(command, folder.as_deref())?.short_name())
            })
            .collect::<Result<Vec<_>>>()?;
        let mut in_order = 1..;
        for PerEngine { engine, value } in &self.name {
            let number = engine.or_else(|| in_order.next()).unwrap_or(0);
            check_number(number, commands.len())?;
            names[number - 1].clone_from(value);
        }
        Ok(distinct_names(&names))
    }
}

fn check_number(number: usize, count: usize) -> Result<()> {
    ensure!((1..=count).contains(&number), "there is no engine {number}: they are 1 to {count}");
    Ok(())
}

/// Picks the values that hold for engine `number` of `count`.
#[derive(Clone, Copy)]
struct Choice {
    number: usize,
    count: usize,
}

impl Choice {
    /// Those for every engine, then its own.
    fn all<T: Clone>(self, values: &[PerEngine<T>]) -> Result<impl Iterator<Item = T>> {
        for number in values.iter().filter_map(|value| value.engine) {
            check_number(number, self.count)?;
        }
        let meant_for = |engine| values.iter().filter(move |value| value.engine == engine);
        Ok(meant_for(None).chain(meant_for(Some(self.number))).map(|value| value.value.clone()))
    }

    fn last<T: Clone>(self, values: &[PerEngine<T>]) -> Result<Option<T>> {
        // Two values for all look like an attempt at one each, which would silently be no odds.
        let for_all = values.iter().filter(|value| value.engine.is_none()).count();
        ensure!(
            for_all < 2,
            "an option is given twice; for one engine write N:, as in --nodes 2:500"
        );
        Ok(self.all(values)?.last())
    }
}

/// `VALUE` for every engine, or `N:VALUE` for one.
#[derive(Clone)]
struct PerEngine<T> {
    engine: Option<usize>,
    value: T,
}

impl<T: FromStr<Err: Into<Error>>> FromStr for PerEngine<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<PerEngine<T>> {
        let numbered = text.split_once(':').and_then(|(n, value)| Some((n.parse().ok()?, value)));
        let (engine, value) = numbered.map_or((None, text), |(n, value)| (Some(n), value));
        Ok(PerEngine { engine, value: value.parse().map_err(Into::into)? })
    }
}

#[derive(Clone, Copy)]
struct TimeControl {
    match_ms: u32,
    increment_ms: u32,
}

impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<TimeControl> {
        let ms = |seconds: &str| {
            let ms = seconds.trim().parse::<f64>().ok()? * 1000.0;
            let is_whole = (ms - ms.round()).abs() < 1e-3;
            (is_whole && (0.0..=MAX_MS.into()).contains(&ms)).then_some(ms.round() as u32)
        };
        let (game, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (Some(match_ms @ 1..), Some(increment_ms)) = (ms(game), ms(increment)) else {
            bail!(
                "give the seconds for a game and the increment, to the millisecond, such as 10+0.1"
            );
        };
        Ok(TimeControl { match_ms, increment_ms })
    }
}

/// In bytes.
#[derive(Clone)]
struct Memory(u64);

impl FromStr for Memory {
    type Err = Error;

    fn from_str(text: &str) -> Result<Memory> {
        parse_bytes(text).map(Memory)
    }
}

/// A key, a space and a value.
#[derive(Clone)]
struct Info(String);

impl FromStr for Info {
    type Err = Error;

    fn from_str(text: &str) -> Result<Info> {
        let (key, value) = text.split_once('=').unwrap_or_default();
        let is_word = !key.is_empty() && !key.contains(char::is_whitespace);
        ensure!(is_word && !text.contains(char::is_control), "give KEY=VALUE, on one line");
        Ok(Info(format!("{key} {value}")))
    }
}

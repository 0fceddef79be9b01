//! Everything that decides what a match's games are. Shards and resumed runs must agree on it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::schedule::Schedule;
use super::{AdjudicationRule, Function};
use crate::game::{OpeningRule, Rule, Size};
use crate::study::record::{Defaults, one_line};
use crate::toolbox::arena::process::CommandLine;
use crate::toolbox::arena::statistics::Sprt;
use crate::toolbox::arena::wire;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) engines: Vec<EngineSettings>,
    #[serde(with = "wire::rule")]
    pub(crate) rule: Rule,
    #[serde(with = "wire::size")]
    pub(crate) size: Size,
    /// For each two engines that meet.
    pub(crate) games: u32,
    pub(crate) gauntlet: bool,
    #[serde(
        default,
        serialize_with = "write_opening_rule",
        deserialize_with = "read_opening_rule"
    )]
    pub(crate) opening_rule: Option<OpeningRule>,
    pub(crate) draw_after: Option<usize>,
    /// How late an engine's moves may be in one game, all together.
    pub(crate) tolerance_ms: u32,
    /// How long a new process may take to answer START. It alone may differ between runs.
    #[serde(default = "Settings::usual_start_ms")]
    pub(crate) start_ms: u32,
    pub(crate) seed: u64,
    /// The [fingerprint](super::OpeningSuite::fingerprint) of the openings.
    pub(crate) openings: String,
    #[serde(default)]
    pub(crate) shuffle: bool,
    #[serde(default)]
    pub(crate) mirror: bool,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) adjudicate_win: Option<AdjudicationRule>,
    pub(crate) adjudicate_draw: Option<AdjudicationRule>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct EngineSettings {
    pub(crate) command: String,
    /// Its working folder.
    pub(crate) dir: Option<String>,
    pub(crate) name: String,
    pub(crate) turn_ms: u32,
    pub(crate) match_ms: Option<u32>,
    pub(crate) increment_ms: u32,
    pub(crate) nodes: Option<u64>,
    /// In bytes.
    pub(crate) memory: u64,
    /// Further INFO lines, each a key, a space and a value.
    pub(crate) info: Vec<String>,
    /// It plays in place of the command.
    #[serde(skip)]
    pub(crate) function: Option<Function>,
}

impl EngineSettings {
    /// Whether nobody named it, so that its name is its command's, perhaps with its number.
    pub(super) fn is_named_by_command(&self) -> bool {
        let unnumbered = self.name.rsplit_once(" #").map_or(&*self.name, |(name, _)| name);
        CommandLine::split(&self.command).is_ok_and(|command| {
            [&*self.name, unnumbered].contains(&&*one_line(&command.short_name()))
        })
    }
}

/// Names that would be the same get their engine's number.
pub(crate) fn distinct_names(names: &[String]) -> Vec<String> {
    let distinct = |(name, number): (&String, usize)| {
        let is_shared = names.iter().filter(|other| *other == name).count() > 1;
        one_line(&if is_shared { format!("{name} #{number}") } else { name.clone() })
    };
    names.iter().zip(1..).map(distinct).collect()
}

impl Settings {
    pub(crate) const MAX_ENGINES: usize = 100;
    /// Over all pairings.
    pub(crate) const MAX_GAMES: u64 = 100_000_000;

    /// Enough to load PyTorch from a cold disk.
    pub(crate) const fn usual_start_ms() -> u32 {
        60_000
    }

    /// The engines' names for publishing. One that comes from a command loses its arguments.
    pub(crate) fn public_names(&self) -> Vec<String> {
        let name = |engine: &EngineSettings| match CommandLine::split(&engine.command) {
            Ok(command) if engine.is_named_by_command() => command.public_name(),
            _ => engine.name.clone(),
        };
        distinct_names(&self.engines.iter().map(name).collect::<Vec<_>>())
    }

    pub(crate) fn check(&self) -> anyhow::Result<()> {
        let (engines, most) = (self.engines.len(), Settings::MAX_ENGINES);
        anyhow::ensure!((2..=most).contains(&engines), "a match takes 2 to {most} engines");
        anyhow::ensure!(self.sprt.is_none() || engines == 2, "--sprt takes two engines");
        self.sprt.map(Sprt::check).transpose()?;
        let most = Settings::MAX_GAMES;
        anyhow::ensure!(self.schedule().total() <= most, "a match has at most {most} games");
        Ok(())
    }

    pub(super) fn defaults(&self) -> Defaults {
        Defaults { rule: self.rule, size: self.size }
    }

    pub(super) fn schedule(&self) -> Schedule {
        Schedule::new(self.engines.len(), self.gauntlet, self.games)
    }
}

fn write_opening_rule<S: Serializer>(
    rule: &Option<OpeningRule>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    rule.map(|rule| rule.to_string()).serialize(serializer)
}

fn read_opening_rule<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<OpeningRule>, D::Error> {
    Option::<String>::deserialize(deserializer)?
        .map(|name| name.parse().map_err(D::Error::custom))
        .transpose()
}

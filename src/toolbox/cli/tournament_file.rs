//! A tournament's TOML file, whose keys are the options of `shisan match`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use toml::{Table, Value};

use super::match_engines::Entrant;
use super::matches::Rules;
use super::options::warn_of_decoding;
use super::toml_value::Text;
use crate::study::record::{self, Encoding};
use crate::toolbox::arena::tournament::Leagues;
use crate::toolbox::files::read_file;

/// The league of a file that names none.
const ONLY_LEAGUE: &str = "games";

#[derive(Deserialize)]
struct TournamentFile {
    name: Option<Text>,
    #[serde(default)]
    engine: Vec<Entrant>,
    #[serde(default)]
    league: Vec<League>,
    /// The names of those who play in a league that does not say.
    engines: Option<Vec<Text>>,
    #[serde(flatten)]
    options: Table,
}

#[derive(Deserialize)]
struct League {
    name: Text,
    engines: Option<Vec<Text>>,
    #[serde(flatten)]
    options: Table,
}

/// The tournament's name and its leagues', and the rules of each.
pub(super) fn read(path: &Path, encoding: Option<Encoding>) -> Result<(Leagues, Vec<Rules>)> {
    let text = record::decode(&read_file(path)?, encoding);
    warn_of_decoding(path.display(), text.decoding);
    let parse = || {
        let file = TournamentFile::parse(&text.string)?;
        let stem = Text(path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        let leagues = Leagues {
            name: file.name.clone().unwrap_or(stem).0,
            leagues: file.league.iter().map(|league| league.name.0.clone()).collect(),
        };
        leagues.check()?;
        let rules = file
            .league
            .iter()
            .map(|league| file.rules(league).with_context(|| format!("league {}", league.name.0)));
        anyhow::Ok((leagues, rules.collect::<Result<_>>()?))
    };
    parse().with_context(|| path.display().to_string())
}

impl TournamentFile {
    fn parse(text: &str) -> Result<TournamentFile> {
        // Single brackets are a common slip, for which serde's message would name no cure.
        let table: Table = text.parse()?;
        for key in ["engine", "league"] {
            ensure!(table.get(key).is_none_or(Value::is_array), "write each {key} under [[{key}]]");
        }
        let mut file: TournamentFile = toml::from_str(text)?;
        if file.league.is_empty() {
            let name = Text(ONLY_LEAGUE.to_owned());
            file.league.push(League { name, engines: None, options: Table::new() });
        }
        Ok(file)
    }

    fn rules(&self, league: &League) -> Result<Rules> {
        let mut options = Table::new();
        for (key, value) in self.options.iter().chain(&league.options) {
            let option = Table::from_iter([(key.replace('-', "_"), value.clone())]);
            // Each is tried alone, since serde names no key in an error from a flattened struct.
            Rules::deserialize(option.clone())
                .map_err(|error| anyhow!("{key}: {}", error.message()))?;
            options.extend(option);
        }
        let mut rules = Rules::deserialize(options)?;

        let named = |name: &Text| {
            let engine = self.engine.iter().find(|engine| engine.name.as_ref() == Some(name));
            engine.cloned().with_context(|| format!("no [[engine]] is named {:?}", name.0))
        };
        let entrants = match league.engines.as_ref().or(self.engines.as_ref()) {
            Some(names) => names.iter().map(named).collect::<Result<_>>()?,
            None => self.engine.clone(),
        };
        ensure!(
            entrants.len() > 1,
            "it needs at least two engines, each an [[engine]] with a command"
        );
        for (entrant, number) in entrants.into_iter().zip(1..) {
            rules.commands.push(entrant.command.clone());
            rules.engines.add(number, entrant);
        }
        Ok(rules)
    }
}

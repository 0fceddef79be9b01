//! A tournament's TOML file. Its keys are the options of `shisan match`, so each league becomes a
//! command line of that, and is checked as one.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args as _, Command, FromArgMatches};
use toml::{Table, Value};

use super::match_engines::EngineOptions;
use super::matches::Rules;
use super::options::warn_of_decoding;
use crate::arena::tournament::Leagues;
use crate::files::read_file;
use crate::record::{self, Encoding};

/// The league of a file that names none.
const ONLY_LEAGUE: &str = "games";

/// The tournament's name and its leagues', and the rules of each. Keys in `overrides` come last.
pub(super) fn read(
    path: &Path,
    overrides: &Table,
    encoding: Option<Encoding>,
) -> Result<(Leagues, Vec<Rules>)> {
    let text = record::decode(&read_file(path)?, encoding);
    warn_of_decoding(path.display(), text.decoding);
    let parse = || {
        let mut common: Table = text.string.parse()?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = take_text(&mut common, "name")?.unwrap_or_else(|| stem.into_owned());
        let engines = take_tables(&mut common, "engine")?;
        let mut tables = take_tables(&mut common, "league")?;
        if tables.is_empty() {
            tables.push(Table::from_iter([("name".to_owned(), ONLY_LEAGUE.into())]));
        }
        let (mut leagues, mut rules) = (Leagues { name, leagues: Vec::new() }, Vec::new());
        for mut own in tables {
            let name = take_text(&mut own, "name")?.context("each [[league]] needs a name")?;
            let dashed = |(key, value): (&String, &Value)| (key.replace('_', "-"), value.clone());
            let options = common.iter().chain(&own).chain(overrides).map(dashed).collect();
            rules.push(league(options, &engines).with_context(|| format!("league {name}"))?);
            leagues.leagues.push(name);
        }
        leagues.check()?;
        anyhow::Ok((leagues, rules))
    };
    parse().with_context(|| path.display().to_string())
}

fn league(mut options: Table, engines: &[Table]) -> Result<Rules> {
    let named = |name: &Value| {
        let engine = engines.iter().find(|engine| engine.get("name") == Some(name));
        engine.with_context(|| format!("no [[engine]] is named {:?}", name.as_str().unwrap_or("")))
    };
    let entrants: Vec<&Table> = match options.remove("engines") {
        Some(Value::Array(names)) => names.iter().map(named).collect::<Result<_>>()?,
        Some(_) => bail!("engines must be a list of names"),
        None => engines.iter().collect(),
    };
    ensure!(entrants.len() > 1, "it needs at least two engines, each an [[engine]] with a command");

    let parser = Rules::augment_args(Command::new("match").no_binary_name(true));
    let mut words = arguments(&options, "", &parser)?;
    let mut commands = Vec::new();
    for (engine, number) in entrants.into_iter().zip(1..) {
        let mut own = engine.clone();
        let per_engine = EngineOptions::augment_args(Command::new("engine"));
        let mut add = || {
            commands.push(take_text(&mut own, "command")?.context("it has no command")?);
            words.extend(arguments(&own, &format!("{number}:"), &per_engine)?);
            anyhow::Ok(())
        };
        add().with_context(|| format!("engine {number}"))?;
    }
    let words = words.into_iter().chain(["--".to_owned()]).chain(commands);
    let rules =
        parser.try_get_matches_from(words).and_then(|given| Rules::from_arg_matches(&given));
    rules.map_err(|error| {
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        anyhow!("{}", cause.split_whitespace().collect::<Vec<_>>().join(" "))
    })
}

/// The keys of a table as options of `parser`, with `prefix` before each value.
fn arguments(table: &Table, prefix: &str, parser: &Command) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for (key, value) in table {
        let option = key.replace('_', "-");
        let is_known = parser.get_arguments().any(|known| known.get_long() == Some(&option));
        ensure!(is_known, "{key} is not a key that can stand there");
        let plain = |value: &Value| {
            plain(value).with_context(|| format!("{key} cannot take that kind of value"))
        };
        let values = match value {
            Value::Boolean(is_set) => {
                words.extend(is_set.then(|| format!("--{option}")));
                continue;
            }
            Value::Table(pairs) => {
                let pair = |(key, value)| Ok(format!("{key}={}", plain(value)?));
                pairs.iter().map(pair).collect::<Result<_>>()?
            }
            Value::Array(items) if option == "info" => {
                items.iter().map(plain).collect::<Result<_>>()?
            }
            Value::Array(items) => {
                vec![items.iter().map(plain).collect::<Result<Vec<_>>>()?.join(",")]
            }
            value => vec![plain(value)?],
        };
        words.extend(values.into_iter().map(|value| format!("--{option}={prefix}{value}")));
    }
    Ok(words)
}

fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        _ => None,
    }
}

fn take_text(table: &mut Table, key: &str) -> Result<Option<String>> {
    let text = |value| plain(&value).with_context(|| format!("{key} must be text"));
    table.remove(key).map(text).transpose()
}

fn take_tables(table: &mut Table, key: &str) -> Result<Vec<Table>> {
    let tables = table.remove(key).map(Value::try_into).transpose().ok();
    Ok(tables.with_context(|| format!("write each {key} under [[{key}]]"))?.unwrap_or_default())
}

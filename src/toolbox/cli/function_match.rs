//! `shisan match` for a caller whose players may be functions. It stores and prints nothing.

use anyhow::{Result, anyhow};
use clap::Parser;

use super::matches::Rules;
use crate::engine::search::Stop;
use crate::study::record::Record;
use crate::toolbox::arena::Shard;
use crate::toolbox::arena::executor::Executor;
use crate::toolbox::arena::tournament::{Event, Function, RunSettings, Summary};

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Args {
    #[command(flatten)]
    rules: Rules,
}

/// What the command would print, and its games.
pub struct MatchResults {
    /// As with `--json`.
    pub summary: serde_json::Value,
    /// As without.
    pub text: String,
    /// In the order of play.
    pub games: Vec<Record>,
}

/// Plays a game at a time. Where `functions` has one, it stands in for the command in that place.
pub fn play_match(
    arguments: Vec<String>,
    functions: Vec<Option<Function>>,
    stop: &Stop,
) -> Result<MatchResults> {
    let Args { mut rules } = Args::try_parse_from(arguments).map_err(|error| {
        let text = error.to_string();
        anyhow!("{}", text.lines().next().unwrap_or_default().trim_start_matches("error: "))
    })?;
    rules.engines.functions = functions;
    let (mut tournament, mut games) = (rules.tournament(Shard::WHOLE)?, Vec::new());
    let run_settings = RunSettings {
        executor: Executor::Threads(1),
        is_watched: false,
        keeps_logs: false,
        keeps_going: false,
    };
    tournament.run(run_settings, stop, |event| {
        if let Event::Finished(played, _) = event {
            games.push(played.record.clone());
        }
    })?;
    let summary = Summary::of(tournament.tally());
    Ok(MatchResults { summary: serde_json::to_value(&summary)?, text: summary.to_string(), games })
}

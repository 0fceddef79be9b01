//! A finished game of a match, and the line of SGF that stores it.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::games_file::DAMAGED;
use crate::game::Color;
use crate::study::record::{self, GameResult, NodeId, Record};

/// The root property that holds a game's [`Metadata`], as JSON.
const METADATA: &str = "MATCH";

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Five,
    Draw,
    /// Both engines agreed on the result.
    Adjudicated,
    Time,
    Crash,
    IllegalMove,
    /// Rubbish, or a flood.
    Output,
    /// A forbidden point in renju: a loss on the board, not a forfeit.
    Foul,
}

impl Ending {
    /// Those that are the loser's own fault, in the order of the results.
    pub(super) const FAULTS: [Ending; 5] =
        [Ending::Time, Ending::Crash, Ending::IllegalMove, Ending::Output, Ending::Foul];

    pub(crate) fn is_forfeit(self) -> bool {
        !matches!(self, Ending::Five | Ending::Draw | Ending::Foul | Ending::Adjudicated)
    }
}

/// The time that an engine took over its answers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) moves: u64,
    pub(crate) total_us: u64,
    pub(super) longest_us: u64,
}

impl Usage {
    pub(super) fn of_move(time: Duration) -> Usage {
        let micros = time.as_micros() as u64;
        Usage { moves: 1, total_us: micros, longest_us: micros }
    }

    pub(super) fn add(&mut self, other: Usage) {
        self.moves = self.moves.saturating_add(other.moves);
        self.total_us = self.total_us.saturating_add(other.total_us);
        self.longest_us = self.longest_us.max(other.longest_us);
    }
}

/// What the results need to know of a game. Its pairs are black's, then white's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Metadata {
    pub(crate) number: u64,
    pub(crate) engines: [usize; 2],
    /// The engine that lost, unless it was a draw.
    pub(crate) loser: Option<usize>,
    pub(crate) ending: Ending,
    pub(crate) usage: [Usage; 2],
    /// The end of the dialogue with an engine that forfeited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) last_lines: Vec<String>,
}

pub(crate) struct FinishedGame {
    pub(crate) metadata: Metadata,
    /// Its comment says how it ended.
    pub(crate) record: Record,
    /// The whole dialogue, if it is to be kept.
    pub(super) log: Option<String>,
}

impl FinishedGame {
    pub(super) fn read(game: &[u8], settings: &Settings) -> Result<FinishedGame> {
        // The parser's own message would count lines from this one.
        let read = || {
            let record = record::open(game, None).ok()?.games(settings.defaults()).next()?.ok()?;
            let (_, json) =
                record.header.properties.iter().find(|(name, _)| **name == *METADATA)?;
            let metadata = serde_json::from_str(json).ok()?;
            Some(FinishedGame { metadata, record, log: None })
        };
        read().context(DAMAGED)
    }

    /// One line on who played, who won and why.
    pub(crate) fn describe(&self) -> String {
        let result = match self.record.header.result() {
            Some(GameResult::Win(Color::Black)) => "1-0",
            Some(GameResult::Win(Color::White)) => "0-1",
            _ => "draw",
        };
        let ([black, white], number) = (&self.record.header.players, self.metadata.number + 1);
        format!("game {number}: {black} - {white} {result} ({})", self.reason())
    }

    /// That line, and under it the last lines of a forfeit.
    pub(crate) fn explain(&self) -> String {
        self.metadata.last_lines.iter().fold(self.describe(), |text, line| text + "\n" + line)
    }

    fn reason(&self) -> &str {
        self.record.tree[NodeId::ROOT].comment().unwrap_or_default()
    }

    /// The reason without the engine's own words, which may tell of its machine and its files.
    pub(crate) fn public_reason(&self) -> String {
        let Some((before, quoted)) = self.reason().split_once('"') else {
            return self.reason().to_owned();
        };
        let after = quoted.rsplit_once('"').map_or("", |(_, after)| after);
        before
            .strip_suffix(", after ")
            .map_or_else(|| format!("{before}some text{after}"), str::to_owned)
    }

    pub(crate) fn is_forfeit(&self) -> bool {
        self.metadata.ending.is_forfeit()
    }

    pub(super) fn write(&self) -> Result<String> {
        let mut record = self.record.clone();
        // A game that a cluster's worker has sent was read from SGF, and has it already.
        record.header.properties.retain(|(name, _)| **name != *METADATA);
        let root = &mut record.tree[NodeId::ROOT];
        root.set_property(METADATA, &serde_json::to_string(&self.metadata)?);
        Ok(record.to_sgf())
    }
}

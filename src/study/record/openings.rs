//! The games of a file as openings to play on from.

use anyhow::{Context, Result, ensure};

use super::{Defaults, Games, Record};
use crate::game::Point;
use crate::study::problem::{AtGame, AtLine};

/// Openings are all held at once, so this bounds memory however short they are.
const MAX_OPENINGS: usize = 2_000_000;

impl Games<'_> {
    /// How a message names the latest game: by its number, or in a list by its line.
    pub(crate) fn place(&self) -> String {
        self.log
            .line
            .map_or_else(|| AtGame(self.log.game).to_string(), |line| AtLine(line).to_string())
    }

    /// The main line of every game, which must fit the default board and rule, and leave play.
    /// Leaving one out would change a match, so any fault is an error.
    pub(crate) fn openings(&mut self) -> Result<Vec<Vec<Point>>> {
        let mut openings = Vec::new();
        while let Some(record) = self.next() {
            ensure!(
                openings.len() < MAX_OPENINGS,
                "it is over the limit of {MAX_OPENINGS} openings"
            );
            let record = record?;
            if record.tree.has_variations() {
                self.log.warn("only its main line is an opening, and not its variations");
            }
            openings.push(opening(&record, self.defaults).with_context(|| self.place())?);
        }
        ensure!(!openings.is_empty(), "there is no opening in it");
        Ok(openings)
    }
}

fn opening(record: &Record, Defaults { rule, size }: Defaults) -> Result<Vec<Point>> {
    let stated = record.header.size;
    ensure!(stated == size, "the opening is for {stated}, and the board is {size}");
    let line = record.main_line().by_turns().filter(|line| line.points().len() == line.moves.len());
    let position = line.context("the opening is no list of stones by turns")?.position(rule)?;
    ensure!(position.outcome().is_none(), "the opening ends the game");
    Ok(position.moves().to_vec())
}

//! The input and the options that the analysis commands share.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::games::{Input, Reading};
use super::options::{EncodingOption, ms_parser, nodes_parser};
use crate::game::{Outcome, Position, Rule, Size};
use crate::study::record::{Defaults, Format, Line, Record, list};
use crate::study::review::LegalLine;
use crate::toolbox::files::is_standard;

#[derive(clap::Args)]
pub(super) struct Options {
    /// Moves such as h8i9i7; an opening such as kagetsu or D4; a file of games or positions; or - for standard input
    pub(super) input: String,
    /// Take the position after N moves [default: the last]
    #[arg(long = "move", value_name = "N")]
    pub(super) after: Option<usize>,
    /// freestyle, standard, renju, caro or caro-exact [default: the file's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, unless the file states one
    #[arg(long, default_value = "15", value_parser = super::parse_size)]
    size: Size,
    /// Milliseconds for each position
    #[arg(long, value_parser = ms_parser())]
    pub(super) ms: Option<Duration>,
    /// Nodes for each position; without --ms, the result is repeatable
    #[arg(long, value_parser = nodes_parser())]
    pub(super) nodes: Option<u64>,
    /// Print one JSON object a line
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    encoding: EncodingOption,
}

impl Options {
    /// The time for each position: `default`, unless some limit was given.
    pub(super) fn time(&self, default: Duration) -> Option<Duration> {
        self.ms.or(self.nodes.is_none().then_some(default))
    }

    /// Opens the input, if it is a file. The moves that it may be instead need no opening.
    pub(super) fn open(&self) -> Result<Option<Input>> {
        let path = Path::new(&self.input);
        // In `1.h8,2.i9` the dots follow move numbers.
        let ending = self.input.rsplit_once('.').map_or("", |(_, ending)| ending);
        let has_ending = !ending.is_empty() && ending.chars().all(char::is_alphabetic);
        let is_path = is_standard(path)
            || path.exists()
            || self.input.contains(['/', '\\'])
            || (has_ending && list::read_position(&self.input, self.size).is_err());
        is_path.then(|| self.open_file(path)).transpose()
    }

    pub(super) fn open_file(&self, path: &Path) -> Result<Input> {
        let input = Input::open(path, self.encoding)?;
        if self.rule.is_none() && input.format() == Some(Format::Lib) {
            super::warn(
                "a library names no rule, and was taken as freestyle; --rule gives another",
            );
        }
        Ok(input)
    }

    pub(super) fn read<'a>(&self, input: Option<&'a mut Input>) -> Result<Reading<'a>> {
        let defaults = Defaults { rule: self.rule.unwrap_or(Rule::Freestyle), size: self.size };
        Ok(match input {
            Some(input) => input.read(defaults),
            None => Reading::of(list::read_position(&self.input, self.size)?),
        })
    }

    /// A record's main line up to the move that the options pick. The record is given its rule.
    pub(super) fn game(&self, record: &mut Record) -> Result<LegalLine> {
        let (rule, line) = (self.rule(record), record.main_line());
        record.header.set_rule(rule);
        // The order of a puzzle's stones may make a foul, which then was never played.
        let line = line.by_turns().filter(|line| line.position(rule).is_ok()).unwrap_or(line);
        LegalLine::new(self.cut(line)?, rule).with_context(|| format!("under the {rule} rule"))
    }

    /// The position that the options pick, which has play left in it, and its moves as text.
    pub(super) fn position(&self, record: &Record) -> Result<(Position, String)> {
        let (rule, line) = (self.rule(record), record.main_line());
        let line = self.cut(line.by_turns().unwrap_or(line))?;
        let is_set_up = line.moves.last().is_some_and(|(_, node)| node.is_none());
        let pick = || {
            let has_five = line.start(rule)?.standing_five().is_some();
            ensure!(!has_five, "a five stands among the stones that are set up");
            let (position, points) = match line.position(rule) {
                // The stone that happens to be set up last is no foul.
                Ok(position)
                    if is_set_up && matches!(position.outcome(), Some(Outcome::Foul(_))) =>
                {
                    (line.diagram(rule).unwrap_or(position), line.points())
                }
                Ok(position) => (position.clone(), position.moves().to_vec()),
                Err(error) => (line.diagram(rule).ok_or(error)?, line.points()),
            };
            if let Some(outcome) = position.outcome() {
                let (winner, last) = (outcome.winner(), line.moves.len());
                let verdict = winner.map_or("drawn".into(), |winner| format!("won by {winner}"));
                bail!("it is {verdict}: the game ends at move {last}; pick an earlier --move");
            }
            Ok((position, list::write_pos(&points, record.header.size)))
        };
        pick().with_context(|| format!("under the {rule} rule"))
    }

    pub(super) fn rule(&self, record: &Record) -> Rule {
        self.rule.or(record.header.rule()).unwrap_or(Rule::Freestyle)
    }

    fn cut(&self, mut line: Line) -> Result<Line> {
        let length = line.moves.len();
        let after = self.after.unwrap_or(length);
        ensure!(after <= length, "--move {after} is past the game's {length} moves");
        line.moves.truncate(after);
        Ok(line)
    }
}

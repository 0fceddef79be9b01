//! Between the page's games and files.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::position::Setting;
use crate::game::{Rule, Size};
use crate::record::{self, Defaults, Format, NodeId, Record, Writer};

/// The most games of one file that are offered.
const MAX_GAMES: usize = 500;
/// The most bad games of one file that are named.
const MAX_FAULTS: usize = 3;

#[derive(Default, Deserialize, Serialize)]
struct Names {
    black: String,
    white: String,
}

/// By the number of moves played.
type Comments = BTreeMap<usize, String>;

/// A file, and the rule and size that apply where it names none.
pub(super) struct Upload {
    bytes: Vec<u8>,
    rule: Rule,
    size: Size,
}

impl Upload {
    pub(super) fn new(bytes: Vec<u8>, rule: &str, width: &str, height: &str) -> Result<Upload> {
        Ok(Upload { bytes, rule: rule.parse()?, size: Size::new(width.parse()?, height.parse()?)? })
    }

    pub(super) fn games(&self) -> Result<Value> {
        let mut source = record::open(&self.bytes[..])?;
        let mut games = source.games(Defaults { rule: self.rule, size: self.size });
        let (mut offered, mut faults, mut total, mut bad) = (Vec::new(), Vec::new(), 0, 0);
        while let Some(record) = games.next() {
            let warnings = games.take_warnings();
            let offer = |record| {
                if offered.len() < MAX_GAMES {
                    offered.push(self.describe(&record, warnings).with_context(|| games.place())?);
                }
                Ok(())
            };
            match record.and_then(offer) {
                Ok(()) => total += 1,
                Err(error) => {
                    faults.extend((bad < MAX_FAULTS).then(|| format!("{error:#}")));
                    bad += 1;
                }
            }
        }
        if bad > MAX_FAULTS {
            faults.push(format!("{} more games cannot be read", bad - MAX_FAULTS));
        }
        faults.extend(games.take_warnings());
        match (total, sentence(faults)) {
            (0, faults) => Err(anyhow!(faults.unwrap_or("there is no game in it".to_owned()))),
            (_, faults) => Ok(json!({ "games": offered, "total": total, "warning": faults })),
        }
    }

    /// The board holds one line of stones by turns, so it starts after the last pass.
    fn describe(&self, record: &Record, mut warnings: Vec<String>) -> Result<Value> {
        let mut line = record.main_line();
        // Passes at the end would leave no move to look back at.
        if let Some(last) = line.moves.iter().rposition(|(played, _)| played.point.is_some()) {
            line.moves.truncate(last + 1);
        }
        // A game that goes on past its end under one rule was played under another.
        let mut rules = record.header.rule().into_iter().chain([self.rule]).chain(Rule::ALL);
        let position = rules
            .find_map(|rule| line.position(rule).ok())
            .context("no rule allows these moves")?;
        let before = line.points().len() - position.moves().len();
        if before > 0 {
            warnings.push("the board has no pass, so it starts after the last one".to_owned());
        }
        if record.tree.has_variations() {
            warnings.push("the board shows the main line, without the variations".to_owned());
        }
        let (mut comments, mut stones) = (Comments::new(), 0usize);
        for node in record.tree.main_line().map(|id| &record.tree[id]) {
            stones += usize::from(node.played.is_some_and(|played| played.point.is_some()));
            if let Some(text) = node.comment() {
                let comment = comments.entry(stones.saturating_sub(before)).or_default();
                comment.extend([if comment.is_empty() { "" } else { "\n" }, text]);
            }
        }
        let [black, white] = record.header.players.clone();
        let mut game = json!(Setting::of(&position));
        game["names"] = json!(Names { black, white });
        game["comments"] = json!(comments);
        game["warning"] = json!(sentence(warnings));
        Ok(game)
    }
}

fn sentence(parts: Vec<String>) -> Option<String> {
    (!parts.is_empty()).then(|| parts.join("; "))
}

#[derive(Deserialize)]
pub(super) struct Download {
    format: String,
    position: Setting,
    #[serde(default)]
    names: Names,
    #[serde(default)]
    comments: Comments,
}

impl Download {
    /// The file's text, and a warning of what it lacks.
    pub(super) fn file(&self) -> Result<Value> {
        let mut formats = [Format::Pos, Format::Psq, Format::Sgf].into_iter();
        let format = formats
            .find(|format| format.name() == self.format)
            .context("the formats are pos, psq and sgf")?;
        let mut record = Record::of(&self.position.judge()?);
        record.header.players = [self.names.black.clone(), self.names.white.clone()];
        let nodes: Vec<NodeId> = record.tree.main_line().collect();
        for (&id, comment) in
            self.comments.iter().filter_map(|(&count, comment)| Some((nodes.get(count)?, comment)))
        {
            record.tree[id].add_comment(comment);
        }
        let mut writer = Writer::new(format);
        let text = writer.write(&record)?;
        Ok(json!({ "text": text, "warning": writer.warning() }))
    }
}

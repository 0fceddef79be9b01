//! A game of the page as a file.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Comments, Facts, Names};
use crate::study::record::{Format, NodeId, Record, Writer};
use crate::study::requests::position::Setting;
use crate::study::requests::steps::{self, Step};

#[derive(Deserialize)]
pub(crate) struct Download {
    #[serde(default)]
    format: String,
    /// Of a library.
    encoding: Option<String>,
    position: Setting,
    /// A whole tree, in place of the position's moves.
    steps: Option<Vec<Step>>,
    #[serde(default)]
    names: Names,
    #[serde(default)]
    facts: Facts,
    #[serde(default)]
    comments: Comments,
}

impl Download {
    /// The file's text or else its bytes, and a warning of what it lacks.
    pub(in crate::study::requests) fn file(self) -> Result<Value> {
        let mut formats = [Format::Pos, Format::Psq, Format::Sgf, Format::Lib].into_iter();
        let format = formats
            .find(|format| format.name() == self.format)
            .context("the formats are pos, psq, sgf and lib")?;
        let mut writer = Writer::new(format, self.encoding.as_deref().map(str::parse).transpose()?);
        let text = writer.write(&self.record()?)?;
        Ok(json!({ "text": text, "bytes": writer.end()?, "warning": writer.warning() }))
    }

    pub(crate) fn record(self) -> Result<Record> {
        let (mut record, rule) = self.position.record()?;
        if let Some(steps) = &self.steps {
            steps::plant(steps, &mut record)?;
        }
        let (header, facts) = (&mut record.header, self.facts);
        header.players = [self.names.black, self.names.white];
        (header.rule, header.result, header.date) = (facts.rule, facts.result, facts.date);
        (header.event, header.round, header.properties) =
            (facts.event, facts.round, facts.properties);
        header.set_rule(rule);
        let nodes: Vec<NodeId> = record.tree.main_line().collect();
        for (&count, comment) in self.comments.range(..nodes.len()) {
            record.tree[nodes[count]].add_comment(comment);
        }
        Ok(record.with_result())
    }
}

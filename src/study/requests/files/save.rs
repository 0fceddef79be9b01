//! A game of the page as a file, or as a picture.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Facts, Names};
use crate::study::problem::Problem;
use crate::study::record::{Format, Record, Writer};
use crate::study::requests::position::Setting;
use crate::study::requests::steps::{self, Step};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Download {
    #[serde(default)]
    format: String,
    /// Of a library.
    encoding: Option<String>,
    position: Setting,
    /// A whole tree, in place of the position's moves.
    steps: Option<Vec<Step>>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    names: Names,
    #[serde(default)]
    #[cfg_attr(test, ts(optional, type = "Partial<AllFacts>"))]
    facts: Facts,
}

/// A file's text or else its bytes, and warnings of what it lacks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Saved {
    text: String,
    bytes: Vec<u8>,
    warnings: Vec<Problem>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PictureRequest {
    game: Download,
    numbered: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Picture {
    svg: String,
}

impl PictureRequest {
    pub(crate) fn picture(self) -> Result<Picture> {
        Ok(Picture { svg: self.game.record()?.draw(usize::MAX, self.numbered)? })
    }
}

impl Download {
    pub(crate) fn file(self) -> Result<Saved> {
        let mut formats = [Format::Pos, Format::Psq, Format::Sgf, Format::Lib].into_iter();
        let format = formats
            .find(|format| format.name() == self.format)
            .context("the formats are pos, psq, sgf and lib")?;
        let mut writer = Writer::new(format, self.encoding.as_deref().map(str::parse).transpose()?);
        let text = writer.write(&self.record()?)?;
        let warnings = writer.coded_warnings().iter().map(Problem::of).collect();
        Ok(Saved { text, bytes: writer.end()?, warnings })
    }

    pub(crate) fn record(self) -> Result<Record> {
        let mut record = self.position.record()?;
        let rule = record.rule();
        if let Some(steps) = &self.steps {
            steps::plant(steps, &mut record)?;
        }
        let (header, facts) = (&mut record.header, self.facts);
        header.players = [self.names.black, self.names.white];
        (header.rule, header.result, header.date) = (facts.rule, facts.result, facts.date);
        (header.event, header.round, header.properties) =
            (facts.event, facts.round, facts.properties);
        header.set_rule(rule);
        Ok(record.with_result())
    }
}

//! A position's analysis in our SGF, where it keeps its sources and efforts.
//!
//! The value is a checksum of the position and the text, and then the text, which is JSON. If an
//! editor has changed the moves, the rule or the text, the scores count as any other import.

use super::analysis::Analysis;
use super::store::to_json;
use super::{Evaluation, Source};

pub(super) const ANALYSIS: &str = "XE";
/// The mark of the move that leads to a position, which a label cannot give if there is no such move.
pub(super) const MARK: &str = "XM";
/// On the root of a tree that is a book, with the version of this format.
pub(super) const BOOK: [&str; 2] = ["XB", "2"];
/// SGF's own property for a score, which is black's.
pub(super) const VALUE: &str = "V";

fn checksum(key: &[u8], text: &str) -> String {
    format!("{:08x}", crc32fast::hash(&[key, text.as_bytes()].concat()))
}

pub(super) fn write(key: &[u8], analysis: &Analysis) -> String {
    let mut own = Analysis { backed_up: None, distance: 0, ..analysis.clone() };
    // "All other moves lose" would be false once an editor has cut a variation.
    if own.rest.take_if(|rest| rest.score.is_loss()).is_some() {
        match analysis.value() {
            Some(value) if value.score.is_loss() => own.learn(value),
            value => own.rest = value.filter(|value| !value.score.is_forced()),
        }
    }
    let text = to_json(&own);
    format!("{} {text}", checksum(key, &text))
}

pub(super) fn read(key: &[u8], value: &str) -> Option<Analysis> {
    let (sum, text) = value.split_once(' ')?;
    let analysis: Analysis = serde_json::from_str(text).ok()?;
    if sum == checksum(key, text) {
        return Some(analysis);
    }
    let mut imported = Analysis::default();
    for stated in [analysis.estimate, analysis.result, analysis.claim].into_iter().flatten() {
        imported.learn(Evaluation { source: Source::Import, network: None, ..stated });
    }
    Some(imported)
}

//! What people have written on a position, and how two accounts of it are joined.

use std::collections::{BTreeMap, BTreeSet};

use ahash::{AHashMap, AHashSet};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Notes {
    /// On the move that led here, in Yixin's letters: `!` always play, `x` never play, `d` draws.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mark: Option<char>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) comment: String,
    /// By the code of a point, as the key has the position turned.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) labels: BTreeMap<u16, String>,
    /// Those of [`FLAGS`] that it has.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) flags: BTreeSet<String>,
    /// Whether it only lies on the way to a position that was analysed, so that nobody recommends it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_waypoint: bool,
}

/// The SGF properties that stand for RenLib's marked move and start position.
pub(super) const FLAGS: [&str; 2] = ["HO", "XS"];

impl Notes {
    /// Keeps the texts of all, each once. The time is linear in their length.
    pub(super) fn join<'a>(&mut self, others: impl Iterator<Item = &'a Notes>) {
        let (mut comments, mut labels) = (Vec::new(), AHashMap::<u16, Vec<&str>>::new());
        for other in others {
            self.mark = self.mark.or(other.mark);
            self.flags.extend(other.flags.iter().cloned());
            self.is_waypoint &= other.is_waypoint;
            comments.push(other.comment.as_str());
            other.labels.iter().for_each(|(&at, text)| labels.entry(at).or_default().push(text));
        }
        join_texts(&mut self.comment, &comments, '\n');
        for (point, texts) in labels {
            join_texts(self.labels.entry(point).or_default(), &texts, '/');
        }
    }
}

/// Appends each of `others` that the text does not hold yet. One that holds the text replaces it.
pub(super) fn join_texts(text: &mut String, others: &[&str], separator: char) {
    if others.iter().all(|other| other.is_empty()) {
        return;
    }
    let (old, mut held) = (std::mem::take(text), AHashSet::new());
    for other in [old.as_str()].iter().chain(others).filter(|other| !other.is_empty()) {
        // A text is held if its parts are, each after the same part as here.
        let parts = other.split(separator);
        let pairs = parts.clone().map(Some).zip(parts.clone().skip(1));
        let pieces = parts.map(|part| (None, part)).chain(pairs);
        if pieces.fold(false, |is_new, piece| held.insert(piece) | is_new) {
            let within = |text: &str| format!("{separator}{text}{separator}");
            if text.len() <= other.len() && within(other).contains(&within(text)) {
                text.clear();
            }
            text.extend((!text.is_empty()).then_some(separator));
            text.push_str(other);
        }
    }
}

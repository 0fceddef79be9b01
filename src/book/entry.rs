//! What the book knows of one position, and how two accounts of it are joined.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::Score;

/// No comment grows past this by joining; a book of many games would else quote them all.
const MAX_JOINED_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    /// The games that black won, that were drawn, and that white won.
    pub(crate) games: [u32; 3],
    pub(crate) details: Details,
}

/// It is stored as JSON. Most positions of a book of games have none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) analysis: Option<Analysis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) growth: Option<Growth>,
    /// A person's verdict on the move that led here, in Yixin's letters: `w` wins, `l` loses,
    /// `d` draws, `!` always play, `x` never play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) mark: Option<char>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) comment: String,
    /// By `y * 32 + x`, as the key has the position turned.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) labels: BTreeMap<u16, String>,
}

/// A search of the position, for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Analysis {
    pub(super) score: i16,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    /// Whether the solver has shown the result. Any other forced result is a search's claim.
    pub(crate) proven: bool,
    /// From Yixin's files: 1 if the score is only an upper bound, and 2 if a lower one.
    pub(crate) bound: u8,
}

/// What `grow` has made of a position whose moves it has scored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Growth {
    /// That of the best move, passed up the tree.
    pub(super) score: i16,
    /// The most that a move which has no score yet is thought to be worth.
    pub(super) rest: i16,
    /// How far from best play the nearest unexplored position below lies.
    pub(super) distance: i32,
}

impl Analysis {
    pub(crate) fn new(score: Score, depth: u32, nodes: u64) -> Analysis {
        Analysis { score: score.to_bits(), depth, nodes, ..Analysis::default() }
    }

    pub(crate) fn score(&self) -> Score {
        Score::from_bits(self.score)
    }

    fn weight(&self) -> impl Ord {
        (self.proven, self.score().is_forced(), self.depth, self.bound == 0, self.nodes)
    }
}

impl Entry {
    /// The best that is known, for the side to move.
    pub(crate) fn score(&self) -> Option<Score> {
        let Details { analysis, growth, .. } = &self.details;
        let own =
            analysis.filter(|own| own.bound == 0 || own.score().is_forced()).map(|own| own.score());
        own.filter(|own| own.is_forced())
            .or(growth.map(|growth| Score::from_bits(growth.score)))
            .or(own)
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.details.analysis.is_some_and(|analysis| analysis.proven)
    }

    pub(crate) fn depth(&self) -> u32 {
        self.details.analysis.map_or(0, |analysis| analysis.depth)
    }
}

impl Details {
    /// Takes the analysis, unless the one at hand is deeper.
    pub(super) fn learn(&mut self, analysis: Analysis) {
        if self.analysis.is_none_or(|known| known.weight() < analysis.weight()) {
            self.analysis = Some(analysis);
        }
    }

    /// Keeps the deeper analysis, and the texts of both.
    pub(super) fn join(&mut self, other: Details) {
        other.analysis.into_iter().for_each(|analysis| self.learn(analysis));
        self.growth =
            [other.growth, self.growth].into_iter().flatten().max_by_key(|growth| growth.distance);
        self.mark = self.mark.or(other.mark);
        join_text(&mut self.comment, &other.comment, "\n");
        for (point, label) in other.labels {
            join_text(self.labels.entry(point).or_default(), &label, "/");
        }
    }
}

fn join_text(text: &mut String, more: &str, separator: &str) {
    let holds = |whole: &str, part: &str| {
        part.is_empty()
            || [separator, whole, separator]
                .concat()
                .contains(&[separator, part, separator].concat())
    };
    if holds(more, text) {
        more.clone_into(text);
    } else if !holds(text, more) && text.len() < MAX_JOINED_BYTES {
        text.extend([separator, more]);
    }
}

//! A score, with its source and the effort behind it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::nnue::Network;
use crate::game::Score;

/// A search that is at most this much shallower than another, or has at least this part of its
/// nodes, is taken as seriously.
const DEPTH_SLACK: u32 = 2;
pub(super) const NODES_SLACK: u64 = 4;

/// Where a score comes from, the least trusted first.
///
/// [`Evaluation`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Source {
    /// Another program's file.
    Import,
    /// This engine's search.
    Search,
    /// A mark that a person set.
    Person,
    /// The solver, or the rules at the end of a game. Only such a result is proven.
    Solver,
}

/// Tells networks apart: the low half of the checksum that ends a network's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct NetworkId(u32);

/// Yixin's files have scores that are only bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Bound {
    Upper,
    Lower,
}

/// A score in the book. A forced result of unknown length counts as taking every empty point.
///
/// ```
/// use shisan::book::{Book, Source};
/// use shisan::{Engine, Limits, Stop};
///
/// let folder = tempfile::tempdir()?;
/// let (path, position) = (folder.path().join("my.book"), "h8i9".parse()?);
/// let (mut engine, mut limits) = (Engine::new(), Limits::default());
/// limits.depth = Some(2);
/// engine.use_book(Book::open_or_create(&path)?, |error| eprintln!("{error}"));
/// engine.search(&position, &limits, &Stop::default(), |_| {})?;
/// let stored = Book::open(&path)?.page(&position)?.facts.and_then(|facts| facts.evaluation());
/// assert!(stored.is_some_and(|stored| stored.source == Source::Search && !stored.is_proven()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evaluation {
    /// What the position is worth.
    #[serde(with = "score_bits")]
    pub score: Score,
    /// Where that comes from.
    pub source: Source,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) network: Option<NetworkId>,
    /// The depth of its search, or 0 if that is unknown.
    #[serde(default)]
    pub depth: u32,
    /// The nodes of its search.
    #[serde(default)]
    pub nodes: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) bound: Option<Bound>,
}

impl Evaluation {
    /// With no effort recorded.
    pub(crate) fn new(score: Score, source: Source) -> Evaluation {
        Evaluation { score, source, network: None, depth: 0, nodes: 0, bound: None }
    }

    /// Whether the solver, or the end of a game, has shown it.
    pub fn is_proven(self) -> bool {
        self.source == Source::Solver
    }

    /// Whether it is a forced result that this program has not found itself.
    pub fn is_claim(self) -> bool {
        self.score.is_forced() && matches!(self.source, Source::Import | Source::Person)
    }

    /// `win`, `loss` or `draw`, unless it is an estimate.
    pub fn result(self) -> Option<&'static str> {
        match self.score {
            score if score.is_win() => Some("win"),
            score if score.is_loss() => Some("loss"),
            _ => self.is_proven().then_some("draw"),
        }
    }

    /// As the side that moved into the position sees it.
    pub(super) fn for_mover(self) -> Evaluation {
        Evaluation { score: -self.score.delayed(1), ..self }
    }

    /// Of the position after a move that has this score.
    pub(super) fn after_move(self) -> Evaluation {
        Evaluation { score: -self.score.delayed(-1), depth: self.depth.saturating_sub(1), ..self }
    }

    /// Whether enough effort went into it to overrule `other`.
    pub(super) fn measures_up_to(self, other: Evaluation) -> bool {
        match (self.source, other.source) {
            (Source::Person | Source::Solver, _) => true,
            (_, Source::Person) => false,
            _ => {
                self.depth.saturating_add(DEPTH_SLACK) >= other.depth
                    || (other.nodes > 0 && self.nodes.saturating_mul(NODES_SLACK) >= other.nodes)
            }
        }
    }

    /// Of two accounts of one position, the greater stays. The order is total, so it does not
    /// matter which came first.
    pub(super) fn weight(&self) -> impl Ord + use<> {
        let Evaluation { score, source, network, depth, nodes, bound } = *self;
        let quickness = score.plies().map(std::cmp::Reverse);
        let authority = source.max(Source::Search);
        (authority, bound.is_none(), quickness, depth, nodes, source, score, network, bound)
    }
}

impl NetworkId {
    pub(crate) fn of(network: &Network) -> NetworkId {
        let checksum = *network.to_bytes().last_chunk().expect("a file ends in its checksum");
        NetworkId(u64::from_le_bytes(checksum) as u32)
    }
}

impl fmt::Display for NetworkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Source::Import => "import",
            Source::Search => "search",
            Source::Person => "person",
            Source::Solver => "solver",
        })
    }
}

/// A score from a file, brought within the range of ours.
pub(super) fn checked_score(bits: i64) -> Score {
    let score = Score::from_bits(bits.clamp(-30_000, 30_000) as i16);
    if score.is_forced() { score } else { Score::estimate(score.above(Score::DRAW)) }
}

pub(super) mod score_bits {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::game::Score;

    pub(in crate::toolbox::book) fn serialize<S: Serializer>(
        score: &Score,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.serialize_i16(score.to_bits())
    }

    pub(in crate::toolbox::book) fn deserialize<'a, D: Deserializer<'a>>(
        from: D,
    ) -> Result<Score, D::Error> {
        i64::deserialize(from).map(super::checked_score)
    }
}

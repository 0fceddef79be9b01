//! A position of the book, with its moves.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use super::entry::Entry;
use super::game::result_index;
use super::graph::is_plain;
use super::key::{Diagram, key_of};
use super::proving::ending;
use super::{Book, Evaluation, PlayerFilter, Result, Source, YixinRecord};
use crate::game::{Color, Point, Position, Score, Size, Twins};
use crate::study::labelled::rounded;

/// A position of the book, with its moves. Scores and results are those of the side to move.
///
/// [The module](super) has an example.
pub struct Page {
    size: Size,
    to_move: Color,
    /// `None` if the book does not have the position.
    pub facts: Option<Facts>,
    /// One of each set of symmetric moves: the best first, and then the most played.
    pub moves: Vec<BookMove>,
}

/// A point that leads to a position of the book, or has a label.
///
/// [The module](super) has an example.
pub struct BookMove {
    /// The point.
    pub point: Point,
    /// It and the points that are symmetric to it.
    pub twins: BTreeSet<Point>,
    /// The text on the point, which may be empty.
    pub label: String,
    /// Of the position after it, for its player.
    pub facts: Option<Facts>,
    /// The score that its place in the list is due to, if any rests on more than a claim.
    pub(super) rank: Option<Score>,
}

/// What the book knows of a position, as one player sees it.
///
/// [The module](super) has an example.
pub struct Facts {
    pub(super) entry: Entry,
    pub(super) empty_points: usize,
    viewer: Color,
    /// Whether the viewer has just moved, and is not to move.
    has_moved: bool,
}

impl Facts {
    /// The games won, drawn and lost.
    pub fn results(&self) -> [u32; 3] {
        let [black, draws, white] = self.entry.games;
        if self.viewer == Color::Black { [black, draws, white] } else { [white, draws, black] }
    }

    /// How many games reached it.
    pub fn games(&self) -> u64 {
        self.entry.games.map(u64::from).iter().sum()
    }

    fn seen(&self, evaluation: Option<Evaluation>) -> Option<Evaluation> {
        evaluation.map(|own| if self.has_moved { own.for_mover() } else { own })
    }

    /// The best that is known, which may be an unchecked [claim](Evaluation::is_claim).
    pub fn evaluation(&self) -> Option<Evaluation> {
        self.seen(self.entry.analysis().shown(self.empty_points))
    }

    /// The best that is known without any claim.
    pub fn value(&self) -> Option<Evaluation> {
        self.seen(self.entry.analysis().value())
    }

    /// A forced result that is claimed, and neither shown nor refuted.
    pub fn claim(&self) -> Option<Evaluation> {
        self.seen(self.entry.analysis().open_claim())
    }

    /// In Yixin's letters, for the move that led here: `w` or `l` for a claim, `d` for a draw, `!`
    /// always play, `x` never play.
    pub fn mark(&self) -> Option<char> {
        let letter = |claim: Evaluation| match claim.score.is_win() == self.has_moved {
            true => 'w',
            false => 'l',
        };
        self.entry.notes().mark.or(self.claim().map(letter))
    }

    /// The comment, which may be empty.
    pub fn comment(&self) -> &str {
        self.entry.notes.as_ref().map_or("", |notes| &notes.comment)
    }

    pub(crate) fn in_yixins_terms(&self) -> YixinRecord {
        YixinRecord::of(&self.entry, self.empty_points)
    }
}

impl BookMove {
    pub(super) fn of(&self, read: impl Fn(&Facts) -> Option<Evaluation>) -> Option<Evaluation> {
        self.facts.as_ref().and_then(read)
    }

    /// Wins that are shown come first, then those that are claimed, and losses last.
    fn order(&self) -> impl Ord + use<> {
        let (shown, games) = (self.of(Facts::evaluation), self.facts.as_ref().map(Facts::games));
        let class = shown.map_or(0, |shown| match (shown.score.is_win(), shown.score.is_loss()) {
            (true, _) => 1 + i32::from(!shown.is_claim()) + i32::from(shown.is_proven()),
            (_, true) => -1 - i32::from(!shown.is_claim()),
            _ => 0,
        });
        Reverse((class, self.rank, shown.map(|shown| (shown.score, shown.depth)), games))
    }
}

impl Book {
    /// What the book knows of a position, for the side to move.
    pub(crate) fn facts(&self, position: &Position) -> Result<Option<Facts>> {
        let entry = self.read(|store| store.get(&key_of(position)))?;
        Ok(own_facts(position, entry))
    }

    /// What the book knows of a position and its moves.
    pub fn page(&self, position: &Position) -> Result<Page> {
        self.page_of(position, None)
    }

    /// With a player, the counts are of that player's games, and the moves are those played in them.
    pub fn page_of(&self, position: &Position, player: Option<&PlayerFilter>) -> Result<Page> {
        let (size, to_move) = (position.size(), position.to_move());
        let (diagram, twins) = (Diagram::of(position), Twins::on_board(position));
        if !is_plain(position) {
            return Ok(Page { size, to_move, facts: None, moves: Vec::new() });
        }
        let (mut entry, mut children, passages) = self.read(|store| {
            let passages = player.map(|_| store.passages(position, player)).transpose()?;
            Ok((store.get(&diagram.key())?, store.children(position)?, passages))
        })?;
        if let Some(passages) = &passages {
            let entries = entry.iter_mut().chain(children.iter_mut().map(|child| &mut child.entry));
            entries.for_each(|entry| entry.games = [0; 3]);
            for passage in passages {
                let next = passage.next.map(|point| twins.first(point));
                let child = children.iter_mut().find(|child| Some(child.point) == next);
                let entries = entry.iter_mut().chain(child.map(|child| &mut child.entry));
                entries.for_each(|entry| entry.games[result_index(passage.result)] += 1);
            }
            children.retain(|child| child.entry.games != [0; 3]);
        }
        let own = entry.clone().unwrap_or_default();
        let (analysis, notes) = (own.analysis(), own.notes());
        let label = |point| notes.labels.get(&diagram.label_code(point));
        let new_move = |point, entry: Option<Entry>| BookMove {
            point,
            twins: twins.of(point).collect(),
            label: label(point).cloned().unwrap_or_default(),
            rank: entry.as_ref().and_then(|entry| analysis.rank(&entry.analysis().as_move())),
            facts: entry.map(|entry| Facts {
                entry,
                empty_points: diagram.empty_count() - 1,
                viewer: to_move,
                has_moved: true,
            }),
        };
        let mut moves = Vec::from_iter(
            children.into_iter().map(|child| new_move(child.point, Some(child.entry))),
        );
        if !notes.labels.is_empty() && passages.is_none() {
            for point in size.points().filter(|&at| twins.first(at) == at && label(at).is_some()) {
                if moves.iter().all(|next| next.point != point) {
                    moves.push(new_move(point, None));
                }
            }
        }
        moves.sort_by_cached_key(|next| {
            let games = passages.as_ref().and(next.facts.as_ref()).map(Facts::games);
            (Reverse(games), next.order())
        });
        Ok(Page { size, to_move, facts: own_facts(position, entry), moves })
    }
}

fn own_facts(position: &Position, entry: Option<Entry>) -> Option<Facts> {
    let mut entry = entry?;
    // A foul may leave the same stones as a legal move does, whose analysis is not this game's.
    if let Some(result) = ending(position) {
        *entry.analysis_mut() = super::analysis::Analysis::of(result);
    }
    let (empty_points, viewer) = (position.moves_left(), position.to_move());
    Some(Facts { entry, empty_points, viewer, has_moved: false })
}

/// A page as the toolbox prints it, and as the explorer gets it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookPage"))]
pub(crate) struct PageJson {
    #[serde(flatten)]
    facts: FactsJson,
    #[cfg_attr(test, ts(type = "Color"))]
    to_move: Color,
    /// The most that a move without a score is worth.
    rest: Option<f64>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookMove"))]
struct MoveJson {
    r#move: String,
    points: Vec<String>,
    label: String,
    #[serde(flatten)]
    facts: FactsJson,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookFacts"))]
struct FactsJson {
    games: u64,
    wins: u32,
    draws: u32,
    losses: u32,
    score: Option<String>,
    win_rate: Option<f64>,
    #[cfg_attr(test, ts(type = "'win' | 'loss' | 'draw' | null"))]
    result: Option<&'static str>,
    proven: bool,
    source: Option<Source>,
    network: Option<String>,
    depth: Option<u32>,
    nodes: Option<u64>,
    #[cfg_attr(test, ts(type = "'w' | 'l' | 'd' | '!' | 'x' | null"))]
    mark: Option<char>,
    comment: String,
}

impl Facts {
    fn to_json(&self) -> FactsJson {
        let ([wins, draws, losses], shown) = (self.results(), self.evaluation());
        FactsJson {
            games: self.games(),
            wins,
            draws,
            losses,
            score: shown.map(|shown| shown.score.to_string()),
            win_rate: shown.map(|shown| rounded(shown.score.win_rate())),
            result: shown.and_then(Evaluation::result),
            proven: shown.is_some_and(Evaluation::is_proven),
            source: shown.map(|shown| shown.source),
            network: shown.and_then(|shown| Some(shown.network?.to_string())),
            depth: shown.map(|shown| shown.depth),
            nodes: shown.map(|shown| shown.nodes),
            mark: self.mark(),
            comment: self.comment().to_owned(),
        }
    }
}

impl Page {
    /// The most that a move without a score is worth, if the position has been searched and is not decided.
    pub(crate) fn rest(&self) -> Option<Evaluation> {
        let analysis = self.facts.as_ref()?.entry.analysis();
        analysis.rest.filter(|rest| !analysis.is_decided() && !rest.score.is_win())
    }

    /// Whether the book has neither the position nor any of its moves.
    pub(crate) fn is_empty(&self) -> bool {
        self.facts.is_none() && self.moves.is_empty()
    }

    /// The best move by all but claims.
    pub(crate) fn best_scored(&self) -> Option<Point> {
        let scored = self.moves.iter().filter(|next| next.rank.is_some());
        scored.min_by_key(|next| Reverse(next.rank)).map(|next| next.point)
    }

    pub(crate) fn to_json(&self) -> PageJson {
        let json = |facts: &Option<Facts>| facts.as_ref().map(Facts::to_json).unwrap_or_default();
        let moves = self.moves.iter().map(|next| MoveJson {
            r#move: self.size.label(next.point),
            points: next.twins.iter().map(|&point| self.size.label(point)).collect(),
            label: next.label.clone(),
            facts: json(&next.facts),
        });
        let (to_move, rest) =
            (self.to_move, self.rest().map(|rest| rounded(rest.score.win_rate())));
        PageJson { facts: json(&self.facts), to_move, rest, moves: moves.collect() }
    }
}

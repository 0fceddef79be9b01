//! A book beside an engine: it keeps what searches find, and lends what it knows better.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::key::Diagram;
use super::{Analysis, Book, Move, Page};
use crate::engine::Memory;
use crate::game::{Point, Position, Score, Twins};
use crate::search::{Limits, Line, Report};

/// A move that scores this much below its position is not the one that gave it its score.
const SLACK: i32 = 60;

impl Book {
    /// Stores the lines of a search as moves, unless the book has deeper ones.
    pub(super) fn remember(
        &self,
        position: &Position,
        excluded: &[Point],
        report: &Report,
    ) -> Result<()> {
        if report.depth == 0 && !report.score().is_forced() {
            return Ok(());
        }
        let (mut diagram, twins) = (Diagram::of(position), Twins::on_board(position));
        self.write(|| {
            for Line { score, moves } in &report.lines {
                let nodes = report.nodes / report.lines.len() as u64;
                let analysis =
                    Analysis::new(-score.delayed(-1), report.depth.saturating_sub(1), nodes);
                let key = diagram.peek(moves[0], position.to_move(), Diagram::key);
                self.update(&key, |details| details.learn(analysis))?;
            }
            let saw_all =
                excluded.iter().all(|&point| twins.of(point).any(|twin| !excluded.contains(&twin)));
            let analysis =
                saw_all.then(|| Analysis::new(report.score(), report.depth, report.nodes));
            self.update(&diagram.key(), |details| {
                analysis.into_iter().for_each(|own| details.learn(own))
            })
        })
    }
}

impl Page {
    /// The move to play from the book, if it has one that it thinks well of.
    pub(crate) fn choice(&self) -> Option<&Move> {
        let is_sound = |next: &&Move| {
            let [wins, draws, losses] = next.results();
            let fares_well = match next.score() {
                Some(score) => {
                    !score.is_loss() && self.score().is_none_or(|own| own.above(score) <= SLACK)
                }
                None => self.score().is_none() && (losses == 0 || wins > 0 || draws > 0),
            };
            next.entry.is_some()
                && match next.mark() {
                    Some('!' | 'w') => true,
                    Some('x' | 'l') => false,
                    _ => fares_well,
                }
        };
        // Two games that were never played keep a move with few of its own from looking sure.
        let merit = |next: &&Move| {
            let [wins, draws, losses] = next.results().map(u64::from);
            let share = 1000 * (2 * wins + draws + 1) / (wins + draws + losses + 2);
            Reverse((matches!(next.mark(), Some('!' | 'w')), next.score(), share))
        };
        self.moves.iter().filter(is_sound).min_by_key(merit)
    }
}

/// A book that several engines and threads share.
pub(crate) struct Shelf {
    book: Mutex<Book>,
    /// A shorter search is not worth keeping.
    least_nodes: u64,
    on_error: fn(anyhow::Error),
}

impl Shelf {
    pub(crate) fn new(book: Book, least_nodes: u64, on_error: fn(anyhow::Error)) -> Shelf {
        Shelf { book: Mutex::new(book), least_nodes, on_error }
    }

    pub(crate) fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn try_consult(
        &self,
        position: &Position,
        limits: &Limits,
        report: &Report,
    ) -> Result<Vec<Line>> {
        let (book, twins) = (self.book(), Twins::on_board(position));
        if report.nodes >= self.least_nodes {
            book.remember(position, &limits.excluded, report)?;
        }
        let mut lines = report.lines.clone();
        for next in book.page(position)?.moves {
            let (Some(score), Some(entry)) = (next.score(), &next.entry) else { continue };
            let knows_more = score.is_forced() || entry.depth() >= report.depth;
            let mut own =
                lines.iter_mut().filter(|line| twins.first(line.moves[0]) == next.point).peekable();
            if own.peek().is_some() {
                own.filter(|line| knows_more && !line.score.is_forced())
                    .for_each(|line| line.score = score);
            } else if knows_more
                && !limits.excluded.contains(&next.point)
                && !report.score().is_loss()
            {
                lines.push(Line { score, moves: vec![next.point] });
            }
        }
        lines.sort_by_key(|line| -line.score);
        lines.truncate(report.lines.len());
        // That every move of this search loses does not show that the others do.
        let is_false_loss = Score::is_loss(lines[0].score) && !report.score().is_loss();
        Ok(if is_false_loss { report.lines.clone() } else { lines })
    }
}

impl Memory for Shelf {
    fn consult(&self, position: &Position, limits: &Limits, report: &Report) -> Vec<Line> {
        self.try_consult(position, limits, report)
            .map_err(self.on_error)
            .unwrap_or_else(|()| report.lines.clone())
    }
}

//! All that the book holds of one position.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::Result;
use super::analysis::Analysis;
use super::key::{Diagram, coded_move, move_code};
use super::notes::Notes;
use crate::game::Point;

/// Most positions of a book of games have no analysis and no notes, and so take little room.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Entry {
    /// The games that black won, that were drawn, and that white won.
    pub(super) games: [u32; 3],
    /// The moves that were entered here, in that order, as the key has the position turned. An
    /// export follows them. They need not be legal.
    pub(super) entered: SmallVec<[u16; 8]>,
    pub(super) analysis: Option<Box<Analysis>>,
    pub(super) notes: Option<Box<Notes>>,
}

impl Entry {
    pub(super) fn analysis(&self) -> Cow<'_, Analysis> {
        self.analysis.as_deref().map_or_else(Cow::default, Cow::Borrowed)
    }

    pub(super) fn analysis_mut(&mut self) -> &mut Analysis {
        self.analysis.get_or_insert_default()
    }

    pub(super) fn notes(&self) -> Cow<'_, Notes> {
        self.notes.as_deref().map_or_else(Cow::default, Cow::Borrowed)
    }

    pub(super) fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    /// Drops an analysis or notes with nothing in them.
    pub(super) fn tidy(&mut self) {
        self.analysis.take_if(|analysis| **analysis == Analysis::default());
        self.notes.take_if(|notes| **notes == Notes::default());
    }

    /// Adds a move by its [code](entered_code), unless it or a symmetric one has been entered.
    pub(super) fn enter(&mut self, key: &[u8], code: u16) -> Result<()> {
        if self.entered.contains(&code) {
            return Ok(());
        }
        if !self.entered.is_empty() {
            let diagram = Diagram::from_key(key)?;
            let kind = |code| {
                let point = coded_move(code).filter(|&point| diagram.size.contains(point));
                point.map(|point| diagram.stored_point(point))
            };
            if self.entered.iter().any(|&known| kind(known) == kind(code)) {
                return Ok(());
            }
        }
        self.entered.push(code);
        Ok(())
    }

    /// The moves that were entered, as `diagram` has the position turned. `None` is a pass.
    pub(super) fn entered_moves(&self, diagram: &Diagram) -> Vec<Option<Point>> {
        let (back, size) = (diagram.orientation().inverse(), diagram.size);
        let moves = self.entered.iter().map(|&code| coded_move(code));
        let on_board = moves.filter(|point| point.is_none_or(|point| size.contains(point)));
        on_board.map(|point| point.map(|point| back.apply(point, size))).collect()
    }

    /// Takes in other accounts of the position, and their counts of games.
    pub(super) fn join(&mut self, key: &[u8], others: &[&Entry]) -> Result<()> {
        for other in others {
            for (own, more) in self.games.iter_mut().zip(other.games) {
                *own = own.saturating_add(more);
            }
            other.entered.iter().try_for_each(|&code| self.enter(key, code))?;
            other.analysis.iter().for_each(|analysis| self.analysis_mut().join(analysis));
        }
        if self.notes.is_some() || others.iter().any(|other| other.notes.is_some()) {
            let none = Notes::default();
            self.notes_mut()
                .join(others.iter().map(|other| other.notes.as_deref().unwrap_or(&none)));
        }
        Ok(())
    }
}

/// A move in `diagram`, as its entry holds it. Unlike a label's point, it keeps which of several
/// symmetric moves was meant.
pub(super) fn entered_code(diagram: &Diagram, point: Option<Point>) -> u16 {
    move_code(point.map(|point| diagram.orientation().apply(point, diagram.size)))
}

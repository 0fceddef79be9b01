//! What the threats on the board force: wins that need no search, and the only defences.

use smallvec::SmallVec;

use super::{Board, Pattern, Square, Threat};
use crate::game::{Color, Direction};

pub(crate) type Defences = SmallVec<[Square; 16]>;

impl Board {
    /// Whether `color` has a cell where a stone would make exactly `threat`.
    #[inline]
    pub(crate) fn has(&self, color: Color, threat: Threat) -> bool {
        !self.threats.squares(color, threat).is_empty()
    }

    /// The cells where a stone of `color` would make exactly `threat`, which is not `None`.
    #[inline]
    pub(crate) fn squares(
        &self,
        color: Color,
        threat: Threat,
    ) -> impl Iterator<Item = Square> + Clone {
        self.threats.squares(color, threat).iter()
    }

    /// Whether `color` has a move that makes a four, legal or not.
    #[inline]
    pub(crate) fn has_four(&self, color: Color) -> bool {
        self.has(color, Threat::Four)
            | self.has(color, Threat::FourThree)
            | self.has(color, Threat::OpenFour)
    }

    /// The moves by which `color` makes a four, strongest first. Some may be forbidden.
    pub(crate) fn fours(&self, color: Color) -> impl Iterator<Item = Square> {
        self.squares(color, Threat::OpenFour)
            .chain(self.squares(color, Threat::FourThree))
            .chain(self.squares(color, Threat::Four))
    }

    /// A move that wins for the side to move whatever follows, and the plies that it takes.
    /// It is right only if neither side can make five now.
    #[inline]
    pub(crate) fn unstoppable_threat(&self) -> Option<(Square, usize)> {
        let us = self.to_move;
        let open_four = self.squares(us, Threat::OpenFour).find(|&s| !self.is_forbidden(s, us));
        if let Some(square) = open_four {
            return (self.moves_left >= 3).then_some((square, 3));
        }
        let fork = self
            .squares(us, Threat::FourThree)
            .chain(self.squares(us, Threat::DoubleThree))
            .next()?;
        self.fork_would_win().then_some((fork, 5))
    }

    /// Whether two threats at once, of which one is only an open three, would win for the side to move.
    #[inline]
    pub(super) fn fork_would_win(&self) -> bool {
        // A three is too slow against a counter-four, and our stone can make one legal by
        // spoiling a double four. Black's own threes may be false.
        let (us, them) = (self.to_move, !self.to_move);
        let can_counter = self.has_four(them) || self.has(them, Threat::Foul);
        !can_counter && !self.rule.has_fouls(us) && self.moves_left >= 5
    }

    /// The legal moves that stop every five of the opponent, who must have one.
    #[inline]
    pub(crate) fn five_defences(&self) -> Defences {
        let mut fives = self.squares(!self.to_move, Threat::Five);
        if self.rule.has_closed_ends() {
            return self.defences(fives, Threat::Five).unwrap_or_default();
        }
        let mut defences = Defences::new();
        match (fives.next(), fives.next()) {
            (Some(only), None) if !self.is_forbidden(only, self.to_move) => defences.push(only),
            _ => {}
        }
        defences
    }

    /// If the opponent threatens an open four, the legal moves that stop it. Every other move
    /// but a four loses in four plies.
    pub(crate) fn three_defences(&self) -> Option<Defences> {
        let them = !self.to_move;
        if !self.has(them, Threat::OpenFour) || self.moves_left < 4 {
            return None;
        }
        let certain = |&square: &Square| !self.may_be_forbidden(square, them);
        self.defences(self.squares(them, Threat::OpenFour).filter(certain), Threat::OpenFour)
    }

    /// Visits the moves worth a search: the candidates, or against an open three its `defences`
    /// and our fours. Some may be forbidden.
    #[inline]
    pub(crate) fn for_each_move(&self, defences: Option<&Defences>, visit: impl FnMut(Square)) {
        let us = self.to_move;
        if let Some(defences) = defences {
            let quiet = defences.iter().copied().filter(|&s| self.threat(s, us) < Threat::Four);
            quiet.chain(self.fours(us)).for_each(visit);
        } else if self.candidates().any(|square| !self.is_forbidden(square, us)) {
            self.candidates().for_each(visit);
        } else {
            self.empty_squares().for_each(visit);
        }
    }

    /// The legal moves after which none of `targets` gives the opponent `threat`, or `None` if
    /// there are no targets.
    fn defences(
        &self,
        mut targets: impl Iterator<Item = Square> + Clone,
        threat: Threat,
    ) -> Option<Defences> {
        let first = targets.next()?;
        let mut defences = Defences::new();
        defences.push(first);
        let patterns = self.cell(first).patterns(!self.to_move);
        for direction in Direction::ALL {
            if patterns[direction as usize] >= Pattern::Four {
                let steps = self.lines.window(first, direction).empty_steps(self.tables.reach);
                let cells = steps.map(|steps| first.walk(direction, steps));
                defences.extend(cells.filter(|&cell| self.stops(cell, first, threat)));
            }
        }
        defences.retain(|&mut cell| {
            targets.clone().all(|target| self.stops(cell, target, threat))
                && !self.is_forbidden(cell, self.to_move)
        });
        Some(defences)
    }

    /// Whether a move at `defence` leaves the opponent less than `threat` at `target`.
    fn stops(&self, defence: Square, target: Square, threat: Threat) -> bool {
        let them = !self.to_move;
        match target.line_to(defence) {
            Some((_, 0)) => true,
            Some((direction, steps)) if steps.abs() <= self.tables.reach_cells => {
                let window = self.lines.window(target, direction).with(steps, self.to_move);
                let left = self.tables.look_up(window).pattern(them);
                let after = self.cell(target).line_patterns(them).with(direction, left);
                self.tables.threat(after, them) < threat
            }
            _ => false,
        }
    }
}

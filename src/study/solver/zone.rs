//! Relevance zones: the few moves that can break a threatened VCF.

use super::Solver;
use super::vcf::{Step, branches};
use crate::engine::board::{Pattern, Square, Threat};
use crate::game::Direction;

/// A stone this far along a line can still close a five or spoil one.
const LINE_REACH: i32 = 5;

pub(super) struct Zone {
    /// Sorted. A move here may break the threat.
    pub(super) squares: Vec<Square>,
    /// Whether no other move can. Fouls, closed ends and a board that is filling up reach
    /// further than is worth mapping, so then every other move must be tried in the end.
    pub(super) is_complete: bool,
}

impl Solver<'_> {
    /// The zone of `threat`, with the defender to move.
    pub(super) fn zone(&mut self, threat: &[Step]) -> Zone {
        let mut zone =
            Zone { squares: Vec::new(), is_complete: !self.board.rule().has_closed_ends() };
        self.after_pass(|solver| solver.map_zone(threat, &mut zone));
        zone.squares.sort_unstable();
        zone.squares.dedup();
        zone
    }

    /// The legal moves among `squares` after which `threat` no longer wins as it stands.
    pub(super) fn breakers(&mut self, threat: &[Step], mut squares: Vec<Square>) -> Vec<Square> {
        squares.retain(|&square| {
            self.is_legal(square) && !self.after(square, |solver| solver.replays(threat))
        });
        squares
    }

    fn map_zone(&mut self, line: &[Step], zone: &mut Zone) {
        let (attacker, defender, four) = (self.attacker, !self.attacker, line[0].four);
        // A stone here is a four now, or makes one of the blocks so far a four.
        zone.squares.extend(self.board.fours(defender));
        zone.squares.extend(self.board.squares(defender, Threat::Foul));
        zone.squares.push(four);
        zone.is_complete &=
            !self.board.may_be_forbidden(four, attacker) && self.board.moves_left() > 3;
        if self.board.rule().has_closed_ends() {
            self.add_lines(four, self.board.cell(four).patterns(attacker), Pattern::Four, zone);
        }
        self.after(four, |solver| {
            let first_five = zone.squares.len();
            zone.squares.extend(solver.board.squares(attacker, Threat::Five));
            if let (&[foul], [_]) = (&zone.squares[first_five..], line)
                && solver.board.rule().has_fouls(defender)
            {
                zone.is_complete = false;
                let patterns = solver.board.cell(foul).patterns(defender);
                solver.add_lines(foul, patterns, Pattern::OpenThree, zone);
            }
            for branch in branches(line) {
                solver.after(branch[0].block, |solver| solver.map_zone(branch, zone));
            }
        });
    }

    /// Adds the lines through `square` whose pattern is at least `least`.
    fn add_lines(&self, square: Square, patterns: [Pattern; 4], least: Pattern, zone: &mut Zone) {
        for direction in Direction::ALL.into_iter().filter(|&d| patterns[d as usize] >= least) {
            let points = (-LINE_REACH..=LINE_REACH)
                .filter_map(|steps| self.board.size().walk(square.into(), direction, steps));
            zone.squares.extend(points.map(Square::from));
        }
    }
}

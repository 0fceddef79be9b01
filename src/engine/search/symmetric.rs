//! Several lines from a symmetric position. Moves that mirror each other are worth the same, so
//! one of each kind is searched, and its line is mirrored for the others.

use super::{Limits, Line, Report};
use crate::game::{Point, Position, Size, Symmetry, Twins};

pub(super) struct SymmetricRoot<'a> {
    size: Size,
    twins: Twins,
    limits: &'a Limits,
}

impl<'a> SymmetricRoot<'a> {
    /// `None` unless several lines are wanted of a position that has a symmetry.
    pub(super) fn of(position: &Position, limits: &'a Limits) -> Option<SymmetricRoot<'a>> {
        let twins = (limits.lines > 1).then(|| Twins::on_board(position))?;
        (twins.symmetries().len() > 1).then(|| SymmetricRoot {
            size: position.size(),
            twins,
            limits,
        })
    }

    /// The limits, with all but one move of each kind excluded.
    pub(super) fn distinct_moves(&self) -> Limits {
        let is_repeat = |&point: &Point| {
            let wanted = self.twins.of(point).filter(|twin| !self.limits.excluded.contains(twin));
            wanted.min_by_key(|twin| (twin.y, std::cmp::Reverse(twin.x))) != Some(point)
        };
        Limits { excluded: self.size.points().filter(is_repeat).collect(), ..self.limits.clone() }
    }

    /// A report on the distinct moves, with the mirror images of each line after it.
    pub(super) fn complete(&self, report: &Report) -> Report {
        let mut lines: Vec<Line> = Vec::new();
        for line in &report.lines {
            for &symmetry in self.twins.symmetries() {
                let moves: Vec<Point> =
                    line.moves.iter().map(|&point| symmetry.apply(point, self.size)).collect();
                let is_wanted =
                    symmetry == Symmetry::default() || !self.limits.excluded.contains(&moves[0]);
                if is_wanted && lines.iter().all(|known| known.moves[0] != moves[0]) {
                    lines.push(Line { score: line.score, moves });
                }
            }
        }
        lines.truncate(self.limits.lines);
        Report { lines, ..*report }
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::board::testing::position;
    use crate::game::{Point, Rule, Twins};
    use crate::{Engine, Limits, Stop};

    #[test]
    fn moves_that_mirror_each_other_have_one_score() {
        let root = position(Rule::Freestyle, "h8");
        let (twins, excluded) = (Twins::on_board(&root), [Point::new(7, 6), Point::new(8, 6)]);
        for excluded in [&excluded[..0], &excluded] {
            let excluded = excluded.to_vec();
            let limits = Limits { nodes: Some(20_000), lines: 12, excluded, ..Limits::default() };
            let check = |report: &crate::Report| {
                assert_eq!(report.lines.len(), 12);
                for (index, line) in report.lines.iter().enumerate() {
                    assert!(!limits.excluded.contains(&line.moves[0]));
                    let mut after = root.clone();
                    line.moves.iter().for_each(|&point| after.play(point).unwrap());
                    for earlier in &report.lines[..index] {
                        let is_twin = twins.first(earlier.moves[0]) == twins.first(line.moves[0]);
                        assert!(earlier.moves[0] != line.moves[0] && earlier.score >= line.score);
                        assert!(!is_twin || earlier.score == line.score, "{report:?}");
                    }
                }
            };
            let report = Engine::new().search(&root, &limits, &Stop::default(), check).unwrap();
            let listed: Vec<Point> = report.lines.iter().map(|line| line.moves[0]).collect();
            let is_accounted = |twin| listed.contains(&twin) || limits.excluded.contains(&twin);
            assert!(twins.of(report.best_move()).all(is_accounted));
        }
    }
}

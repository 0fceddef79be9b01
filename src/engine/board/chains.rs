//! Whether a four seems to start a winning chain of fours. The chain is played out on the lines alone,
//! which is quicker than making its moves.
//!
//! The answer is a guess: it knows only the direct block of a four, and takes every open three for a
//! real one. A search must make the moves before it relies on it.

use smallvec::SmallVec;

use super::lines::Lines;
use super::tables::Tables;
use super::{Board, LinePatterns, Pattern, Square, Threat};
use crate::game::{Color, Rule, Stone};

/// The fours of a chain, the last one first.
pub(crate) type FourLine = SmallVec<[Square; 16]>;

/// The chains of fours of the side to move, who must not face a four.
pub(crate) struct Chains {
    tables: &'static Tables,
    rule: Rule,
    us: Color,
    /// The squares that make a four now, and then those that the current chain has added.
    fours: SmallVec<[Square; 64]>,
    /// How many of them have been tried as a chain's first.
    tried: usize,
    /// Whether two open threes would win now.
    may_fork: bool,
    /// How many more fours may be played.
    budget: u32,
    /// What follows the first four of a chain that has won.
    line: FourLine,
}

impl Chains {
    /// Without `allows_forks`, a chain must end in fours.
    #[inline]
    pub(crate) fn new(board: &Board, budget: u32, allows_forks: bool) -> Chains {
        let (us, mut fours) = (board.to_move, SmallVec::new());
        board.fours(us).for_each(|four| fours.push(four));
        let may_fork = allows_forks && board.fork_would_win();
        Chains {
            tables: board.tables,
            rule: board.rule,
            us,
            fours,
            tried: 0,
            may_fork,
            budget,
            line: FourLine::new(),
        }
    }

    pub(crate) fn budget(&self) -> u32 {
        self.budget
    }

    /// Another four that seems to win, and those that follow it. It leaves the `board` as it was.
    #[inline]
    pub(crate) fn next_winning_four(&mut self, board: &mut Board) -> Option<(Square, FourLine)> {
        while let Some(&four) = self.fours.get(self.tried) {
            self.tried += 1;
            let patterns = board.cell(four).line_patterns(self.us);
            if self.wins(&mut board.lines, four, patterns, false, self.may_fork) {
                return Some((four, std::mem::take(&mut self.line)));
            }
        }
        None
    }

    fn wins(
        &mut self,
        lines: &mut Lines,
        four: Square,
        patterns: LinePatterns,
        is_forced: bool,
        may_fork: bool,
    ) -> bool {
        let (us, them) = (self.us, !self.us);
        let threat = self.tables.threat(patterns, us);
        if threat < Threat::Four || patterns.seems_forbidden(self.rule, us, threat) {
            return false;
        }
        if threat >= Threat::OpenFour {
            return true;
        }
        let (direction, steps) = self.tables.fifth_point(lines, four, patterns, us);
        // A four can leave a three on its own line, on the far side from the block.
        let blocked = self.tables.look_up(lines.window(four, direction).with(steps, them));
        let gains = patterns.with(direction, blocked.pattern(us));
        let builds = is_forced || gains.reaches(Pattern::Two);
        if self.budget == 0 || !(builds || self.rule.has_fouls(them)) {
            return false;
        }

        let block = four.walk(direction, steps);
        lines.toggle(four, Stone::Of(us));
        let answer = self.tables.line_patterns(lines, block, them);
        let counter = self.tables.threat(answer, them);
        let sets_trap = self.rule.has_fouls(them) && answer.reaches(Pattern::OpenTwo);
        let mut wins = answer.seems_forbidden(self.rule, them, counter);
        if !wins && counter < Threat::OpenFour && (builds || sets_trap) {
            self.budget -= 1;
            lines.toggle(block, Stone::Of(them));
            let forced = (counter >= Threat::Four).then(|| {
                let (direction, steps) = self.tables.fifth_point(lines, block, answer, them);
                block.walk(direction, steps)
            });
            let (earlier, may_fork) =
                (self.fours.len(), may_fork && !answer.reaches(Pattern::Three));
            let forks = self.gather_fours(lines, four, gains, may_fork);
            wins = forks || self.goes_on(lines, four, forced, may_fork);
            self.fours.truncate(earlier);
            lines.toggle(block, Stone::Of(them));
        }
        lines.toggle(four, Stone::Of(us));
        wins
    }

    /// Adds the fours that the stone at `last` has made possible; `gains` are its patterns. Returns
    /// whether two open threes have become possible too, if the chain `may_fork`.
    #[inline(always)]
    fn gather_fours(
        &mut self,
        lines: &Lines,
        last: Square,
        gains: LinePatterns,
        may_fork: bool,
    ) -> bool {
        let us = self.us;
        let mut forks = false;
        let least = if may_fork { Pattern::OpenTwo } else { Pattern::Three };
        for direction in gains.reaching(least).iter() {
            for steps in lines.window(last, direction).empty_steps(self.tables.reach) {
                let next = last.walk(direction, steps);
                let pattern = self.tables.look_up(lines.window(next, direction)).pattern(us);
                if pattern.is_four() {
                    self.fours.push(next);
                } else if may_fork && pattern.is_open_three() {
                    let patterns = self.tables.line_patterns(lines, next, us);
                    forks |= self.tables.threat(patterns, us) == Threat::DoubleThree;
                }
            }
        }
        forks
    }

    /// Whether the chain goes on to a win after the four at `last` and its block. If that made a four
    /// too, the next move is `forced`.
    #[inline(always)]
    fn goes_on(
        &mut self,
        lines: &mut Lines,
        last: Square,
        forced: Option<Square>,
        may_fork: bool,
    ) -> bool {
        (0..self.fours.len()).rev().any(|index| {
            let next = self.fours[index];
            let follows = forced.map_or_else(|| last.shared_line(next).is_some(), |to| next == to);
            if !follows || !lines.is_empty(next) {
                return false;
            }
            let patterns = self.tables.line_patterns(lines, next, self.us);
            let wins = self.wins(lines, next, patterns, forced.is_some(), may_fork);
            if wins {
                self.line.push(next);
            }
            wins
        })
    }
}

#[test]
fn a_winning_chain_lists_its_fours_in_an_order_that_can_be_played() {
    use super::testing::{random_move, random_start};

    let (mut rng, mut later_fours) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..200 {
        let mut position = random_start(Rule::Freestyle, &mut rng);
        while let Some(point) = random_move(&position, &mut rng)
            && position.moves().len() < 40
        {
            position.play(point).unwrap();
            let (mut board, us) = (Board::new(&position), position.to_move());
            if Color::BOTH.iter().any(|&color| board.has(color, Threat::Five)) {
                continue;
            }
            let chain = Chains::new(&board, 40, false).next_winning_four(&mut board);
            let Some((mut four, mut rest)) = chain else { continue };
            while let Some(next) = rest.pop() {
                board.make(four);
                board.make(board.five_defences()[0]);
                (four, later_fours) = (next, later_fours + 1);
            }
            assert!(board.threat(four, us) >= Threat::OpenFour, "{:?}", position.moves());
        }
    }
    assert!(later_fours > 100, "{later_fours}");
}

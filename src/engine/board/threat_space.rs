//! Threat-space search (Allis, van den Herik and Huntjens, 1993): whether fours and open threes seem to
//! lead to a win. The defender plays all his answers to a threat at once, so only the attacker's moves
//! branch. Like a [chain of fours](super::chains), the attack is played out on the lines alone.
//!
//! The answer is a guess, since the defender never attacks in his turn. It may raise an evaluation,
//! but proves nothing.

use smallvec::SmallVec;

use super::lines::{Lines, Window};
use super::tables::Tables;
use super::{Board, LinePatterns, Pattern, Square, Threat};
use crate::game::{Color, Rule, Stone};

/// The attacks of the side to move, who must face neither a four nor an open three.
pub(crate) struct ThreatSpace {
    tables: &'static Tables,
    rule: Rule,
    us: Color,
    /// The squares that make a four or an open three now, and then those that the attack has added.
    threats: SmallVec<[Square; 128]>,
    /// How many more threats may be played.
    budget: u32,
}

/// Which moves the defender leaves the attacker time for.
#[derive(Clone, Copy, PartialEq)]
enum Tempo {
    AnyThreat,
    /// He has an open three.
    OnlyFours,
    /// He has a four, which must be blocked here.
    Block(Square),
}

/// What an attack wins by.
#[derive(Clone, Copy, PartialEq)]
enum Win {
    Fours,
    Threes,
}

impl ThreatSpace {
    pub(crate) fn new(board: &Board, budget: u32) -> ThreatSpace {
        let (us, mut threats) = (board.to_move, SmallVec::new());
        let makes_threat = |&square: &Square| board.cell(square).makes_threat(us);
        board.candidates().filter(makes_threat).for_each(|square| threats.push(square));
        ThreatSpace { tables: board.tables, rule: board.rule, us, threats, budget }
    }

    pub(crate) fn budget(&self) -> u32 {
        self.budget
    }

    /// The first move of an attack that seems to win. It leaves the `board` as it was.
    pub(crate) fn winning_threat(&mut self, board: &mut Board) -> Option<Square> {
        // The defender has time for any of his fours, so their squares count as his already.
        let counters: SmallVec<[Square; 16]> = board.fours(!self.us).collect();
        let (lines, them) = (&mut board.lines, Stone::Of(!self.us));
        counters.iter().for_each(|&square| lines.toggle(square, them));
        let first = (0..self.threats.len()).find_map(|index| {
            let square = self.threats[index];
            self.play(lines, square, Tempo::AnyThreat).map(|_| square)
        });
        counters.iter().for_each(|&square| lines.toggle(square, them));
        first
    }

    fn play(&mut self, lines: &mut Lines, square: Square, tempo: Tempo) -> Option<Win> {
        let patterns =
            lines.is_empty(square).then(|| self.tables.line_patterns(lines, square, self.us))?;
        match self.tables.threat(patterns, self.us) {
            threat if patterns.seems_forbidden(self.rule, self.us, threat) => None,
            Threat::OpenFour | Threat::Five => Some(Win::Fours),
            Threat::Four | Threat::FourThree => self.play_four(lines, square, patterns, tempo),
            _ if tempo != Tempo::AnyThreat => None,
            Threat::DoubleThree => Some(Win::Threes),
            _ => self.play_three(lines, square, patterns),
        }
    }

    #[inline(always)]
    fn play_four(
        &mut self,
        lines: &mut Lines,
        four: Square,
        patterns: LinePatterns,
        tempo: Tempo,
    ) -> Option<Win> {
        let (us, them) = (self.us, !self.us);
        let (direction, steps) = self.tables.fifth_point(lines, four, patterns, us);
        let blocked = self.tables.look_up(lines.window(four, direction).with(steps, them));
        let gains = patterns.with(direction, blocked.pattern(us));
        if !matches!(tempo, Tempo::Block(_)) && !gains.reaches(Pattern::Two) {
            return None;
        }
        self.budget = self.budget.checked_sub(1)?;

        let block = four.walk(direction, steps);
        lines.toggle(four, Stone::Of(us));
        let answer = self.tables.line_patterns(lines, block, them);
        let counter = self.tables.threat(answer, them);
        let mut win = answer.seems_forbidden(self.rule, them, counter).then_some(Win::Fours);
        if win.is_none() && counter < Threat::OpenFour {
            let next = if counter >= Threat::Four {
                let (direction, steps) = self.tables.fifth_point(lines, block, answer, them);
                Tempo::Block(block.walk(direction, steps))
            } else if tempo != Tempo::AnyThreat || answer.reaches(Pattern::OpenThree) {
                Tempo::OnlyFours
            } else {
                Tempo::AnyThreat
            };
            lines.toggle(block, Stone::Of(them));
            win = self.go_on(lines, four, gains, next);
            lines.toggle(block, Stone::Of(them));
        }
        lines.toggle(four, Stone::Of(us));
        win
    }

    #[inline(always)]
    fn play_three(
        &mut self,
        lines: &mut Lines,
        three: Square,
        patterns: LinePatterns,
    ) -> Option<Win> {
        let (us, them) = (self.us, !self.us);
        let direction = patterns.open_threes().iter().next()?;
        let gains = patterns.with(direction, Pattern::Dead);
        if !gains.reaches(Pattern::OpenTwo) {
            return None;
        }
        self.budget = self.budget.checked_sub(1)?;

        let (steps, count) = self.three_defences(lines.window(three, direction))?;
        let defences = &steps.map(|steps| three.walk(direction, steps))[..count];
        let toggle_defences = |lines: &mut Lines| {
            defences.iter().for_each(|&defence| lines.toggle(defence, Stone::Of(them)));
        };
        lines.toggle(three, Stone::Of(us));
        toggle_defences(lines);
        let win = self.go_on(lines, three, gains, Tempo::AnyThreat);
        toggle_defences(lines);
        // Most attacks fail anyway, so only now is it asked whether a defence makes a quicker threat.
        let too_quick = |win| if win == Win::Fours { Pattern::Four } else { Pattern::OpenThree };
        let holds = win.is_some_and(|win| {
            let counters = |&defence: &Square| self.tables.line_patterns(lines, defence, them);
            !defences.iter().map(counters).any(|counters| counters.reaches(too_quick(win)))
        });
        lines.toggle(three, Stone::Of(us));
        holds.then_some(Win::Threes)
    }

    /// The steps to the cells that stop the open three through a `window`'s centre, and their number.
    #[inline(always)]
    fn three_defences(&self, window: Window) -> Option<([i32; 3], usize)> {
        let [behind, ahead] = window.ends_of_run(self.us);
        let opens = |steps| self.tables.makes(window, steps, self.us, Pattern::OpenFour);
        let target = match (opens(behind), opens(ahead)) {
            (true, true) => return Some(([behind, ahead, 0], 2)),
            (true, false) => behind,
            (false, true) => ahead,
            (false, false) => return None,
        };
        let [behind, ahead] = window.with(target, self.us).ends_of_run(self.us);
        Some(([behind, ahead, target], 3))
    }

    /// Tries the threats that the stone at `last` helps, once it is answered. `gains` are its patterns.
    #[inline(always)]
    fn go_on(
        &mut self,
        lines: &mut Lines,
        last: Square,
        gains: LinePatterns,
        tempo: Tempo,
    ) -> Option<Win> {
        let earlier = self.threats.len();
        for direction in gains.reaching(Pattern::OpenTwo).iter() {
            for steps in lines.window(last, direction).empty_steps(self.tables.reach) {
                let next = last.walk(direction, steps);
                let pattern = self.tables.look_up(lines.window(next, direction)).pattern(self.us);
                if pattern >= Pattern::OpenThree && !self.threats[..earlier].contains(&next) {
                    self.threats.push(next);
                }
            }
        }
        let helped = gains.reaching(Pattern::OpenOne);
        let follows = |next| match tempo {
            Tempo::Block(block) => next == block,
            _ => last.shared_line(next).is_some_and(|line| helped.contains(line)),
        };
        let win = (0..self.threats.len()).rev().find_map(|index| {
            let next = self.threats[index];
            follows(next).then(|| self.play(lines, next, tempo))?
        });
        self.threats.truncate(earlier);
        win
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::engine::board::testing::{position, random_move, random_start};

    /// The first move of black's attack.
    fn attack(rule: Rule, moves: &str, budget: u32) -> Option<String> {
        let position = position(rule, moves);
        let mut board = Board::new(&position);
        let first = ThreatSpace::new(&board, budget).winning_threat(&mut board);
        first.map(|first| position.size().label(first.into()))
    }

    /// The open three j8 prepares two more at j6, on its column and on the sixth row.
    const FORK: &str = "h8 a1 i8 g1 j5 o1 l6 a15 m6 g15";

    #[test]
    fn an_open_three_prepares_a_fork() {
        assert!(attack(Rule::Freestyle, FORK, 40).is_some());
        assert_eq!(attack(Rule::Freestyle, FORK, 0), None);
        assert_eq!(attack(Rule::Freestyle, "h8 a1 i8 g1 j5 o1", 40), None);
    }

    #[test]
    fn black_may_not_fork_in_renju() {
        let moves = "h8 a1 i8 g1 j6 o1 j7 a15";
        assert_eq!(attack(Rule::Standard, moves, 0), Some("j8".into()));
        assert_eq!(attack(Rule::Renju, moves, 0), None);
    }

    #[test]
    fn the_search_leaves_the_board_as_it_was_and_starts_with_a_threat() {
        let (mut rng, mut wins) = (Rng::with_seed(1), 0);
        for rule in Rule::ALL.into_iter().cycle().take(200) {
            let mut position = random_start(rule, &mut rng);
            while let Some(point) = random_move(&position, &mut rng)
                && position.moves().len() < 40
            {
                position.play(point).unwrap();
                let (mut board, us) = (Board::new(&position), position.to_move());
                if [Threat::Five, Threat::OpenFour].iter().any(|&threat| board.has(!us, threat)) {
                    continue;
                }
                let lines = board.lines.clone();
                let first = ThreatSpace::new(&board, 40).winning_threat(&mut board);
                assert_eq!(board.lines, lines);
                assert!(first.is_none_or(|first| board.cell(first).makes_threat(us)));
                wins += usize::from(first.is_some());
            }
        }
        assert!(wins > 100, "{wins}");
    }
}

//! Playing below full strength, by the mistakes that people make.
//!
//! A weak level looks a short way ahead, does not believe in long forced lines, may settle for one
//! of the next-best moves, and now and then overlooks an open three. All of it
//! is in integers and seeded by the position, so a level is the same on every machine.

use std::cmp::Reverse;

use crate::engine::board::{Board, Threat, scramble};
use crate::engine::search::{Limits, Line, Report, Score};
use crate::game::{Color, Point, Position, Stone};

/// With at most this many stones on the board, the game is in its opening.
const OPENING_STONES: usize = 4;

/// A level of play, from 1, which a beginner can beat, to 6, which is full strength.
///
/// ```
/// use shisan::{Engine, Level, Limits, Stop};
///
/// let mut limits = Limits::default();
/// limits.strength = Level::new(2).expect("a level").strength();
/// limits.seed = 7;
/// let reply = || Engine::new().search(&"h8".parse().unwrap(), &limits, &Stop::default(), |_| {});
/// assert_eq!(reply()?.best_move(), reply()?.best_move());
/// # Ok::<(), shisan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Full strength.
    pub const MAX: Level = Level(SKILLS.len() as u8);

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Level> {
        (1..=Level::MAX.0).contains(&number).then_some(Level(number))
    }

    /// Its number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Its value for [`Limits::strength`].
    pub fn strength(self) -> u8 {
        SKILLS[usize::from(self.0) - 1].strength as u8
    }
}

struct Skill {
    strength: u32,
    depth: u32,
    nodes: u32,
    /// The longest forced line that it sees, in plies. An unanswered open three loses in four.
    horizon: u32,
    /// How many moves it weighs.
    choices: u32,
    /// The chance in percent that it passes over a move for the next best.
    slip: u32,
    /// How much worse than the best a move may score and still seem plausible.
    tolerance: u32,
    /// The chance in percent that it overlooks an open three.
    oversight: u32,
}

/// A row for each level. Strengths between these rows are interpolated.
#[rustfmt::skip]
const SKILLS: [Skill; 6] = [
    Skill { strength: 0,   depth: 1,  nodes: 2000,    horizon: 4,  choices: 8, slip: 70, tolerance: 900, oversight: 33 },
    Skill { strength: 20,  depth: 1,  nodes: 2000,    horizon: 4,  choices: 5, slip: 48, tolerance: 400, oversight: 5 },
    Skill { strength: 40,  depth: 2,  nodes: 2000,    horizon: 7,  choices: 3, slip: 45, tolerance: 220, oversight: 1 },
    Skill { strength: 60,  depth: 4,  nodes: 2000,    horizon: 11, choices: 2, slip: 22, tolerance: 90,  oversight: 0 },
    Skill { strength: 80,  depth: 16, nodes: 5500,    horizon: 99, choices: 1, slip: 0,  tolerance: 0,   oversight: 0 },
    Skill { strength: 100, depth: 40, nodes: 200_000, horizon: 99, choices: 1, slip: 0,  tolerance: 0,   oversight: 0 },
];

impl Skill {
    fn at(strength: u8) -> Skill {
        let strength = u32::from(strength.min(Limits::FULL_STRENGTH));
        let next = SKILLS.partition_point(|level| level.strength < strength).max(1);
        let (low, high) = (&SKILLS[next - 1], &SKILLS[next]);
        let (below, above) = (strength - low.strength, high.strength - strength);
        let mix = |of: fn(&Skill) -> u32| (of(low) * above + of(high) * below) / (below + above);
        Skill {
            strength,
            depth: mix(|level| level.depth),
            nodes: mix(|level| level.nodes),
            horizon: mix(|level| level.horizon),
            choices: mix(|level| level.choices),
            slip: mix(|level| level.slip),
            tolerance: mix(|level| level.tolerance),
            oversight: mix(|level| level.oversight),
        }
    }

    /// In the opening even a careful player has several moves to choose from.
    fn in_opening(self) -> Skill {
        let (choices, slip) = (self.choices.max(3), self.slip.max(50));
        Skill { choices, slip, tolerance: self.tolerance.max(120), ..self }
    }

    fn narrow(&self, limits: &Limits) -> Limits {
        Limits {
            depth: Some(limits.depth.unwrap_or(u32::MAX).min(self.depth)),
            nodes: Some(limits.nodes.unwrap_or(u64::MAX).min(self.nodes.into())),
            lines: self.choices as usize,
            ..limits.clone()
        }
    }

    /// What the level takes each line to be worth. Beyond its horizon, a win looks like the best
    /// of the quiet moves and a loss like the worst of them.
    fn impressions(&self, lines: &[Line]) -> Vec<Score> {
        let scores = || lines.iter().map(|line| line.score);
        let quiet = || scores().filter(|score| !score.is_forced());
        let impression = |score: Score| match score.plies() {
            Some(plies) if plies > self.horizon as usize => {
                if score.is_win() { quiet().max() } else { quiet().min() }.unwrap_or(Score::DRAW)
            }
            _ => score,
        };
        scores().map(impression).collect()
    }

    /// The index of the line to play.
    fn pick(&self, lines: &[Line], random: &mut SeededRandom) -> usize {
        let impressions = self.impressions(lines);
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|&index| Reverse(impressions[index]));
        let best = impressions[order[0]];
        let is_plausible = |index: usize| {
            !best.is_forced() && best.above(impressions[index]) <= self.tolerance as i32
        };
        let slips =
            order[1..].iter().take_while(|&&next| is_plausible(next) && random.roll(self.slip));
        order[slips.count()]
    }
}

/// Chooses a move at `limits.strength`, with one call of the full-strength `search`.
pub(crate) fn play(
    position: &Position,
    limits: &Limits,
    search: impl FnOnce(&Position, &Limits) -> Report,
) -> Report {
    let (mut level, mut limits) = (Skill::at(limits.strength), limits.clone());
    let mut random = SeededRandom::new(limits.seed, position);
    let stones = position.stones().filter(|&(_, stone)| stone != Stone::Wall);
    let stones: Vec<Point> = stones.map(|(point, _)| point).collect();
    if (1..=OPENING_STONES).contains(&stones.len()) {
        level = level.in_opening();
        let wanted = opening_moves(position, &stones, &limits.excluded, &mut random);
        if !wanted.is_empty() {
            limits.excluded = position.size().points().filter(|at| !wanted.contains(at)).collect();
        }
    }
    let mistaken = random.roll(level.oversight).then(|| overlook_three(position)).flatten();
    let mut report = search(mistaken.as_ref().unwrap_or(position), &level.narrow(&limits));
    // Until a depth is finished, the lines after the first have no scores to choose by.
    let chosen = if report.depth > 0 { level.pick(&report.lines, &mut random) } else { 0 };
    let mut line = report.lines.swap_remove(chosen);
    if mistaken.is_some() {
        // What followed on another board is no claim about this one.
        line.score = Score::estimate(line.score.above(Score::DRAW));
        line.moves.truncate(1);
    }
    Report { lines: vec![line], ..report }
}

/// People open next to the stones, and answer the first one on whichever side they fancy.
fn opening_moves(
    position: &Position,
    stones: &[Point],
    excluded: &[Point],
    random: &mut SeededRandom,
) -> Vec<Point> {
    let is_near = |point: &Point| stones.iter().any(|stone| stone.distance(*point) == 1);
    let is_open = |point: &Point| position.stone(*point).is_none() && !excluded.contains(point);
    let near: Vec<Point> = position.size().points().filter(is_near).filter(is_open).collect();
    if stones.len() == 1 && !near.is_empty() { vec![near[random.below(near.len())]] } else { near }
}

/// The position with one stone of the opponent's open three as a wall: in the way, but no threat.
/// Even a beginner notices a four, so there is none while either side can make five.
fn overlook_three(position: &Position) -> Option<Position> {
    let (us, board) = (position.to_move(), Board::new(position));
    let has_four = board.has(us, Threat::Five) || board.has(!us, Threat::Five);
    if has_four || !board.has(!us, Threat::OpenFour) {
        return None;
    }
    let without = |unseen| {
        let stones = position
            .stones()
            .map(|(at, stone)| (at, if at == unseen { Stone::Wall } else { stone }));
        Position::set_up(position.rule(), position.size(), stones, us).ok()
    };
    (position.stones().filter(|&(_, stone)| stone == Stone::Of(!us)))
        .filter_map(|(point, _)| without(point))
        .find(|seen| !Board::new(seen).has(!us, Threat::OpenFour))
}

struct SeededRandom(u64);

impl SeededRandom {
    fn new(seed: u64, position: &Position) -> SeededRandom {
        SeededRandom(position.stones().fold(seed, |state, (point, stone)| {
            let is_black = stone == Stone::Of(Color::Black);
            scramble(state) ^ u64::from(u32::from_le_bytes([point.x, point.y, is_black.into(), 0]))
        }))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0 = scramble(self.0);
        (self.0 % count as u64) as usize
    }

    fn roll(&mut self, percent: u32) -> bool {
        self.below(100) < percent as usize
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::time::Duration;

    use crate::engine::board::testing::position;
    use crate::{Engine, Limits, Report, Rule, Stop};

    fn reports(rule: Rule, moves: &str, limits: Limits) -> Vec<(String, Report)> {
        let (position, mut engine) = (position(rule, moves), Engine::new());
        let search = |seed| {
            let limits = Limits { seed, ..limits.clone() };
            let report = engine.search(&position, &limits, &Stop::default(), |_| {}).unwrap();
            (position.size().label(report.best_move()), report)
        };
        (0..40).map(search).collect()
    }

    fn at(strength: u8) -> Limits {
        Limits { strength, ..Limits::default() }
    }

    fn choices(rule: Rule, moves: &str, limits: Limits) -> Vec<String> {
        reports(rule, moves, limits).into_iter().map(|(label, _)| label).collect()
    }

    #[test]
    fn the_weakest_level_makes_its_five_and_blocks_a_four_even_with_no_time() {
        for turn in [None, Some(Duration::ZERO)] {
            for moves in ["h8 g8 i8 a1 j8 a3 k8", "h8 g8 i8 a1 j8 a3 k8 a5"] {
                assert_eq!(choices(Rule::Freestyle, moves, Limits { turn, ..at(0) }), ["l8"; 40]);
            }
        }
    }

    #[test]
    fn only_weak_levels_overlook_a_three() {
        let blocks = |strength| {
            let choices = choices(Rule::Freestyle, "h8 h7 i8 g6 j8", at(strength));
            choices.iter().filter(|label| ["g8", "k8"].contains(&label.as_str())).count()
        };
        assert!((10..38).contains(&blocks(0)), "{}", blocks(0));
        assert_eq!(blocks(60), 40);
    }

    #[test]
    fn an_oversight_claims_no_win() {
        // Black's double three at h8 would win, were it not for white's open three.
        let reports = reports(Rule::Freestyle, "f8 a15 g8 b2 h9 c2 h10 o15 o1 d2", at(0));
        assert!(reports.iter().any(|(label, _)| !label.ends_with('2')));
        let mut careless = reports.iter().filter(|(label, _)| !label.ends_with('2'));
        assert!(careless.all(|(_, report)| !report.score().is_win()));
    }

    #[test]
    fn mistakes_vary_with_the_seed_repeat_with_it_and_stay_near_the_stones() {
        let run = || choices(Rule::Freestyle, "h8 i9 h9", at(0));
        assert_eq!(run(), run());
        assert!(BTreeSet::from_iter(run()).len() > 3);
        for (label, report) in reports(Rule::Freestyle, "h8 i9 h9", at(0)) {
            let point = report.best_move();
            assert!(point.x.abs_diff(7) <= 3 && point.y.abs_diff(7) <= 4, "{label}");
        }
    }

    #[test]
    fn every_level_opens_next_to_the_stones_and_not_always_alike() {
        for strength in [0, 20, 40, 60, 80] {
            for (moves, kinds) in [("h8", 6), ("b2", 6), ("h8 i9", 2), ("h8 h9 i9", 1)] {
                let stones = position(Rule::Freestyle, moves);
                let reports = reports(Rule::Freestyle, moves, at(strength));
                let points = BTreeSet::from_iter(reports.iter().map(|(_, it)| it.best_move()));
                let is_near = |&point| stones.moves().iter().any(|at| at.distance(point) == 1);
                assert!(points.len() >= kinds && points.iter().all(is_near), "{strength} {moves}");
            }
        }
    }

    #[test]
    fn no_level_plays_a_foul() {
        for strength in [0, 7, 50] {
            let choices = choices(Rule::Renju, "f8 a1 g8 a3 h9 o5 h10 o7", at(strength));
            assert!(!choices.contains(&"h8".to_owned()));
        }
    }
}

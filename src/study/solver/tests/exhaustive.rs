//! The solver against searches of every move, on boards that are nearly full.

use ahash::AHashMap;
use fastrand::Rng;

use super::{checked, nodes};
use crate::game::{Color, Direction, Point, Position, Rule, Size, Stone};
use crate::study::solver::{Method, Verdict, defences, is_lost, solve};

const BOARDS_PER_RULE: usize = 40;
const EMPTY_POINTS: usize = 9;

/// Two crossing lines of six through a random point, each with two stones inside it: the stones,
/// and the points left empty. Chance alone hardly ever leaves room for a win by threes.
fn crossing_twos(size: Size, rng: &mut Rng) -> Option<(Vec<Point>, Vec<Point>)> {
    let centre = Point::new(rng.u8(..size.width()), rng.u8(..size.height()));
    let (mut stones, mut empty) = (Vec::new(), vec![centre]);
    let mut directions = Direction::ALL;
    rng.shuffle(&mut directions);
    for &direction in &directions[..2] {
        let first = rng.i32(-4..0);
        let mut inside: Vec<i32> = (first + 1..first + 5).filter(|&steps| steps != 0).collect();
        rng.shuffle(&mut inside);
        let at = |steps| size.walk(centre, direction, steps);
        stones.extend([at(inside[0])?, at(inside[1])?]);
        empty.extend([at(inside[2])?, at(first)?, at(first + 5)?]);
    }
    Some((stones, empty))
}

/// Stones as thick as they can lie without a five to make, around a few empty points.
pub(crate) fn crowded(rule: Rule, empty_points: usize, rng: &mut Rng) -> Position {
    let size = Size::new(rng.usize(5..=8), rng.usize(5..=8)).unwrap();
    let mover = Color::BOTH[rng.usize(..2)];
    let (planted, mut empty) = (0..20).find_map(|_| crossing_twos(size, rng)).unwrap_or_default();
    let mut filled: Vec<Point> =
        size.points().filter(|point| !planted.contains(point) && !empty.contains(point)).collect();
    rng.shuffle(&mut filled);
    empty.extend(filled.drain(..empty_points - empty.len()));
    let mut stones: Vec<_> = planted.into_iter().map(|point| (point, Stone::Of(mover))).collect();
    let bias = rng.u8(2..8);
    for point in filled {
        let first = if rng.u8(..10) < bias { mover } else { !mover };
        let is_quiet = |color: &Color| {
            let stone = Stone::Of(*color);
            let with = |extra| stones.iter().copied().chain([(point, stone), (extra, stone)]);
            empty.iter().all(|&extra| {
                Position::set_up(rule, size, with(extra), mover).unwrap().standing_five().is_none()
            })
        };
        let stone = [first, !first].into_iter().find(is_quiet).map_or(Stone::Wall, Stone::Of);
        stones.push((point, stone));
    }
    Position::set_up(rule, size, stones, mover).unwrap()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Allowed {
    Fours(usize),
    Threats,
    AnyMove,
}

/// The definitions, written out with nothing but `Position`.
struct Oracle {
    empty: Vec<Point>,
    known: AHashMap<(Allowed, Color, Vec<Option<Stone>>), bool>,
}

impl Oracle {
    fn new(position: &Position) -> Oracle {
        let empty = position.size().points().filter(|&point| position.stone(point).is_none());
        Oracle { empty: empty.collect(), known: AHashMap::new() }
    }

    /// Each move that is no foul, with the position after it.
    fn moves(&self, position: &Position) -> Vec<(Point, Position)> {
        let play = |&point: &Point| {
            let mut next = position.clone();
            next.play(point).ok()?;
            (winner(&next) != Some(!position.to_move())).then_some((point, next))
        };
        self.empty.iter().filter_map(play).collect()
    }

    fn wins(&mut self, position: &Position, allowed: Allowed) -> bool {
        let us = position.to_move();
        let key = (allowed, us, self.empty.iter().map(|&point| position.stone(point)).collect());
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let moves = self.moves(position);
        let wins = moves.iter().any(|(_, next)| winner(next) == Some(us))
            || (allowed != Allowed::Fours(0)
                && moves.iter().any(|(_, next)| self.loses(next, allowed)));
        self.known.insert(key, wins);
        wins
    }

    /// Whether the last move was of the kind allowed, and every reply to it loses.
    fn loses(&mut self, position: &Position, allowed: Allowed) -> bool {
        let (threat, rest) = match allowed {
            Allowed::Fours(fours) => (Some(Allowed::Fours(0)), Allowed::Fours(fours - 1)),
            Allowed::Threats => (Some(Allowed::Fours(EMPTY_POINTS)), allowed),
            Allowed::AnyMove => (None, allowed),
        };
        position.moves_left() > usize::from(threat.is_some())
            && threat.is_none_or(|threat| self.wins(&position.passed(), threat))
            && self.moves(position).iter().all(|(_, next)| self.wins(next, rest))
    }
}

fn winner(position: &Position) -> Option<Color> {
    position.outcome()?.winner()
}

fn is_proven(verdict: &Verdict) -> bool {
    assert!(!matches!(verdict, Verdict::Unknown));
    verdict.proof().is_some()
}

#[test]
fn every_verdict_agrees_with_an_exhaustive_search() {
    let budget = nodes(10_000_000);
    let (mut by_fours, mut by_threats, mut denied) = (0, 0, 0);
    for rule in Rule::ALL {
        let mut rng = Rng::with_seed(rule.code().into());
        for _ in 0..BOARDS_PER_RULE {
            let position = crowded(rule, EMPTY_POINTS, &mut rng);
            let mut oracle = Oracle::new(&position);

            let fewest = (0..5).find(|&fours| oracle.wins(&position, Allowed::Fours(fours)));
            let verdict = solve(&position, Method::Vcf, budget).verdict;
            let fours = is_proven(&verdict).then(|| {
                let proof = checked(verdict);
                // A line ends with the five, or with a four that no legal move blocks.
                let line = proof.main_line();
                let mut end = position.clone();
                line.iter().for_each(|&point| end.play(point).unwrap());
                line.len() / 2 + usize::from(end.outcome().is_none())
            });
            assert_eq!(fours, fewest, "{position:?}");

            let verdict = solve(&position, Method::Vct, budget).verdict;
            let wins = is_proven(&verdict);
            assert_eq!(wins, oracle.wins(&position, Allowed::Threats), "{position:?}");
            by_fours += usize::from(fewest.is_some());
            by_threats += usize::from(wins && fewest.is_none());
            denied += usize::from(!wins);
            if !wins {
                continue;
            }
            checked(verdict);
            assert!(oracle.wins(&position, Allowed::AnyMove), "{position:?}");

            let threatened = position.passed();
            let mut holding = oracle.moves(&threatened);
            holding.retain(|(_, next)| !oracle.wins(next, Allowed::Threats));
            let found = defences(&threatened, Method::Vct, budget).1;
            let expected: Vec<Point> = holding.iter().map(|&(point, _)| point).collect();
            assert_eq!((found.holding, found.undecided), (expected, vec![]), "{threatened:?}");
            let lost = oracle.loses(&threatened, Allowed::Threats);
            assert_eq!(is_lost(&threatened, budget), Some(lost), "{threatened:?}");
        }
    }
    println!("{by_fours} won by fours, {by_threats} by other threats, {denied} not");
    assert!(by_fours >= 20 && by_threats >= 5 && denied >= 20);
}

//! The fast board against the slow referee, over random games in every rule.

use fastrand::Rng;

use super::testing::{position, random_move, random_start};
use super::*;
use crate::game::{Direction, Grid, Point, referee};

/// Calls `check` after each move of some random games in each rule.
fn for_random_positions(games: u64, mut check: impl FnMut(&Position, &mut Board)) {
    for rule in Rule::ALL {
        for seed in 0..games {
            let mut rng = Rng::with_seed(seed * 8 + rule as u64);
            let mut position = random_start(rule, &mut rng);
            let mut board = Board::new(&position);
            for _ in 0..70 {
                let Some(point) = random_move(&position, &mut rng) else { break };
                position.play(point).unwrap();
                board.make(point.into());
                check(&position, &mut board);
            }
        }
    }
}

fn assert_same(board: &Board, other: &Board) {
    assert_eq!((board.hash, board.to_move), (other.hash, other.to_move));
    assert_eq!(board.moves_left, other.moves_left);
    assert!(board.lines == other.lines);
    assert!(board.empty_squares().all(|square| board.cell(square) == other.cell(square)));
    for color in Color::BOTH {
        for square in (0..Square::COUNT).map(Square::from_index) {
            let threat = board.threat(square, color);
            assert_eq!(threat, other.threat(square, color));
            let is_listed = board.threats.squares(color, threat).contains(square);
            assert!(is_listed || threat == Threat::None);
        }
        use Threat::*;
        for threat in [Foul, DoubleThree, Four, FourThree, OpenFour, Five] {
            assert_eq!(board.threats.squares(color, threat), other.threats.squares(color, threat));
        }
    }
}

fn grid_of(position: &Position) -> Grid {
    let mut grid = Grid::new(position.size());
    position.stones().for_each(|(point, stone)| grid.set(point, Some(stone)));
    grid
}

/// One line of a grid, judged by trying moves on it and asking the referee.
struct SlowLine {
    grid: Grid,
    rule: Rule,
    color: Color,
    center: Point,
    others: Vec<Point>,
}

impl SlowLine {
    fn new(position: &Position, center: Point, direction: Direction, color: Color) -> SlowLine {
        let size = position.size();
        let walk = |steps| size.walk(center, direction, steps);
        let mut grid = Grid::new(size);
        (-32..32).filter_map(walk).for_each(|point| grid.set(point, position.stone(point)));
        grid.set(center, Some(Stone::Of(color)));
        let others = (-5..=5).filter_map(walk).collect();
        SlowLine { grid, rule: position.rule(), color, center, others }
    }

    fn any_move(&mut self, color: Color, holds: impl Fn(&mut SlowLine) -> bool) -> bool {
        self.others.clone().into_iter().any(|point| {
            self.grid.get(point).is_none() && {
                self.grid.set(point, Some(Stone::Of(color)));
                let found = holds(self);
                self.grid.set(point, None);
                found
            }
        })
    }

    fn is_five(&mut self) -> bool {
        referee::five(&self.grid, self.rule, self.center, self.color).is_some()
    }

    fn is_four(&mut self) -> bool {
        self.any_move(self.color, SlowLine::is_five)
    }

    fn is_unstoppable(&mut self) -> bool {
        self.is_four() && !self.any_move(!self.color, |line| !line.is_four())
    }

    fn is_foul(&self) -> bool {
        self.rule.has_fouls(self.color) && referee::foul(&self.grid, self.center).is_some()
    }

    /// The patterns that the line may have; those below a three are not told apart.
    fn patterns(&mut self) -> std::ops::RangeInclusive<Pattern> {
        let color = self.color;
        if self.is_five() {
            Pattern::Five..=Pattern::Five
        } else if self.is_foul() {
            Pattern::SplitFours..=Pattern::Overline
        } else if self.is_unstoppable() {
            Pattern::OpenFour..=Pattern::OpenFour
        } else if self.is_four() {
            Pattern::Four..=Pattern::Four
        } else if self.any_move(color, |line| line.is_unstoppable() && !line.is_foul()) {
            Pattern::OpenThree..=Pattern::WideThree
        } else if self.any_move(color, |line| line.is_four() && !line.is_foul()) {
            Pattern::Three..=Pattern::Three
        } else {
            Pattern::Dead..=Pattern::WideTwo
        }
    }
}

#[test]
fn a_board_kept_move_by_move_equals_a_fresh_one() {
    for_random_positions(8, |position, board| {
        let fresh = Board::new(position);
        assert_same(board, &fresh);
        if position.moves_left() > CROWDED {
            assert!(board.candidates().eq(fresh.candidates()));
        }
    });
}

#[test]
fn unmake_restores_everything() {
    let mut rng = Rng::with_seed(1);
    for_random_positions(8, |_, board| {
        let before = board.clone();
        let depth = board.moves_left().min(4);
        for _ in 0..depth {
            let square = rng.choice(board.empty_squares().collect::<Vec<_>>()).unwrap();
            let hash = board.hash_after(square);
            board.make(square);
            assert!(board.hash() == hash && hash != before.hash());
        }
        (0..depth).for_each(|_| board.unmake());
        assert_same(board, &before);
        assert_eq!(board.candidates, before.candidates);
    });
}

#[test]
fn fives_and_forbidden_points_agree_with_the_referee() {
    let (mut fives, mut fouls, mut false_threes) = (0, 0, 0);
    for_random_positions(40, |position, board| {
        let grid = grid_of(position);
        for square in board.candidates() {
            for color in Color::BOTH {
                let is_five = referee::five(&grid, position.rule(), square.into(), color).is_some();
                assert_eq!(board.threat(square, color) == Threat::Five, is_five);
                fives += usize::from(is_five);
            }
            let is_foul = position.foul_at(square.into()).is_some();
            assert_eq!(board.is_forbidden(square, Color::Black), is_foul);
            assert!(!board.is_forbidden(square, Color::White));
            fouls += usize::from(is_foul);
            false_threes += usize::from(!is_foul && board.may_be_forbidden(square, Color::Black));
        }
    });
    assert!(fives > 1000 && fouls > 1000 && false_threes > 50, "{fives} {fouls} {false_threes}");
}

#[test]
fn patterns_agree_with_their_definitions() {
    let mut rng = Rng::with_seed(2);
    let mut seen = std::collections::BTreeSet::new();
    for_random_positions(10, |position, board| {
        let squares: Vec<Square> = board.candidates().collect();
        for square in rng.choose_multiple(squares, 2) {
            for color in Color::BOTH {
                let patterns = board.cell(square).patterns(color);
                for (direction, pattern) in Direction::ALL.into_iter().zip(patterns) {
                    let slow = SlowLine::new(position, square.into(), direction, color).patterns();
                    assert!(slow.contains(&pattern), "{pattern:?} is not in {slow:?}");
                    seen.insert(pattern);
                }
            }
        }
    });
    assert!(seen.len() >= Pattern::ALL.len() - 1, "{seen:?}");
}

#[test]
fn defences_are_exactly_the_moves_that_stop_the_threat() {
    let mut checked = [0; 2];
    for_random_positions(12, |_, board| {
        let (us, them) = (board.to_move(), !board.to_move());
        let is_doubtful = |square| board.may_be_forbidden(square, them);
        let (threat, defences) = if board.has(them, Threat::Five) {
            (Threat::Five, Some(board.five_defences()))
        } else if board.squares(them, Threat::OpenFour).any(is_doubtful) {
            return;
        } else {
            (Threat::OpenFour, board.three_defences())
        };
        let Some(mut defences) = defences else { return };
        let targets: Vec<Square> = board.squares(them, threat).collect();
        let mut expected: Vec<Square> = board.empty_squares().collect();
        expected.retain(|&square| {
            !board.is_forbidden(square, us) && {
                board.make(square);
                let is_stopped = targets.iter().all(|&target| board.threat(target, them) < threat);
                board.unmake();
                is_stopped
            }
        });
        defences.sort();
        assert_eq!(defences[..], expected);
        checked[usize::from(threat == Threat::Five)] += 1;
    });
    assert!(checked.iter().all(|&count| count > 100), "{checked:?}");
}

#[test]
fn a_caro_four_closed_at_one_end_has_two_defences() {
    let defences = |rule| {
        let position = position(rule, "d8 c8 e8 a1 f8 a3 g8");
        let defences = Board::new(&position).five_defences();
        defences.iter().map(|&square| position.size().label(square.into())).collect::<Vec<_>>()
    };
    assert_eq!(defences(Rule::Caro), ["h8", "i8"]);
    assert_eq!(defences(Rule::Standard), ["h8"]);
}

#[test]
fn the_hash_tells_rules_and_draw_limits_apart() {
    let hash = |position: &Position| Board::new(position).hash();
    let mut limited = position(Rule::Renju, "h8 i9");
    let whole = hash(&limited);
    limited.set_draw_after(200);
    assert_ne!(hash(&limited), whole);
    assert_ne!(hash(&position(Rule::Standard, "h8 i9")), whole);
}

#[test]
fn the_links_are_the_open_fives_with_two_or_three_stones() {
    let mut kinds = std::collections::BTreeMap::new();
    for_random_positions(3, |position, board| {
        let (size, mut expected) = (position.size(), Vec::new());
        for (start, direction) in size.points().flat_map(|at| Direction::ALL.map(|way| (at, way))) {
            let five: Vec<Point> =
                (0..5).filter_map(|steps| size.walk(start, direction, steps)).collect();
            let is_empty = |point: &Point| position.stone(*point).is_none();
            let empty: Vec<Point> = five.iter().copied().filter(is_empty).collect();
            for owner in Color::BOTH {
                let own = five.iter().filter(|&&at| position.stone(at) == Some(Stone::Of(owner)));
                if (2..=3).contains(&empty.len()) && own.count() + empty.len() == 5 {
                    let layout: Vec<bool> = five.iter().map(is_empty).collect();
                    let mirrored = layout.iter().rev().copied().collect();
                    expected.push((owner, empty.clone(), layout.min(mirrored)));
                }
            }
        }
        board.for_each_link(|Link { owner, kind, cells }| {
            let empty: Vec<Point> =
                cells.into_iter().filter(|&at| board.is_empty(at)).map(Point::from).collect();
            let is_alike =
                |layout: &Vec<bool>| kinds.get(&kind).is_none_or(|known| known == layout);
            let place = expected
                .iter()
                .position(|link| (link.0, &link.1) == (owner, &empty) && is_alike(&link.2));
            kinds.insert(kind, expected.remove(place.expect("a link that the count has too")).2);
        });
        assert_eq!(expected, []);
    });
    assert_eq!(kinds.into_values().collect::<std::collections::BTreeSet<_>>().len(), Link::KINDS);
}

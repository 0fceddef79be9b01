//! The search against exhaustive minimax, and on positions with one right answer.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::engine::board::testing::{position, random_move};
use crate::engine::board::{Board, Threat};
use crate::engine::nnue::{Network, Simd};
use crate::game::{Color, Point, Position, Rule, Size, Stone};

pub(super) fn setup(threads: usize) -> Setup {
    Setup { network: Network::embedded(), simd: Simd::widest(), threads, table_bytes: 1 << 20 }
}

fn search_with(position: &Position, limits: &Limits, threads: usize) -> Report {
    Searcher::default().search(position, limits, &Stop::default(), &setup(threads), &mut |_| {})
}

fn search(position: &Position, nodes: u64) -> Report {
    search_with(position, &Limits { nodes: Some(nodes), ..Limits::default() }, 1)
}

fn best_label(position: &Position, report: &Report) -> String {
    position.size().label(report.best_move())
}

pub(super) fn with_worker<T>(
    searcher: &Searcher,
    position: &Position,
    work: impl FnOnce(&mut worker::Worker) -> T,
) -> T {
    let shared = worker::Shared {
        table: &searcher.table,
        claims: claims::Claims::new(1),
        setup: &setup(1),
        limits: &Limits::default(),
        clock: clock::Clock::start(&Limits::default(), position.moves_left()),
        stop: &Stop::default(),
        finished: Stop::default(),
        nodes: 0.into(),
    };
    let (board, memory) = (Board::new(position), &mut worker::ThreadMemory::default());
    work(&mut worker::Worker::new(&shared, board, memory))
}

/// Tries every move, with the referee alone, on a board of up to 8×8.
#[derive(Default)]
struct Minimax(HashMap<([u64; 2], usize), bool>);

impl Minimax {
    /// Whether `winner` can force a win within `plies`.
    fn wins(&mut self, position: &mut Position, winner: Color, plies: usize) -> bool {
        if let Some(outcome) = position.outcome() {
            return outcome.winner() == Some(winner);
        }
        if plies == 0 {
            return false;
        }
        let mut moves = [0; 2];
        for (index, Point { x, y }) in position.moves().iter().enumerate() {
            moves[index % 2] |= 1 << (8 * y + x);
        }
        let key = (moves, plies);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let is_winners_turn = position.to_move() == winner;
        let found = position.size().points().any(|point| {
            position.play(point).is_ok() && {
                let wins = self.wins(position, winner, plies - 1);
                position.undo();
                wins == is_winners_turn
            }
        });
        self.0.insert(key, found == is_winners_turn);
        found == is_winners_turn
    }
}

/// A board with few empty points left, and no five to be made at once.
fn crowded_position(rule: Rule, rng: &mut Rng) -> Position {
    let size = Size::new(rng.usize(6..=8), rng.usize(6..=7)).unwrap();
    loop {
        let mut points: Vec<Point> = size.points().collect();
        // The empty points lie close together, so that they share lines.
        let hub = points[rng.usize(..points.len())];
        points.sort_by_cached_key(|p| p.distance(hub) + rng.u8(..5));
        let (empty, filled) = points.split_at(9);
        let black_share = [25, 50, 75][rng.usize(..3)];
        let color = |rng: &mut Rng| Color::BOTH[usize::from(rng.u8(..100) >= black_share)];
        let stones: Vec<_> = filled.iter().map(|&point| (point, Stone::Of(color(rng)))).collect();
        let set_up = |color| Position::set_up(rule, size, stones.iter().copied(), color).unwrap();
        let has_five = |color| {
            empty.iter().any(|&point| {
                let mut next = set_up(color);
                next.play(point).unwrap();
                next.outcome().and_then(|outcome| outcome.winner()) == Some(color)
            })
        };
        if !Color::BOTH.into_iter().any(has_five) {
            let mut position = set_up(Color::BOTH[rng.usize(..2)]);
            if rng.u8(..4) == 0 {
                position.set_draw_after(size.area() - rng.usize(1..8));
            }
            return position;
        }
    }
}

#[test]
fn every_announced_result_is_true_and_no_win_is_missed() {
    let mut rng = Rng::with_seed(3);
    for rule in Rule::ALL {
        let mut announced = 0;
        for _ in 0..60 {
            let mut position = crowded_position(rule, &mut rng);
            let (us, mut minimax) = (position.to_move(), Minimax::default());
            let report = search(&position, 20_000);
            if let Some(plies) = report.score().plies() {
                announced += 1;
                let winner = if report.score().is_win() { us } else { !us };
                assert!(minimax.wins(&mut position, winner, plies), "{position:?} {report:?}");
                position.play(report.best_move()).unwrap();
                assert!(minimax.wins(&mut position, winner, plies - 1), "{position:?} {report:?}");
            } else if rule != Rule::Renju {
                // In renju, black can also lose by running out of legal points at the very end.
                assert!(!minimax.wins(&mut position, us, 9), "{position:?} {report:?}");
            }
        }
        assert!(announced >= 5, "{rule}: only {announced} positions were decided");
    }
}

/// On an open board minimax is out of reach, so a claim is played out against a deeper search.
#[test]
fn an_announced_win_is_carried_through() {
    let mut rng = Rng::with_seed(4);
    for rule in Rule::ALL {
        for _ in 0..8 {
            let mut position = position(rule, "h8 i9");
            let report = loop {
                position.play(random_move(&position, &mut rng).unwrap()).unwrap();
                match search(&position, 3000) {
                    report if report.score().is_win() => break report,
                    _ => {}
                }
            };
            let winner = position.to_move();
            position.play(report.best_move()).unwrap();
            while position.outcome().is_none() {
                position.play(search(&position, 50_000).best_move()).unwrap();
            }
            assert_eq!(position.outcome().unwrap().winner(), Some(winner), "{position:?}");
        }
    }
}

#[test]
fn a_node_limit_makes_the_search_repeatable() {
    let position = position(Rule::Renju, "h8 i9 k7 j6 f9");
    let [first, second] = [(); 2].map(|()| search(&position, 30_000));
    assert_eq!((first.nodes, first.lines), (second.nodes, second.lines));
}

/// Spare fours can be played in any order, which no part of the search may try to exhaust.
#[test]
fn a_node_limit_holds_among_many_spare_fours() {
    let size = Size::square(32).unwrap();
    let stone = |x, y, color| (Point::new(x, y), Stone::Of(color));
    let closed_threes =
        (0..6).flat_map(|row| [0, 1, 2, 29, 30, 31].map(|x| stone(x, 5 * row + 3, Color::White)));
    let attack = [(14, 14), (15, 14), (16, 15), (16, 16)].map(|(x, y)| stone(x, y, Color::Black));
    for to_move in Color::BOTH {
        let stones = closed_threes.clone().chain(attack);
        let position = Position::set_up(Rule::Freestyle, size, stones, to_move).unwrap();
        assert!(search(&position, 50_000).nodes < 52_000);
    }
}

#[test]
fn a_lost_side_resists_longest() {
    // Black's double three wins, but white's four puts that off.
    let position = position(Rule::Freestyle, "h8 a1 i8 a2 j9 a3 j10 o15 j8");
    let report = search(&position, 100_000);
    assert!(report.score().is_loss() && report.score().plies() > Some(4), "{report:?}");
    assert!(["a4", "a5"].contains(&best_label(&position, &report).as_str()));
}

#[test]
fn white_wins_by_forcing_a_foul() {
    let position = position(Rule::Renju, "f8 i9 g8 j10 h6 k11 h7 a1 g7");
    let report = search(&position, 10_000);
    assert_eq!(report.score(), Score::win_in(3));
    assert_eq!(best_label(&position, &report), "l12");
}

#[test]
fn several_lines_are_distinct_ordered_and_playable() {
    let position = position(Rule::Standard, "h8 i9 k7 j6 f9");
    let excluded = vec![search(&position, 20_000).best_move()];
    let limits = Limits { nodes: Some(40_000), lines: 5, excluded, ..Limits::default() };
    let lines = search_with(&position, &limits, 1).lines;
    let mut firsts: Vec<Point> = lines.iter().map(|line| line.moves[0]).collect();
    firsts.extend(limits.excluded);
    firsts.sort();
    firsts.dedup();
    assert_eq!(firsts.len(), 6);
    assert!(lines.is_sorted_by_key(|line| -line.score));
    for line in lines {
        let mut position = position.clone();
        line.moves.into_iter().for_each(|point| position.play(point).unwrap());
    }
}

#[test]
fn a_search_stopped_before_it_starts_still_blocks_a_four() {
    let position = position(Rule::Freestyle, "d8 c8 e8 a1 f8 a3 g8");
    let stop = Stop::default();
    stop.raise();
    let limits = Limits { lines: 3, ..Limits::default() };
    let report = Searcher::default().search(&position, &limits, &stop, &setup(1), &mut |_| {});
    assert_eq!(best_label(&position, &report), "h8");
}

#[test]
fn threads_agree_on_a_forced_win() {
    let position = position(Rule::Freestyle, "h8 a1 i8 a4 j9 a7 j10 o15");
    let limits = Limits { nodes: Some(200_000), ..Limits::default() };
    assert_eq!(search_with(&position, &limits, 3).score(), Score::win_in(5));
}

#[test]
fn a_win_that_the_threat_search_proves_is_played_by_a_search_too_shallow_to_see_it() {
    let position = position(Rule::Renju, "j8 h12 m9 h5 m7 g6");
    let limits = Limits { depth: Some(2), nodes: Some(10_000_000), ..Limits::default() };
    let (mut searcher, setup, stop) = (Searcher::default(), &setup(1), &Stop::default());
    assert!(!searcher.search(&position, &limits, stop, setup, &mut |_| {}).score().is_win());

    with_worker(&searcher, &position, |worker| {
        // The threat search's budget is a share of the nodes so far.
        worker.counters.nodes = 3_000_000;
        worker.search_threats();
    });
    assert!(searcher.search(&position, &limits, stop, setup, &mut |_| {}).score().is_win());
}

/// A scatter of stones with many fours to play, but no open three.
fn position_with_spare_fours(rule: Rule, rng: &mut Rng) -> Position {
    let mut position = Position::new(rule, Size::square(15).unwrap());
    let mut board = Board::new(&position);
    while position.moves().len() < 70 {
        let point = Point::new(rng.u8(..15), rng.u8(..15));
        if position.play(point).is_ok() {
            board.make(point.into());
            let threats = [Threat::DoubleThree, Threat::FourThree, Threat::OpenFour, Threat::Five];
            if Color::BOTH.iter().any(|&color| threats.iter().any(|&t| board.has(color, t))) {
                position.undo();
                board.unmake();
            }
        }
    }
    position
}

#[test]
fn the_full_vcf_wins_wherever_a_leaf_does_and_beyond() {
    let (mut rng, mut searcher) = (Rng::with_seed(1), Searcher::default());
    searcher.table.prepare(1 << 20, 1 << 20);
    let mut beyond = 0;
    for rule in Rule::ALL.into_iter().cycle().take(400) {
        let mut position = position_with_spare_fours(rule, &mut rng);
        let (leaf_wins, gave_up, line) = with_worker(&searcher, &position, |worker| {
            let leaf_wins = worker.vcf(depth::Depth::plies(1000)).win(0).is_some();
            worker.threat_search_deadline = worker.counters.nodes + 5000;
            let line = worker.full_vcf(0).map(|score| {
                let first = searcher.table.probe(worker.board.hash(), 0).unwrap().best.unwrap();
                let mut finisher = finish::Finisher::new(&mut worker.board, &searcher.table);
                [finisher.after(first, score).unwrap(), vec![first]].concat()
            });
            (leaf_wins, worker.is_threat_search_over(), line)
        });
        assert!(line.is_some() || gave_up || !leaf_wins, "{rule} {:?}", position.moves());
        if let Some(line) = line {
            line.iter().rev().for_each(|&square| position.play(square.into()).unwrap());
            assert_eq!(position.outcome().unwrap().winner(), Some(Color::Black));
            beyond += usize::from(!leaf_wins);
        }
    }
    assert!(beyond >= 10, "{beyond}");
}

#[test]
fn an_open_four_is_played_whatever_the_policy_thinks_of_it() {
    let position = position(Rule::Renju, "h8 h9 j10 i9 j9 a1 j8 c1 i8 e1");
    assert_eq!(search(&position, 1000).score(), Score::win_in(3));
}

#[test]
fn a_forced_result_has_its_whole_line() {
    let (mut rng, mut long_lines) = (Rng::with_seed(4), 0);
    for rule in Rule::ALL.repeat(6) {
        let mut position = position(rule, "h8");
        while position.outcome().is_none() && position.moves().len() < 50 {
            let report = search(&position, 1500);
            let (score, moves) = (report.score(), &report.lines[0].moves);
            if let Some(plies) = score.plies() {
                let mut end = position.clone();
                moves.iter().for_each(|&point| end.play(point).unwrap());
                let winner = if score.is_win() { position.to_move() } else { !position.to_move() };
                let game = (rule, position.moves(), score, moves);
                assert_eq!(end.outcome().and_then(|end| end.winner()), Some(winner), "{game:?}");
                assert!(moves.len() <= plies, "{game:?}");
                long_lines += usize::from(moves.len() > 8);
            }
            let errs = !score.is_forced() && rng.bool();
            let blunder = random_move(&position, &mut rng).filter(|_| errs);
            position.play(blunder.unwrap_or(report.best_move())).unwrap();
        }
    }
    assert!(long_lines > 10, "{long_lines}");
}

#[test]
fn a_panic_in_the_callback_ends_the_helpers_too() {
    let (position, limits) = (position(Rule::Freestyle, "a1"), Limits::default());
    let search = || {
        Searcher::default().search(&position, &limits, &Stop::default(), &setup(2), &mut |event| {
            assert!(!matches!(event, Event::Report(_)))
        })
    };
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(search)).is_err());
}

#[test]
fn white_leaves_black_a_forbidden_last_point() {
    let rows = ["xxx.xxo", "ooxoxox", "xxooxxo", "ooxxoox", "xxooxx."];
    let stones = (0..).zip(rows).flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter(|&(_, mark)| mark != '.').map(move |(x, mark)| {
            (Point::new(x, y), Stone::Of(if mark == 'x' { Color::Black } else { Color::White }))
        })
    });
    let size = Size::new(7, 5).unwrap();
    let position = Position::set_up(Rule::Renju, size, stones, Color::White).unwrap();
    let report = search(&position, 1000);
    assert_eq!((report.best_move(), report.score()), (Point::new(6, 4), Score::win_in(2)));
}

#[test]
fn nothing_is_claimed_once_a_five_stands() {
    let five = (0..5).map(|x| (Point::new(x, 0), Stone::Of(Color::Black)));
    let four = (5..9).map(|x| (Point::new(x, 7), Stone::Of(Color::White)));
    for (to_move, points) in [(Color::Black, 6000), (Color::White, -6000)] {
        let stones = five.clone().chain(four.clone());
        let position =
            Position::set_up(Rule::Freestyle, Size::square(15).unwrap(), stones, to_move);
        let check = |report: &Report| assert_eq!(report.score(), Score::estimate(points));
        let limits = Limits { nodes: Some(1000), ..Limits::default() };
        check(
            &crate::Engine::new()
                .search(&position.unwrap(), &limits, &Stop::default(), check)
                .unwrap(),
        );
    }
}

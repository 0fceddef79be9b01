use std::sync::LazyLock;

use ahash::AHashMap;
use fastrand::Rng;

use super::*;
use crate::engine::board::testing::position;
use crate::game::{Direction, Point, Rule, Size, Stone};
use crate::study::proof::Check;
use crate::study::record::{self, Defaults, Format, Record, Writer};
use crate::study::solver::Method;
use crate::study::solver::tests::exhaustive::crowded;

/// White is to move. Several defences leave black no win by threats, and one by a quiet move.
const NEEDS_QUIET_MOVES: &str = "h8 h9 i9 a1 i10";

fn settled(prover: &Prover, threads: usize) -> Progress {
    let mut engine = Engine::new();
    engine.set_threads(threads);
    prover.run(&engine, Budget::default(), &Stop::default())
}

fn checked(prover: &Prover) -> Proof {
    let proof = prover.proof().expect("it is proven");
    assert_eq!(proof.check_with_threads(3, &Stop::default()), Check::Valid);
    proof
}

/// Whether `winner` can force a win, by every move of both sides and by the defender's pass in renju.
fn minimax(position: &mut Position, winner: Color, known: &mut AHashMap<Position, bool>) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome.winner() == Some(winner);
    }
    let key = position.passed();
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let (empty, is_winners_turn) = (position.legal_moves(), position.to_move() == winner);
    let wins_after = |point| {
        position.play(point).unwrap();
        (minimax(position, winner, known), position.undo()).0
    };
    let wins = match is_winners_turn {
        true => empty.into_iter().any(wins_after),
        false => {
            empty.into_iter().all(wins_after)
                && (key.rule() != Rule::Renju || minimax(&mut key.clone(), winner, known))
        }
    };
    known.insert(key, wins);
    wins
}

/// Nine or ten empty points among walls, where lines that hold two or three of the mover's stones cross.
fn crossing_lines(rule: Rule, rng: &mut Rng) -> Position {
    let (size, mover) = (Size::square(7).unwrap(), Color::BOTH[rng.usize(..2)]);
    let line = |(first, direction)| {
        (0..5).map(|steps| size.walk(first, direction, steps)).collect::<Option<Vec<_>>>()
    };
    let lines = Vec::from_iter(
        size.points().flat_map(|first| Direction::ALL.map(|d| (first, d))).filter_map(line),
    );
    let (mut own, mut empty, most) = (Vec::new(), Vec::new(), rng.usize(9..=10));
    for _ in 0..200 {
        let mut line = rng.choice(&lines).unwrap().clone();
        let count =
            |line: &[Point], points: &[Point]| line.iter().filter(|at| points.contains(at)).count();
        let (crossings, lacking) = (
            count(&line, &empty),
            (2 + usize::from(rng.u8(..8) == 0)).saturating_sub(count(&line, &own)),
        );
        line.retain(|at| !own.contains(at) && !empty.contains(at));
        rng.shuffle(&mut line);
        let (stones, gaps) = line.split_at(lacking.min(line.len()));
        let more = [&own, stones].concat();
        if crossings * 5 >= empty.len()
            && empty.len() + gaps.len() <= most
            && lines.iter().all(|line| count(line, &more) < 4)
        {
            (own, empty) = (more, [&empty, gaps].concat());
        }
    }
    let stone = |at| match own.contains(&at) {
        true => (at, Stone::Of(mover)),
        false => (at, if rng.u8(..3) == 0 { Stone::Of(!mover) } else { Stone::Wall }),
    };
    let position = Position::set_up(
        rule,
        size,
        size.points().filter(|at| !empty.contains(at)).map(stone),
        mover,
    )
    .unwrap();
    if position.standing_five().is_some() { crossing_lines(rule, rng) } else { position }
}

#[test]
fn exactly_the_won_positions_are_proven() {
    let mut counts = [0; 3];
    for rule in Rule::ALL {
        let mut rng = Rng::with_seed(100 + u64::from(rule.code()));
        for board in 0..30 {
            let attackers =
                if board < 6 { crowded(rule, 8, &mut rng) } else { crossing_lines(rule, &mut rng) };
            let (winner, mut known) = (attackers.to_move(), AHashMap::new());
            for mut position in [attackers.passed(), attackers] {
                let prover = Prover::new(&position, winner).unwrap();
                let conclusion = settled(&prover, 1).conclusion;
                let wins = minimax(&mut position, winner, &mut known);
                assert_eq!(
                    conclusion,
                    if wins { Conclusion::Proven } else { Conclusion::Refuted },
                    "{position:?}"
                );
                wins.then(|| checked(&prover));
                counts[usize::from(wins) + usize::from(wins && position.to_move() != winner)] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count >= 4), "not won, won, lost: {counts:?}");
}

/// A few stones on a small board, with the winner's near the middle.
fn scattered(rule: Rule, rng: &mut Rng) -> Position {
    let (size, winner) = (Size::square(9).unwrap(), Color::BOTH[rng.usize(..2)]);
    let mut points = Vec::from_iter(size.points());
    rng.shuffle(&mut points);
    let (inner, outer): (Vec<_>, Vec<_>) =
        points.into_iter().partition(|at| at.distance(size.center()) <= 2);
    let own = inner[..5].iter().map(|&at| (at, Stone::Of(winner)));
    let others =
        inner[5..6].iter().chain(&outer[..rng.usize(4..10)]).map(|&at| (at, Stone::Of(!winner)));
    Position::set_up(rule, size, own.chain(others), winner).unwrap()
}

/// Small proofs in every rule and for both sides: wins by threats, and then positions in which the
/// defender is to move against two threats of such wins, as after a quiet move.
pub(crate) fn small_proofs() -> &'static [Proof] {
    static PROOFS: LazyLock<Vec<Proof>> = LazyLock::new(|| {
        let (mut rng, engine, stop) = (Rng::with_seed(3), Engine::new(), Stop::default());
        let mut forcing = |rule| {
            let solution =
                engine.solve(&scattered(rule, &mut rng), Method::Vct, Budget::nodes(500), &stop);
            solution.ok()?.verdict.proof().filter(|proof| (4..16).contains(&proof.size())).cloned()
        };
        let rules = Rule::ALL.into_iter().chain([Rule::Renju]).flat_map(|rule| [rule; 4]);
        let mut proofs =
            Vec::from_iter(rules.map(|rule| (0..).find_map(|_| forcing(rule)).unwrap()));
        let size = Size::square(9).unwrap();
        for (rule, winner) in [
            (Rule::Freestyle, Color::Black),
            (Rule::Standard, Color::Black),
            (Rule::Renju, Color::White),
        ] {
            let stones = |labels: &'static str, color| {
                labels
                    .split(' ')
                    .map(move |label| (size.parse_label(label).unwrap(), Stone::Of(color)))
            };
            let stones =
                stones("c2 d2 e3 e4 f8 g8 h7 h6", winner).chain(stones("f4 a6 a8 c9", !winner));
            let prover =
                Prover::new(&Position::set_up(rule, size, stones, !winner).unwrap(), winner)
                    .unwrap();
            settled(&prover, 1);
            proofs.push(checked(&prover));
        }
        proofs
    });
    &PROOFS
}

/// A proof with quiet moves, and the runs that it took, each from the stored work of the last.
fn sample() -> &'static (Proof, usize) {
    static SAMPLE: LazyLock<(Proof, usize)> = LazyLock::new(|| {
        let mut prover =
            Prover::new(&position(Rule::Renju, NEEDS_QUIET_MOVES), Color::Black).unwrap();
        let mut runs = 1;
        while prover.run(&Engine::new(), Budget::nodes(15_000), &Stop::default()).conclusion
            == Conclusion::Unknown
        {
            (prover, runs) = (Prover::from_bytes(&prover.to_bytes()).unwrap(), runs + 1);
        }
        (checked(&prover), runs)
    });
    &SAMPLE
}

#[test]
fn stored_work_goes_on_to_a_proof_that_reads_back_from_both_files() {
    let (proof, runs) = sample();
    assert!(*runs > 2 && proof.winner() == Color::Black, "{runs}");
    for file in [proof.to_bytes(), proof.to_sgf().into_bytes()] {
        let read = Proof::read(&file[..]).unwrap().remove(0);
        assert_eq!(read.check(&Stop::default()), Check::Valid);
        assert_eq!((read.position(), read.main_line()), (proof.position(), proof.main_line()));
    }
}

#[test]
fn the_winner_wins_by_the_proof_against_any_defence() {
    let (proof, mut rng) = (&sample().0, Rng::with_seed(4));
    for _ in 0..100 {
        let (mut position, mut played) = (proof.position().clone(), Vec::new());
        while position.outcome().is_none() {
            let step = if position.to_move() == proof.winner() {
                Some(proof.answer_with_passes(&played).expect("every defence has an answer"))
            } else {
                let (reach, last) = (rng.u8(..4), position.moves().last().copied());
                let is_near =
                    |at: &Point| reach == 3 || last.is_none_or(|last| last.distance(*at) <= reach);
                rng.choice(Vec::from_iter(position.legal_moves().into_iter().filter(is_near)))
            };
            position = position.after(step).unwrap();
            played.push(step);
        }
        assert_eq!(position.outcome().unwrap().winner(), Some(Color::Black));
    }
}

#[test]
fn mirror_images_are_proven_once_on_any_number_of_threads() {
    for threads in [1, 3] {
        let prover =
            Prover::new(&position(Rule::Freestyle, "h8 h9 g6 h1 i6"), Color::Black).unwrap();
        settled(&prover, threads);
        assert!(checked(&prover).to_sgf().contains("XY[1]"));
        let graph = prover.lock();
        let replies = graph.goals.list.iter().filter_map(|goal| *goal.line.first()?);
        let replies = Vec::from_iter(replies.filter(|reply| reply.x != 7));
        let has_image = |reply: &Point| replies.contains(&Point::new(14 - reply.x, reply.y));
        assert!(!replies.is_empty() && !replies.iter().any(has_image));
    }
}

fn carpet_progress(record: &Record, is_binding: bool) -> (Progress, Prover) {
    let (position, winner) = Carpet::claim(record).unwrap();
    assert_eq!((&position, winner), (sample().0.position(), Color::Black));
    let (mut carpet, mut prover) = (Carpet::new(winner), Prover::new(&position, winner).unwrap());
    carpet.add(record).unwrap();
    if is_binding {
        prover.follow_only(carpet)
    } else {
        prover.follow(carpet)
    };
    (settled(&prover, 2), prover)
}

fn as_library(record: &Record) -> Record {
    let mut writer = Writer::new(Format::Lib, None);
    writer.write(record).unwrap();
    let file = writer.end().unwrap();
    let defaults = Defaults { rule: Rule::Renju, ..Defaults::default() };
    record::open(&file[..], None).unwrap().games(defaults).next().unwrap().unwrap()
}

#[test]
fn a_proof_as_a_library_is_a_carpet_without_holes() {
    let (progress, prover) = carpet_progress(&as_library(&sample().0.to_record()), true);
    assert_eq!((progress.conclusion, progress.holes), (Conclusion::Proven, vec![]));
    checked(&prover);
}

#[test]
fn the_holes_of_a_carpet_are_listed_and_then_filled() {
    let start = sample().0.position();
    let mut record = Record::of(start);
    let fork = record.main_variation().last().unwrap();
    for defence in [Point::new(0, 0), Point::new(1, 0)] {
        record.play(fork, Some(defence)).unwrap();
    }
    let (progress, _) = carpet_progress(&record, true);
    assert_eq!(progress.conclusion, Conclusion::Refuted);
    let holding = progress.defences.iter().filter(|defence| defence.standing == Standing::Holding);
    assert!(!progress.holes.is_empty() && progress.holes.len() == holding.count());
    for hole in &progress.holes {
        let after = start.after(hole[0]).unwrap();
        let solution =
            Engine::new().solve(&after, Method::Vct, Budget::nodes(30_000), &Stop::default());
        assert!(hole.len() == 1 && solution.unwrap().verdict.proof().is_none());
    }
    checked(&carpet_progress(&record, false).1);
}

#[test]
fn a_defence_that_wins_holds_and_the_others_are_still_settled() {
    // White has a four, and black two open threes.
    let position = position(Rule::Freestyle, "a1 b1 h8 c1 i8 d1 j8 e1 h11 o15 i11 o13 j11");
    let progress = settled(&Prover::new(&position, Color::Black).unwrap(), 1);
    assert_eq!(progress.conclusion, Conclusion::Refuted);
    let first = progress.defences[0];
    assert_eq!(
        (first.point, first.standing),
        (position.size().parse_label("f1").ok(), Standing::Holding)
    );
}

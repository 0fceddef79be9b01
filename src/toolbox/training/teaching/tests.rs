//! The teacher's games, with the engine's network or with nonsense in the teacher's place.

use super::inputs::{LEGAL, OPPOSING_STONE, OWN_STONE};
use super::prediction::PREDICTED_MOVES;
use super::*;
use crate::engine::nnue::{Evaluator, LOGIT_ONE, Network, Simd};
use crate::game::{Stone, Symmetry};
use crate::study::solver::{self, Budget, Method, Resources};

fn size() -> Size {
    Size::square(11).unwrap()
}

fn engines_prediction(board: &Board) -> PredictionRow {
    let board = Board::new(&position_of(board));
    let mut evaluator = Evaluator::new(&Network::embedded(), Simd::widest(), &board);
    let mut moves: Vec<_> = tactics::legal_moves(&board).into_iter().map(|at| (at, 0)).collect();
    evaluator.policy(&board, &mut moves);
    moves.sort_by_key(|&(_, logit)| -logit);
    let real = |fixed: i32| fixed as f32 / LOGIT_ONE as f32;
    let mut row = [-1.0; PREDICTION_LENGTH];
    row[0] = 1.0 / (1.0 + (-real(evaluator.value(&board).log_odds)).exp());
    for (rank, (square, logit)) in moves.into_iter().take(PREDICTED_MOVES).enumerate() {
        (row[1 + rank], row[1 + PREDICTED_MOVES + rank]) =
            (real(logit), place(square, size()) as f32);
    }
    row
}

fn self_play(games: usize) -> Vec<LabelledGame> {
    let (mut stream, mut played) = (GameStream::self_play(size(), 1), Vec::new());
    stream.advance(&[0.0; _], 8);
    while played.len() < games {
        stream.advance(&engines_prediction(stream.board()), 8);
        played.extend(stream.take_games());
    }
    played
}

#[test]
fn the_solver_agrees_with_every_proven_result() {
    let network = Network::embedded();
    let budget =
        || Resources { budget: Budget::nodes(200_000), is_cancelled: &|| false, network: &network };
    let (mut proven, mut rng) = ([0, 0], Rng::with_seed(1));
    for game in (0..32).map(|seed| engine_game(size(), 200, seed)) {
        for target in game.targets.iter().rev().take(4) {
            let position = game.position(size(), target.ply).unwrap();
            let (mut board, mut tree) =
                (empty_board(position.rule(), size()), tree::Tree::default());
            position.moves().iter().for_each(|&point| board.make(point.into()));
            tree.begin(&board);
            let value = loop {
                let prediction = Prediction::read(&engines_prediction(&board), &board);
                if let Some(choice) = tree.run(&mut board, Some(prediction), 64, &mut rng) {
                    break choice.value;
                }
            };
            let agrees = match value {
                1.0 => solver::solve(&position, Method::Vct, budget()).verdict.proof().is_some(),
                0.0 => solver::is_lost(&position, budget()) == Some(true),
                _ => continue,
            };
            assert!(agrees, "{value} in {position:?}");
            proven[value as usize] += 1;
        }
    }
    assert!(proven.iter().all(|&count| count >= 2), "{proven:?}");
}

#[test]
fn no_prediction_leads_to_an_illegal_move() {
    let mut rng = Rng::with_seed(2);
    let strange = [f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, -1.0, 0.0, 0.5, 1.0];
    let against_engine = |size, seed| GameStream::against_engine(size, seed, Color::White, 50);
    for new_stream in [GameStream::self_play, GameStream::sampling, against_engine] {
        let mut stream = new_stream(size(), rng.u64(..));
        let (mut buffer, mut longest) = (ReplayBuffer::new(size(), 50), 0);
        for _ in 0..1500 {
            // A stream plays the engine once, and may lose in a few moves.
            if stream.points().is_some() {
                stream = new_stream(size(), rng.u64(..));
            }
            let row = std::array::from_fn(|at| match rng.u32(0..4) {
                0 => strange[rng.usize(..strange.len())],
                _ if at == 0 => rng.f32(),
                _ => rng.u8(..130).into(),
            });
            stream.advance(&row, 3);
            // The referee plays each move, and a foul would end the game.
            assert_eq!(position_of(stream.board()).outcome(), None);
            longest = longest.max(stream.board().journal().len());
            stream.take_games().into_iter().for_each(|game| buffer.restore(game).unwrap());
        }
        assert!(longest > 12 && buffer.held() < 50 + size().area());
    }
}

#[test]
fn an_example_turns_with_its_symmetry() {
    let mut games = self_play(3);
    games.push(engine_game(size(), 100, 6));
    for game in &games {
        for (index, target) in game.targets.iter().enumerate().step_by(3) {
            let position = game.position(size(), target.ply).unwrap();
            let plain = game.example(index, size(), Symmetry(0));
            assert!((plain.policy.iter().sum::<f32>() - 1.0).abs() < 0.01);
            for symmetry in Symmetry::of(size()) {
                let turned = game.example(index, size(), symmetry);
                for point in size().points() {
                    let [from, to] =
                        [point, symmetry.apply(point, size())].map(|at| place(at.into(), size()));
                    let facts = |example: &Example, at: usize| {
                        let mut patterns = example.cells[at].map(|code| code & 0xFF);
                        patterns.sort_unstable();
                        let flags = example.cells[at].map(|code| code >> 8);
                        (patterns, flags, example.policy[at], example.future[at])
                    };
                    assert_eq!(facts(&plain, from), facts(&turned, to));
                    let flags = turned.cells[to][0];
                    let has = |color| position.stone(point) == Some(Stone::Of(color));
                    assert_eq!(flags & OWN_STONE != 0, has(position.to_move()));
                    assert_eq!(flags & OPPOSING_STONE != 0, has(!position.to_move()));
                    assert!(turned.policy[to] == 0.0 || flags & LEGAL != 0);
                }
            }
        }
    }
}

#[test]
fn sampling_leaves_its_main_line_and_comes_back() {
    let (mut stream, mut returns) = (GameStream::sampling(size(), 7), 0);
    stream.advance(&[0.0; _], 1);
    for _ in 0..300 {
        let before: Vec<_> = moves_of(stream.board()).collect();
        stream.advance(&engines_prediction(stream.board()), 1);
        let shared = moves_of(stream.board()).zip(&before).take_while(|(a, b)| a == *b).count();
        returns += usize::from(shared > 3 && shared < before.len());
    }
    assert!(returns > 20, "{returns}");
}

/// Positions of a sampling stream, with the built-in network as the teacher.
fn labelled(seed: u64, count: usize) -> Vec<StudentSample> {
    let (mut stream, mut row) = (GameStream::sampling(size(), seed), [0.0; _]);
    let label = |_| {
        stream.advance(&row, 1);
        row = engines_prediction(stream.board());
        let moves = Prediction::read(&row, stream.board()).moves;
        let total: f32 = moves.iter().map(|(_, logit)| logit.exp()).sum();
        let mut policy = vec![0.0; size().area()];
        moves.iter().for_each(|&(at, logit)| policy[place(at, size())] = logit.exp() / total);
        stream.label(row[0], &policy)
    };
    (0..count).map(label).collect()
}

#[test]
fn a_student_nears_its_teacher_and_a_copy_of_the_teacher_is_there() {
    let built_in = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("nets/shisan.net");
    let [mut copy, mut student] = [Some(&*built_in), None].map(|network| {
        let mut student = Student::new(network, 1, 1000, 2).unwrap();
        (0..10).for_each(|seed| student.hold_out(labelled(seed, 20)));
        student
    });
    let same = copy.validate().unwrap();
    assert!(same.value.abs() < 0.002 && same.policy.abs() < 0.01, "{same:?}");

    let before = student.validate().unwrap();
    (10..60).for_each(|seed| student.add(labelled(seed, 20)));
    for seed in 0..60 {
        student.learn(64, 0.004, seed).unwrap();
    }
    let after = student.validate().unwrap();
    assert!(
        after.policy < 0.7 * before.policy && after.value < before.value,
        "{before:?} {after:?}"
    );

    copy.restore(student.state().as_flattened(), 60).unwrap();
    assert!(copy.network_file() == student.network_file());
    for student in [&mut copy, &mut student] {
        // These take the place of all that the buffer held.
        student.add(labelled(60, 1000));
        student.learn(64, 0.004, 0).unwrap();
    }
    assert!(copy.state() == student.state());
}

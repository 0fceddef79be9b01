//! The trainer's arithmetic against the engine's, and whole runs on a few games.

use std::panic::{self, AssertUnwindSafe};

use super::model::{Pass, Weights};
use super::samples::{Samples, value_targets};
use super::vector::{Floats, ZERO};
use super::*;
use crate::engine::Engine;
use crate::engine::board::Board;
use crate::engine::board::testing::position;
use crate::engine::nnue::layout::*;
use crate::engine::nnue::{Evaluator, LOGIT_ONE, Simd};
use crate::engine::search::{Limits, Score, Stop};
use crate::game::{Color, Point, Rule, Size};
use crate::study::record::GameResult;
use crate::study::record::selfplay::{Ply, SelfplayGame};

fn one_position(rule: Rule) -> (Board, Samples) {
    with_policy(rule, &[(Point::new(8, 7), 1.0)])
}

fn with_policy(rule: Rule, policy: &[(Point, f32)]) -> (Board, Samples) {
    let board = Board::new(&position(rule, "h8 i9 k7 j6 f9 g7 j8"));
    let mut samples = Samples::default();
    samples.add_position(&board, policy.iter().map(|&(point, odds)| (point.into(), odds)), 0.3);
    (board, samples)
}

fn forward(rows: &[Floats], samples: &Samples) -> (Pass, Loss) {
    let (mut pass, mut loss) = (Pass::default(), Loss::default());
    pass.forward(&Weights::new(rows), &samples.examples().next().unwrap(), &mut loss);
    (pass, loss)
}

fn baked(network: &Network) -> Vec<Floats> {
    let factors = Factors::new();
    let parameters = weights::from_network(network, factors.parameters());
    (0..ROWS).map(|row| factors.bake(&parameters, row)).collect()
}

#[test]
fn a_network_of_version_one_goes_on_from_what_it_knew() {
    let mut rows = Network::embedded().rows().to_vec();
    rows[VERSION_1_ROWS..].fill(BLANK);
    let old = Network::from_rows(rows.into_iter());
    let new = weights::quantise(weights::from_network(&old, ROWS).into_iter());
    assert!(old.is_version_1() && !new.is_version_1());
    let (board, _) = one_position(Rule::Renju);
    let [old, new] = [old, new].map(|network| {
        let mut evaluator = Evaluator::new(&network, Simd::widest(), &board);
        let mut moves: Vec<_> = board.candidates().map(|square| (square, 0)).collect();
        evaluator.policy(&board, &mut moves);
        (evaluator.value(&board), moves)
    });
    assert_eq!(old, new);
}

#[test]
fn the_engine_computes_what_was_trained() {
    let network = Network::embedded();
    assert!(weights::quantise(weights::from_network(&network, ROWS).into_iter()) == network);
    let rows = baked(&network);
    for rule in Rule::ALL {
        let (board, samples) = one_position(rule);
        let (pass, loss) = forward(&rows, &samples);
        let mut evaluator = Evaluator::new(&network, Simd::widest(), &board);
        let real = |fixed: i32| f64::from(fixed) / f64::from(LOGIT_ONE);
        let value = evaluator.value(&board);
        for (fixed, float) in [value.log_odds, value.log_spread].into_iter().zip(pass.outputs) {
            assert!((real(fixed) - f64::from(float)).abs() < 0.08, "{rule}: {fixed} {float}");
        }

        let mut moves = vec![(Point::new(8, 7).into(), 0)];
        board.for_each_move(None, |square| moves.push((square, 0)));
        evaluator.policy(&board, &mut moves);
        let total: f64 = moves[1..].iter().map(|&(_, logit)| real(logit).exp()).sum();
        let error = total.ln() - real(moves[0].1) - loss.policy();
        assert!(error.abs() < 0.08, "{rule}: {error}");
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let policy = [(Point::new(8, 7), 0.5), (Point::new(6, 7), 0.25)];
    let (_, samples) = with_policy(Rule::Renju, &policy);
    let rows = weights::from_network(&Network::embedded(), ROWS);
    let mut gradient = vec![ZERO; ROWS];
    let (mut pass, _) = forward(&rows, &samples);
    pass.backward(&Weights::new(&rows), &samples.examples().next().unwrap(), &mut gradient);
    // The spread's loss is known by its slope alone.
    let spread_slope = loss::spread_error(pass.outputs[1], pass.outputs[0], 0.3);
    let layers = [
        WINDOWS,
        OWN_SHAPES,
        OPPOSING_SHAPES,
        CELL_BIAS,
        FIRST_BIAS,
        SECOND_BIAS,
        QUERY_BIAS,
        FIRST,
        SECOND,
        QUERY,
        VALUE,
        MIX,
        REGION_FIRST,
        REGION_QUERY,
        LINK_WEIGHTS,
        LINK_BIAS,
        TILE_BIAS,
        REGION_QUERY_BIAS,
        SPREAD,
    ];
    for layer in layers {
        let weights = layer.clone().flat_map(|row| (0..WIDTH).map(move |lane| (row, lane)));
        let size = |&(row, lane): &(usize, usize)| gradient[row].0[lane].abs();
        let (row, lane) = weights.max_by(|a, b| size(a).total_cmp(&size(b))).unwrap();
        let loss = |step: f32| {
            let mut rows = rows.clone();
            rows[row].0[lane] += step;
            let (pass, loss) = forward(&rows, &samples);
            let spread = f64::from(spread_slope) * f64::from(pass.outputs[1]);
            loss.value() + f64::from(loss::POLICY_WEIGHT) * 0.75 * loss.policy() + spread
        };
        // A long step may turn a unit on or off, and a short one drowns a gentle slope in rounding.
        let step = (2e-5 / size(&(row, lane))).clamp(0.0001, 0.001);
        let (slope, claimed) =
            ((loss(step) - loss(-step)) / f64::from(2.0 * step), f64::from(gradient[row].0[lane]));
        assert!((slope / claimed - 1.0).abs() < 0.1, "{layer:?}: {slope} against {claimed}");
    }
}

#[test]
fn the_spread_of_a_decided_game_comes_to_rest() {
    let slope = |log_spread| loss::spread_error(log_spread, 9.0, 1.0);
    assert!(slope(-2.0) > 0.0);
    assert!(slope(-4.0) < 0.0 && slope(-100.0) < 0.0);
}

#[test]
fn a_value_looks_ahead_to_the_result_but_not_past_an_alternative() {
    let ply =
        |x, best| Ply { played: Point::new(x, 0), best: Point::new(best, 0), score: Score::DRAW };
    let game = SelfplayGame {
        rule: Rule::Freestyle,
        size: Size::square(15).unwrap(),
        opening: vec![Point::new(7, 7)],
        plies: vec![ply(0, 9), ply(1, 1), ply(2, 2)],
        result: Some(GameResult::Win(Color::White)),
    };
    assert_eq!(value_targets(&game), [0.5, 0.255, 0.85]);

    let mut side_line = SelfplayGame { result: None, ..game };
    side_line.plies[2].score = Score::win_in(9);
    assert_eq!(value_targets(&side_line), [0.5, 0.15, 1.0]);
    side_line.plies[2].score = Score::estimate(200);
    assert_eq!(value_targets(&side_line)[2], Score::estimate(200).win_rate() as f32);
}

fn short_game(number: u8) -> SelfplayGame {
    let mut position = position(Rule::Freestyle, "h8 i9");
    position.play(Point::new(4 + number % 7, 3 + number / 7)).unwrap();
    position.set_draw_after(40);
    let (opening, mut plies) = (position.moves().to_vec(), Vec::new());
    let limits = Limits { nodes: Some(1), ..Limits::default() };
    let mut engine = Engine::new();
    while let Ok(report) = engine.search(&position, &limits, &Stop::default(), |_| {}) {
        let best = report.best_move();
        plies.push(Ply { played: best, best, score: report.score() });
        position.play(best).unwrap();
    }
    let result = Some(position.outcome().unwrap().into());
    SelfplayGame { rule: position.rule(), size: position.size(), opening, plies, result }
}

fn short_games() -> Dataset {
    let [training, validation] = [0..16, 16..21].map(|numbers| numbers.map(short_game).collect());
    Dataset { training, validation, ..Dataset::default() }
}

#[test]
fn the_threads_make_no_difference_to_a_batch_of_many_shards() {
    let games = short_games().training;
    let samples = Samples::of_games(&games.iter().cycle().take(100).collect::<Vec<_>>());
    let batch: Vec<_> = samples.examples().collect();
    assert!(batch.len() > 3 * trainer::SHARD);
    let start = Optimizer::starting_from(Some(&Network::embedded()), 0);
    let [alone, shared] = [1, 3].map(|jobs| {
        let mut trainer = Trainer::new(start.clone(), jobs);
        let loss = trainer.learn(&batch, batch.len(), 0.01).unwrap();
        assert_eq!(loss.positions(), batch.len() as u64);
        (loss, trainer.optimizer)
    });
    assert!(alone == shared && alone.1.parameters != start.parameters);
}

#[test]
fn a_run_learns_and_goes_on_exactly_after_an_interruption() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole.net", "resumed.net"].map(|name| folder.path().join(name));
    let games = &short_games();
    let training = |seed| Training { games, start: None, epochs: 6, rate: 0.01, seed, jobs: 2 };
    let run = |out: &Path, seed, last_epoch| {
        let mut losses = Vec::new();
        training(seed).run(out, |event| {
            if let Event::Epoch { number, validation, .. } = event {
                assert_ne!(number, last_epoch, "interrupted");
                losses.push(validation.policy());
            }
        })?;
        anyhow::Ok(losses)
    };
    let losses = run(&whole, 1, 0).unwrap();
    assert!(losses[5] < 0.9 * losses[0], "{losses:?}");

    assert!(panic::catch_unwind(AssertUnwindSafe(|| run(&resumed, 1, 2))).is_err());
    let refusal = format!("{:#}", run(&resumed, 2, 0).unwrap_err());
    assert!(refusal.contains("other games or settings"), "{refusal}");
    assert_eq!(run(&resumed, 1, 0).unwrap(), losses[2..]);
    assert!(Network::load(&whole).unwrap() == Network::load(&resumed).unwrap());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

/// A checkpoint of run 7 after 3 epochs and 9 steps, in which all `rows` are alike.
fn checkpoint_of(version: u8, rows: usize) -> (Vec<u8>, Optimizer) {
    let table = |value| vec![Row([value; WIDTH]); rows];
    let optimizer =
        Optimizer { parameters: table(1.0), means: table(-2.0), squares: table(0.5), steps: 9 };
    let floats =
        [b"\0\0\x80\x3f", b"\0\0\0\xc0", b"\0\0\0\x3f"].map(|float| float.repeat(WIDTH * rows));
    let mut bytes =
        [b"SHISANt", &[version][..], b"\x07\0\0\0\x03\0\0\0\x09\0\0\0\0\0\0\0", &floats.concat()]
            .concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    (bytes, optimizer)
}

#[test]
fn checkpoint_version_one_gets_the_later_rows_before_its_facts() {
    let (bytes, stored) = checkpoint_of(1, VERSION_1_ROWS + 2);
    let (epochs, read) = checkpoint::decode(&bytes, 7, ROWS + 2).unwrap();
    assert_eq!((epochs, read.steps), (3, 9));
    assert!(read.parameters[VERSION_1_ROWS..ROWS].iter().copied().eq(weights::version_2_rows()));
    for (mut read, stored) in [
        (read.parameters, stored.parameters),
        (read.means, stored.means),
        (read.squares, stored.squares),
    ] {
        read.drain(VERSION_1_ROWS..ROWS);
        assert!(read == stored);
    }
}

#[test]
fn checkpoint_version_two_stays_as_it_is() {
    let (bytes, optimizer) = checkpoint_of(2, 1);
    assert_eq!(checkpoint::encode(7, 3, &optimizer), bytes);
    assert!(checkpoint::decode(&bytes, 7, 1).unwrap() == (3, optimizer));
    for length in 0..bytes.len() {
        assert!(checkpoint::decode(&bytes[..length], 7, 1).is_err());
    }
}

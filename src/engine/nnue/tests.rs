//! The lazy evaluator against a fresh one, on every vector path; and the network file.

use fastrand::Rng;

use super::*;
use crate::engine::board::testing::{position, random_move, random_start};
use crate::engine::board::{Board, Square};
use crate::game::{Point, Position, Rule, Size};

fn outputs(evaluator: &mut Evaluator, board: &Board) -> (Value, Vec<(Square, i32)>) {
    let mut moves: Vec<_> = board.empty_squares().map(|square| (square, 0)).collect();
    evaluator.policy(board, &mut moves);
    (evaluator.value(board), moves)
}

fn fresh_outputs(position: &Position) -> (Value, Vec<(Square, i32)>) {
    let board = Board::new(position);
    let baseline = Simd::available().next().unwrap();
    outputs(&mut Evaluator::new(&Network::embedded(), baseline, &board), &board)
}

#[test]
fn every_vector_path_follows_moves_and_takebacks_exactly() {
    let mut rng = Rng::with_seed(5);
    for simd in Simd::available() {
        for rule in Rule::ALL {
            let mut position = random_start(rule, &mut rng);
            let mut board = Board::new(&position);
            let mut evaluator = Evaluator::new(&Network::embedded(), simd, &board);
            for _ in 0..200 {
                if rng.u8(..3) == 0 && position.undo().is_some() {
                    board.unmake();
                } else if let Some(point) = random_move(&position, &mut rng) {
                    position.play(point).unwrap();
                    board.make(point.into());
                }
                if rng.u8(..3) == 0 {
                    assert_eq!(outputs(&mut evaluator, &board), fresh_outputs(&position), "{simd}");
                }
            }
        }
    }
}

#[test]
fn the_outputs_do_not_depend_on_distant_edges_or_on_mirroring() {
    let outputs = |side, place: &dyn Fn(u8, u8) -> Point| {
        let mut position = Position::new(Rule::Freestyle, Size::square(side).unwrap());
        for (x, y) in [(10, 10), (11, 11), (9, 11), (10, 12), (11, 9)] {
            position.play(place(x, y)).unwrap();
        }
        let (value, moves) = fresh_outputs(&position);
        let logit = |(x, y)| moves.iter().find(|&&(at, _)| at == place(x, y).into()).unwrap().1;
        (value, [(12, 8), (9, 13), (8, 9)].map(logit))
    };
    let plain = outputs(24, &Point::new);
    assert_ne!(plain.0.log_odds, 0);
    // Tiles are three cells wide, and on this board begin one cell in.
    assert_eq!(outputs(32, &|x, y| Point::new(x + 4, y + 7)), plain);
    for side in [15, 19, 20] {
        let mirrored = outputs(side, &|x, y| Point::new(side as u8 - 1 - y, x));
        assert_eq!(mirrored, outputs(side, &Point::new), "{side}");
    }
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let good = include_bytes!("../../../nets/shisan.net").to_vec();
    let changed = |index: usize| {
        let mut bytes = good.clone();
        bytes[index] ^= 2;
        bytes
    };
    let cases = [
        (Vec::new(), "not a Shisan network"),
        (good[..10].to_vec(), "cut off"),
        (good[..good.len() - 1].to_vec(), "cut off"),
        ([&good[..], b"\n"].concat(), "past its end"),
        (changed(8), "version 0"),
        (changed(12), "weights"),
        (changed(good.len() / 2), "checksum"),
    ];
    for (bytes, cause) in cases {
        let error = Network::from_bytes(&bytes).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// A whole network is too large for a fixture, so this writes one from a formula, and gives its
/// outputs in each rule. If those change, stored networks no longer mean what they did.
fn outputs_of_formula(header: &[u8], rows: u64, checksum: u64, simd: Simd) -> [(Value, i32); 5] {
    let weight = |index: u64| (index * index % 10_007 % 201) as i16 - 100;
    let weights = (0..rows * 32).map(weight).flat_map(i16::to_le_bytes);
    let bytes: Vec<u8> =
        header.iter().copied().chain(weights).chain(checksum.to_le_bytes()).collect();
    let network = Network::from_bytes(&bytes).unwrap();
    #[cfg(feature = "toolbox")]
    assert!(network.to_bytes() == bytes);
    Rule::ALL.map(|rule| {
        let board = Board::new(&position(rule, "h8 i9 h9 h10 j8 g11 i8"));
        let (value, moves) = outputs(&mut Evaluator::new(&network, simd, &board), &board);
        (value, moves.iter().map(|&(_, logit)| logit).sum())
    })
}

#[test]
fn version_one_stays_as_it_is() {
    let header = b"SHISANnn\x01\0\0\0\x20\0\0\0\xb5\x42\0\0";
    let outputs = outputs_of_formula(header, 17_077, 0x2247537A404EDBD2, Simd::widest());
    assert_eq!(
        outputs.map(|(value, logits)| (value.log_odds, logits)),
        [(53, -60625), (45, -40747), (96, -99769), (31, -43790), (12, -16021)]
    );
}

#[test]
fn version_two_stays_as_it_is() {
    let header = b"SHISANnn\x02\0\0\0\x20\0\0\0\xbb\x43\0\0";
    for simd in Simd::available() {
        let outputs = outputs_of_formula(header, 17_339, 0xC00D269E669BC796, simd);
        assert_eq!(
            outputs.map(|(value, logits)| (value.log_odds, value.log_spread, logits)),
            [
                (87, -276, -334453),
                (60, -371, -119407),
                (154, -653, -385749),
                (109, -264, -432154),
                (104, -151, -393214)
            ]
        );
    }
}

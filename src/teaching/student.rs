//! The engine's network for a trainer in another language: its layout, its weights and its file.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::{Value, json};

use super::inputs::{LEGAL, StudentInput};
use super::square_at;
use super::verdict::TOP;
use crate::board::{Board, Shape};
use crate::game::{Position, Size};
use crate::nnue::inputs::window_rows;
use crate::nnue::layout::*;
use crate::nnue::tiling::Tiling;
use crate::nnue::{Evaluator, LOGIT_ONE, Network, Simd};
use crate::train::{Factors, weights};

/// All that a model of the network needs to know on a board of `size`, as JSON.
pub fn description(size: Size) -> String {
    let (factors, tiling) = (Factors::new(), Tiling::of(size));
    let range = |rows: Range<usize>| [rows.start, rows.end];
    let one = |bits: u32| f64::from(1 << bits);
    let top = |most: i16| f64::from(most) / one(ACTIVATION_BITS);
    let each_row = |fact: &dyn Fn(usize) -> Value| Value::from_iter((0..ROWS).map(fact));
    let rows = json!({
        "embeddings": range(0..CELL_BIAS.start),
        "cell_bias": range(CELL_BIAS),
        "first_bias": range(FIRST_BIAS),
        "second_bias": range(SECOND_BIAS),
        "query_bias": range(QUERY_BIAS),
        "first": range(FIRST),
        "second": range(SECOND),
        "query": range(QUERY),
        "value": range(VALUE),
        "mix": range(MIX),
        "region_first": range(REGION_FIRST),
        "region_query": range(REGION_QUERY),
        "link_weights": range(LINK_WEIGHTS),
        "link_bias": range(LINK_BIAS),
        "tile_bias": range(TILE_BIAS),
        "region_query_bias": range(REGION_QUERY_BIAS),
        "spread": range(SPREAD),
    });
    let numbers = json!({
        "byte_bottom": f64::from(i8::MIN) / one(FEATURE_BITS),
        "byte_top": f64::from(i8::MAX) / one(FEATURE_BITS),
        "tile_top": f64::from(u8::MAX) / one(TILE_BITS),
        "activation_top": top(MAX_ACTIVATION),
        "pooled_top": top(MAX_POOLED),
        "query_top": top(MAX_QUERY),
        "spread_constant": top(SPREAD_BIAS_INPUT),
        "difference_divisor": one(POOL_BITS[0]),
        "total_divisor": one(POOL_BITS[1]),
        "region_divisor": one(REGION_POOL_BITS),
        "region_policy_divisor": one(REGION_POLICY_BITS),
    });
    let tile = |place| tiling.locate(square_at(place, size)).0;
    json!({
        "rows": rows,
        "numbers": numbers,
        "bounds": each_row(&|row| json!(weights::bounds(row))),
        "steps": each_row(&|row| Bytes::of(row).map_or(0.0, |bytes| 1.0 / one(bytes.bits)).into()),
        "parts": each_row(&|row| Value::from_iter(factors.parts(row))),
        "opposites": opposites(),
        "tiles": Vec::from_iter((0..size.area()).map(tile)),
        "corners": tiling.corners(),
        "verdict_moves": TOP,
        "legal_flag": LEGAL,
    })
    .to_string()
}

/// For each embedding, the one that takes its place in the opponent's view.
fn opposites() -> Vec<usize> {
    let mut opposites = vec![0; WINDOWS.end];
    for [black, white] in window_rows() {
        opposites[usize::from(black)] |= usize::from(white);
    }
    opposites.extend(OWN_SHAPES.map(|row| row + Shape::COUNT).chain(OWN_SHAPES));
    opposites
}

/// The trainer's parameters, row by row: those of the network in a file, or else random ones.
pub fn parameters(network: Option<&Path>, seed: u64) -> Result<Vec<[f32; WIDTH]>> {
    let count = Factors::new().parameters();
    let rows = match network {
        Some(path) => weights::from_network(&Network::load(path)?, count),
        None => weights::random(count, &mut Rng::with_seed(seed)),
    };
    Ok(rows.into_iter().map(|row| row.0).collect())
}

/// The file of the network with these [parameters].
pub fn network_file(parameters: &[f32]) -> Result<Vec<u8>> {
    let factors = Factors::new();
    let (given, expected) = (parameters.len(), factors.parameters() * WIDTH);
    ensure!(given == expected, "there are {given} parameters, and the network has {expected}");
    ensure!(parameters.iter().all(|weight| weight.is_finite()), "a parameter is not finite");
    let rows: Vec<_> = parameters.as_chunks().0.iter().copied().map(Row).collect();
    let bounded = |row| {
        let (min, max) = weights::bounds(row);
        Row(factors.sum(&rows, row).0.map(|weight| weight.clamp(min, max)))
    };
    Ok(weights::quantise((0..ROWS).map(bounded)).to_bytes())
}

/// What the network takes of a position.
pub fn student_input(position: &Position) -> StudentInput {
    StudentInput::of(&Board::new(position))
}

/// What the engine makes of a position with the network in a file: the log-odds of a win, the
/// logarithm of the spread, and each cell's logit, which is not a number on a stone.
pub fn engine_outputs(network: &Path, position: &Position) -> Result<(f32, f32, Vec<f32>)> {
    let (board, size) = (Board::new(position), position.size());
    let mut evaluator = Evaluator::new(&Network::load(network)?, Simd::widest(), &board);
    let mut moves: Vec<_> = board.empty_squares().map(|square| (square, 0)).collect();
    evaluator.policy(&board, &mut moves);
    let (value, real) = (evaluator.value(&board), |fixed: i32| fixed as f32 / LOGIT_ONE as f32);
    let mut logits = vec![f32::NAN; size.area()];
    moves.into_iter().for_each(|(square, logit)| logits[super::place(square, size)] = real(logit));
    Ok((real(value.log_odds), real(value.log_spread), logits))
}

//! What needs no network: forced blocks, and wins by fours.

use crate::engine::board::{Board, Square, Threat};
use crate::engine::search::has_quick_win;

pub(super) fn play_forced(board: &mut Board) {
    while board.moves_left() > 0
        && !board.has(board.to_move(), Threat::Five)
        && board.has(!board.to_move(), Threat::Five)
        && let [only] = board.five_defences()[..]
    {
        board.make(only);
    }
}

/// Plays the forced blocks, and gives the result for the side then to move if it is plain.
/// Otherwise there is a [legal move](legal_moves), and none makes five.
pub(super) fn settle(board: &mut Board) -> Option<f32> {
    play_forced(board);
    let us = board.to_move();
    if board.moves_left() > 0 && board.has(us, Threat::Five) {
        return Some(1.0);
    }
    if board.moves_left() < 2 {
        return Some(0.5);
    }
    let faces_a_four = board.has(!us, Threat::Five);
    if !faces_a_four && (board.unstoppable_threat().is_some() || has_quick_win(board)) {
        return Some(1.0);
    }
    // Black may have only forbidden points left, and would pass.
    legal_moves(board).is_empty().then(|| if is_threatened(board) { 0.0 } else { 0.5 })
}

/// Whether a four or an open three must be met, so that all moves but a few lose.
pub(super) fn is_threatened(board: &Board) -> bool {
    board.has(!board.to_move(), Threat::Five) || board.three_defences().is_some()
}

/// The moves that a search would try.
pub(super) fn legal_moves(board: &Board) -> Vec<Square> {
    let us = board.to_move();
    if board.has(!us, Threat::Five) {
        return board.five_defences().to_vec();
    }
    let mut moves = Vec::new();
    board.for_each_move(board.three_defences().as_ref(), |square| moves.push(square));
    moves.retain(|&square| !board.is_forbidden(square, us));
    moves
}

//! Turns games into what the network learns from: its inputs, a value and a best move.

use std::ops::Range;
use std::sync::LazyLock;

use crate::board::{Board, Square, Threat, WindowId};
use crate::game::{Color, Position};
use crate::nnue::inputs::window_rows;
use crate::nnue::layout::{OPPOSING_SHAPES, OWN_SHAPES, context};
use crate::record::GameResult;
use crate::record::selfplay::SelfplayGame;

/// How much of a value comes from the next position's target, and not from its own score. So
/// the result counts for most near the end, where it says most (Sutton's TD(λ)).
const LOOKAHEAD: f64 = 0.6;

static WINDOW_ROWS: LazyLock<Vec<[u16; 2]>> = LazyLock::new(window_rows);

/// A cell that has a feature: the rows of its four windows and two shapes as the mover sees it,
/// and as the opponent does.
pub(super) type CellInput = [[u16; 6]; 2];

pub(super) struct Sample {
    /// Its cells in [`Samples::cells`]. The first `moves` of them are moves.
    pub(super) cells: Range<usize>,
    pub(super) moves: usize,
    /// The moves with no feature, whose logit is zero.
    pub(super) blank_moves: usize,
    /// Which of the moves the search chose, if that says anything.
    pub(super) best: Option<usize>,
    /// The mover's expected result.
    pub(super) value: f32,
    /// The mover's context, and the opponent's.
    pub(super) contexts: [usize; 2],
}

#[derive(Default)]
pub(super) struct Samples {
    pub(super) samples: Vec<Sample>,
    pub(super) cells: Vec<CellInput>,
}

impl Samples {
    pub(super) fn clear(&mut self) {
        self.samples.clear();
        self.cells.clear();
    }

    /// Adds the positions of a legal game that a search would evaluate.
    pub(super) fn add_game(&mut self, game: &SelfplayGame) {
        let mut board = Board::new(&Position::new(game.rule, game.size));
        game.opening.iter().for_each(|&point| board.make(point.into()));
        for (ply, value) in game.plies.iter().zip(value_targets(game)) {
            let us = board.to_move();
            let is_settled = board.has(us, Threat::Five)
                || board.has(!us, Threat::Five)
                || board.unstoppable_threat().is_some();
            if !is_settled {
                // Every move of a lost position is as bad as the others.
                let best = (!ply.score.is_loss()).then(|| ply.best.into());
                self.add_position(&board, best, value);
            }
            board.make(ply.played.into());
        }
    }

    pub(super) fn add_position(&mut self, board: &Board, best: Option<Square>, value: f32) {
        let (us, rows, start) = (board.to_move(), &*WINDOW_ROWS, self.cells.len());
        let input = |square| cell_input(rows, board, square);
        let mut is_move = [false; Square::COUNT];
        let (mut blank_moves, mut best_index) = (0, None);
        board.for_each_move(board.three_defences().as_ref(), |square| {
            is_move[square] = true;
            match input(square) {
                Some(cell) => {
                    if Some(square) == best {
                        best_index = Some(self.cells.len() - start);
                    }
                    self.cells.push(cell);
                }
                None => blank_moves += 1,
            }
        });
        let moves = self.cells.len() - start;
        let others = board.empty_squares().filter(|&square| !is_move[square]);
        others.filter_map(input).for_each(|cell| self.cells.push(cell));
        self.samples.push(Sample {
            cells: start..self.cells.len(),
            moves,
            blank_moves,
            best: best_index,
            value,
            contexts: [us, !us].map(|color| context(board.rule(), color)),
        });
    }
}

#[inline(always)]
fn cell_input(window_rows: &[[u16; 2]], board: &Board, square: Square) -> Option<CellInput> {
    let [a, b, c, d] = board.cell(square).windows();
    let view = |color: Color| {
        let row = |window: WindowId| window_rows[window.index()][color];
        let own = OWN_SHAPES.start + board.shape(square, color).index();
        let opposing = OPPOSING_SHAPES.start + board.shape(square, !color).index();
        [row(a), row(b), row(c), row(d), own as u16, opposing as u16]
    };
    board.cell(square).sees_a_stone().then(|| [view(board.to_move()), view(!board.to_move())])
}

/// The mover's expected result in each position after the opening.
pub(super) fn value_targets(game: &SelfplayGame) -> Vec<f32> {
    let last_mover = Color::BOTH[(game.opening.len() + game.plies.len() + 1) % 2];
    let mut later = match game.result {
        GameResult::Win(winner) => f64::from(winner == last_mover),
        GameResult::Draw => 0.5,
    };
    let mut targets = vec![0.0; game.plies.len()];
    for (target, ply) in targets.iter_mut().zip(&game.plies).rev() {
        // What follows a move that was not the best says nothing about the position.
        let is_final = ply.score.is_forced() || ply.played != ply.best;
        let lookahead = if is_final { 0.0 } else { LOOKAHEAD };
        let value = lookahead * later + (1.0 - lookahead) * ply.score.win_rate();
        *target = value as f32;
        later = 1.0 - value;
    }
    targets
}

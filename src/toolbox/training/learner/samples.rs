//! Turns positions into what the network learns from: its inputs, a value and a policy.

use std::ops::Range;
use std::sync::LazyLock;

use crate::engine::board::{Board, Link, Square, Threat, WindowId};
use crate::engine::nnue::inputs::window_rows;
use crate::engine::nnue::layout::{OPPOSING_SHAPES, OWN_SHAPES, context};
use crate::engine::nnue::tiling::Tiling;
use crate::engine::search::has_quick_win;
use crate::game::{Color, Position};
use crate::study::record::GameResult;
use crate::study::record::selfplay::SelfplayGame;

/// How much of a value comes from the next position's target, and not from its own score. So
/// the result counts for most near the end, where it says most (Sutton's TD(λ)).
const LAMBDA: f64 = 0.7;
/// In this many plies before a limit on stones, a score tells of that draw, which the network
/// cannot see.
const SEES_THE_LIMIT: usize = 8;

static WINDOW_ROWS: LazyLock<Vec<[u16; 2]>> = LazyLock::new(window_rows);

/// A cell that has a feature, or is a move.
pub(super) struct CellInput {
    /// The rows of its four windows and two shapes as the mover sees it, and as the opponent does.
    pub(super) rows: [[u16; 6]; 2],
    pub(super) tile: u8,
    pub(super) sees_a_stone: bool,
}

pub(super) struct LinkInput {
    pub(super) is_movers: bool,
    pub(super) kind: u8,
    /// Among the sample's cells. A stone has the number after the last.
    pub(super) cells: [u16; 3],
}

pub(super) struct Sample {
    cells: Range<usize>,
    links: Range<usize>,
    policy: Range<usize>,
    /// How many of its cells, from the first on, are moves.
    pub(super) moves: usize,
    /// The mover's expected result.
    pub(super) value: f32,
    /// The mover's context, and the opponent's.
    pub(super) contexts: [usize; 2],
    pub(super) tiling: Tiling,
}

/// A sample with its inputs.
pub(crate) struct Example<'a> {
    pub(super) sample: &'a Sample,
    pub(super) cells: &'a [CellInput],
    pub(super) links: &'a [LinkInput],
    /// The numbers of the moves to learn, and their odds, whose sum is the weight of the policy.
    pub(crate) policy: &'a [(u16, f32)],
}

#[derive(Default)]
pub(crate) struct Samples {
    samples: Vec<Sample>,
    cells: Vec<CellInput>,
    links: Vec<LinkInput>,
    policy: Vec<(u16, f32)>,
}

impl Samples {
    pub(super) fn of_games(games: &[&SelfplayGame]) -> Samples {
        let mut samples = Samples::default();
        samples.refill(games);
        samples
    }

    /// Replaces the samples by those of some `games`, in the same memory.
    pub(super) fn refill(&mut self, games: &[&SelfplayGame]) {
        self.samples.clear();
        self.cells.clear();
        self.links.clear();
        self.policy.clear();
        games.iter().for_each(|game| self.add_game(game));
    }

    pub(crate) fn examples(&self) -> impl Iterator<Item = Example<'_>> {
        self.samples.iter().map(|sample| Example {
            sample,
            cells: &self.cells[sample.cells.clone()],
            links: &self.links[sample.links.clone()],
            policy: &self.policy[sample.policy.clone()],
        })
    }

    /// Adds the positions of a legal game whose evaluation a search would go by.
    pub(super) fn add_game(&mut self, game: &SelfplayGame) {
        let mut board = Board::new(&Position::new(game.rule, game.size));
        game.opening.iter().for_each(|&point| board.make(point.into()));
        let is_cut_short =
            game.result == Some(GameResult::Draw) && game.moves().count() < game.size.area();
        let count = game.plies.len().saturating_sub(if is_cut_short { SEES_THE_LIMIT } else { 0 });
        for (ply, value) in game.plies[..count].iter().zip(value_targets(game)) {
            let us = board.to_move();
            let is_settled = board.has(us, Threat::Five)
                || board.has(!us, Threat::Five)
                || board.unstoppable_threat().is_some()
                || (ply.score.is_win() && has_quick_win(&mut board));
            if !is_settled {
                // Every move of a lost position is as bad as the others.
                let best = (!ply.score.is_loss()).then(|| (ply.best.into(), 1.0));
                self.add_position(&board, best, value);
            }
            board.make(ply.played.into());
        }
    }

    pub(crate) fn add_position(
        &mut self,
        board: &Board,
        policy: impl IntoIterator<Item = (Square, f32)>,
        value: f32,
    ) {
        let (us, tiling) = (board.to_move(), Tiling::of(board.size()));
        let (start, first_link, first_move) =
            (self.cells.len(), self.links.len(), self.policy.len());
        let mut numbers = [u16::MAX; Square::COUNT];
        let (mut squares, mut count) = ([Square::default(); Square::COUNT], 0);
        board.for_each_move(board.three_defences().as_ref(), |square| {
            (squares[count], numbers[square]) = (square, count as u16);
            count += 1;
        });
        let moves = count;
        board.empty_squares().for_each(|square| {
            if numbers[square] == u16::MAX && board.cell(square).sees_a_stone() {
                (squares[count], numbers[square]) = (square, count as u16);
                count += 1;
            }
        });
        self.cells.extend(squares[..count].iter().map(|&square| cell_input(board, tiling, square)));

        let policy = policy.into_iter().map(|(square, odds)| (numbers[square], odds));
        self.policy.extend(policy.filter(|&(number, _)| usize::from(number) < moves));
        if self.policy.len() > first_move {
            board.for_each_link(|Link { owner, kind, cells }| {
                let cells = cells.map(|square| numbers[square].min(count as u16));
                self.links.push(LinkInput { is_movers: owner == us, kind, cells });
            });
        }
        self.samples.push(Sample {
            cells: start..self.cells.len(),
            links: first_link..self.links.len(),
            policy: first_move..self.policy.len(),
            moves,
            value,
            contexts: [us, !us].map(|color| context(board.rule(), color)),
            tiling,
        });
    }
}

/// The rows of a cell's four windows and two shapes, as `color` sees it.
#[inline(always)]
fn cell_rows(board: &Board, square: Square, color: Color) -> [u16; 6] {
    let ([a, b, c, d], rows) = (board.cell(square).windows(), &WINDOW_ROWS[..]);
    let row = |window: WindowId| rows[window.index()][color];
    let own = OWN_SHAPES.start + board.shape(square, color).index();
    let opposing = OPPOSING_SHAPES.start + board.shape(square, !color).index();
    [row(a), row(b), row(c), row(d), own as u16, opposing as u16]
}

#[inline(always)]
fn cell_input(board: &Board, tiling: Tiling, square: Square) -> CellInput {
    let us = board.to_move();
    CellInput {
        rows: [cell_rows(board, square, us), cell_rows(board, square, !us)],
        tile: tiling.locate(square).0 as u8,
        sees_a_stone: board.cell(square).sees_a_stone(),
    }
}

/// The mover's expected result in each position after the opening.
pub(super) fn value_targets(game: &SelfplayGame) -> Vec<f32> {
    let last_mover = Color::BOTH[(game.opening.len() + game.plies.len() + 1) % 2];
    let mut later = match game.result {
        Some(GameResult::Win(winner)) => f64::from(winner == last_mover),
        Some(GameResult::Draw) => 0.5,
        None => game.plies.last().map_or(0.5, |last| last.score.win_rate()),
    };
    let mut targets = vec![0.0; game.plies.len()];
    for (target, ply) in targets.iter_mut().zip(&game.plies).rev() {
        // What follows a move that was not the best says nothing about the position.
        let is_final = ply.score.is_forced() || ply.played != ply.best;
        let lookahead = if is_final { 0.0 } else { LAMBDA };
        let value = lookahead * later + (1.0 - lookahead) * ply.score.win_rate();
        *target = value as f32;
        later = 1.0 - value;
    }
    targets
}

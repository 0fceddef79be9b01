//! Positions for a student to learn from: a sound main line, and from it the dubious side lines
//! that an alpha-beta search looks into.

use fastrand::Rng;

use super::opening::{Opening, random_board};
use super::prediction::Prediction;
use super::rewind;
use super::tactics::settle;
use crate::engine::board::Board;
use crate::game::Size;

/// The temperatures of a main line's moves, of a side line's first move, and of its blunders.
const MAIN_LINE_TEMPERATURE: f32 = 0.7;
const FORK_TEMPERATURE: f32 = 3.0;
const BLUNDER_TEMPERATURE: f32 = 2.5;
const SIDE_LINE_PLIES: u32 = 6;
/// With this lead a game is decided, and is soon left.
const DECIDED: f32 = 0.49;

pub(super) struct Sampler {
    pub(super) board: Board,
    rng: Rng,
    /// Set until a level opening is found.
    opening: Option<Opening>,
    side_line: Option<SideLine>,
}

struct SideLine {
    /// The main line's length, and the prediction at its end.
    fork: usize,
    main: Prediction,
    plies_left: u32,
}

impl Sampler {
    pub(super) fn new(size: Size, mut rng: Rng) -> Sampler {
        let (board, opening) = (random_board(size, &mut rng), Some(Opening::random(&mut rng)));
        Sampler { board, rng, opening, side_line: None }
    }

    /// Leaves the next position on the board.
    pub(super) fn advance(&mut self, prediction: Option<Prediction>) {
        let is_wanted = |prediction: &Prediction| {
            self.opening.as_ref().is_none_or(|opening| opening.accepts(prediction.value))
        };
        let Some(prediction) = prediction.filter(is_wanted) else {
            let opening = self.opening.get_or_insert_with(|| Opening::random(&mut self.rng));
            return opening.attempt(&mut self.board, &mut self.rng);
        };
        self.opening = None;
        let goes_on = match self.side_line.take() {
            Some(line) => self.follow_side_line(line, &prediction),
            None => self.follow_main_line(prediction),
        };
        if !goes_on {
            *self = Sampler::new(self.board.size(), self.rng.fork());
            self.advance(None);
        }
    }

    /// These return whether the game is still open.
    fn follow_main_line(&mut self, main: Prediction) -> bool {
        let (fork, lead) = (self.board.journal().len(), main.lead());
        let is_drawish = fork > 60 && lead < 0.1;
        if (is_drawish && self.one_in(25)) || (lead > DECIDED && self.one_in(8)) {
            return false;
        }
        let is_balanced = lead < 0.45 && !is_drawish;
        if self.one_in(4) != is_balanced && self.step(&main, FORK_TEMPERATURE) {
            let plies_left = self.rng.u32(0..SIDE_LINE_PLIES);
            self.side_line = Some(SideLine { fork, main, plies_left });
            return true;
        }
        rewind(&mut self.board, fork);
        self.step(&main, MAIN_LINE_TEMPERATURE)
    }

    fn follow_side_line(&mut self, line: SideLine, prediction: &Prediction) -> bool {
        let is_over = line.plies_left == 0 || (prediction.lead() > DECIDED && self.one_in(3));
        let temperature = if self.one_in(3) { BLUNDER_TEMPERATURE } else { 1.0 };
        if !is_over && self.step(prediction, temperature) {
            self.side_line = Some(SideLine { plies_left: line.plies_left - 1, ..line });
            return true;
        }
        rewind(&mut self.board, line.fork);
        self.step(&line.main, MAIN_LINE_TEMPERATURE)
    }

    fn step(&mut self, prediction: &Prediction, temperature: f32) -> bool {
        self.board.make(prediction.sample(temperature, &mut self.rng));
        settle(&mut self.board).is_none()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(0..count) == 0
    }
}

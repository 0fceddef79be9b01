//! Positions for a student to learn from: a sound main line, and from it the doubtful side lines
//! that an alpha-beta search looks into.

use fastrand::Rng;

use super::opening::{Opening, random_board};
use super::rewind;
use super::tactics::settle;
use super::verdict::Verdict;
use crate::board::Board;
use crate::game::Size;

/// The temperatures of a main line's moves, of a side line's first move, and of its rash moves.
const SOUND: f32 = 0.7;
const ASTRAY: f32 = 3.0;
const RASH: f32 = 2.5;
const SIDE_LINE_PLIES: u32 = 6;
/// With this lead a game is decided, and is soon left.
const DECIDED: f32 = 0.49;

pub(super) struct Roamer {
    pub(super) board: Board,
    rng: Rng,
    /// Set until a level opening is found.
    opening: Option<Opening>,
    side_line: Option<SideLine>,
}

struct SideLine {
    /// The main line's length, and the verdict at its end.
    fork: usize,
    main: Verdict,
    plies_left: u32,
}

impl Roamer {
    pub(super) fn new(size: Size, mut rng: Rng) -> Roamer {
        let (board, opening) = (random_board(size, &mut rng), Some(Opening::random(&mut rng)));
        Roamer { board, rng, opening, side_line: None }
    }

    /// Leaves the next position on the board.
    pub(super) fn advance(&mut self, verdict: Option<Verdict>) {
        let is_wanted = |verdict: &Verdict| {
            self.opening.as_ref().is_none_or(|opening| opening.accepts(verdict.value))
        };
        let Some(verdict) = verdict.filter(is_wanted) else {
            let opening = self.opening.get_or_insert_with(|| Opening::random(&mut self.rng));
            return opening.attempt(&mut self.board, &mut self.rng);
        };
        self.opening = None;
        let goes_on = match self.side_line.take() {
            Some(line) => self.follow_side_line(line, &verdict),
            None => self.follow_main_line(verdict),
        };
        if !goes_on {
            *self = Roamer::new(self.board.size(), self.rng.fork());
            self.advance(None);
        }
    }

    /// These return whether the game is still open.
    fn follow_main_line(&mut self, main: Verdict) -> bool {
        let (fork, lead) = (self.board.journal().len(), main.lead());
        let is_dull = fork > 60 && lead < 0.1;
        if (is_dull && self.one_in(25)) || (lead > DECIDED && self.one_in(8)) {
            return false;
        }
        let is_lively = lead < 0.45 && !is_dull;
        if self.one_in(4) != is_lively && self.step(&main, ASTRAY) {
            let plies_left = self.rng.u32(0..SIDE_LINE_PLIES);
            self.side_line = Some(SideLine { fork, main, plies_left });
            return true;
        }
        rewind(&mut self.board, fork);
        self.step(&main, SOUND)
    }

    fn follow_side_line(&mut self, line: SideLine, verdict: &Verdict) -> bool {
        let is_over = line.plies_left == 0 || (verdict.lead() > DECIDED && self.one_in(3));
        let temperature = if self.one_in(3) { RASH } else { 1.0 };
        if !is_over && self.step(verdict, temperature) {
            self.side_line = Some(SideLine { plies_left: line.plies_left - 1, ..line });
            return true;
        }
        rewind(&mut self.board, line.fork);
        self.step(&line.main, SOUND)
    }

    fn step(&mut self, verdict: &Verdict, temperature: f32) -> bool {
        self.board.make(verdict.sample(temperature, &mut self.rng));
        settle(&mut self.board).is_none()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(0..count) == 0
    }
}

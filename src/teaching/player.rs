//! The teacher's games: against itself to learn from, or against the engine to be measured. And
//! the engine's own games, which start it off.

use fastrand::Rng;

use super::lessons::{Lesson, TaughtGame};
use super::opening::{Opening, random_board};
use super::tactics::{legal_moves, settle};
use super::tree::{Choice, Tree};
use super::verdict::Verdict;
use super::{empty_board, moves_of, position_of, rewind};
use crate::arena::openings::{search, small_engine};
use crate::board::{Board, Square};
use crate::engine::Engine;
use crate::game::{Color, Rule, Size};

const OPENING_NODES: u64 = 60;
/// The first moves of self-play are drawn from the search's policy, and later one in so many.
const NOISY_MOVES: usize = 6;
const NOISE_INTERVAL: u32 = 8;
/// At one move in so many, the next game is set to begin with another of the likeliest moves.
const FORK_INTERVAL: u32 = 40;
const FORK_CHOICES: usize = 12;
/// A game against the engine is drawn at so many stones.
const MATCH_STONES: usize = 120;

fn ask_engine(engine: &mut Engine, board: &Board, nodes: u64) -> (Square, f32) {
    let report = search(engine, &position_of(board), nodes).expect("the game is open");
    (report.best_move().into(), report.score().win_rate() as f32)
}

/// Long level games teach little, so most are cut short.
fn is_dull(board: &Board, value: f32, rng: &mut Rng) -> bool {
    board.journal().len() > 70 && (value - 0.5).abs() < 0.12 && rng.u32(0..30) == 0
}

/// A game of the built-in engine against itself, at `nodes` a move.
pub fn engine_game(size: Size, nodes: u64, seed: u64) -> TaughtGame {
    let (engine, rng) = (&mut small_engine(), &mut Rng::with_seed(seed));
    let (mut board, mut opening) = (random_board(size, rng), Opening::random(rng));
    opening.attempt(&mut board, rng);
    while !opening.accepts(ask_engine(engine, &board, OPENING_NODES).1) {
        opening.attempt(&mut board, rng);
    }
    let mut lessons = Vec::new();
    let result = loop {
        let (best, value) = ask_engine(engine, &board, nodes);
        if !legal_moves(&board).contains(&best) || is_dull(&board, value, rng) {
            break None;
        }
        lessons.push(Lesson::new(&board, value, &[(best, 1.0)], true));
        board.make(best);
        if let Some(result) = settle(&mut board) {
            break Some(result);
        }
    };
    TaughtGame::new(&board, lessons, result)
}

struct Rival {
    engine: Engine,
    color: Color,
    nodes: u64,
}

pub(super) struct Player {
    pub(super) board: Board,
    pub(super) finished: Vec<TaughtGame>,
    pub(super) points: Option<f32>,
    rng: Rng,
    /// Set until a level opening is found.
    opening: Option<Opening>,
    tree: Tree,
    lessons: Vec<Lesson>,
    /// A line off this game's, for the next game to begin with.
    fork: Option<Vec<Square>>,
    rival: Option<Rival>,
}

impl Player {
    /// `rival` is the engine's colour and nodes.
    pub(super) fn new(size: Size, mut rng: Rng, rival: Option<(Color, u64)>) -> Player {
        let rival = rival.map(|(color, nodes)| Rival { engine: small_engine(), color, nodes });
        Player {
            board: match rival {
                Some(_) => empty_board(Rule::Freestyle, size),
                None => random_board(size, &mut rng),
            },
            finished: Vec::new(),
            points: None,
            opening: Some(Opening::random(&mut rng)),
            rng,
            tree: Tree::default(),
            lessons: Vec::new(),
            fork: None,
            rival,
        }
    }

    /// Plays on until the board needs a verdict.
    pub(super) fn advance(&mut self, mut verdict: Option<Verdict>, simulations: u32) {
        loop {
            if let Some(opening) = &mut self.opening {
                let is_level = verdict.take().is_some_and(|verdict| opening.accepts(verdict.value));
                if !is_level || self.points.is_some() {
                    return opening.attempt(&mut self.board, &mut self.rng);
                }
                self.opening = None;
                self.go_on();
                continue;
            }
            match self.tree.run(&mut self.board, verdict.take(), simulations, &mut self.rng) {
                Some(choice) => self.play(choice),
                None => return,
            }
        }
    }

    fn play(&mut self, Choice { value, policy, best, noisy }: Choice) {
        let (board, rng) = (&mut self.board, &mut self.rng);
        let is_noisy = self.lessons.len() < NOISY_MOVES || rng.u32(0..NOISE_INTERVAL) == 0;
        let square = if is_noisy && self.rival.is_none() { noisy } else { best };
        if self.rival.is_none() && (value - 0.5).abs() < 0.45 && rng.u32(0..FORK_INTERVAL) == 0 {
            let (other, _) = policy[rng.usize(0..policy.len().min(FORK_CHOICES))];
            self.fork = Some(moves_of(board).chain([other]).collect());
        }
        self.lessons.push(Lesson::new(board, value, &policy, square == best));
        let is_over = match self.rival {
            Some(_) => board.journal().len() > MATCH_STONES,
            None => is_dull(board, value, rng),
        };
        if is_over {
            return self.finish(None);
        }
        board.make(square);
        self.go_on();
    }

    /// Plays the forced moves and the rival's, and begins the next search or ends the game.
    fn go_on(&mut self) {
        loop {
            if let Some(result) = settle(&mut self.board) {
                return self.finish(Some(result));
            }
            let Some(rival) =
                self.rival.as_mut().filter(|rival| rival.color == self.board.to_move())
            else {
                return self.tree.begin(&self.board);
            };
            let (square, _) = ask_engine(&mut rival.engine, &self.board, rival.nodes);
            self.board.make(square);
        }
    }

    /// `result` is for the side to move.
    fn finish(&mut self, result: Option<f32>) {
        let lessons = std::mem::take(&mut self.lessons);
        if let Some(rival) = &self.rival {
            let result = result.unwrap_or(0.5);
            let is_rivals_turn = self.board.to_move() == rival.color;
            self.points = Some(if is_rivals_turn { 1.0 - result } else { result });
        } else {
            self.finished.push(TaughtGame::new(&self.board, lessons, result));
        }
        if let Some(fork) = self.fork.take() {
            rewind(&mut self.board, 0);
            fork.into_iter().for_each(|square| self.board.make(square));
            if settle(&mut self.board).is_none() {
                return self.tree.begin(&self.board);
            }
        }
        self.board = random_board(self.board.size(), &mut self.rng);
        self.opening = Some(Opening::random(&mut self.rng));
    }
}

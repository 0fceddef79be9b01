//! The teacher's games: against itself to learn from, or against the engine to be measured. And
//! the engine's own games, which start it off.

use fastrand::Rng;

use super::opening::{Opening, random_board};
use super::prediction::Prediction;
use super::replay::{LabelledGame, Target};
use super::tactics::{legal_moves, settle};
use super::tree::{Choice, Tree};
use super::{empty_board, moves_of, position_of, rewind};
use crate::engine::Engine;
use crate::engine::board::{Board, Square};
use crate::game::{Color, Rule, Size};
use crate::toolbox::arena::openings::{search, small_engine};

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
fn is_drawish(board: &Board, value: f32, rng: &mut Rng) -> bool {
    board.journal().len() > 70 && (value - 0.5).abs() < 0.12 && rng.u32(0..30) == 0
}

/// A game of the built-in engine against itself, at `nodes` a move.
pub fn engine_game(size: Size, nodes: u64, seed: u64) -> LabelledGame {
    let (engine, rng) = (&mut small_engine(), &mut Rng::with_seed(seed));
    let (mut board, mut opening) = (random_board(size, rng), Opening::random(rng));
    opening.attempt(&mut board, rng);
    while !opening.accepts(ask_engine(engine, &board, OPENING_NODES).1) {
        opening.attempt(&mut board, rng);
    }
    let mut targets = Vec::new();
    let result = loop {
        let (best, value) = ask_engine(engine, &board, nodes);
        if !legal_moves(&board).contains(&best) || is_drawish(&board, value, rng) {
            break None;
        }
        targets.push(Target::new(&board, value, &[(best, 1.0)], true));
        board.make(best);
        if let Some(result) = settle(&mut board) {
            break Some(result);
        }
    };
    LabelledGame::new(&board, targets, result)
}

struct Opponent {
    engine: Engine,
    color: Color,
    nodes: u64,
}

pub(super) struct Player {
    pub(super) board: Board,
    pub(super) finished: Vec<LabelledGame>,
    pub(super) points: Option<f32>,
    rng: Rng,
    /// Set until a level opening is found.
    opening: Option<Opening>,
    tree: Tree,
    targets: Vec<Target>,
    /// A line off this game's, for the next game to begin with.
    fork: Option<Vec<Square>>,
    opponent: Option<Opponent>,
}

impl Player {
    /// `opponent` is the engine's colour and nodes.
    pub(super) fn new(size: Size, mut rng: Rng, opponent: Option<(Color, u64)>) -> Player {
        let opponent =
            opponent.map(|(color, nodes)| Opponent { engine: small_engine(), color, nodes });
        Player {
            board: match opponent {
                Some(_) => empty_board(Rule::Freestyle, size),
                None => random_board(size, &mut rng),
            },
            finished: Vec::new(),
            points: None,
            opening: Some(Opening::random(&mut rng)),
            rng,
            tree: Tree::default(),
            targets: Vec::new(),
            fork: None,
            opponent,
        }
    }

    /// Plays on until the board needs a prediction.
    pub(super) fn advance(&mut self, mut prediction: Option<Prediction>, simulations: u32) {
        loop {
            if let Some(opening) = &mut self.opening {
                let is_level =
                    prediction.take().is_some_and(|prediction| opening.accepts(prediction.value));
                if !is_level || self.points.is_some() {
                    return opening.attempt(&mut self.board, &mut self.rng);
                }
                self.opening = None;
                self.go_on();
                continue;
            }
            match self.tree.run(&mut self.board, prediction.take(), simulations, &mut self.rng) {
                Some(choice) => self.play(choice),
                None => return,
            }
        }
    }

    fn play(&mut self, Choice { value, policy, best, noisy }: Choice) {
        let (board, rng) = (&mut self.board, &mut self.rng);
        let is_noisy = self.targets.len() < NOISY_MOVES || rng.u32(0..NOISE_INTERVAL) == 0;
        let square = if is_noisy && self.opponent.is_none() { noisy } else { best };
        if self.opponent.is_none() && (value - 0.5).abs() < 0.45 && rng.u32(0..FORK_INTERVAL) == 0 {
            let (other, _) = policy[rng.usize(0..policy.len().min(FORK_CHOICES))];
            self.fork = Some(moves_of(board).chain([other]).collect());
        }
        self.targets.push(Target::new(board, value, &policy, square == best));
        let is_over = match self.opponent {
            Some(_) => board.journal().len() > MATCH_STONES,
            None => is_drawish(board, value, rng),
        };
        if is_over {
            return self.finish(None);
        }
        board.make(square);
        self.go_on();
    }

    /// Plays the forced moves and the opponent's, and begins the next search or ends the game.
    fn go_on(&mut self) {
        loop {
            if let Some(result) = settle(&mut self.board) {
                return self.finish(Some(result));
            }
            let Some(opponent) =
                self.opponent.as_mut().filter(|opponent| opponent.color == self.board.to_move())
            else {
                return self.tree.begin(&self.board);
            };
            let (square, _) = ask_engine(&mut opponent.engine, &self.board, opponent.nodes);
            self.board.make(square);
        }
    }

    /// `result` is for the side to move.
    fn finish(&mut self, result: Option<f32>) {
        let targets = std::mem::take(&mut self.targets);
        if let Some(opponent) = &self.opponent {
            let result = result.unwrap_or(0.5);
            let is_opponents_turn = self.board.to_move() == opponent.color;
            self.points = Some(if is_opponents_turn { 1.0 - result } else { result });
        } else {
            self.finished.push(LabelledGame::new(&self.board, targets, result));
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

//! One move's search: PUCT below the root, with proven results passed up. The root uses
//! sequential [`halving`].

mod halving;

use std::ops::Range;
use std::sync::Arc;

use ahash::AHashMap;
use fastrand::Rng;

use super::prediction::{Prediction, VALUE_MARGIN};
use super::rewind;
use super::tactics::{play_forced, settle};
use crate::engine::board::{Board, Square};
use crate::game::Color;
pub(super) use halving::Choice;
use halving::Halving;

/// Below 1, so that the policy settles at soft odds instead of sharpening for ever.
const PRIOR_SHARPNESS: f32 = 0.91;
const EXPLORATION: f32 = 0.55;
/// What an untried move is taken to lose, once all the others are tried.
const FIRST_PLAY_REDUCTION: f32 = 0.1;
/// How much a node's value leans to its best move.
const GREED: f32 = 5.0;

struct Edge {
    square: Square,
    logit: f32,
    prior: f32,
    visits: u32,
    /// The mover's expected result.
    value: f32,
    is_proven: bool,
    child: Option<usize>,
}

impl Edge {
    fn is_lost(&self) -> bool {
        self.is_proven && self.value == 0.0
    }

    fn is_won(&self) -> bool {
        self.is_proven && self.value == 1.0
    }

    fn is_tried(&self) -> bool {
        self.visits > 0 && !self.is_lost()
    }
}

struct Node {
    mover: Color,
    predicted: f32,
    value: f32,
    is_proven: bool,
    /// Whether it has every move that may not lose.
    is_complete: bool,
    edges: Range<usize>,
}

impl Node {
    fn update(&mut self, edges: &[Edge]) {
        let tried = || edges.iter().filter(|edge| edge.is_tried());
        let best = tried().fold(0.0, |best: f32, edge| best.max(edge.value));
        self.is_proven = edges.iter().any(Edge::is_won)
            || (self.is_complete && edges.iter().all(|edge| edge.is_proven));
        let lost: f32 = edges.iter().filter(|edge| edge.is_lost()).map(|edge| edge.prior).sum();
        let (mut sum, mut weight) = (self.predicted * (1.0 - lost).max(0.0).sqrt(), 1.0);
        for edge in tried() {
            let share = edge.visits as f32 * (GREED * (edge.value - best)).exp();
            (sum, weight) = (sum + share * edge.value, weight + share);
        }
        self.value = if self.is_proven {
            best
        } else {
            (sum / weight).clamp(VALUE_MARGIN, 1.0 - VALUE_MARGIN)
        };
    }
}

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The nodes and edges from the root to the position that awaits its prediction.
    path: Vec<(usize, usize)>,
    root_plies: usize,
    halving: Halving,
    /// The predictions of this move's search, and of the last two.
    known: [AHashMap<u64, Arc<Prediction>>; 3],
}

impl Tree {
    pub(super) fn begin(&mut self, board: &Board) {
        self.nodes.clear();
        self.edges.clear();
        self.path.clear();
        self.known.rotate_right(1);
        self.known[0].clear();
        self.root_plies = board.journal().len();
    }

    /// Searches on, until it has chosen or the board needs a prediction.
    pub(super) fn run(
        &mut self,
        board: &mut Board,
        prediction: Option<Prediction>,
        simulations: u32,
        rng: &mut Rng,
    ) -> Option<Choice> {
        let mut fresh = prediction.map(Arc::new);
        loop {
            // Games follow each other under different rules.
            let key = board.hash() ^ u64::from(board.rule().code());
            let remembered = || self.known.iter().find_map(|known| known.get(&key).cloned());
            let prediction = fresh.take().or_else(remembered)?;
            self.expand(board.to_move(), &prediction);
            self.known[0].insert(key, prediction);
            if let [root] = &self.nodes[..] {
                self.halving = Halving::new(root, &self.edges, simulations, rng);
            }
            loop {
                rewind(board, self.root_plies);
                let (root, searched) = (&self.nodes[0], self.nodes.len() as u32);
                let edges = &self.edges[root.edges.clone()];
                let Some(first) = self.halving.next(root, edges, searched) else {
                    return Some(self.halving.choice(root, edges));
                };
                if self.descend(board, first) {
                    break;
                }
            }
        }
    }

    fn expand(&mut self, mover: Color, prediction: &Prediction) {
        let start = self.edges.len();
        let total: f32 =
            prediction.moves.iter().map(|(_, logit)| (logit * PRIOR_SHARPNESS).exp()).sum();
        self.edges.extend(prediction.moves.iter().map(|&(square, logit)| {
            let (logit, prior) = (logit * PRIOR_SHARPNESS, (logit * PRIOR_SHARPNESS).exp() / total);
            Edge { square, logit, prior, visits: 0, value: 0.0, is_proven: false, child: None }
        }));
        if let Some(&(_, edge)) = self.path.last() {
            self.edges[edge].child = Some(self.nodes.len());
        }
        let (&Prediction { value, is_complete, .. }, edges) = (prediction, start..self.edges.len());
        self.nodes.push(Node {
            mover,
            predicted: value,
            value,
            is_proven: false,
            is_complete,
            edges,
        });
        self.back_up(mover, value, false);
    }

    /// Whether the descent ended at a new position that is still open.
    fn descend(&mut self, board: &mut Board, first: usize) -> bool {
        let (mut node, mut edge) = (0, first);
        loop {
            self.path.push((node, edge));
            let Edge { square, is_proven, value, child, .. } = self.edges[edge];
            if is_proven {
                self.back_up(self.nodes[node].mover, value, true);
                return false;
            }
            board.make(square);
            let Some(child) = child else {
                let Some(result) = settle(board) else { return true };
                self.back_up(board.to_move(), result, true);
                return false;
            };
            play_forced(board);
            (node, edge) = (child, self.select(&self.nodes[child]));
        }
    }

    fn select(&self, node: &Node) -> usize {
        let edges = &self.edges[node.edges.clone()];
        let (mut visits, mut tried, mut open) = (1, 0.0, f32::MIN_POSITIVE);
        for edge in edges.iter().filter(|edge| !edge.is_lost()) {
            (visits, open) = (visits + edge.visits, open + edge.prior);
            tried += if edge.visits > 0 { edge.prior } else { 0.0 };
        }
        let untried = node.value - FIRST_PLAY_REDUCTION * (tried / open).sqrt();
        let exploration = EXPLORATION * (visits as f32).sqrt() / open;
        let score = |edge: &Edge| match edge.visits {
            _ if edge.is_lost() => f32::MIN,
            0 => untried + exploration * edge.prior,
            visits => edge.value + exploration * edge.prior / (1 + visits) as f32,
        };
        let scores = node.edges.clone().zip(edges.iter().map(score));
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).expect("a node has a move").0
    }

    /// `value` is that of `mover`, at the end of the path.
    fn back_up(&mut self, mut mover: Color, mut value: f32, mut is_proven: bool) {
        while let Some((node, edge)) = self.path.pop() {
            let (node, edge) = (&mut self.nodes[node], &mut self.edges[edge]);
            edge.value = if node.mover == mover { value } else { 1.0 - value };
            edge.is_proven = is_proven;
            // A proof costs no prediction, so it counts as one visit; but a draw must yield its turn.
            edge.visits += u32::from(!is_proven || edge.visits == 0 || edge.value == 0.5);
            node.update(&self.edges[node.edges.clone()]);
            (mover, value, is_proven) = (node.mover, node.value, node.is_proven);
        }
    }
}

//! One move's search: PUCT below the root, with proven results passed up. The root has a
//! [`race`].

mod race;

use std::ops::Range;
use std::sync::Arc;

use ahash::AHashMap;
use fastrand::Rng;

use super::rewind;
use super::tactics::{play_forced, settle};
use super::verdict::{DOUBT, Verdict};
use crate::board::{Board, Square};
use crate::game::Color;
pub(super) use race::Choice;
use race::Race;

/// Below 1, so that the policy settles at soft odds instead of sharpening for ever.
const PRIOR_KEPT: f32 = 0.91;
const EXPLORATION: f32 = 0.55;
/// What an untried move is taken to lose, once all the others are tried.
const UNTRIED_LOSS: f32 = 0.1;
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
    guess: f32,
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
        let (mut sum, mut weight) = (self.guess * (1.0 - lost).max(0.0).sqrt(), 1.0);
        for edge in tried() {
            let share = edge.visits as f32 * (GREED * (edge.value - best)).exp();
            (sum, weight) = (sum + share * edge.value, weight + share);
        }
        self.value = if self.is_proven { best } else { (sum / weight).clamp(DOUBT, 1.0 - DOUBT) };
    }
}

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The nodes and edges from the root to the position that awaits its verdict.
    path: Vec<(usize, usize)>,
    root_plies: usize,
    race: Race,
    /// The verdicts of this move's search, and of the last two.
    known: [AHashMap<u64, Arc<Verdict>>; 3],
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

    /// Searches on, until it has chosen or the board needs a verdict.
    pub(super) fn run(
        &mut self,
        board: &mut Board,
        verdict: Option<Verdict>,
        simulations: u32,
        rng: &mut Rng,
    ) -> Option<Choice> {
        let mut fresh = verdict.map(Arc::new);
        loop {
            // Games follow each other under different rules.
            let key = board.hash() ^ u64::from(board.rule().code());
            let remembered = || self.known.iter().find_map(|known| known.get(&key).cloned());
            let verdict = fresh.take().or_else(remembered)?;
            self.expand(board.to_move(), &verdict);
            self.known[0].insert(key, verdict);
            if let [root] = &self.nodes[..] {
                self.race = Race::new(root, &self.edges, simulations, rng);
            }
            loop {
                rewind(board, self.root_plies);
                let (root, searched) = (&self.nodes[0], self.nodes.len() as u32);
                let edges = &self.edges[root.edges.clone()];
                let Some(first) = self.race.next(root, edges, searched) else {
                    return Some(self.race.choice(root, edges));
                };
                if self.descend(board, first) {
                    break;
                }
            }
        }
    }

    fn expand(&mut self, mover: Color, verdict: &Verdict) {
        let start = self.edges.len();
        let total: f32 = verdict.moves.iter().map(|(_, logit)| (logit * PRIOR_KEPT).exp()).sum();
        self.edges.extend(verdict.moves.iter().map(|&(square, logit)| {
            let (logit, prior) = (logit * PRIOR_KEPT, (logit * PRIOR_KEPT).exp() / total);
            Edge { square, logit, prior, visits: 0, value: 0.0, is_proven: false, child: None }
        }));
        if let Some(&(_, edge)) = self.path.last() {
            self.edges[edge].child = Some(self.nodes.len());
        }
        let (&Verdict { value, is_complete, .. }, edges) = (verdict, start..self.edges.len());
        self.nodes.push(Node { mover, guess: value, value, is_proven: false, is_complete, edges });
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
        let untried = node.value - UNTRIED_LOSS * (tried / open).sqrt();
        let pull = EXPLORATION * (visits as f32).sqrt() / open;
        let urge = |edge: &Edge| match edge.visits {
            _ if edge.is_lost() => f32::MIN,
            0 => untried + pull * edge.prior,
            visits => edge.value + pull * edge.prior / (1 + visits) as f32,
        };
        let urges = node.edges.clone().zip(edges.iter().map(urge));
        urges.max_by(|a, b| a.1.total_cmp(&b.1)).expect("a node has a move").0
    }

    /// `value` is that of `mover`, at the end of the path.
    fn back_up(&mut self, mut mover: Color, mut value: f32, mut is_proven: bool) {
        while let Some((node, edge)) = self.path.pop() {
            let (node, edge) = (&mut self.nodes[node], &mut self.edges[edge]);
            edge.value = if node.mover == mover { value } else { 1.0 - value };
            edge.is_proven = is_proven;
            // A proof costs no verdict, so it counts as one visit; but a draw must yield its turn.
            edge.visits += u32::from(!is_proven || edge.visits == 0 || edge.value == 0.5);
            node.update(&self.edges[node.edges.clone()]);
            (mover, value, is_proven) = (node.mover, node.value, node.is_proven);
        }
    }
}

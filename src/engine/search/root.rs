//! The root: which moves are open, and iterative deepening over them.

use std::collections::VecDeque;

use super::depth::Depth;
use super::finish::Finisher;
use super::node::{Node, Pv};
use super::parameters::{aspiration_window, pv_node_relief};
use super::picker::Choice;
use super::selectivity::{late_move_reduction, max_policy_gap};
use super::votes::{self, Vote};
use super::worker::Worker;
use super::{Event, Line, Report, Score};
use crate::engine::board::{Square, Threat};
use crate::game::Point;

const MAX_DEPTH: u32 = 120;
const FIRST_ASPIRATION_DEPTH: u32 = 4;
/// The only move is searched this deep, so that it has a score to show.
const ONLY_MOVE_DEPTH: u32 = 4;
/// How many more depths look for a quicker win, or a longer defence.
const DEPTHS_AFTER_A_WIN: u32 = 2;
const DEPTHS_AFTER_A_LOSS: u32 = 4;

type OnEvent<'a> = &'a mut dyn FnMut(Event);

struct RootMove {
    square: Square,
    /// How far its logit lies below that of the likeliest move.
    policy_gap: i32,
    /// The score and continuation (last move first) from the last search that gave one.
    score: Score,
    continuation: Vec<Square>,
    /// Whether `score` is a proven loss, so that the move need not be searched while others hold.
    is_lost: bool,
    /// What its searches have taken, over all depths.
    nodes: u64,
}

/// The percentage of the nodes that went to other moves than the first.
fn rivals_share(moves: &[RootMove]) -> u32 {
    let all: u64 = moves.iter().map(|root| root.nodes).sum();
    ((all - moves[0].nodes) * 100 / all.max(1)) as u32
}

/// Where one thread's search ended.
pub(super) struct ThreadResult {
    /// The best first.
    moves: Vec<RootMove>,
    depth: u32,
}

impl ThreadResult {
    fn vote(&self) -> Vote {
        Vote { square: self.moves[0].square, score: self.moves[0].score, depth: self.depth }
    }

    fn refutes(&self, square: Square) -> bool {
        self.moves.iter().any(|root| root.square == square && root.is_lost)
    }
}

impl Worker<'_> {
    /// Searches deeper and deeper until a limit or a forced result ends it.
    pub(super) fn deepen(&mut self, center: Point, on_event: OnEvent) -> ThreadResult {
        let (limits, clock) = (self.shared.limits, &self.shared.clock);
        let mut moves = self.root_moves(center);
        let wanted = limits.lines_among(moves.len());
        let mut last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        if moves.len() == 1 && clock.allowance().is_some() {
            last_depth = last_depth.min(ONLY_MOVE_DEPTH);
        }
        let (mut finished, mut stable_depths, mut decided_depths) = (0, 0, 0);
        for depth in 1..=last_depth {
            let (last_best, last_score) = (moves[0].square, moves[0].score);
            self.search_depth(&mut moves, wanted, depth, on_event);
            if self.is_stopped {
                break;
            }
            finished = depth;

            let score = moves[0].score;
            let is_decided = moves[..wanted].iter().all(|root| root.score.is_forced());
            decided_depths = if is_decided { decided_depths + 1 } else { 0 };
            stable_depths = if moves[0].square == last_best { stable_depths + 1 } else { 0 };
            let patience = if score.is_win() { DEPTHS_AFTER_A_WIN } else { DEPTHS_AFTER_A_LOSS };
            let drop = last_score.above(score);
            self.check_limits();
            if self.is_stopped
                || depth == last_depth
                || decided_depths > patience
                || !clock.allows_another_depth(stable_depths, rivals_share(&moves), drop)
            {
                break;
            }
            on_event(Event::Report(&self.report(finished, &moves[..wanted])));
            self.check_limits();
            if self.is_stopped {
                break;
            }
            if !score.is_forced() {
                self.search_threats();
                self.promote_proven_win(&mut moves);
            }
        }
        ThreadResult { moves, depth: finished }
    }

    /// The last report, from the results of all threads. The main one's comes first, and alone
    /// ranks several lines.
    pub(super) fn conclude(&mut self, results: &[ThreadResult]) -> Report {
        let main = &results[0];
        let wanted = self.shared.limits.lines_among(main.moves.len());
        let voters = if wanted == 1 { results } else { &results[..1] };
        let votes: Vec<Vote> = voters.iter().map(ThreadResult::vote).collect();
        let is_lost = |square| voters.iter().any(|result| result.refutes(square));
        self.report(main.depth, &voters[votes::winner(&votes, is_lost)].moves[..wanted])
    }

    /// Time may run out before the next depth comes to a move that the threat search has proven.
    fn promote_proven_win(&self, moves: &mut [RootMove]) {
        if let Some(entry) = self.shared.table.probe(self.board.hash(), 0)
            && entry.is_proof()
            && entry.score.is_win()
            && let Some(index) = moves.iter().position(|root| Some(root.square) == entry.best)
        {
            moves[index].score = entry.score;
            moves[index].continuation.clear();
            moves[..=index].rotate_right(1);
        }
    }

    /// Searches every `stride`th depth, until the main thread has its move.
    pub(super) fn help(&mut self, center: Point, stride: u32) -> ThreadResult {
        let mut moves = self.root_moves(center);
        let wanted = self.shared.limits.lines_among(moves.len());
        let mut finished = 0;
        for depth in (stride..=MAX_DEPTH).step_by(stride as usize) {
            self.search_depth(&mut moves, wanted, depth, &mut |_| {});
            if self.is_stopped {
                break;
            }
            finished = depth;
            self.check_limits();
        }
        ThreadResult { moves, depth: finished }
    }

    /// Brings the `wanted` best of `moves` to the front, in order.
    fn search_depth(
        &mut self,
        moves: &mut [RootMove],
        wanted: usize,
        depth: u32,
        on_event: OnEvent,
    ) {
        self.extension_horizon = 2 * depth as usize;
        for line in 0..wanted {
            self.aspirate(&mut moves[line..], depth, on_event);
            if self.is_stopped {
                break;
            }
            moves[..=line].sort_by_key(|root| -root.score);
        }
    }

    /// The moves worth searching, the likeliest first. There is always one.
    fn root_moves(&mut self, center: Point) -> Vec<RootMove> {
        let (board, us, limits) = (&self.board, self.board.to_move(), self.shared.limits);
        let forced: Vec<Square> = if board.has(us, Threat::Five) {
            board.squares(us, Threat::Five).collect()
        } else if board.has(!us, Threat::Five) {
            // A lost game is still played on by blocking a five, in case the opponent errs.
            let defences = board.five_defences();
            let fives = board.squares(!us, Threat::Five);
            if defences.is_empty() { fives.collect() } else { defences.to_vec() }
        } else if let Some(defences) = board.three_defences() {
            let targets = board.squares(!us, Threat::OpenFour);
            defences.into_iter().chain(board.fours(us)).chain(targets).collect()
        } else {
            Vec::new()
        };
        let is_central = |&square: &Square| {
            center.distance(square.into()) <= if limits.lines > 1 { 2 } else { 0 }
        };
        let near = board.candidates().chain(forced.iter().copied()).collect();
        let choices: [Vec<Square>; 4] = [
            if limits.lines > 1 { Vec::new() } else { forced },
            near,
            board.empty_squares().filter(is_central).collect(),
            board.empty_squares().collect(),
        ];

        let is_legal = |square: Square| !board.is_forbidden(square, us);
        let is_wanted =
            |square: Square| is_legal(square) && !limits.excluded.contains(&square.into());
        let filters: [&dyn Fn(Square) -> bool; 3] = [&is_wanted, &is_legal, &|_| true];
        let squares = (filters.iter())
            .flat_map(|keeps| choices.iter().map(move |choice| (keeps, choice)))
            .map(|(keeps, choice)| choice.iter().copied().filter(|&s| keeps(s)).collect::<Vec<_>>())
            .find(|squares| !squares.is_empty())
            .expect("a game that is not over has an empty point");

        let hash_move = self.shared.table.probe(board.hash(), 0).and_then(|entry| entry.best);
        let mut squares: Vec<Choice> = squares.into_iter().map(|square| (square, 0)).collect();
        self.ordering.evaluator.policy(board, &mut squares);
        // The policy has learned nothing of positions that are won at a glance.
        if let Some((win, _)) = board.unstoppable_threat() {
            let highest = squares.iter().map(|&(_, logit)| logit).max().unwrap_or(0);
            // If that move is excluded, another as strong may win as quickly.
            let is_excluded = limits.excluded.contains(&win.into());
            let is_as_strong = |square| board.threat(square, us) >= board.threat(win, us);
            let wins = |square| square == win || (is_excluded && is_as_strong(square));
            squares.iter_mut().filter(|choice| wins(choice.0)).for_each(|win| win.1 = highest + 1);
        }
        squares.sort_by_key(|&(square, logit)| {
            let fives = [us, !us].map(|color| board.threat(square, color) == Threat::Five);
            std::cmp::Reverse((fives, Some(square) == hash_move, logit, square))
        });
        squares.dedup();
        let score = self.evaluate().score;
        self.evaluations[0] = score;
        let top = squares.iter().map(|&(_, logit)| logit).max().unwrap_or(0);
        let root = |(square, logit)| RootMove {
            square,
            policy_gap: top - logit,
            score,
            continuation: Vec::new(),
            is_lost: false,
            nodes: 0,
        };
        squares.into_iter().map(root).collect()
    }

    /// Brings the best of `moves` to the front, searching in a window around its last score.
    fn aspirate(&mut self, moves: &mut [RootMove], depth: u32, on_event: OnEvent) {
        let (mut alpha, mut beta) = (-Score::INFINITE, Score::INFINITE);
        let mut width = aspiration_window().max(1);
        if depth >= FIRST_ASPIRATION_DEPTH && !moves[0].score.is_forced() {
            (alpha, beta) = (moves[0].score.minus(width), moves[0].score.plus(width));
        }
        loop {
            let node =
                Node { alpha, beta, depth: Depth::plies(depth as i32), ply: 0, expects_cut: false };
            let score = self.search_root(moves, node, on_event);
            if self.is_stopped || (alpha < score && score < beta) {
                return;
            }
            width *= 2;
            if score.is_forced() || width > Score::SCALE * 8 {
                (alpha, beta) = (-Score::INFINITE, Score::INFINITE);
            } else if score <= alpha {
                alpha = score.minus(width);
            } else {
                beta = score.plus(width);
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node, on_event: OnEvent) -> Score {
        self.counters.enter(0);
        let mut best_score = -Score::INFINITE;
        let mut tried = 0;
        let (mut fresh, mut deferred) = (0..moves.len(), VecDeque::new());
        loop {
            // A new best move shifts only those before it. One that was deferred keeps its number.
            let (index, earlier_number) = match fresh.next() {
                Some(index) => (index, None),
                None => {
                    let Some((square, number)) = deferred.pop_front() else { break };
                    (
                        moves.iter().position(|root| root.square == square).expect("a root move"),
                        Some(number),
                    )
                }
            };
            let root = &mut moves[index];
            let square = root.square;
            if root.is_lost && root.score <= node.alpha {
                best_score = best_score.max(root.score);
                continue;
            }
            // Policy pruning, as at any other node
            let may_prune = self.shared.limits.lines == 1 && !best_score.is_loss();
            if may_prune && root.policy_gap > max_policy_gap(node.depth, 0) {
                continue;
            }
            tried += 1;
            let number = earlier_number.unwrap_or(tried);
            let claim = self.shared.claims.take(self.board.hash_after(square), node.depth);
            if claim.is_none() && number > 1 && earlier_number.is_none() {
                deferred.push_back((square, number));
                continue;
            }
            let reduction = late_move_reduction(root.policy_gap, 0) - Depth(pv_node_relief());
            on_event(Event::Trying(square.into()));
            let nodes_before = self.counters.nodes;
            let score = self.try_root_move(node, square, (number > 1).then_some(reduction));
            root.nodes += self.counters.nodes - nodes_before;
            on_event(Event::Tried(square.into()));
            if self.is_stopped {
                break;
            }
            best_score = best_score.max(score);
            if score.is_loss() && score < node.beta {
                (root.score, root.is_lost) = (score, true);
            }
            if score > node.alpha {
                // What is proven stays proven, though a later search may not see it again.
                if !root.is_lost && (score > root.score || !root.score.is_win()) {
                    root.score = score;
                }
                // A move that fails high comes with no line.
                if score < node.beta {
                    root.continuation.clone_from(&self.lines[1]);
                }
                node.alpha = root.score.max(node.alpha);
                moves[..=index].rotate_right(1);
                if score >= node.beta {
                    break;
                }
            }
        }
        // If time runs out now, a move that may hold beats one that is known to lose.
        moves.sort_by_key(|root| root.is_lost.then_some(-root.score));
        best_score
    }

    fn try_root_move(&mut self, node: Node, square: Square, reduction: Option<Depth>) -> Score {
        let us = self.board.to_move();
        self.lines[1].clear();
        if self.board.threat(square, us) == Threat::Five {
            Score::win_in(1)
        } else if self.board.is_forbidden(square, us) {
            Score::loss_in(1)
        } else {
            self.try_move::<Pv>(node, square, node.depth - Depth::PLY, reduction)
        }
    }

    fn report(&mut self, depth: u32, moves: &[RootMove]) -> Report {
        // A line that this depth has not reached is no better than the one above it.
        let mut ceiling = Score::INFINITE;
        let mut finisher = Finisher::new(&mut self.board, self.shared.table);
        let line = |root: &RootMove| {
            ceiling = ceiling.min(root.score);
            let finish = finisher.after(root.square, root.score);
            let continuation = finish.as_ref().unwrap_or(&root.continuation);
            let squares = std::iter::once(&root.square).chain(continuation.iter().rev());
            Line { score: ceiling, moves: squares.map(|&square| square.into()).collect() }
        };
        let lines = moves.iter().map(line).collect();
        Report {
            depth,
            selective_depth: (self.counters.selective_depth as u32).max(depth),
            nodes: self.total_nodes(),
            elapsed: self.shared.clock.elapsed(),
            lines,
        }
    }
}

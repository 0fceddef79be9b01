//! The root: which moves are open, and iterative deepening over them.

use super::depth::Depth;
use super::node::{Node, Pv};
use super::parameters::{aspiration_window, pv_node_relief};
use super::picker::Choice;
use super::selectivity::late_move_reduction;
use super::worker::Worker;
use super::{Line, Report, Score};
use crate::board::{Square, Threat};
use crate::game::Point;

const MAX_DEPTH: u32 = 120;
const FIRST_ASPIRATION_DEPTH: u32 = 4;
/// The only move is searched this deep, so that it has a score to show.
const ONLY_MOVE_DEPTH: u32 = 4;
/// How many more depths look for a quicker win, or a longer defence.
const DEPTHS_AFTER_A_WIN: u32 = 2;
const DEPTHS_AFTER_A_LOSS: u32 = 4;

struct RootMove {
    square: Square,
    /// How far its logit lies below that of the likeliest move.
    doubt: i32,
    /// The score and continuation (last move first) from the last search that gave one.
    score: Score,
    continuation: Vec<Square>,
    /// Whether `score` is a proven loss, so that the move need not be searched while others hold.
    is_lost: bool,
}

impl Worker<'_> {
    /// Searches deeper and deeper until a limit or a forced result ends it.
    pub(super) fn deepen(&mut self, center: Point, on_report: &mut dyn FnMut(&Report)) -> Report {
        let (limits, clock) = (self.shared.limits, &self.shared.clock);
        let mut moves = self.root_moves(center);
        let wanted = limits.lines.clamp(1, moves.len());
        let mut last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        if moves.len() == 1 && clock.allowance().is_some() {
            last_depth = last_depth.min(ONLY_MOVE_DEPTH);
        }
        let (mut finished, mut stable_depths, mut decided_depths) = (0, 0, 0);
        for depth in 1..=last_depth {
            let (last_best, last_score) = (moves[0].square, moves[0].score);
            self.extension_horizon = 2 * depth as usize;
            for line in 0..wanted {
                self.aspirate(&mut moves[line..], depth);
                if self.is_stopped {
                    break;
                }
                moves[..=line].sort_by_key(|root| -root.score);
            }
            if self.is_stopped {
                break;
            }
            finished = depth;

            let score = moves[0].score;
            let is_decided = moves[..wanted].iter().all(|root| root.score.is_forced());
            decided_depths = if is_decided { decided_depths + 1 } else { 0 };
            stable_depths = if moves[0].square == last_best { stable_depths + 1 } else { 0 };
            let patience = if score.is_win() { DEPTHS_AFTER_A_WIN } else { DEPTHS_AFTER_A_LOSS };
            self.check_limits();
            if self.is_stopped
                || depth == last_depth
                || decided_depths > patience
                || !clock.allows_another_depth(stable_depths, last_score - score)
            {
                break;
            }
            on_report(&self.report(finished, &moves[..wanted]));
            if !score.is_forced() {
                self.hunt();
            }
        }
        let report = self.report(finished, &moves[..wanted]);
        on_report(&report);
        report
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
            let (point, radius) = (Point::from(square), if limits.lines > 1 { 2 } else { 0 });
            point.x.abs_diff(center.x).max(point.y.abs_diff(center.y)) <= radius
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
        self.evaluator.policy(board, &mut squares);
        squares.sort_by_key(|&(square, logit)| {
            let fives = [us, !us].map(|color| board.threat(square, color) == Threat::Five);
            std::cmp::Reverse((fives, Some(square) == hash_move, logit, square))
        });
        squares.dedup();
        let score = self.evaluate();
        self.evaluations[0] = score;
        let top = squares.iter().map(|&(_, logit)| logit).max().unwrap_or(0);
        let root = |(square, logit)| RootMove {
            square,
            doubt: top - logit,
            score,
            continuation: Vec::new(),
            is_lost: false,
        };
        squares.into_iter().map(root).collect()
    }

    /// Brings the best of `moves` to the front, searching in a window around its last score.
    fn aspirate(&mut self, moves: &mut [RootMove], depth: u32) {
        let (mut alpha, mut beta) = (-Score::INFINITE, Score::INFINITE);
        let mut width = aspiration_window().max(1);
        if depth >= FIRST_ASPIRATION_DEPTH && !moves[0].score.is_forced() {
            (alpha, beta) = (moves[0].score - width, moves[0].score + width);
        }
        loop {
            let node =
                Node { alpha, beta, depth: Depth::plies(depth as i32), ply: 0, expects_cut: false };
            let score = self.search_root(moves, node);
            if self.is_stopped || (alpha < score && score < beta) {
                return;
            }
            width *= 2;
            if score.is_forced() || width > Score::SCALE * 8 {
                (alpha, beta) = (-Score::INFINITE, Score::INFINITE);
            } else if score <= alpha {
                alpha = score - width;
            } else {
                beta = score + width;
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> Score {
        self.enter(0);
        let mut best_score = -Score::INFINITE;
        let mut tried = 0;
        for index in 0..moves.len() {
            let root = &mut moves[index];
            if root.is_lost && root.score <= node.alpha {
                best_score = best_score.max(root.score);
                continue;
            }
            tried += 1;
            let reduction =
                late_move_reduction(node.depth, tried, root.doubt) - Depth(pv_node_relief());
            let score = self.try_root_move(node, root.square, (tried > 1).then_some(reduction));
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
        let line = |root: &RootMove| {
            let squares = std::iter::once(&root.square).chain(root.continuation.iter().rev());
            Line { score: root.score, moves: squares.map(|&square| square.into()).collect() }
        };
        let mut lines: Vec<Line> = moves.iter().map(line).collect();
        lines.sort_by_key(|line| -line.score);
        Report {
            depth,
            selective_depth: (self.selective_depth as u32).max(depth),
            nodes: self.total_nodes(),
            elapsed: self.shared.clock.elapsed(),
            lines,
        }
    }
}

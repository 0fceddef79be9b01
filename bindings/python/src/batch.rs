//! Self-play games as batches of arrays, with a row for each searched position.

use shisan::internal::SelfplayGame;
use shisan::record::GameResult;
use shisan::{Color, Rule, Size};

/// Positions of one rule and size.
pub(crate) struct Batch {
    /// The rule of them all.
    pub(crate) rule: Rule,
    /// The board of them all.
    pub(crate) size: Size,
    /// For each, a plane of the mover's stones and one of the opponent's.
    pub(crate) observations: Vec<i8>,
    /// 0 if black is to move, and 1 if white is.
    pub(crate) players: Vec<i8>,
    /// The move that was played.
    pub(crate) played: Vec<i64>,
    /// The move that the search chose.
    pub(crate) best: Vec<i64>,
    /// The search's estimate for the mover.
    pub(crate) win_rates: Vec<f32>,
    /// 1 if the mover went on to win, -1 for a loss and 0 for a draw.
    pub(crate) results: Vec<f32>,
    /// The number of its game, from 0.
    pub(crate) games: Vec<i64>,
}

impl Batch {
    fn new(rule: Rule, size: Size) -> Batch {
        let (observations, players, played, best, win_rates, results, games) = Default::default();
        Batch { rule, size, observations, players, played, best, win_rates, results, games }
    }
}

/// Hands full batches to a sink, which returns false once it has had enough.
pub(crate) struct Batcher<S> {
    rows: usize,
    sink: S,
    open: Vec<Batch>,
    games: i64,
}

impl<S: FnMut(Batch) -> bool> Batcher<S> {
    pub(crate) fn new(rows: usize, sink: S) -> Batcher<S> {
        Batcher { rows, sink, open: Vec::new(), games: 0 }
    }

    pub(crate) fn add(&mut self, game: &SelfplayGame) -> bool {
        let SelfplayGame { rule, size, .. } = *game;
        let known = self.open.iter().position(|batch| (batch.rule, batch.size) == (rule, size));
        let mut batch = known.map_or_else(|| Batch::new(rule, size), |at| self.open.remove(at));
        let mut planes = Color::BOTH.map(|_| vec![0; size.area()]);
        for (number, point) in game.moves().enumerate() {
            let us = Color::BOTH[number % 2];
            if let Some(ply) = number.checked_sub(game.opening.len()).map(|at| game.plies[at]) {
                batch.observations.extend([us, !us].iter().flat_map(|&color| &planes[color]));
                batch.players.push(us as i8);
                batch.played.push(size.index(ply.played) as i64);
                batch.best.push(size.index(ply.best) as i64);
                batch.win_rates.push(ply.score.win_rate() as f32);
                batch.results.push(match game.result {
                    Some(GameResult::Win(winner)) if winner == us => 1.0,
                    Some(GameResult::Win(_)) => -1.0,
                    Some(GameResult::Draw) => 0.0,
                    None => f32::NAN,
                });
                batch.games.push(self.games);
                let is_full = batch.games.len() == self.rows;
                if is_full && !(self.sink)(std::mem::replace(&mut batch, Batch::new(rule, size))) {
                    self.open.clear();
                    return false;
                }
            }
            planes[us][size.index(point)] = 1;
        }
        self.open.push(batch);
        self.games += 1;
        true
    }

    pub(crate) fn finish(self) {
        self.open.into_iter().filter(|batch| !batch.games.is_empty()).all(self.sink);
    }
}

//! Who plays whom, in which order.
//!
//! A round has one opening, which every pairing plays as a pair of games with the colours
//! changed. Game `2p` and game `2p + 1` make pair `p`, and shards deal out whole pairs.

use crate::toolbox::arena::Shard;

/// One game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    pub(super) number: u64,
    pub(super) round: u64,
    /// Black and white; under an opening rule, the engine that opens and the other.
    pub(super) engines: [usize; 2],
}

pub(super) struct Schedule {
    pairings: Vec<[usize; 2]>,
    /// For each pairing. If that is odd, the last round has no return games.
    games: u64,
}

impl Schedule {
    pub(super) fn new(engines: usize, gauntlet: bool, games: u32) -> Schedule {
        let pairings = (0..if gauntlet { 1 } else { engines })
            .flat_map(|first| (first + 1..engines).map(move |second| [first, second]))
            .collect();
        Schedule { pairings, games: games.into() }
    }

    /// The games of all shards.
    pub(super) fn total(&self) -> u64 {
        self.games * self.pairings.len() as u64
    }

    pub(super) fn round_games(&self) -> u64 {
        2 * self.pairings.len() as u64
    }

    pub(super) fn game_count(&self, shard: Shard) -> u64 {
        let pairs_in = |rounds: u64| shard.count(rounds * self.pairings.len() as u64);
        pairs_in(self.games.div_ceil(2)) + pairs_in(self.games / 2)
    }

    pub(super) fn fixture(&self, number: u64) -> Option<Fixture> {
        let (pair, leg, pairings) = (number / 2, number % 2, self.pairings.len() as u64);
        let round = pair / pairings;
        let mut engines = self.pairings[(pair % pairings) as usize];
        engines.rotate_left(leg as usize);
        (2 * round + leg < self.games).then_some(Fixture { number, round, engines })
    }

    pub(super) fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> + Send {
        (shard.share(self.games.div_ceil(2) * self.pairings.len() as u64))
            .flat_map(|pair| [2 * pair, 2 * pair + 1])
            .filter_map(|number| self.fixture(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_every_game_once() {
        for (gauntlet, games, total) in [(false, 6, 36), (false, 5, 30), (true, 1, 3)] {
            let schedule = Schedule::new(4, gauntlet, games);
            let mut numbers = Vec::new();
            for index in 0..5 {
                let shard = format!("{index}/5").parse().unwrap();
                assert_eq!(schedule.fixtures(shard).count() as u64, schedule.game_count(shard));
                numbers.extend(schedule.fixtures(shard).map(|fixture| fixture.number));
            }
            numbers.sort();
            let whole = schedule.fixtures("1/1".parse().unwrap()).map(|fixture| fixture.number);
            assert_eq!(numbers, whole.collect::<Vec<_>>());
            assert_eq!((numbers.len() as u64, schedule.total()), (total, total));
        }
    }
}

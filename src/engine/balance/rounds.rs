//! Decides which placement to search next, and for how long.

use crate::engine::search::Report;
use crate::game::Point;

const FIRST_NODES: u64 = 300;
/// One placement in this many goes on to the next round, with this many times the nodes.
const RATIO: usize = 3;
const ROUNDS: usize = 14;
/// How far off the first round's scores are taken to be; later ones are trusted more.
const FIRST_ERROR: i32 = 400;

/// One search to make.
pub(super) struct Trial {
    pub(super) stones: Vec<Point>,
    round: usize,
    /// The entry that the result replaces, past the first round.
    entry: Option<usize>,
}

impl Trial {
    pub(super) fn nodes(&self) -> u64 {
        FIRST_NODES * (RATIO as u64).pow(self.round as u32)
    }
}

/// A placement, with its longest search.
struct Entry {
    stones: Vec<Point>,
    round: usize,
    cost: i32,
    report: Report,
}

#[derive(Default)]
pub(super) struct Rounds {
    entries: Vec<Entry>,
    /// How many placements have been searched in each round.
    searched: [usize; ROUNDS],
}

impl Rounds {
    /// A promotion that is due, else a fresh placement, else another chance for one left behind.
    pub(super) fn next_trial(&self, fresh: &mut impl Iterator<Item = Vec<Point>>) -> Option<Trial> {
        let mut rounds = 0..ROUNDS - 1;
        let is_due = |&round: &usize| self.searched[round + 1] < self.searched[round] / RATIO;
        let due = rounds.clone().rev().find(is_due).and_then(|round| self.promotion(round));
        due.or_else(|| fresh.next().map(|stones| Trial { stones, round: 0, entry: None }))
            .or_else(|| rounds.find_map(|round| self.promotion(round)))
    }

    pub(super) fn record(&mut self, trial: Trial, cost: i32, report: Report) {
        self.searched[trial.round] += 1;
        let entry = Entry { stones: trial.stones, round: trial.round, cost, report };
        match trial.entry {
            Some(index) => self.entries[index] = entry,
            None => self.entries.push(entry),
        }
    }

    /// The placement that most surely costs little, and its search. One must have been recorded.
    pub(super) fn leader(&self) -> (&[Point], &Report) {
        let at_worst = |entry: &&Entry| entry.cost + FIRST_ERROR / (entry.round as i32 + 1);
        let leader = self.entries.iter().min_by_key(at_worst).expect("a recorded trial");
        (&leader.stones, &leader.report)
    }

    fn promotion(&self, round: usize) -> Option<Trial> {
        let waiting = self.entries.iter().enumerate().filter(|(_, entry)| entry.round == round);
        let (index, entry) = waiting.min_by_key(|(_, entry)| entry.cost)?;
        Some(Trial { stones: entry.stones.clone(), round: round + 1, entry: Some(index) })
    }
}

//! The evaluation's bonus for an attack by fours and threes that [seems to win](ThreatSpace). The network
//! overlooks many of them, and a search needs several plies to find one.

use super::depth::Depth;
use super::evaluation::Spread;
use super::parameters::{attack_bonus, attack_budget, attack_spread};
use super::worker::Worker;
use crate::engine::board::{Square, Threat, ThreatSpace};

/// Below this spread the network is sure that the position is quiet.
const LEAST_SPREAD: Spread = Spread(6);
/// In points. A larger spread adds nothing to the bonus.
const MAX_SPREAD: i32 = 400;

impl Worker<'_> {
    /// The first move of such an attack and its bonus, if that would make up for the evaluation's
    /// `deficit`. Neither side may be able to make five.
    #[inline]
    pub(super) fn attack(
        &mut self,
        ply: usize,
        spread: Spread,
        deficit: i32,
    ) -> Option<(Square, i32)> {
        let them = !self.board.to_move();
        let bonus = attack_bonus() + spread.points().min(MAX_SPREAD) * attack_spread() / 100;
        // In caro, stones beyond the ends of a threat defend too, and the guess knows nothing of those.
        if bonus <= deficit
            || self.board.rule().has_closed_ends()
            || spread.0 < LEAST_SPREAD.0
            || self.board.has(them, Threat::OpenFour)
            || self.board.has(them, Threat::FourThree)
        {
            return None;
        }
        let budget = attack_budget() as u32;
        let mut space = ThreatSpace::new(&self.board, budget);
        let first = space.winning_threat(&mut self.board);
        self.counters.nodes += u64::from(budget - space.budget());
        let first = first?;

        // The opponent would answer an open three with a VCF.
        self.board.pass();
        let counter = self.vcf(Depth::ZERO).win(ply + 1);
        self.board.pass();
        counter.is_none().then_some((first, bonus))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Searcher;
    use super::super::tests::with_worker;
    use super::*;
    use crate::engine::board::testing::position;
    use crate::game::Rule;

    /// The first move of an attack by black, whose open twos are enough for one.
    fn attack(whites: [&str; 7], spread: Spread, deficit: i32) -> Option<String> {
        let blacks = ["h8", "i8", "j5", "k6", "l5", "d8", "o9"];
        let moves = Vec::from_iter(blacks.iter().zip(whites).map(|(b, w)| format!("{b} {w}")));
        let position = position(Rule::Freestyle, &moves.join(" "));
        let attack = with_worker(&Searcher::default(), &position, |worker| {
            worker.attack(0, spread, deficit)
        });
        attack.map(|(first, _)| position.size().label(first.into()))
    }

    #[test]
    fn an_attack_counts_only_if_its_bonus_would_matter() {
        let idle = ["a1", "g1", "o1", "a15", "g15", "o15", "a8"];
        assert!(attack(idle, Spread::USUAL, 0).is_some());
        assert_eq!(attack(idle, Spread::USUAL, 2000), None);
        assert_eq!(attack(idle, Spread(0), 0), None);
    }

    #[test]
    fn no_attack_counts_in_caro() {
        let found = [Rule::Freestyle, Rule::Caro].map(|rule| {
            let position = position(rule, "h8 a1 i8 g1 j5 o1 l6 a15 m6 g15");
            with_worker(&Searcher::default(), &position, |worker| {
                worker.attack(0, Spread::USUAL, 0)
            })
        });
        assert_eq!(found.map(|attack| attack.is_some()), [true, false]);
    }

    #[test]
    fn an_attack_does_not_count_against_a_vcf() {
        // White's d12 makes a four, and then d11 another, with an open three if he has g11.
        let against =
            |last| attack(["a12", "b12", "c12", "d9", "d10", "f11", last], Spread::USUAL, 0);
        assert!(against("o1").is_some());
        assert_eq!(against("g11"), None);
    }
}

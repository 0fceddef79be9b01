//! An engine's pairs of games, gathered into one sample for each opening.

use std::collections::BTreeMap;

use super::{Encounter, Pairs, Samples};

/// Samples have settled once chance within the openings makes up less than this share of their
/// variance. Endless replays would then narrow the interval by a twentieth.
const SETTLED_NOISE: f64 = 0.1;

/// Equal for pairs of games that share their opening.
pub(crate) type OpeningId = u64;

#[derive(Clone, Default)]
pub(crate) struct OpeningScores {
    /// By opening and opponent.
    pairs: BTreeMap<(OpeningId, usize), Pairs>,
    samples: Samples,
}

impl OpeningScores {
    /// Counts a pair that brought the engine so many half points.
    pub(crate) fn add(&mut self, opening: OpeningId, opponent: usize, half_points: usize) {
        if let Some(earlier) = self.score(opening) {
            self.samples.remove(earlier);
        }
        self.pairs.entry((opening, opponent)).or_default().0[half_points] += 1;
        self.samples.insert(self.score(opening).expect("a pair was just added"));
    }

    pub(crate) fn samples(&self) -> &Samples {
        &self.samples
    }

    pub(crate) fn has(&self, opening: OpeningId, opponent: usize) -> bool {
        self.pairs.contains_key(&(opening, opponent))
    }

    /// Those of engine `own` with the engines after it, so that all engines' together hold each once.
    pub(crate) fn encounters(&self, own: usize) -> impl Iterator<Item = Encounter> {
        let later = self.pairs.iter().filter(move |((_, opponent), _)| *opponent > own);
        later.map(move |(&(opening, opponent), pairs)| Encounter {
            opening,
            engines: [own, opponent],
            score: pairs.mean(),
            games: 2.0,
        })
    }

    /// Whether playing the same openings again would hardly change the samples. For one opponent.
    pub(crate) fn have_settled(&self) -> bool {
        let noise = |&pairs: &Pairs| Samples::from(pairs).variance() / pairs.count() as f64;
        let mean_noise = self.pairs.values().map(noise).sum::<f64>() / self.pairs.len() as f64;
        mean_noise <= SETTLED_NOISE * self.samples.variance()
    }

    /// The mean over the opponents that the engine has met there.
    fn score(&self, opening: OpeningId) -> Option<f64> {
        let against = self.pairs.range((opening, 0)..=(opening, usize::MAX));
        let (sum, count) =
            against.fold((0.0, 0.0), |(sum, count), (_, pairs)| (sum + pairs.mean(), count + 1.0));
        (count > 0.0).then(|| sum / count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_weighs_the_same_however_often_it_is_played() {
        let mut scores = OpeningScores::default();
        for (opening, half_points, times) in [(0, 4, 30), (1, 2, 1), (2, 0, 2), (3, 3, 7)] {
            (0..times).for_each(|_| scores.add(opening, 1, half_points));
        }
        assert_eq!(scores.samples().elo().to_string(), Pairs([1, 0, 1, 1, 1]).elo().to_string());
        assert!(scores.have_settled());
        scores.add(1, 1, 0);
        scores.add(2, 1, 4);
        assert_eq!(scores.samples().count(), 4);
        assert!(!scores.have_settled());
    }
}

//! The results of a match, as JSON and as text.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::repetition::Exhaustion;
use super::tally::{Results, Standing};
use super::text_table::TextTable;
use super::{Ending, Tally};
use crate::game::Color;
use crate::toolbox::arena::statistics::{Decision, Elo, EloModel, Sprt};

/// It serialises as the object of `--json`, where a number that is not finite is `null`.
#[derive(Serialize)]
pub(crate) struct Summary {
    /// The first engine's.
    #[serde(flatten)]
    score: Score,
    /// Games played by all engines, and games in the whole match.
    played: u64,
    scheduled: u64,
    sprt: Option<Test>,
    exhausted: Option<Exhaustion>,
    /// Whether the ratings needed a draw added to each pairing, to be finite.
    ratings_bounded: bool,
    engines: Vec<Entry>,
}

#[derive(Serialize)]
struct Score {
    games: u64,
    #[serde(flatten)]
    results: Results,
    elo: f64,
    elo_error: f64,
    normalised_elo: f64,
    normalised_elo_error: f64,
    forfeits: u64,
    adjudicated: u64,
    black: Results,
    white: Results,
    pairs: [u64; 5],
    /// The different openings of those pairs, each of which is one sample.
    openings: u64,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    #[serde(flatten)]
    score: Score,
    rating: f64,
    rating_error: f64,
    lost_by: BTreeMap<Ending, u64>,
    mean_move_ms: f64,
    longest_move_ms: f64,
    against: Vec<Results>,
}

#[derive(Serialize)]
struct Test {
    #[serde(flatten)]
    hypotheses: Sprt,
    llr: f64,
    lower_bound: f64,
    bound: f64,
    accepted: Option<Decision>,
}

impl Score {
    fn of(standing: &Standing) -> Score {
        let samples = standing.by_opening.samples();
        let (results, elo) = (standing.total, samples.elo());
        let normalised = samples.normalised_elo();
        Score {
            games: results.games(),
            results,
            elo: elo.difference,
            elo_error: elo.error,
            normalised_elo: normalised.difference,
            normalised_elo_error: normalised.error,
            forfeits: standing.forfeits,
            adjudicated: standing.adjudicated,
            black: standing.by_color[Color::Black],
            white: standing.by_color[Color::White],
            pairs: standing.pairs.0,
            openings: samples.count(),
        }
    }

    fn elo(&self) -> String {
        Elo { difference: self.elo, error: self.elo_error }.to_string()
    }
}

impl Summary {
    pub(crate) fn of(tally: &Tally) -> Summary {
        let (settings, ratings) = (tally.settings(), tally.ratings());
        let engines = (settings.engines.iter().zip(&tally.standings).zip(ratings.engines))
            .map(|((engine, standing), rating)| Entry {
                rating: rating.difference,
                rating_error: rating.error,
                name: engine.name.clone(),
                score: Score::of(standing),
                lost_by: standing.lost_by.clone(),
                mean_move_ms: standing.usage.total_us as f64 / standing.usage.moves as f64 / 1e3,
                longest_move_ms: standing.usage.longest_us as f64 / 1e3,
                against: standing.against.clone(),
            })
            .collect();
        let sprt = settings.sprt.map(|hypotheses| Test {
            hypotheses,
            llr: hypotheses.llr(tally.standings[0].by_opening.samples()),
            lower_bound: hypotheses.bounds()[0],
            bound: hypotheses.bounds()[1],
            accepted: tally.decision(),
        });
        let (played, scheduled) = (tally.games(), tally.scheduled());
        let (score, ratings_bounded) = (Score::of(&tally.standings[0]), ratings.is_bounded);
        let exhausted = tally.exhaustion();
        Summary { score, played, scheduled, sprt, exhausted, ratings_bounded, engines }
    }

    pub(crate) fn with_names(mut self, names: &[String]) -> Summary {
        self.engines.iter_mut().zip(names).for_each(|(entry, name)| entry.name.clone_from(name));
        self
    }

    /// The engines, best score first, with each one's results against every other.
    fn cross_table(&self) -> TextTable {
        let share = |Results { wins, losses, draws }| {
            (2 * wins + draws) as f64 / (2 * (wins + losses + draws)).max(1) as f64
        };
        let mut ranked: Vec<_> = self.engines.iter().enumerate().collect();
        ranked.sort_by(|a, b| share(b.1.score.results).total_cmp(&share(a.1.score.results)));
        let ranks = (1..=ranked.len()).map(|rank| rank.to_string());
        let mut table =
            TextTable::new(["", "Elo", "score"].map(String::from).into_iter().chain(ranks));
        for (&(_, entry), rank) in ranked.iter().zip(1..) {
            let percent = format!("{:.1}%", 100.0 * share(entry.score.results));
            let cells = ranked.iter().map(|&(opponent, _)| match entry.against[opponent] {
                results if results.games() == 0 => ".".to_owned(),
                results => results.to_string(),
            });
            let start = [format!("{rank} {}", entry.name), entry.score.elo(), percent];
            table.add(start.into_iter().chain(cells));
        }
        table
    }

    fn ratings_table(&self) -> TextTable {
        let mut ranked: Vec<_> =
            self.engines.iter().filter(|entry| entry.score.games > 0).collect();
        ranked.sort_by(|a, b| b.rating.total_cmp(&a.rating));
        let mut table = TextTable::new(["Fitted to all games", "rating (95%)"]);
        for entry in ranked {
            let rating = Elo { difference: entry.rating, error: entry.rating_error };
            table.add([entry.name.clone(), rating.to_string()]);
        }
        table
    }

    fn results_table(&self) -> TextTable {
        let mut table =
            TextTable::new(["", "total", "as black", "as white", "ms a move", "longest"]);
        for Entry { name, score, mean_move_ms, longest_move_ms, .. } in &self.engines {
            let results = [score.results, score.black, score.white].map(|r| r.to_string());
            let times = [mean_move_ms, longest_move_ms].map(|time| format!("{:.1}", time.max(0.0)));
            table.add([name.clone()].into_iter().chain(results).chain(times));
        }
        table
    }

    fn losses_table(&self) -> TextTable {
        let mut table =
            TextTable::new(["Lost by", "time", "crash", "illegal move", "output", "foul"]);
        for entry in &self.engines {
            let counts = entry.lost_by.values().map(u64::to_string);
            table.add([entry.name.clone()].into_iter().chain(counts));
        }
        table
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} -{} ={}", self.wins, self.losses, self.draws)
    }
}

impl fmt::Display for Exhaustion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Exhaustion::GamesRepeat => {
                "The games repeat move for move, so more of them would tell nothing; give more openings"
            }
            Exhaustion::TooFewOpenings => {
                "The openings repeat, and are too few for the SPRT to decide; give more openings"
            }
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.results_table(), self.losses_table())?;
        let opponent = match &self.engines[..] {
            [_, second] => &second.name,
            _ => {
                writeln!(f, "{}", self.cross_table())?;
                "the rest"
            }
        };
        let (name, Results { wins, losses, draws }) = (&self.engines[0].name, self.score.results);
        writeln!(f, "Games: {} of {}", self.played, self.scheduled)?;
        writeln!(f, "{name} against {opponent}: {wins} wins, {losses} losses, {draws} draws")?;
        writeln!(f, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", self.score.pairs)?;
        let (pairs, openings) = (self.score.pairs.iter().sum::<u64>(), self.score.openings);
        if openings < pairs {
            writeln!(f, "Different openings: {openings}; all games of one opening are one sample")?;
        }
        let level = if self.score.elo_error.is_finite() { " (95%)" } else { "" };
        writeln!(f, "Elo: {}{level}", self.score.elo())?;
        let Score { normalised_elo: difference, normalised_elo_error: error, .. } = self.score;
        if difference.is_finite() {
            writeln!(f, "Normalised Elo: {} (95%)", Elo { difference, error })?;
        }
        if let Some(Test { hypotheses, llr, lower_bound, bound, accepted }) = &self.sprt {
            let Sprt { elo0, elo1, model, .. } = hypotheses;
            let scale = if *model == EloModel::Normalised { " normalised" } else { "" };
            let verdict = accepted.map_or("no decision".to_owned(), |h| format!("{h:?} accepted"));
            writeln!(
                f,
                "SPRT {elo0},{elo1}{scale}: LLR {llr:.2} ({lower_bound:.2}, {bound:.2}), {verdict}"
            )?;
        }
        if let Some(exhaustion) = self.exhausted {
            writeln!(f, "{exhaustion}")?;
        }
        let adjudicated = self.engines.iter().map(|entry| entry.score.adjudicated).sum::<u64>() / 2;
        if adjudicated > 0 {
            writeln!(f, "Adjudicated: {adjudicated} games")?;
        }
        if self.engines.len() > 2 {
            write!(f, "\n{}", self.ratings_table())?;
        }
        Ok(())
    }
}

//! What the engines made of a suite, side by side.

use std::collections::BTreeSet;
use std::fmt;
use std::iter::once;
use std::time::Duration;

use serde_json::{Value, json};

use crate::game::Score;
use crate::study::puzzles::{Exercise, Task};
use crate::toolbox::arena::tournament::{Response, TextTable};

pub(super) struct Row {
    /// The record's number and, if it has several problems, the number of stones.
    pub(super) name: String,
    pub(super) exercise: Exercise,
    pub(super) responses: Vec<Result<Response, String>>,
}

impl Row {
    /// How soon the engine solved it, if it did.
    fn solved(&self, engine: usize) -> Option<Duration> {
        let Exercise { position, right, wrong, .. } = &self.exercise;
        let response = self.responses[engine].as_ref().ok()?;
        let mut next = position.clone();
        next.play(response.point).ok()?;
        let winner = next.outcome().and_then(|outcome| outcome.winner());
        match (&right[..], &wrong[..]) {
            _ if winner.is_some() => {
                (winner == Some(position.to_move())).then_some(response.chosen)
            }
            ([], []) => response.announced.filter(|_| self.claims(engine, Score::is_win)),
            ([], _) => (!wrong.contains(&response.point)).then_some(response.chosen),
            _ => right.contains(&response.point).then_some(response.chosen),
        }
    }

    fn claims(&self, engine: usize, is_result: fn(Score) -> bool) -> bool {
        self.responses[engine].as_ref().is_ok_and(|response| response.score.is_some_and(is_result))
    }

    fn wanted(&self) -> String {
        let Exercise { position, right, wrong, .. } = &self.exercise;
        match (&right[..], &wrong[..]) {
            ([], []) => "+M".to_owned(),
            ([], _) => format!("not {}", position.size().labels(wrong).join(" ")),
            _ => position.size().labels(right).join(" "),
        }
    }

    fn cell(&self, engine: usize) -> String {
        let Ok(response) = &self.responses[engine] else { return "failed".to_owned() };
        let forced =
            response.score.filter(|score| score.is_forced()).map(|score| score.to_string());
        let time = self.solved(engine).map_or("missed".to_owned(), milliseconds);
        let label = self.exercise.position.size().label(response.point);
        format!("{label:<3} {:>5} {time:>9}", forced.unwrap_or_default())
    }

    fn json(&self, names: &[String]) -> Value {
        let Exercise { position, right, wrong, task, .. } = &self.exercise;
        let size = position.size();
        let response = |(engine, name)| match &self.responses[engine] {
            Ok(Response { point, score, depth, time, announced, .. }) => json!({
                "name": name,
                "move": size.label(*point),
                "solved": self.solved(engine).is_some(),
                "solved_ms": self.solved(engine).map(number),
                "announced_ms": announced.map(number),
                "ms": number(*time),
                "score": score.map(|score| score.to_string()),
                "depth": depth,
            }),
            Err(reason) => json!({ "name": name, "solved": false, "failure": reason }),
        };
        json!({
            "position": self.name,
            "kind": task.map(|task| task.kind.name()),
            "grade": task.map(Task::grade),
            "right": size.labels(right),
            "wrong": size.labels(wrong),
            "engines": Vec::from_iter(names.iter().enumerate().map(response)),
        })
    }
}

fn number(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", number(time))
}

pub(super) struct Report {
    pub(super) names: Vec<String>,
    pub(super) rows: Vec<Row>,
}

/// One engine's results over all positions.
struct Totals {
    solved: usize,
    /// Over the positions that every engine solved, so that solving a hard one does not look slow.
    median: Option<Duration>,
    wins: usize,
    losses: usize,
    failures: usize,
}

impl Report {
    fn totals(&self) -> Vec<Totals> {
        let engines = || 0..self.names.len();
        let count = |is_one: &dyn Fn(&&Row) -> bool| self.rows.iter().filter(is_one).count();
        let totals = |engine| {
            let shared =
                self.rows.iter().filter(|row| engines().all(|any| row.solved(any).is_some()));
            let mut times: Vec<_> = shared.filter_map(|row| row.solved(engine)).collect();
            times.sort_unstable();
            Totals {
                solved: count(&|row| row.solved(engine).is_some()),
                median: times.get(times.len() / 2).copied(),
                wins: count(&|row| row.claims(engine, Score::is_win)),
                losses: count(&|row| row.claims(engine, Score::is_loss)),
                failures: count(&|row| row.responses[engine].is_err()),
            }
        };
        engines().map(totals).collect()
    }

    /// Of the latest position.
    pub(super) fn status(&self) -> String {
        let Some(row) = self.rows.last() else { return String::new() };
        let solved = (0..self.names.len()).filter(|&engine| row.solved(engine).is_some()).count();
        format!("position {} solved by {solved} of {}", row.name, self.names.len())
    }

    pub(super) fn json(&self) -> String {
        let engine = |(name, totals): (&String, Totals)| {
            json!({
                "name": name,
                "solved": totals.solved,
                "median_ms": totals.median.map(number),
                "wins_announced": totals.wins,
                "losses_announced": totals.losses,
                "failures": totals.failures,
            })
        };
        let engines = Vec::from_iter(self.names.iter().zip(self.totals()).map(engine));
        let totals = json!({ "positions": self.rows.len(), "engines": engines });
        let objects = self.rows.iter().map(|row| row.json(&self.names)).chain([totals]);
        objects.map(|object| format!("{object}\n")).collect()
    }

    /// A line of a table, of how many each engine solved among the positions that are `of_it`.
    fn share(&self, name: &str, of_it: impl Fn(Option<Task>) -> bool) -> Vec<String> {
        let rows = || self.rows.iter().filter(|row| of_it(row.exercise.task));
        let cell = |engine| {
            let solved = rows().filter(|row| row.solved(engine).is_some()).count();
            format!("{solved} ({:3.0}%)", 100.0 * solved as f64 / rows().count() as f64)
        };
        once(format!("{name}, of {}", rows().count()))
            .chain((0..self.names.len()).map(cell))
            .collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = || self.names.iter().map(String::as_str);
        let mut positions = TextTable::new(["position", "wanted"].into_iter().chain(names()));
        for row in &self.rows {
            let cells = (0..self.names.len()).map(|engine| row.cell(engine));
            positions.add([row.name.clone(), row.wanted()].into_iter().chain(cells));
        }
        let mut summary = TextTable::new(once("").chain(names()));
        summary.add(self.share("solved", |_| true));
        let tasks = || self.rows.iter().filter_map(|row| row.exercise.task);
        for kind in BTreeSet::from_iter(tasks().map(|task| task.kind)) {
            let name = format!("  {}", kind.name());
            summary.add(self.share(&name, |task| task.is_some_and(|task| task.kind == kind)));
        }
        for grade in BTreeSet::from_iter(tasks().map(Task::grade)) {
            let name = format!("  grade {grade}");
            summary.add(self.share(&name, |task| task.map(Task::grade) == Some(grade)));
        }
        let totals = self.totals();
        let mut add = |name: &str, cell: fn(&Totals) -> String| {
            summary.add(once(name.to_owned()).chain(totals.iter().map(cell)));
        };
        add("median time, where all solved it", |totals| {
            totals.median.map_or("-".into(), milliseconds)
        });
        add("wins announced", |totals| totals.wins.to_string());
        add("losses announced", |totals| totals.losses.to_string());
        add("failures", |totals| totals.failures.to_string());
        write!(f, "{positions}\n{summary}")
    }
}

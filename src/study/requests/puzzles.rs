//! The exercises of a file, and the player's tries at one.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::position::{Setting, read_label, read_labels};
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::game::{Rule, Size};
use crate::study::problem::{Cause, Problem};
use crate::study::puzzles::{Examiner, Exercise, Goal, Judgement, key};
use crate::study::record::{self, Defaults, Record};

/// The most exercises of one file that are offered.
const MAX_EXERCISES: usize = 10_000;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Exercises {
    exercises: Vec<ListedExercise>,
    /// The records that are damaged, set no problem, or lie past the limit.
    left_out: usize,
    /// Why the first of them is.
    fault: Option<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Exercise"))]
struct ListedExercise {
    /// What the player's progress is kept under.
    key: String,
    position: Setting,
    right: Vec<String>,
    wrong: Vec<String>,
    comment: String,
    /// Only our own puzzles have one.
    task: Option<ListedTask>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Task"))]
struct ListedTask {
    #[cfg_attr(test, ts(type = r#""vcf" | "vct" | "foul" | "defence""#))]
    kind: &'static str,
    rating: u32,
    grade: u8,
}

/// `rule` applies where the file names none.
pub(super) fn list(file: &[u8], rule: Rule) -> Exercises {
    let mut listing = Exercises::default();
    let mut source = match record::open(file, None) {
        Ok(source) => source,
        Err(error) => return Exercises { fault: Some(Problem::of_file(error)), ..listing },
    };
    for record in source.games(Defaults { rule, size: Size::default() }) {
        match record.map_err(Into::into).and_then(|record| Exercise::all_in(&record)) {
            Ok(all) if listing.exercises.len() < MAX_EXERCISES => {
                listing.exercises.extend(all.into_iter().map(ListedExercise::of));
            }
            unused => {
                let limit =
                    || Cause::OverLimit.saying(format!("at most {MAX_EXERCISES} are offered"));
                listing.left_out += 1;
                listing
                    .fault
                    .get_or_insert_with(|| Problem::of_file(unused.err().unwrap_or_else(limit)));
            }
        }
    }
    listing
}

impl ListedExercise {
    fn of(Exercise { position, right, wrong, task, comment, .. }: Exercise) -> ListedExercise {
        let size = position.size();
        ListedExercise {
            key: key(&position),
            position: Setting::of(&Record::of(&position), position.rule()),
            right: size.labels(&right),
            wrong: size.labels(&wrong),
            // That of our own puzzles only says in English what the page says too.
            comment: if task.is_some() { String::new() } else { comment },
            task: task.map(|task| ListedTask {
                kind: task.kind.name(),
                rating: task.rating,
                grade: task.grade(),
            }),
        }
    }
}

/// Where the player stands in an exercise.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Standing {
    position: Setting,
    /// It is found from the position if the exercise does not say.
    goal: Option<Goal>,
    /// The moves that are marked in this position.
    right: Vec<String>,
    wrong: Vec<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Try {
    #[serde(flatten)]
    standing: Standing,
    r#move: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Outlook {
    goal: Goal,
    solution: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Ruling {
    #[cfg_attr(test, ts(type = r#""solved" | "right" | "unproven" | "wrong" | "loses""#))]
    verdict: &'static str,
    /// What follows the move: the defence, or the refutation.
    line: Vec<String>,
}

impl Standing {
    pub(super) fn outlook(&self, mut engine: Engine, stop: &Stop) -> Result<Outlook> {
        let (position, mut examiner) =
            (self.position.judge()?, Examiner { engine: &mut engine, stop });
        let size = position.size();
        let (right, wrong) = (read_labels(size, &self.right)?, read_labels(size, &self.wrong)?);
        let goal = self.goal.unwrap_or_else(|| examiner.goal(&position, !right.is_empty()));
        Ok(Outlook {
            goal,
            solution: size.labels(&examiner.solution(&position, goal, &right, &wrong)?),
        })
    }
}

impl Try {
    pub(super) fn ruling(&self, mut engine: Engine, stop: &Stop) -> Result<Ruling> {
        let Standing { position, goal, right, wrong } = &self.standing;
        let (position, mut examiner) = (position.judge()?, Examiner { engine: &mut engine, stop });
        let point = read_label(position.size(), &self.r#move)?;
        let goal = goal.unwrap_or_else(|| examiner.goal(&position, !right.is_empty()));
        let judgement = match (right.contains(&self.r#move), goal) {
            _ if wrong.contains(&self.r#move) => examiner.refute(&position, point)?,
            (true, Goal::Defend | Goal::Best) => Judgement::Solved,
            // Its author may have seen further than we do.
            (true, Goal::Win) => match examiner.judge(&position, goal, point)? {
                Judgement::Right(defence) => Judgement::Right(defence),
                _ => Judgement::Solved,
            },
            (false, _) => examiner.judge(&position, goal, point)?,
        };
        let (verdict, line) = match judgement {
            Judgement::Solved => ("solved", Vec::new()),
            Judgement::Right(defence) => ("right", vec![defence]),
            Judgement::Unproven => ("unproven", Vec::new()),
            Judgement::Wrong { line, loses } => (if loses { "loses" } else { "wrong" }, line),
        };
        Ok(Ruling { verdict, line: position.size().labels(&line) })
    }
}

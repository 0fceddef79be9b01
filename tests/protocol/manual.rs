//! Keeps `protocol.md` true.

use std::process::Command;

use crate::brain::{Brain, ENGINE, point};

const MANUAL: &str = include_str!("../../protocol.md");

fn examples() -> impl Iterator<Item = &'static str> {
    MANUAL.split("```text").skip(1).map(|rest| rest.split("```").next().unwrap().trim())
}

/// Whether `text` is `pattern` with some text in place of each `*`.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(head).is_some_and(|rest| (1..=rest.len()).any(|n| fits(tail, &rest[n..])))
}

fn is_progress(line: &str) -> bool {
    let starts = ["MESSAGE depth ", "MESSAGE line ", "MESSAGE REALTIME ", "INFO "];
    starts.iter().any(|start| line.starts_with(start))
}

/// The next line besides progress, unless the progress is what is `wanted`.
fn next_line(brain: &mut Brain, wanted: &str) -> Option<String> {
    let is_shown = |line: &String| !is_progress(line) || is_progress(wanted) && fits(wanted, line);
    std::iter::from_fn(|| brain.line()).find(is_shown)
}

#[test]
fn every_example_runs_as_shown() {
    for example in examples() {
        let mut brain = Brain::launch();
        for step in example.lines() {
            match step.split_at(2) {
                ("> ", input) => brain.send(input),
                ("< ", wanted) => {
                    let line = next_line(&mut brain, wanted).unwrap_or_default();
                    assert!(fits(wanted, &line), "{line:?} for {wanted:?} in\n{example}");
                    if wanted.starts_with("*,*") {
                        let stones = line.split(' ').map(point).collect::<Vec<_>>();
                        assert_eq!(stones.len(), wanted.split(' ').count(), "in\n{example}");
                    }
                }
                _ => panic!("{step:?} is neither input nor output"),
            }
        }
        brain.close_input();
        assert_eq!(next_line(&mut brain, ""), None, "after\n{example}");
        brain.exit();
    }
}

#[test]
fn every_command_and_key_in_a_table_has_an_example() {
    let inputs = examples().flat_map(str::lines).filter(|line| line.starts_with("> "));
    let words: Vec<&str> = inputs.flat_map(|line| line.split(' ')).collect();
    let (mut in_table, mut checked) = (false, 0);
    for line in MANUAL.lines() {
        in_table &= !line.is_empty();
        in_table |= line.starts_with("| Command |") || line.starts_with("| Key |");
        if let (true, Some(row)) = (in_table, line.strip_prefix("| `")) {
            let name = row.split(['`', ' ']).next().unwrap();
            assert!(words.contains(&name), "{name} has no example");
            checked += 1;
        }
    }
    assert!(checked > 30);
}

#[test]
fn the_command_line_takes_only_its_own_options() {
    let run = |argument| Command::new(ENGINE).arg(argument).output().unwrap();
    let version = format!("pbrain-shisan {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(run("--version").stdout, version.as_bytes());
    assert!(String::from_utf8(run("--help").stdout).unwrap().contains("Usage: pbrain-shisan"));

    let silent = run("--force-utf8");
    assert!(silent.status.success() && silent.stdout.is_empty() && silent.stderr.is_empty());
    let refused = run("--fast");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8(refused.stderr).unwrap().contains("--fast"));
}

//! The puzzles that ship with the page, and the judging of tries.

use std::collections::HashMap;
use std::ops::Range;
use std::process::Command;

use serde_json::{Value, json};

use crate::server::{Server, position};

const SHIPPED: &str = include_str!("../../src/toolbox/web/static/puzzles/puzzles.sgf");

fn exercises(server: &Server, file: &str) -> Vec<Value> {
    let listing = server.post("exercises/freestyle", file).next().unwrap();
    assert_eq!(listing["left_out"], 0, "{listing}");
    listing["exercises"].as_array().unwrap().clone()
}

fn standing(position: &Value, goal: &str) -> Value {
    json!({ "position": position, "goal": goal, "right": [], "wrong": [] })
}

/// With no help from marked moves.
fn judge(server: &Server, position: &Value, goal: &str, point: &Value) -> Value {
    let mut question = standing(position, goal);
    question["move"] = point.clone();
    server.ask("try", question)
}

/// Each `step`th puzzle that ships goes through `puzzles --check` and `verify`.
fn verify_shipped(step: usize) {
    let folder = tempfile::tempdir().unwrap();
    let trees = SHIPPED.split("(;FF").skip(1).step_by(step).map(|tree| format!("(;FF{tree}"));
    std::fs::write(folder.path().join("puzzles.sgf"), String::from_iter(trees)).unwrap();
    for arguments in ["puzzles --check puzzles.sgf --out proofs.sgf", "verify proofs.sgf"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
        let ran = command.current_dir(folder.path()).args(arguments.split(' ')).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    }
}

#[test]
fn a_sample_of_the_shipped_puzzles_passes_verify() {
    verify_shipped(25);
}

#[test]
#[ignore = "it takes minutes; run it when the puzzles are made anew"]
fn every_shipped_puzzle_passes_verify() {
    verify_shipped(1);
}

#[test]
fn a_shipped_puzzle_of_each_kind_is_played_to_its_end() {
    let server = Server::start();
    let all = exercises(&server, SHIPPED);
    for kind in ["vcf", "vct", "foul", "defence"] {
        let is_wanted = |one: &&Value| one["task"]["kind"] == kind && one["task"]["grade"] == 1;
        let exercise = all.iter().find(is_wanted).unwrap();
        let goal = if kind == "defence" { "defend" } else { "win" };
        let (mut position, mut point) =
            (exercise["position"].clone(), exercise["right"][0].clone());
        loop {
            let ruling = judge(&server, &position, goal, &point);
            if ruling["verdict"] == "solved" {
                break;
            }
            assert_eq!(ruling["verdict"], "right", "{point} in {position}");
            position["moves"].as_array_mut().unwrap().extend([point, ruling["line"][0].clone()]);
            point = server.ask("outlook", standing(&position, goal))["solution"][0].clone();
        }
    }
}

/// Whether a level plays a puzzle to its end with no mistake. The levels share most of their tries.
fn level_solves(
    server: &Server,
    exercise: &Value,
    (level, seed): (usize, u64),
    rulings: &mut HashMap<String, Value>,
) -> bool {
    let goal = if exercise["task"]["kind"] == "defence" { "defend" } else { "win" };
    let mut position = exercise["position"].clone();
    loop {
        let search = json!({ "position": position, "ms": 60_000, "level": level, "seed": seed });
        let point = server.ask("search", search)["lines"][0]["move"].clone();
        let ruling = rulings
            .entry(format!("{position}{point}"))
            .or_insert_with(|| judge(server, &position, goal, &point));
        if ruling["verdict"] != "right" {
            return ruling["verdict"] == "solved";
        }
        position["moves"].as_array_mut().unwrap().extend([point, ruling["line"][0].clone()]);
    }
}

#[test]
#[ignore = "it takes minutes; run it with --release and --nocapture when the puzzles are made anew"]
fn levels_solve_fewer_puzzles_of_a_higher_grade() {
    // A level's mistakes vary with its seed. None of these is one that the grading uses.
    const SEEDS: Range<u64> = 100..108;
    let server = Server::start();
    let (mut totals, mut solved) = ([0.0; 5], [[0.0; 5]; 4]);
    for exercise in exercises(&server, SHIPPED) {
        let grade = exercise["task"]["grade"].as_u64().unwrap() as usize - 1;
        let mut rulings = HashMap::new();
        totals[grade] += 1.0;
        for (level, counts) in (2..).zip(&mut solved) {
            let solves =
                |&seed: &u64| level_solves(&server, &exercise, (level, seed), &mut rulings);
            counts[grade] += SEEDS.filter(solves).count() as f64 / SEEDS.count() as f64;
        }
    }
    let shares =
        solved.map(|counts| [0, 1, 2, 3, 4].map(|grade| 100.0 * counts[grade] / totals[grade]));
    println!("Of {totals:.0?} puzzles by grade, levels 2 to 5 solve {shares:.0?} percent");
    // A level that solves all of two grades cannot tell them apart.
    let falls =
        |easier: &f64, harder: &f64| easier > harder || (*easier, *harder) == (100.0, 100.0);
    assert!(shares.iter().all(|level| level.is_sorted_by(falls) && level[4] < 100.0));
}

#[test]
fn the_defence_is_the_one_that_leaves_most_to_find() {
    // After j8, white's block at k8 meets the three alone, and that at g8 the four on the g-file too.
    let server = Server::start();
    let start =
        position("freestyle", 15, "h8 a1 i8 a15 g9 o1 g10 o15 g11 g12 l12 d1 m12 l1 m13 d15");
    let ruling = judge(&server, &start, "win", &json!("j8"));
    assert_eq!(ruling["verdict"], "right", "{ruling}");
    let length = |defence: &Value| {
        let mut after = start.clone();
        after["moves"].as_array_mut().unwrap().extend([json!("j8"), defence.clone()]);
        server.ask("outlook", standing(&after, "win"))["solution"].as_array().unwrap().len()
    };
    let [idle, weak, chosen] = [&json!("a8"), &json!("k8"), &ruling["line"][0]].map(length);
    assert!(idle <= weak && weak < chosen, "{idle} {weak} {chosen} after {ruling}");
}

#[test]
fn a_quiet_move_that_keeps_the_win_is_accepted() {
    // Black has two open threes, and no stone stops both.
    let start = position("freestyle", 15, "c3 a15 d3 c15 e3 e15 k10 o1 k11 o3 k12 o5");
    assert_eq!(judge(&Server::start(), &start, "win", &json!("a8"))["verdict"], "right");
}

#[test]
fn a_position_keeps_its_key_however_it_is_turned() {
    let file = "(;AB[aa][bb]AW[ca]PL[W])(;AB[oo][nn]AW[om]PL[W])(;AB[aa][bb]AW[ca]PL[B])";
    let keys =
        Vec::from_iter(exercises(&Server::start(), file).iter().map(|one| one["key"].clone()));
    assert!(keys[0] == keys[1] && keys[0] != keys[2], "{keys:?}");
}

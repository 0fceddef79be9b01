//! `shisan selfplay` and `shisan openings`.

use std::collections::HashSet;
use std::process::Command;

use serde_json::Value;
use shisan::{Engine, Limits, Outcome, Point, Position, Rule, Size, Stop};

use crate::support::{Folder, Run, assert_contains};

fn selfplay(folder: &Folder, arguments: &str) -> Command {
    folder.shisan(&format!("selfplay --nodes 200 --size 11 {arguments}"))
}

fn games(folder: &Folder, file: &str) -> Vec<String> {
    let text = folder.shisan(&format!("convert {file} --to pos")).printed();
    text.lines().map(str::to_owned).collect()
}

fn replay(moves: &str, rule: Rule, size: Size) -> Position {
    let mut position = Position::new(rule, size);
    let mut rest = moves;
    while !rest.is_empty() {
        let after =
            rest.trim_start_matches(char::is_alphabetic).trim_start_matches(char::is_numeric);
        position.play(size.parse_label(&rest[..rest.len() - after.len()]).unwrap()).unwrap();
        rest = after;
    }
    position
}

#[test]
fn the_seed_alone_decides_the_games() {
    let folder = Folder::new();
    selfplay(&folder, "--games 6 --seed 5 --jobs 1 --out one").printed();
    selfplay(&folder, "--games 6 --seed 5 --jobs 3 --out three").printed();
    assert_eq!(folder.bytes("one"), folder.bytes("three"));

    let whole = games(&folder, "one");
    selfplay(&folder, "--games 6 --seed 5 --shard 2/2 --out odd").printed();
    assert_eq!(games(&folder, "odd"), [1, 3, 5].map(|index| whole[index].clone()));

    selfplay(&folder, "--games 6 --seed 6 --out next").printed();
    assert_eq!(whole.iter().chain(&games(&folder, "next")).collect::<HashSet<_>>().len(), 12);
}

#[test]
fn games_are_whole_and_the_same_in_every_format() {
    let folder = Folder::new();
    for file in ["a", "a.sgf", "a.jsonl"] {
        selfplay(&folder, &format!("--games 8 --rule renju --draw-after 50 --out {file}"))
            .printed();
    }
    for file in ["a", "a.jsonl"] {
        assert_eq!(
            folder.shisan(&format!("convert {file} --to sgf")).printed(),
            folder.read("a.sgf")
        );
    }
    let (games, lines) = (games(&folder, "a"), folder.read("a.jsonl"));
    assert_eq!((games.len(), lines.lines().count()), (8, 8));
    for (moves, line) in games.iter().zip(lines.lines()) {
        let game: Value = serde_json::from_str(line).unwrap();
        assert_eq!((&game["version"], &game["rule"]), (&1.into(), &"renju".into()));
        let positions = game["positions"].as_array().unwrap();
        let played: String = positions.iter().map(|ply| ply["move"].as_str().unwrap()).collect();
        assert_eq!(format!("{}{played}", game["opening"].as_str().unwrap()), *moves);

        let mut end = replay(moves, Rule::Renju, Size::square(11).unwrap());
        end.set_draw_after(50);
        assert!(end.moves().len() <= 50);
        let outcome = end.outcome().unwrap();
        assert_eq!(game["result"], outcome.winner().map_or("draw".into(), |w| w.to_string()));
        if matches!(outcome, Outcome::Five { .. }) {
            assert_eq!(positions.last().unwrap()["score"], 29_999);
        }
    }
}

#[test]
fn a_cut_off_file_reads_and_resumes() {
    let folder = Folder::new();
    for file in ["a", "a.sgf", "a.jsonl"] {
        let mut run = selfplay(&folder, &format!("--games 3 --draw-after 20 --out {file}"));
        run.printed();
        let whole = folder.bytes(file);
        for length in [3, 20, whole.len() - 5, whole.len()] {
            folder.write(file, &whole[..length]);
            run.printed();
            assert_eq!(folder.bytes(file), whole);
        }
    }
    for whole in ["a", "a.jsonl"].map(|file| folder.bytes(file)) {
        folder.write("cut", &whole[..whole.len() - 9]);
        assert_eq!(games(&folder, "cut"), games(&folder, "a")[..2]);
        assert_contains(&folder.shisan("convert cut --to pos").expect_exit(true).1, "cut off");
    }
}

#[test]
fn a_tail_of_zeros_costs_no_game() {
    let folder = Folder::new();
    for file in ["a", "a.sgf", "a.jsonl"] {
        let run =
            |games| selfplay(&folder, &format!("--games {games} --draw-after 20 --out {file}"));
        run(2).printed();
        let two = folder.bytes(file);
        run(3).printed();
        let whole = folder.bytes(file);
        for length in [two.len(), two.len() + 9] {
            folder.write(file, [&whole[..length], &[0; 4096]].concat());
            run(3).printed();
            assert_eq!(folder.bytes(file), whole);
        }
    }
}

#[test]
fn a_run_goes_on_only_with_its_own_settings() {
    let folder = Folder::new();
    let run = |arguments| selfplay(&folder, &format!("--out a {arguments}"));
    run("--games 2 --draw-after 12").printed();
    assert_eq!(folder.read(".a.settings"), include_str!("fixtures/selfplay-settings-1.json"));
    run("--games 3 --draw-after 14").is_refused("draw_after is 12, not 14");
    run("--games 3 --draw-after 12 --explore 5").is_refused("explore is 0, not 5");

    // The first release stored no settings.
    std::fs::remove_file(folder.0.join(".a.settings")).unwrap();
    run("--games 3 --draw-after 14").is_refused("another --draw-after");
    run("--games 3 --draw-after 12").printed();
    assert_eq!(games(&folder, "a").len(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn jobs_that_have_no_room_are_left_out() {
    let folder = Folder::new();
    let script =
        "ulimit -v 1000000; exec \"$0\" selfplay --jobs 128 --games 4 --nodes 9 --size 9 --out a";
    Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_shisan")])
        .current_dir(&folder.0)
        .printed();
    assert_eq!(games(&folder, "a").len(), 4);
}

#[test]
fn version_one_of_json_lines_still_reads() {
    let folder = Folder::new();
    let line = r#"{"version":1,"rule":"caro","width":9,"height":7,"opening":"a1",
        "positions":[{"move":"b1","best":"i7","score":-29996}],"result":"draw"}"#;
    folder.write("a", line);
    assert_contains(
        &folder.shisan("convert a --to sgf").printed(),
        "SZ[9:7]RU[caro]RE[0];B[ag];W[bg]C[score -M4 best i7])",
    );
    folder.write("a", line.replace("b1", "a1"));
    folder.shisan("convert a --to pos").is_refused("game 1: move 2 (a1) is illegal");
    folder.write("a", line.replace(":1,", ":2,"));
    folder.shisan("convert a --to pos").is_refused("format 2 is not known");
}

#[test]
fn another_file_is_never_overwritten() {
    let folder = Folder::new();
    selfplay(&folder, "--games 2 --out games").printed();
    selfplay(&folder, "--games 1 --out games").is_refused("already holds 2 games");
    folder.write("notes", "precious");
    folder.write("notes.sgf", "(;C[precious])");
    folder.write("lines.jsonl", "{}\n{}\n");
    for file in ["games", "notes", "notes.sgf", "lines.jsonl"] {
        let before = folder.bytes(file);
        selfplay(&folder, &format!("--games 3 --seed 2 --out {file}"))
            .is_refused("not from this run");
        assert_eq!(folder.bytes(file), before);
    }
}

#[test]
fn openings_are_distinct_and_playable_on_any_board() {
    let folder = Folder::new();
    for (rule, width, height) in [
        ("freestyle", 5, 5),
        ("standard", 32, 32),
        ("renju", 15, 15),
        ("caro", 5, 30),
        ("caro-exact", 20, 20),
    ] {
        let arguments =
            format!("openings --count 12 --nodes 200 --rule {rule} --size {width}x{height}");
        let text = folder.shisan(&format!("{arguments} --jobs 1")).printed();
        assert_eq!(folder.shisan(&format!("{arguments} --jobs 3")).printed(), text);
        assert_eq!(text.lines().collect::<HashSet<_>>().len(), 12);
        for line in text.lines() {
            let position = replay(line, rule.parse().unwrap(), Size::new(width, height).unwrap());
            assert!(position.outcome().is_none() && (3..=10).contains(&position.moves().len()));
        }
    }
}

#[test]
fn openings_are_varied_and_level() {
    let text = Folder::new().shisan("openings --count 40 --nodes 2000").printed();
    let size = Size::square(15).unwrap();
    let openings: Vec<_> = text.lines().map(|line| replay(line, Rule::Freestyle, size)).collect();
    let lengths: HashSet<_> = openings.iter().map(|opening| opening.moves().len()).collect();
    assert!(lengths.len() >= 6, "{lengths:?}");
    let on_edge = |point: &Point| [point.x, point.y].iter().any(|side| [0, 14].contains(side));
    let at_edge = openings.iter().filter(|opening| opening.moves().iter().any(on_edge)).count();
    assert!((2..30).contains(&at_edge), "{at_edge}");

    // Judged by a search other than the one that chose them.
    let mut limits = Limits::default();
    limits.nodes = Some(4000);
    let imbalance = |opening| {
        let report = Engine::new().search(opening, &limits, &Stop::default(), |_| {}).unwrap();
        (report.score().win_rate() - 0.5).abs()
    };
    let mean = openings.iter().map(imbalance).sum::<f64>() / 40.0;
    assert!(mean < 0.13, "{mean}");
}

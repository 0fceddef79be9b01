//! Match folders: interruptions, shards and the stored format.

use std::fs;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::support::{Folder, Run, assert_contains, score, wait_until};

/// The first engine stalls in its third game for as long as the file `gate` exists.
const ENGINES: [&str; 2] = ["gate=gate", "weak"];
const ARGUMENTS: &str = "--games 10 --json --out run";

fn game_numbers(folder: &Folder) -> Vec<u32> {
    let number = |line: &str| line.split_once("GN[")?.1.split_once(']')?.0.parse().ok();
    let mut numbers: Vec<_> = folder.read("run/games.sgf").lines().filter_map(number).collect();
    numbers.sort();
    numbers
}

fn stalled_match(folder: &Folder) -> Child {
    folder.write("gate", "");
    let mut command = folder.mock_match(&ENGINES, &format!("{ARGUMENTS} --jobs 2"));
    let manager = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| folder.read("run/games.sgf").matches('\n').count() == 4);
    manager
}

fn assert_resumes(folder: &Folder, stored: &str) {
    fs::remove_file(folder.0.join("gate")).unwrap();
    let results = folder.mock_match(&ENGINES, &format!("{ARGUMENTS} --jobs 3")).json();
    assert_eq!((&results["games"], &results["forfeits"]), (&json!(10), &json!(0)));
    assert_eq!(game_numbers(folder), (1..=10).collect::<Vec<_>>());
    assert!(folder.read("run/games.sgf").starts_with(stored));
    assert_eq!(folder.shisan("results run --json").json(), results);
    let unbroken = folder.mock_match(&ENGINES, "--games 10 --json").json();
    assert_eq!((score(&unbroken), &unbroken["pairs"]), (score(&results), &results["pairs"]));
}

#[test]
fn a_killed_match_resumes_with_every_game_once() {
    let folder = Folder::new();
    let mut manager = stalled_match(&folder);
    folder.mock_match(&ENGINES, ARGUMENTS).is_refused("another run is writing to it");
    manager.kill().unwrap();
    manager.wait().unwrap();
    // As if it had died in the middle of a write.
    let stored = folder.read("run/games.sgf");
    folder.write("run/games.sgf", format!("{stored}{}", &stored[..100]));
    assert_contains(&folder.shisan("results run").printed(), "Games: 4 of 10");
    assert_resumes(&folder, &stored);
    assert_eq!(folder.read("run/games.sgf.cut").trim_end(), &stored[..100]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_results_so_far_and_forfeits_nothing() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new();
    let manager = stalled_match(&folder);
    kill_process(Pid::from_child(&manager), Signal::INT).unwrap();
    let output = manager.wait_with_output().unwrap();
    assert!(!output.status.success());
    assert_contains(&String::from_utf8_lossy(&output.stdout), r#""games":4,"#);
    assert_contains(&String::from_utf8_lossy(&output.stderr), "the same command resumes");
    assert_resumes(&folder, &folder.read("run/games.sgf"));
}

#[test]
fn other_settings_on_the_same_folder_are_refused() {
    let folder = Folder::with("book", "h8");
    let run = |arguments| folder.mock_match(&ENGINES, &format!("--out run {arguments}"));
    run("--games 2 --openings book").printed();
    let stored = folder.read("run/games.sgf");
    for (arguments, message) in [
        ("--games 1 --openings book", "games is 2, not 1"),
        ("--games 2 --openings book --rule renju", r#"rule is "freestyle", not "renju""#),
        ("--games 2 --openings book --turn-ms 2:7", "engine 2's turn_ms is 100, not 7"),
        ("--games 2 --openings book --shard 1/2", "shard 1/1, not 1/2"),
        ("--games 2", "openings is"),
    ] {
        run(arguments).is_refused(message);
    }
    folder.write("book", "h9");
    run("--games 2 --openings book").is_refused("openings is");
    folder.write("respelled", "0,0\r\n");
    run("--games 2 --openings respelled").printed();
    assert_eq!(folder.read("run/games.sgf"), stored);

    fs::remove_file(folder.0.join("run/match.json")).unwrap();
    run("--games 2").is_refused("games.sgf that is not a match's");
    fs::rename(folder.0.join("run/games.sgf"), folder.0.join("run/live.sgf")).unwrap();
    run("--games 2").is_refused("live.sgf that is not a match's");
}

#[test]
fn more_games_extend_a_finished_match() {
    let folder = Folder::new();
    let run = |games| folder.mock_match(&ENGINES, &format!("--games {games} --out run --json"));
    run(3).printed();
    let stored = folder.read("run/games.sgf");
    assert_eq!(
        run(6).json()["pairs"].as_array().unwrap().iter().flat_map(|n| n.as_u64()).sum::<u64>(),
        3
    );
    assert!(folder.read("run/games.sgf").starts_with(&stored));
    assert_eq!(game_numbers(&folder), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn no_game_is_lost_however_an_editor_saves_the_file() {
    let folder = Folder::with("book", "h8");
    let run = |games| {
        folder.mock_match(&ENGINES, &format!("--games {games} --openings book --out run --json"))
    };
    run(4).printed();
    let (stored, manifest) = (folder.read("run/games.sgf"), folder.read("run/match.json"));
    let utf16 = format!("\u{feff}{stored}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        stored.trim_end().to_owned(),
        stored.replace('\n', "\r"),
        stored.replace('\n', "\r\n\r\n"),
        format!("\u{feff}{}", stored.replace(";W[", "\n;W[")),
    ];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        folder.write("run/games.sgf", saved);
        folder.write("run/match.json", &manifest);
        assert_eq!(folder.shisan("results run --json").json()["games"], 4);
        assert_eq!(run(5).json()["games"], 5);
        assert_eq!(folder.shisan("convert run/games.sgf --to pos").printed().lines().count(), 5);
        assert!(!folder.0.join("run/games.sgf.cut").exists());
    }
    let damaged = stored.replacen(")\n", "\n", 1);
    folder.write("run/games.sgf", &damaged);
    run(5).is_refused("line 1: the game is damaged");
    assert_eq!(folder.read("run/games.sgf"), damaged);
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let folder = Folder::new();
    let run = |arguments: &str| folder.mock_match(&["", "weak", ""], arguments).printed();
    run("--games 4 --out all");
    for index in 0..3 {
        run(&format!("--games 4 --shard {index}/3 --out s{index}"));
    }
    let games = |names: &[&str]| {
        let convert = |name| folder.shisan(&format!("convert {name}/games.sgf --to pos")).printed();
        let text: String = names.iter().map(convert).collect();
        let mut games: Vec<_> = text.lines().map(str::to_owned).collect();
        games.sort();
        games
    };
    assert_eq!(games(&["s0", "s1", "s2"]), games(&["all"]));
    let [merged, whole] =
        ["s0 s1 s2", "all"].map(|names| folder.shisan(&format!("results {names} --json")).json());
    for key in ["played", "wins", "losses", "pairs", "elo", "elo_error", "black"] {
        assert_eq!(merged[key], whole[key], "{key}");
    }
    assert_contains(&folder.shisan("results s1 s2").printed(), "Games: 8 of 12");

    folder.shisan("results s1 s1").is_refused("would be counted twice");
    run("--games 4 --shard 2/3 --seed 2 --out other");
    folder.shisan("results s1 other").is_refused("other holds a match with other settings");
    folder.shisan("results missing").is_refused("match.json");
}

#[test]
fn version_one_of_the_folder_still_reads() {
    let folder = Folder::new();
    let manifest = include_str!("fixtures/match-v1/match.json");
    let games = include_str!("fixtures/match-v1/games.sgf");
    folder.write("match.json", manifest);
    folder.write("games.sgf", games);
    let results = folder.shisan("results . --json").json();
    assert_eq!((score(&results), &results["pairs"]), ([2, 1, 1], &json!([0, 0, 1, 1, 0])));
    assert_eq!(results["engines"][0]["lost_by"]["time"], 1);
    assert_eq!(results["engines"][0]["mean_move_ms"], 2.0);

    folder.write("games.sgf", games.replacen("\"number\":1", "\"number\":9", 1));
    folder.shisan("results .").is_refused("games.sgf: line 2: the game is not one of this match");
    folder.write("games.sgf", games.replacen("MATCH[{", "MATCH[", 1));
    folder.shisan("results .").is_refused("games.sgf: line 1: the game is damaged");
    folder.write("match.json", manifest.replace("\"version\": 1", "\"version\": 3"));
    folder.shisan("results .").is_refused("match format 3 is not known");
}

#[test]
fn a_swap2_match_of_version_one_keeps_its_opening_rule() {
    let folder = Folder::new();
    let manifest = include_str!("fixtures/match-v1/match.json");
    let stored = [
        ("old", r#""swap2": true"#),
        ("named", r#""opening_rule": "swap2""#),
        ("plain", r#""swap2": false"#),
    ];
    for (name, setting) in stored {
        std::fs::create_dir(folder.0.join(name)).unwrap();
        folder.write(&format!("{name}/match.json"), manifest.replace(r#""swap2": false"#, setting));
        folder.write(&format!("{name}/games.sgf"), "");
    }
    folder.shisan("results old named").printed();
    folder.shisan("results old plain").is_refused(r#"opening_rule is null, not "swap2""#);
}

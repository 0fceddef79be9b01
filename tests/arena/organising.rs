//! What an organiser needs of a match: folders, logs, adjudication, and a file for a tournament.

use std::collections::HashSet;
use std::fs;

use crate::mock;
use crate::support::{Folder, Run, assert_contains, score};

#[test]
fn an_engine_runs_in_its_own_folder() {
    let folder = Folder::new();
    fs::create_dir(folder.0.join("home")).unwrap();
    folder.write("home/weights", "");
    let run =
        |dir| folder.mock_match(&["needs=weights", "weak"], &format!("--games 2 --json {dir}"));
    assert_eq!(run("--dir 1:home").json()["forfeits"], 0);
    assert_eq!(run("--dir 2:home").json()["forfeits"], 2);
    run("--dir 1:nowhere").is_refused("nowhere");
}

#[test]
fn a_log_has_the_whole_dialogue_and_a_forfeit_its_end() {
    let folder = Folder::new();
    let names = "--games 1 --name good --name bad";
    folder.mock_match(&["", "crash"], &format!("{names} --out logged --log")).printed();
    let log = folder.read("logged/logs/1.log");
    for line in ["good > START 15", "bad < OK", "bad ! out of [cheese]"] {
        assert_contains(&log, line);
    }
    folder.mock_match(&["", "crash"], &format!("{names} --out plain")).printed();
    assert!(!folder.0.join("plain/logs").exists());
    assert_contains(&folder.read("plain/games.sgf"), "! out of [cheese");
}

#[test]
fn games_carry_scores_and_end_when_those_agree() {
    let folder = Folder::new();
    folder.write("book", "h8");
    let run = |scores: [i32; 2], option| {
        let _ = fs::remove_dir_all(folder.0.join("run"));
        let [first, second] = scores;
        let engines = [&*format!("score={first}"), &format!("weak score={second}")];
        folder
            .mock_match(&engines, &format!("--games 2 --openings book --out run --json {option}"))
            .json()
    };
    let results = run([-900, 900], "--adjudicate-win 800,2");
    assert_eq!((score(&results), &results["adjudicated"]), ([0, 2, 0], &2.into()));
    for part in ["XV[-900]XD[7]", "DT[2", "adjudicated: both engines saw"] {
        assert_contains(&folder.read("run/games.sgf"), part);
    }
    assert_eq!(score(&run([5, -5], "--adjudicate-draw 10,2")), [0, 0, 2]);
    for (scores, option) in
        [([900, 900], "--adjudicate-win 800,2"), ([5, -5], "--adjudicate-draw 10,2,30")]
    {
        assert_eq!(run(scores, option)["adjudicated"], 0, "{option}");
    }
}

#[test]
fn the_seed_shuffles_and_mirrors_the_openings() {
    let folder = Folder::new();
    folder.write("book", "c5\nd6\ne7\nf8\ng9\nh10\n");
    let firsts = |options: &str| {
        let _ = fs::remove_dir_all(folder.0.join("run"));
        let arguments =
            format!("--games 12 --jobs 1 --draw-after 2 --openings book --out run {options}");
        folder.mock_match(&["", ""], &arguments).printed();
        let games = folder.read("run/games.sgf");
        games.split(";B[").skip(1).step_by(2).map(|game| game[..2].to_owned()).collect::<Vec<_>>()
    };
    let (plain, shuffled) = (firsts(""), firsts("--shuffle"));
    assert_ne!(shuffled, plain);
    assert_eq!(HashSet::<&String>::from_iter(&shuffled), HashSet::from_iter(&plain));
    assert_eq!(firsts("--shuffle"), shuffled);
    assert_ne!(firsts("--shuffle --seed 2"), shuffled);
    assert!(firsts("--mirror").iter().any(|first| !plain.contains(first)));
}

#[test]
fn alpha_and_beta_set_the_bounds() {
    let arguments = "--games 2 --sprt 0,10 --alpha 0.01 --beta 0.2 --json";
    let test = Folder::new().mock_match(&["", "weak"], arguments).json()["sprt"].take();
    assert!((test["bound"].as_f64().unwrap() - (0.8f64 / 0.01).ln()).abs() < 1e-9);
    assert!((test["lower_bound"].as_f64().unwrap() - (0.2f64 / 0.99).ln()).abs() < 1e-9);
}

#[test]
fn a_tournament_is_played_from_its_file_and_extended() {
    let folder = Folder::new();
    fs::create_dir_all(folder.0.join("club/home")).unwrap();
    folder.write("club/home/weights", "");
    folder.write("club/book", "c3");
    let engine = |name, habits, more| {
        format!("[[engine]]\nname = '{name}'\ncommand = '{}'\n{more}\n", mock::command(habits))
    };
    let file = [
        "name = 'Winter'\ngames = 2\nopenings = 'book'\ntolerance_ms = 60000\n",
        &engine("Ann", "needs=weights", "dir = 'home'"),
        &engine("Bo", "weak", "turn_ms = 7"),
        &engine("Cy", "weak", ""),
        "[[league]]\nname = 'open'\n[[league]]\nname = 'small'\nsize = 9\nengines = ['Ann', 'Cy']\n",
    ]
    .concat();
    folder.write("club/winter.toml", &file);
    let played = |arguments| {
        let leagues = folder.shisan(arguments).json()["leagues"].take();
        assert_eq!(score(&leagues[0])[1..], [0, 0], "{leagues}");
        [0, 1].map(|index| leagues[index]["played"].as_u64().unwrap())
    };
    assert_eq!(played("tournament club/winter.toml --json"), [6, 2]);
    assert_eq!(played("tournament club/winter.toml --json --games 4"), [12, 4]);
    let listed = r#"{"version": 1, "name": "Winter", "leagues": ["open", "small"]}"#;
    folder.write("club/winter/leagues.json", listed);
    assert_eq!(played("results club/winter --json"), [12, 4]);

    for (right, wrong, message) in [
        ("turn_ms", "turn_time", "engine 2: turn_time is not a key"),
        ("size = 9", "size = 99", "league small"),
        ("'Cy']", "'Di']", "no [[engine]] is named \"Di\""),
        ("name = 'open'", "name = '../open'", "cannot be \"../open\""),
    ] {
        folder.write("club/bad.toml", file.replace(right, wrong));
        folder.shisan("tournament club/bad.toml").is_refused(message);
    }
}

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
    let folder = Folder::with("book", "h8");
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
    let folder = Folder::with("book", "c5\nd6\ne7\nf8\ng9\nh10\n");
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
        ("turn_ms", "turn_time", "unknown field `turn_time`"),
        ("turn_ms = 7", "turn_ms = -7", "turn_ms = -7"),
        ("turn_ms = 7", "memory = 64", "\"64\" is not a size with its unit"),
        ("size = 9", "size = 99", "league small: size: "),
        ("size = 9", "jobs = 9", "league small: jobs: unknown field"),
        ("size = 9", "commands = ['a']", "league small: commands: unknown field"),
        ("size = 9", "rule = true", "rule: expected a string or a number, not a boolean"),
        ("size = 9", "games = 0", "league small: --games must be at least 1"),
        ("size = 9", "alpha = 0.1", "--alpha needs --sprt"),
        ("size = 9", "sprt = [0, 5]\nbeta = 0.5", "--beta must be above 0 and below 0.5"),
        ("size = 9", "opening_rule = 'pro'", "cannot be used with --openings"),
        ("openings = 'book'", "mirror = true", "need --openings"),
        ("[[league]]\nname = 'open'\n[[league]]", "[league]", "write each league under [[league]]"),
        ("name = 'open'", "", "missing field `name`"),
        ("'Cy']", "'Di']", "no [[engine]] is named \"Di\""),
        ("name = 'open'", "name = '../open'", "cannot be \"../open\""),
    ] {
        folder.write("club/bad.toml", file.replace(right, wrong));
        folder.shisan("tournament club/bad.toml").is_refused(message);
    }
}

#[test]
fn a_file_gives_the_settings_that_the_same_options_give() {
    let folder = Folder::with("book", "c3");
    let command = mock::command("weak");
    let file = format!(
        "games = 2\ngauntlet = true\nsprt = [0, 10.5]\nalpha = 0.1\nbeta = 0.2\nrule = 'renju'
        sprt-model = 'normalised'
        size = '9x11'\nseed = 5\nopenings = 'book'\nencoding = 'gbk'\nshuffle = true\nmirror = true
        draw-after = 30\nadjudicate_win = '900,3'\nadjudicate_draw = [5, 4, 20]\ntolerance_ms = 60000
        start_ms = 70000\nturn_ms = 11\nmatch_ms = '2:5000'\nmemory = '64M'\ninfo = ['a=1', 'b=2']
        [[engine]]\nname = 2025\ncommand = '{command}'\nturn-ms = 12\nnodes = 13\nmemory = '1G'
        tc = '7.5+0.25'
        [[engine]]\nname = '1:b'\ncommand = '{command}'\nincrement_ms = 14\ndir = '.'\ninfo = {{ c = 3 }}
        [[league]]\nname = 1\ndraw_after = 4"
    );
    folder.write("cup.toml", file);
    folder.shisan("tournament cup.toml").printed();
    let options = "--games 2 --gauntlet --sprt 0,10.5 --alpha 0.1 --beta 0.2 --rule renju \
        --size 9x11 --seed 5 --openings book --encoding gbk --shuffle --mirror --draw-after 4 \
        --adjudicate-win 900,3 --adjudicate-draw 5,4,20 --tolerance-ms 60000 --start-ms 70000 \
        --turn-ms 11 --match-ms 2:5000 --memory 64M --info a=1 --info b=2 --name 2025 \
        --turn-ms 1:12 --nodes 1:13 --memory 1:1G --name 2:1:b --increment-ms 2:14 --dir 2:. \
        --info 2:c=3 --sprt-model normalised --tc 1:7.5+0.25 --out run";
    folder.mock_match(&["weak"; 2], options).printed();
    assert_eq!(folder.read("cup/1/match.json"), folder.read("run/match.json"));
}

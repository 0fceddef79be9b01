//! Matches between engines that behave.

use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_contains, score};

#[test]
fn two_commands_are_enough() {
    let folder = Folder::new();
    let engine = env!("CARGO_BIN_EXE_pbrain-shisan");
    let mut command = folder.shisan("match --games 4 --nodes 200 --rule renju --draw-after 60");
    let results = command.args([engine, engine, "--out", "run"]).printed();
    assert_contains(&results, "pbrain-shisan #1 against pbrain-shisan #2");
    let results = folder.shisan("results run --json").json();
    assert_eq!((&results["games"], &results["forfeits"]), (&json!(4), &json!(0)));
    // A deterministic engine against itself repeats each game with the colours changed.
    assert_eq!(results["pairs"], json!([0, 0, 2, 0, 0]));
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let folder =
        Folder::with("book", "\u{feff}# both notations\r\nH8 i9\r\n\r\n0,-1, 2,2, -1,0\r\n");
    let arguments = "--games 6 --jobs 1 --openings book --out run --json --name a --name b";
    let results = folder.mock_match(&["", "weak"], arguments).json();
    assert_eq!((score(&results["black"]), score(&results["white"])), ([3, 0, 0], [3, 0, 0]));
    assert_eq!((&results["elo"], &results["pairs"]), (&json!(null), &json!([0, 0, 0, 0, 3])));
    let games = folder.shisan("convert run/games.sgf --to pos").printed();
    let starts: Vec<_> = games.lines().map(|game| &game[..4]).collect();
    assert_eq!(starts, ["h8i9", "h8i9", "h9j6", "h9j6", "h8i9", "h8i9"]);
    assert_eq!(folder.read("run/games.sgf").matches("PB[a]PW[b]").count(), 3);
}

#[test]
fn each_engine_is_told_its_own_limits() {
    let folder = Folder::with("book", "a15b14");
    let arguments = "--games 1 --openings book --rule caro-exact --size 20x15 --draw-after 5 \
        --turn-ms 900 --turn-ms 2:50 --nodes 1:77 --memory 64M --memory 2:1000000B \
        --match-ms 2:90000 --increment-ms 2:5 --info style=a=b --info 1:thread_num=2";
    folder.mock_match(&["log=one", "log=two weak"], arguments).printed();
    assert_eq!(
        folder.read("one").replace('\n', "|"),
        "RECTSTART 20,15|INFO rule 9|INFO timeout_turn 900|INFO timeout_match 0|\
        INFO max_memory 67108864|INFO max_node 77|INFO style a=b|INFO thread_num 2|\
        INFO time_left 2147483647|BOARD|0,0,1|1,1,2|DONE|INFO time_left 2147483647|TURN 19,14|END|"
    );
    assert_eq!(
        folder.read("two").replace('\n', "|"),
        "RECTSTART 20,15|INFO rule 9|INFO timeout_turn 50|INFO timeout_match 90000|\
        INFO max_memory 1000000|INFO time_increment 5|INFO style a=b|\
        INFO time_left 90000|BOARD|0,0,2|1,1,1|1,0,2|DONE|END|"
    );
}

#[test]
fn a_time_control_sets_the_clock_and_the_increment() {
    let folder = Folder::with("book", "h8");
    for (index, (options, clocks)) in [
        ("--tc 10+0.1", [[10_000, 100], [10_000, 100]]),
        ("--tc 60 --tc 2:8.2+0.001", [[60_000, 0], [8200, 1]]),
        ("--tc 10+1 --increment-ms 2:5", [[10_000, 1000], [10_000, 5]]),
        ("--match-ms 9000 --increment-ms 7 --tc 1:20", [[20_000, 0], [9000, 7]]),
    ]
    .into_iter()
    .enumerate()
    {
        let arguments = format!("--games 1 --openings book --out {index} {options}");
        folder.mock_match(&["", "weak"], &arguments).printed();
        let stored: Value = folder.read(&format!("{index}/match.json")).parse().unwrap();
        let engines = [0, 1].map(|engine| &stored["settings"]["engines"][engine]);
        let found = engines.map(|engine| [&engine["match_ms"], &engine["increment_ms"]]);
        assert_eq!(json!(found), json!(clocks), "{options}");
    }
    for bad in ["0+1", "40/60", "10+", "10+-1", "nan", "1e9", "1+0.0001", "10+0,1"] {
        folder.mock_match(&["", ""], &format!("--tc {bad}")).is_refused("such as 10+0.1");
    }
    folder.mock_match(&["", ""], "--tc 10 --increment-ms 5").is_refused("either it or them");
}

#[test]
fn results_judge_stored_games_by_other_bounds() {
    let folder = Folder::with("book", (1..=12).map(|row| format!("h{row}\n")).collect::<String>());
    let arguments = "--games 24 --openings book --sprt 0,5 --sprt-model normalized --beta 0.2";
    folder.mock_match(&["", "weak"], &format!("{arguments} --out run")).printed();
    let stored = folder.read("run/match.json");
    let test =
        |options| folder.shisan(&format!("results run --json {options}")).json()["sprt"].take();
    let [own, wide, logistic] = ["", "--sprt -100,100", "--sprt-model logistic"].map(test);
    assert_eq!((&own["model"], &own["accepted"]), (&json!("normalised"), &json!(null)));
    assert_eq!((&wide["model"], &wide["beta"]), (&own["model"], &json!(0.2)));
    assert_eq!(wide["accepted"], "H1");
    assert!(logistic["elo1"] == 5.0 && logistic["llr"].as_f64() < own["llr"].as_f64());

    let printed = folder.shisan("results run --sprt -100,100 --html a.html").printed();
    assert_contains(&printed, "SPRT -100,100 normalised: LLR");
    assert_contains(&folder.read("a.html"), r#""accepted":"H1""#);
    folder.shisan("results run --sprt 0,200").is_refused("within ±100");
    assert_eq!(folder.read("run/match.json"), stored);
}

#[test]
fn the_clock_loses_the_time_taken_and_gains_the_increment() {
    let folder = Folder::with("book", "h8h9");
    let arguments = "--games 1 --openings book --match-ms 60000 --increment-ms 30000 --json";
    let results = folder.mock_match(&["slow=20 log=log", "weak"], arguments).json();
    assert!(results["engines"][0]["mean_move_ms"].as_f64().unwrap() >= 20.0);
    let log = folder.read("log");
    let mut clocks = log.lines().filter_map(|line| line.strip_prefix("INFO time_left "));
    assert_eq!(clocks.next(), Some("60000"));
    assert!((60_001..=89_980).contains(&clocks.next().unwrap().parse::<u32>().unwrap()));
}

#[test]
fn the_rule_decides_the_game() {
    // Black's move at 3,7 makes six; the one at 3,2 makes five between two white stones.
    let (six, closed) = ("a8a1b8c1c8e1e8g1f8i1", "b13a13c13g13e13a1f13c1");
    for (rule, opening, point, verdict) in [
        ("freestyle", six, "3,7", "RE[B+]C[black made five]"),
        ("standard", six, "3,7", "RE[0]"),
        ("renju", six, "3,7", "RE[W+]C[black played a forbidden point: overline]"),
        ("caro", six, "3,7", "RE[B+]"),
        ("caro-exact", six, "3,7", "RE[0]"),
        ("standard", closed, "3,2", "RE[B+]"),
        ("caro", closed, "3,2", "RE[0]C[no five in 11 stones]"),
    ] {
        let folder = Folder::with("book", opening);
        let arguments = "--games 1 --openings book --draw-after 11 --out run --json";
        let mut command = folder.mock_match(&[&format!("say={point}"), "weak"], arguments);
        assert_eq!(command.args(["--rule", rule]).json()["forfeits"], 0);
        assert_contains(&folder.read("run/games.sgf"), verdict);
    }
}

#[test]
fn swap2_gives_each_engine_the_colour_chosen() {
    let three = "7,7 8,8 9,7";
    for (opener, chooser, expected, start) in [
        (three.to_owned(), "SWAP", "PB[b]PW[a]RE[W+]", "h8i7j8a15"),
        (three.to_owned(), "6,6", "PB[a]PW[b]RE[B+]", "h8i7j8g9a15"),
        (format!("{three}/SWAP"), "6,6 5,9", "PB[a]PW[b]RE[B+]", "h8i7j8g9f6o1a15"),
        (format!("{three}/4,4"), "6,6 5,9", "PB[b]PW[a]RE[W+]", "h8i7j8g9f6e11o1a15"),
        (
            format!("{three}/4,4 3,3"),
            "6,6 5,9",
            "PB[a]PW[b]RE[W+]XO[1 swap2 h8 i7 j8 ADD g9 f6]C[black printed",
            "h8i7j8g9f6\n",
        ),
        ("7,7".to_owned(), "SWAP", "PB[a]PW[b]RE[W+]C[black printed", "\n"),
        (
            three.to_owned(),
            "7,7",
            "PB[a]PW[b]RE[B+]XO[1 swap2 h8 i7 j8 STAY]C[white played the illegal",
            "h8i7j8\n",
        ),
    ] {
        let folder = Folder::new();
        let arguments = "--opening-rule swap2 --games 1 --out run --name a --name b";
        let engines = [&*format!("'say={opener}'"), &format!("weak 'say={chooser}'")];
        folder.mock_match(&engines, arguments).printed();
        assert_contains(&folder.read("run/games.sgf"), expected);
        let game = folder.shisan("convert run/games.sgf --to pos").printed();
        assert!(game.starts_with(start), "{game}");
    }
}

#[test]
fn three_engines_get_a_cross_table() {
    let folder = Folder::with("book", "h8");
    let arguments = "--games 2 --openings book --draw-after 12 --name w --name s --name v";
    let results = folder.mock_match(&["weak", "", "weak"], arguments).printed();
    let words = results.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_contains(&words, "1 s +inf 100.0% . +2 -0 =0 +2 -0 =0 2 w -190.8");
    assert_contains(&words, "25.0% +0 -2 =0 . +0 -0 =2 3 v");

    let mut gauntlet = folder.mock_match(&["weak", "", "weak"], arguments);
    let results = gauntlet.args(["--gauntlet", "--json"]).json();
    assert_eq!((score(&results), &results["played"]), ([0, 2, 2], &json!(4)));
}

#[test]
fn sprt_stops_on_a_decision_and_stays_stopped() {
    let folder =
        Folder::with("book", "h8 g8 f8 e8 d8 g7 f7 e7 d7 f6 e6 d6 e5 d5 d4".replace(' ', "\n"));
    for (engines, accepted) in [(["", "weak"], "H1"), (["weak", ""], "H0")] {
        let arguments = format!("--sprt -50,50 --jobs 2 --openings book --json --out {accepted}");
        let results = folder.mock_match(&engines, &arguments).json();
        assert_eq!(results["sprt"]["accepted"], accepted);
        // Each pair adds ln(0.5715 / 0.4285) = 0.288, so the eleventh crosses 2.944.
        assert_eq!(results["pairs"][if accepted == "H1" { 4 } else { 0 }], 11);
        assert_eq!(folder.mock_match(&engines, &arguments).json(), results);
    }
}

#[test]
fn names_stay_text() {
    let folder = Folder::new();
    let mut command = folder.mock_match(&["", "weak"], "--games 1 --out run");
    command.args(["--name", "a];B[aa\\", "--name", "two\nlines"]).printed();
    assert_contains(&folder.read("run/games.sgf"), r"PB[a\];B[aa\\]PW[two lines]");
    assert_contains(&folder.shisan("results run").printed(), "a];B[aa\\ against two lines");
}

#[test]
fn bad_settings_are_refused_before_the_first_game() {
    let folder = Folder::new();
    folder.write("twice", "h8\n\nh8i9h8\n");
    folder.write("wide", "0,0\n8,0\n");
    folder.write("won", "h8a1i8a2j8a3k8a4l8");
    folder.write("empty", "# nothing\n");
    for (arguments, message) in [
        ("./no-such-engine", "cannot run ./no-such-engine"),
        ("--openings missing", "cannot read missing"),
        ("--openings twice", "twice: line 3: move 3 (h8) is illegal: the point is occupied"),
        ("--openings wide", "wide: line 2: move 1 (8,0) is illegal on 15x15"),
        ("--openings won", "won: line 1: the opening ends the game"),
        ("--openings empty", "empty: there is no opening"),
        ("--turn-ms 3:10", "there is no engine 3"),
        ("--nodes 10 --nodes 20", "given twice"),
        ("--increment-ms 10", "needs --match-ms"),
        ("--sprt 5,0", "the lower first"),
        ("--sprt 0,5 third", "--sprt takes two engines"),
        ("--shard 3/2", "at most N"),
        ("--size 33", "5 to 32"),
        ("--games 0", "--games"),
        ("--games 4000000000", "at most 100000000 games"),
    ] {
        folder.mock_match(&["log=log"; 2], &format!("--out run {arguments}")).is_refused(message);
        assert!(!folder.0.join("run").exists() && folder.read("log").is_empty());
    }
}

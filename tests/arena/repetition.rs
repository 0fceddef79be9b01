//! Games that share an opening are one sample, and a match that only repeats itself stops.

use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_contains, score};

const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-shisan");
/// Against a weak mock, a strong one wins both games from the first two, and one from the others, in
/// which the weak one's first move as black makes five.
const OPENINGS: &str = "h8\ng7\nk1a8l1c8m1e8n1g8\nk1a9l1c9m1e9n1g9\n";

fn statistics(results: &Value) -> Value {
    let ratings = results["engines"].as_array().unwrap().iter();
    let ratings: Vec<_> =
        ratings.map(|engine| [&engine["rating"], &engine["rating_error"]]).collect();
    json!([results["openings"], results["elo"], results["elo_error"], results["sprt"], ratings])
}

#[test]
fn playing_the_openings_again_changes_no_estimate() {
    let folder = Folder::with("book", OPENINGS);
    for (engines, options) in [(&["", "weak"][..], "--sprt 0,200"), (&["", "weak", ""], "")] {
        let run = |games| {
            let arguments =
                format!("--openings book --draw-after 20 --json --games {games} {options}");
            folder.mock_match(engines, &arguments).json()
        };
        let once = run(8);
        assert!(
            once["elo_error"].is_f64() && once["engines"][0]["rating_error"].is_f64(),
            "{once}"
        );
        assert_eq!((&once["openings"], &once["exhausted"]), (&json!(4), &json!(null)));
        assert_eq!(statistics(&run(14)), statistics(&once));
    }
}

#[test]
fn shards_that_share_openings_are_merged_by_opening() {
    let folder = Folder::with("book", OPENINGS);
    let run = |options: &str| {
        folder.mock_match(&["", "weak"], &format!("--openings book --json {options}")).json()
    };
    for shard in 1..=3 {
        run(&format!("--games 24 --shard {shard}/3 --out s{shard}"));
    }
    let merged = folder.shisan("results s1 s2 s3 --json").json();
    assert_eq!(
        (&merged["played"], statistics(&merged)),
        (&json!(24), statistics(&run("--games 8")))
    );
    assert_contains(&folder.shisan("results s1 s2 s3").printed(), "Different openings: 4");
}

#[test]
fn an_opening_is_the_same_when_listed_twice_reordered_or_mirrored() {
    let folder = Folder::with("book", "h8i9j8\nh8i9j8\nj8i9h8\nh8g9f8\nh8i9h10\ni9h8j8\n");
    for options in ["--games 12", "--games 24 --mirror"] {
        let arguments = format!("--openings book --draw-after 5 --json {options}");
        assert_eq!(folder.mock_match(&["", "weak"], &arguments).json()["openings"], 2, "{options}");
    }
}

#[test]
fn a_match_whose_games_repeat_stops_and_says_why() {
    let folder = Folder::with("book", OPENINGS);
    let run = |options: &str| {
        folder.mock_match(
            &["", "weak"],
            &format!("--games 40 --jobs 1 --openings book --out run {options}"),
        )
    };
    let results = run("").printed();
    assert_contains(&results, "Games: 24 of 40");
    assert_contains(&results, "The games repeat move for move");
    let resumed = run("--json").json();
    assert_eq!((&resumed["played"], &resumed["exhausted"]), (&json!(24), &json!("games_repeat")));
    assert_eq!(run("--json --keep-going").json()["played"], 40);
}

#[test]
fn repeats_early_in_the_file_do_not_hide_the_rest_of_it() {
    let folder = Folder::with("book", "h8\n".repeat(12) + "g7\n");
    let results = folder.mock_match(&["", "weak"], "--games 26 --openings book --json").json();
    assert_eq!((&results["played"], &results["openings"]), (&json!(26), &json!(2)));
}

#[test]
fn games_that_differ_go_on_unless_an_sprt_can_never_decide() {
    let folder = Folder::with("book", "h8\ng7\n");
    let run = |options: &str| {
        let arguments = format!("--jobs 1 --openings book --json {options}");
        folder.mock_match(&["", "weak varied"], &arguments).json()
    };
    let results = run("--games 30");
    assert_eq!((score(&results), &results["exhausted"]), ([30, 0, 0], &json!(null)));
    let results = run("--sprt -50,50");
    assert_eq!((&results["played"], &results["sprt"]["accepted"]), (&json!(20), &json!(null)));
    assert_eq!(results["exhausted"], "too_few_openings");
}

#[test]
fn under_an_opening_rule_the_openings_are_those_that_the_engines_make() {
    let folder = Folder::new();
    let engines = ["'say=7,7 8,8 9,7' chooses", "weak 'say=7,7 8,8 9,7' chooses"];
    let results =
        folder.mock_match(&engines, "--opening-rule swap2 --sprt -50,50 --jobs 1 --json").json();
    assert_eq!((&results["openings"], &results["forfeits"]), (&json!(1), &json!(0)));
    assert_eq!((&results["played"], &results["sprt"]["accepted"]), (&json!(18), &json!(null)));

    let engines = [engines[0], "weak varied 'say=7,7 8,8 9,7' chooses"];
    let results =
        folder.mock_match(&engines, "--opening-rule swap2 --games 6 --jobs 1 --json").json();
    assert_eq!(results["openings"], 3);
}

#[test]
fn the_luck_of_four_openings_does_not_pass_the_weaker_engine() {
    let folder =
        Folder::with("book", "f7j10j8f6i13\nf12e13d10e11g12g11c15e14\ng8j8j7i8f4l6\nc12d11d13\n");
    let arguments =
        "match --nodes 300 --nodes 2:350 --memory 32M --openings book --sprt 0,10 --json";
    let results = folder.shisan(arguments).args([ENGINE; 2]).json();
    assert!(results["sprt"]["accepted"].is_null() && results["exhausted"].is_string(), "{results}");
    assert!(results["played"].as_u64().unwrap() < 200, "{results}");
}

//! `analyse` and `review`.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::*;

/// White ignores a three with move 6, black plays away with 7, and white blocks with 8.
const CARELESS_GAME: &str = "h8h9i8g9j8a1o15g8";

#[test]
fn analyse_ranks_as_many_lines_as_asked() {
    let analysis = &json(&format!("analyse {OPEN_THREE} --lines 4 --nodes 20000"), "")[0];
    let lines = analysis["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 4);
    let mut wins: Vec<_> = lines[..2].iter().map(|line| line["move"].as_str().unwrap()).collect();
    wins.sort_unstable();
    assert_eq!((wins, &lines[0]["score"]), (vec!["g8", "k8"], &json!("+M3")));
    assert!(lines.is_sorted_by(|a, b| a["win_rate"].as_f64() >= b["win_rate"].as_f64()));
    assert_eq!(run("analyse - --nodes 500", "h8\nh8i9\n").out.lines().count(), 2);
}

#[cfg(unix)]
#[test]
fn analyse_is_live_and_ctrl_c_ends_it() {
    let ran = interrupted("analyse h8i9 --lines 2 --ms 3600000", "");
    assert!(ran.succeeded && ran.out.lines().last().unwrap().starts_with("  2. "), "{}", ran.out);
}

#[test]
fn review_marks_the_allowed_win_and_the_missed_one() {
    let review = &json(&format!("review {CARELESS_GAME} --nodes 20000 --sgf reviewed.sgf"), "")[0];
    let moves = review["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &review["complete"]), (8, &json!(true)));
    for (reviewed, mark) in moves[5..7].iter().zip(["allowed-win", "missed-win"]) {
        assert_eq!(reviewed["mark"], mark);
        assert!(reviewed["better"] == "g8" || reviewed["better"] == "k8", "{reviewed}");
    }
    assert_eq!((&moves[5]["win_rate"], &moves[6]["better_win_rate"]), (&json!(0.0), &json!(1.0)));

    let sgf = fs::read_to_string(format!("{FOLDER}/reviewed.sgf")).unwrap();
    assert!(sgf.contains(";W[ao]C[white: allowed a forced win (0%), better "), "{sgf}");
    assert!(sgf.contains("(;B[gh]TE[1])") || sgf.contains("(;B[kh]TE[1])"), "{sgf}");
    assert_eq!(run("convert reviewed.sgf --to pos", "").out.trim(), CARELESS_GAME);
}

#[test]
fn review_marks_a_wasted_move_as_a_drop() {
    let moves = &json("review h8i9a1 --nodes 20000", "")[0]["moves"];
    assert_eq!(moves[2]["mark"], "drop");
}

#[test]
fn neither_a_kept_win_nor_a_lost_defence_is_marked() {
    // Black has a double three from move 9 on, and takes a needless four on the way.
    let game = "f8a1g8a15h9o1h10o15h8a8j8i8h11h12h7";
    let moves = &json(&format!("review {game} --nodes 8000"), "")[0]["moves"];
    for reviewed in &moves.as_array().unwrap()[8..] {
        let win_rate = if reviewed["player"] == "black" { 1.0 } else { 0.0 };
        assert_eq!((&reviewed["mark"], &reviewed["win_rate"]), (&json!(null), &json!(win_rate)));
    }
}

#[test]
fn a_foul_is_marked() {
    let review = &json("review f8a1g8a15h9o1h10o15h8 --rule renju --nodes 8000", "")[0];
    assert!(review["moves"][8]["mark"].as_str().is_some_and(|mark| mark.ends_with("-win")));
    assert_eq!(review["moves"][8]["win_rate"], 0.0);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_review_with_what_is_known() {
    // The first game is an empty board, which is done at once, and the second would take hours.
    let ran = interrupted("review - --ms 36000000 --json", "(;SZ[15])(;SZ[15];B[hh];W[ii])");
    assert!(ran.succeeded && ran.objects().iter().all(|review| review["complete"] == false));
}

#[test]
fn a_review_keeps_the_study_and_counts_a_pass_as_a_move() {
    let study = "(;EV[Cup]AB[hh][ih]AW[aa]PL[B];B[jh]C[mine]LB[aa:x];W[](;B[oo])(;B[kh]C[wins]))";
    let ran = run("review - --nodes 20000 --json --sgf -", study);
    for part in ["EV[Cup]AB[hh][ih]AW[aa]PL[B]", "C[mine\nblack: ", "LB[aa:x];W[]", ";B[kh]C[wins]"]
    {
        assert!(ran.out.contains(part), "{}", ran.out);
    }
    let report: Value = serde_json::from_str(ran.errors.lines().last().unwrap()).unwrap();
    let moves = report["moves"].as_array().unwrap();
    let numbers: Vec<_> = moves.iter().map(|one| json!([one["number"], one["move"]])).collect();
    assert_eq!(numbers, [json!([1, "j8"]), json!([3, "o1"])]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_finished_review_as_it_was() {
    let path = format!("{FOLDER}/finished.sgf");
    fs::write(&path, "(;C[finished])").unwrap();
    let ran = interrupted("review - --ms 36000000 --sgf finished.sgf", "(;SZ[9])(;B[hh];W[ii])");
    assert_eq!(fs::read_to_string(path).unwrap(), "(;C[finished])");
    let part = Path::new(FOLDER).join(ran.errors.trim().rsplit_once(" is in ").unwrap().1);
    assert!(fs::read_to_string(&part).unwrap().contains("SZ[9]"));
    fs::remove_file(part).unwrap();
}

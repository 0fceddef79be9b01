//! `analyse` and `review`.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::*;

/// White ignores a three with move 6, black plays away with 7, and white blocks with 8.
const CARELESS_GAME: &str = "h8i9i8i7j8a1o15g8";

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
    let review =
        &json(&format!("review {CARELESS_GAME} --nodes 20000 --sgf reviewed.sgf --force"), "")[0];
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
fn an_imposed_opening_is_not_judged() {
    let first = |arguments: &str, record: &str| {
        json(&format!("review - --nodes 200 {arguments}"), record)[0]["moves"][0]["number"].clone()
    };
    let psq = |[a, b, c, d]: [u32; 4]| {
        format!("Piskvorky 15x15, 11:11, 0\n1,1,{a}\n8,8,{b}\n1,15,{c}\n9,9,{d}\n-1\n")
    };
    let opened = psq([0, 0, 0, 900]);
    for record in [
        &opened,
        &psq([4, 0, 1, 5000]),
        &run("convert - --to sgf", &opened).out,
        "(;SZ[15];B[aa]C[opening];W[hh]C[opening];B[ao]C[opening\nmine];W[ii]C[0ms])",
        "(;SZ[15];B[aa]C[opening move];W[hh]C[opening move];B[ao]C[opening move];W[ii]C[3ms])",
        "(;XO[1 swap2 a15 h8 a1 SWAP];B[aa];W[hh];B[ao];W[ii])",
        "(;AB[aa][ao]AW[hh];W[ii])",
        r#"{"version":1,"width":15,"height":15,"opening":"a15h8a1",
            "positions":[{"move":"i7","best":"i7","score":5}]}"#,
    ] {
        assert_eq!(first("", record), 4, "{record}");
    }
    for record in [&psq([0; 4]), &psq([0, 0, 1, 2]), &psq([700, 0, 0, 900]), "a15h8a1i7"] {
        assert_eq!(first("", record), 1, "{record}");
    }
    assert_eq!(first("--from 1", &opened), 1);
    let text = run("review - --nodes 200", &opened).out;
    assert!(text.contains("not judged up to move 3") && !text.contains("move 1,"), "{text}");
}

#[test]
fn an_opening_s_name_is_a_position() {
    let position = |name| json(&format!("review {name} --nodes 50"), "")[0]["position"].clone();
    for name in ["kagetsu", "花月", "D4"] {
        assert_eq!(position(name), "h8h9i9");
    }
    assert_eq!(position("d4"), "d4");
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
fn the_losing_move_is_the_last_that_had_an_alternative() {
    // White ignores a three with move 6, and only puts the end off with a four.
    let game = ["h8", "h9", "i8", "i9", "j8", "j9", "k8", "k9", "l8"];
    let moves = &json(&format!("review {} --nodes 4000", game.concat()), "")[0]["moves"];
    assert_eq!((&moves[7]["mark"], &moves[7]["win_rate"]), (&json!(null), &json!(0.0)));
    for reviewed in moves.as_array().unwrap().iter().filter(|one| one["mark"] == "allowed-win") {
        let before = game[..reviewed["number"].as_u64().unwrap() as usize - 1].concat();
        let better = before + reviewed["better"].as_str().unwrap();
        assert_ne!(json(&format!("solve {better} --nodes 40000"), "")[0]["verdict"], "proven");
    }
    assert_eq!(moves[5]["mark"], "allowed-win");
}

#[test]
fn a_season_is_named_game_by_game_and_summed_up_by_player() {
    let season = Path::new(FOLDER).join("season");
    fs::create_dir_all(season.join("spring")).unwrap();
    let moves = ";B[hh];W[hg];B[ih];W[gg];B[jh];W[ao];B[oa];W[gh]";
    let game = |black, white| format!("(;PB[{black}]PW[{white}]{moves})");
    fs::write(season.join("a.sgf"), game("Ann", "Bo") + &game("Bo", "Ann")).unwrap();
    fs::write(season.join("spring/b.sgf"), game("Ann", "Cy")).unwrap();
    fs::write(season.join("notes.txt"), "Bring tea.").unwrap();

    let ran = run("review season --from 6 --nodes 4000 --jobs 2", "");
    assert!(ran.succeeded && ran.errors.contains("notes.txt"), "{}", ran.errors);
    let lines: Vec<&str> = ran.out.lines().collect();
    assert!(lines[1].contains("a.sgf, game 2 (Bo - Ann): move 6, white a1: allowed"), "{lines:?}");
    assert!(lines[2].contains("b.sgf, game 1 (Ann - Cy): move 6,"), "{lines:?}");
    assert!(lines[3].starts_with("player Ann: games 3, wins missed 2, wins allowed 1, "));
    assert_eq!(run("review season --from 6 --nodes 4000", "").out, ran.out);

    let first = &json("review season/spring/b.sgf season/a.sgf --from 7 --nodes 4000", "")[0];
    assert_eq!((&first["moves"][0]["number"], &first["white"]["name"]), (&json!(7), &json!("Cy")));
    assert_refused("review season season/none.sgf --from 9", "", "none.sgf");
    assert_refused("review season --sgf season/a.sgf", "", "it is the input");
}

#[test]
fn a_second_review_replaces_the_first_versions_marks() {
    let old = "(;;B[hh]C[mine\nblack: a large drop (12%), better g8 (50%)]BM[1]XA[1 0.123 drop 0.5 g8 g7])";
    let new = run("review - --nodes 4000 --sgf -", old).out;
    assert!(new.contains("C[mine\nblack: win rate ") && !new.contains("drop"), "{new}");
    assert!(!new.contains("BM"), "{new}");
}

#[test]
fn the_engine_takes_threads_a_hash_size_and_a_network() {
    let options = "--threads 2 --hash 1 --nodes 4000";
    let analysis = &json(&format!("analyse {OPEN_THREE} {options}"), "")[0];
    assert_eq!(analysis["lines"][0]["score"], "+M3");
    for command in ["analyse h8", "review h8", "play --no-open"] {
        assert_refused(&format!("{command} --net none.net"), "", "none.net");
        assert_refused(&format!("{command} --threads 0"), "", "--threads");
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
    for part in
        ["EV[Cup]AB[hh][ih]AW[aa]PL[B]", "C[mine\nblack: ", "LB[aa:x]", ";W[]", ";B[kh]C[wins]"]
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
    let ran =
        interrupted("review - --ms 36000000 --sgf finished.sgf --force", "(;SZ[9])(;B[hh];W[ii])");
    assert_eq!(fs::read_to_string(path).unwrap(), "(;C[finished])");
    let part = Path::new(FOLDER).join(ran.errors.trim().rsplit_once(" is in ").unwrap().1);
    assert!(fs::read_to_string(&part).unwrap().contains("SZ[9]"));
    fs::remove_file(part).unwrap();
}

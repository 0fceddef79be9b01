use std::fs;

use serde_json::json;

use super::*;

#[test]
fn a_list_gets_a_verdict_a_line() {
    let list = format!("# two won, one not\n{OPEN_THREE}\n{WON_BY_THREES}\r\n\nh8i9\n");
    let verdicts = |options| {
        let objects = json(&format!("solve - --rule renju {options}"), &list);
        objects.iter().map(|object| object["verdict"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(verdicts("--nodes 1000000"), ["proven", "proven", "no-forcing-win"]);
    assert_eq!(verdicts("--nodes 1000000 --vcf"), ["proven", "no-forcing-win", "no-forcing-win"]);
    assert_eq!(verdicts("--nodes 1"), ["proven", "unknown", "no-forcing-win"]);
    let text = run("solve - --rule renju --nodes 1", &list).out;
    let starts: Vec<_> = text.lines().filter_map(|line| line.split(':').next()).collect();
    assert_eq!(starts, ["proven", "unknown", "no-forcing-win"]);
}

#[test]
fn a_record_gives_its_rule_and_size_and_move_picks_the_position() {
    let game = "(;SZ[9]RU[standard];B[cc];W[aa];B[dc];W[ac];B[ec];W[ae];B[fc];W[bc];B[gc])";
    let solved = &json("solve - --move 8", game)[0];
    assert_eq!((&solved["attacker"], &solved["line"]), (&json!("black"), &json!(["g7"])));
    assert_refused(
        "solve -",
        game,
        "won by black: the game ends at move 9; pick an earlier --move",
    );
    assert_refused("solve - --move 10", game, "--move 10 is past");
}

#[test]
fn a_puzzles_stones_may_come_in_any_order() {
    // As a game this would end with the double three h8, before i8 makes one of them a four.
    let puzzle = "f8a1g8a15h9o1h10o15h8h7i8e8";
    assert_eq!(json(&format!("solve {puzzle} --rule renju --vcf"), "")[0]["line"], json!(["j8"]));
    let last_makes_two_threes = "(;RU[renju]AB[fh][gh][hf][hg][hh]AW[aa][ca][ea][ao]PL[W])";
    assert_eq!(json("solve - --vcf", last_makes_two_threes)[0]["attacker"], "white");
    assert_refused(&format!("review {puzzle} --rule renju"), "", "move 10 (h7) is illegal");
}

#[test]
fn defences_are_the_moves_that_stop_the_win() {
    let defences = |moves| json(&format!("solve {moves} --defences --vcf"), "").remove(0);
    let three = defences("h8a1i8a3j8");
    assert_eq!((&three["verdict"], &three["attacker"]), (&json!("proven"), &json!("black")));
    assert_eq!((&three["defences"], &three["undecided"]), (&json!(["g8", "k8"]), &json!([])));
    assert_eq!(defences("h8a1i8a3j8a5k8")["defences"], json!([]));
    let quiet = defences("h8");
    assert_eq!((&quiet["verdict"], &quiet["defences"]), (&json!("no-forcing-win"), &json!(null)));
}

#[test]
fn the_proof_of_a_threat_holds_the_real_moves_and_names_the_defences() {
    let proof = run("solve h8a1i8a3j8 --defences --vcf --proof -", "").out;
    assert!(
        proof.contains(";B[hh];W[ao];B[ih];W[am];B[jh]") && proof.contains("(;W[fh];B[kh])"),
        "{proof}"
    );
    assert_eq!(run("verify -", &proof).out, "valid: black wins against every defence but g8 k8\n");
    let overstated = run("verify -", &proof.replace("XU[g8 k8]", "XU[g8]"));
    assert!(overstated.out.starts_with("invalid: after k8 "), "{}", overstated.out);
}

#[test]
fn the_proofs_of_a_list_share_a_file_that_verify_accepts() {
    let list = format!("{OPEN_THREE}\nh8\n{WON_BY_THREES}\n");
    json("solve - --rule renju --nodes 1000000 --proof list.sgf --force", &list);
    let checks = json("verify list.sgf", "");
    assert_eq!(checks.iter().map(|check| &check["verdict"]).collect::<Vec<_>>(), ["valid"; 2]);
}

#[test]
fn no_file_is_lost() {
    let path = format!("{FOLDER}/kept.txt");
    let kept = include_str!("proof-1.sgf");
    fs::write(&path, kept).unwrap();
    assert!(
        run("solve h8 --proof kept.txt --force", "").errors.contains("kept.txt was not written")
    );
    assert_refused("solve kept.txt --proof ./kept.txt --force", "", "is the input");
    assert_refused("review kept.txt --sgf kept.txt", "", "is the input");
    assert_eq!(fs::read_to_string(path).unwrap(), kept);
}

#[test]
fn bad_input_is_named() {
    for command in ["solve", "analyse", "review"] {
        assert_refused(&format!("{command} h8h8"), "", "move 2 (h8) is illegal");
        assert_refused(&format!("{command} 1.h8,2.h8"), "", "the point is occupied");
        assert_refused(&format!("{command} h8z9"), "", "off the board");
        assert_refused(&format!("{command} missing.psq"), "", "cannot read missing.psq");
        assert_refused(&format!("{command} -"), "h8\nh8i\n", "standard input: line 2");
        assert_refused(&format!("{command} -"), "", "there is no game in it");
        assert_refused(&format!("{command} h8 --ms 0"), "", "--ms");
    }
    assert_refused("solve h8 --proof nowhere/win.sgf", "", "its folder does not exist");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_list_and_keeps_its_proofs() {
    let _ = fs::remove_file(format!("{FOLDER}/interrupted.sgf"));
    let many = format!("{WON_BY_THREES}\n").repeat(20_000);
    let ran =
        interrupted("solve - --json --proof interrupted.sgf", &format!("{OPEN_THREE}\n{many}"));
    assert!(ran.succeeded && ran.objects().len() < 20_000, "{}", ran.errors);
    assert_eq!(json("verify interrupted.sgf", "")[0]["verdict"], "valid");
}

#[test]
fn a_set_up_position_is_solved_for_the_side_that_it_names() {
    let verdict = |set_up: &str| {
        run("solve - --json --nodes 2000", &format!("(;SZ[15]{set_up})")).objects()[0]["verdict"]
            .clone()
    };
    assert_eq!(verdict("AB[hh][ih][jh]AW[aa][ca][oo]PL[B]"), "proven");
    assert_ne!(verdict("AB[hh][ih][jh]AW[aa][ca][oo]PL[W]"), "proven");
    assert_eq!(verdict("AW[hh][ih][jh]PL[W]"), "proven");
    assert_eq!(verdict(";AB[hh][ih][jh]AW[aa][ca][oo]PL[Black]"), "proven");
    assert_ne!(verdict("AB[hh][ih][jh]AW[aa][ca][oo];B[]"), "proven");
    assert!(run("solve -", "(;SZ[15]AB[aa][ab][ac][ad][ae])").errors.contains("a five stands"));
}

#[test]
fn an_opening_rule_of_renju_forbids_the_double_three() {
    let puzzle = |rule| format!("(;RU[{rule}]AB[fh][gh][hf][hg]AW[aa][ca][ea][ao]PL[B])");
    let solve = |rule| run("solve - --nodes 20000", &puzzle(rule));
    assert!(!solve("Soosyrv-8").out.contains("wins by h8"));
    let unknown = solve("Club");
    assert!(unknown.out.starts_with("proven"), "{}", unknown.out);
    assert!(unknown.errors.contains("RU[Club] is not known, and was taken as freestyle"));
}

#[test]
fn a_bad_game_is_named_and_the_others_are_answered() {
    let games = "(;GM[4];B[hh])\n(;GM[4];B[hh];W[hh])\n(;GM[4];B[hh]?)\n(;GM[4];B[aa])\n";
    for command in ["solve", "analyse", "review"] {
        let ran = run(&format!("{command} - --nodes 100 --json"), games);
        let positions: Vec<_> = ran.objects().iter().map(|one| one["position"].clone()).collect();
        assert_eq!((ran.succeeded, positions), (false, vec![json!("h8"), json!("a15")]));
        for part in ["game 2: line 2: move 2", "game 3: line 3: unexpected ?", "2 of 4 games"] {
            assert!(ran.errors.contains(part), "{}", ran.errors);
        }
    }
}

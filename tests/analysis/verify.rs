use std::fs;

use serde_json::json;

use super::*;

/// Version 1 of the format, with a pass, a counter-four and a reference.
const PROOF: &str = include_str!("proof-1.sgf");

#[test]
fn version_1_stays_readable() {
    let check = &json("verify - --rule renju --size 15", PROOF)[0];
    assert_eq!((&check["verdict"], &check["attacker"]), (&json!("valid"), &json!("white")));
    let windows = format!("\u{feff}{}", PROOF.replace('\n', "\r\n"));
    assert_eq!(run("verify -", &windows).out, "valid: white wins against every defence\n");
}

#[test]
fn a_flaw_is_named_with_its_line_and_defence() {
    let proof = "(;SZ[15]RU[freestyle]XP[1]AB[hh][ih][jh]AW[fh]PL[B];B[gh];W[kh];B[aa])";
    let ran = run("verify -", proof);
    assert!(!ran.succeeded);
    assert_eq!(
        ran.out,
        "invalid: after g8 k8 a15, the defence b15 escapes: the proof has no answer to it\n"
    );
    let check = &run("verify - --json", proof).objects()[0];
    assert_eq!((&check["line"], &check["defence"]), (&json!(["g8", "k8", "a15"]), &json!("b15")));

    let both = run("verify -", &format!("{PROOF}{proof}"));
    assert!(!both.succeeded && both.errors.contains("1 of 2 proofs are not verified"));
}

#[test]
fn a_reference_to_nothing_is_a_missing_branch() {
    let ran = run("verify -", &PROOF.replace("XR[", "XR[9999"));
    assert!(!ran.succeeded && ran.out.starts_with("invalid: after "), "{}", ran.out);
}

#[test]
fn a_file_that_is_no_proof_is_refused() {
    let with = |rest: &str| format!("(;SZ[15]RU[renju]XP[1]AB[hh][ih][jh]PL[B]{rest})");
    let cases = [
        (String::new(), "there is no game in it"),
        ("(;SZ[15];B[hh])".to_owned(), "it is not a proof"),
        (PROOF.replace("XP[1]", "XP[3]"), "the proof has version 3"),
        (PROOF[..PROOF.len() / 2].to_owned(), "is missing"),
        (with(""), "no first move"),
        (with("AB[gh][kh];B[aa]"), "the game is over"),
        (with(";W[gh]"), "one move by black"),
        (with(";B[gh]AB[aa]"), "no other stone"),
        (with(";B[]"), "the attacker passes"),
        (with("(;B[gh])(;B[kh])"), "a second attack"),
        (with(";B[gh](;W[kh])(;W[fh]XF[k8])"), "listed twice"),
        (with(";B[aa]N[1];W[ab]XR[1]XY[8]"), "no symmetry"),
        (with(&";B[aa];W[ab]".repeat(50_000)), "more moves than the board holds"),
    ];
    for (text, cause) in cases {
        assert_refused("verify -", &text, cause);
    }
    assert_refused("verify - --rule caro", PROOF, "under the renju rule");
    assert_refused("verify - --size 20", PROOF, "on 15x15");
}

#[test]
fn version_2_stays_readable() {
    let fixtures: [&[u8]; 2] = [include_bytes!("proof-2.sgf"), include_bytes!("proof-2.proof")];
    for bytes in fixtures {
        fs::write(format!("{FOLDER}/second"), bytes).unwrap();
        let check = &json("verify second --rule renju --for black", "")[0];
        assert_eq!((&check["verdict"], &check["exceptions"]), (&json!("valid"), &json!([])));
    }
    assert_refused("verify second --for white", "", "holds a proof for black");
    fs::write(format!("{FOLDER}/second"), &fixtures[1][..500]).unwrap();
    assert_refused("verify second", "", "the proof is damaged");
}

#[test]
fn a_carpet_is_finished_by_the_solver_or_its_holes_are_listed() {
    // Once black's open three is blocked, this carpet wastes a move.
    let carpet = |rest: &str| format!("(;SZ[15]RU[freestyle];B[hh];W[aa];B[ih];W[ao];B[jh]{rest})");
    let ran = run("verify -", &carpet("(;W[gh];B[oo])(;W[kh];B[oa])"));
    assert!(
        !ran.succeeded && ran.out.starts_with("invalid: black's win after h8 a15 i8 a1 j8 has")
    );
    assert!(
        ran.out.contains("\nhole: g8 o1 ") && ran.out.contains("\nhole: k8 o15 "),
        "{}",
        ran.out
    );

    let won = "(;SZ[15];B[hh];W[aa];B[ih];W[ao];B[hg];W[oo];B[ig](;W[jh];B[jg])(;W[hf];B[jh]))";
    let ran = run("verify - --proof finished.proof --force", won);
    assert_eq!(ran.out, "valid: after h8 a15 i8 a1 h9 o1 i9, black wins against every defence\n");
    assert!(ran.errors.contains("names no rule"));
    assert_eq!(json("verify finished.proof", "")[0]["verdict"], "valid");
    assert_eq!(run("verify - --for white --json", won).objects()[0]["verdict"], "invalid");
}

#[test]
fn only_a_claim_that_nobody_stated_is_said_to_be_read_from_the_shape() {
    let start = "h8a15i8a1j8";
    for (rest, options, is_inferred) in [
        ("(;W[gh];B[oo])(;W[kh];B[oa])", String::new(), true),
        ("(;W[gh];B[oo])(;W[kh];B[oa])", format!("--position {start}"), true),
        ("(;W[gh];B[oo])(;W[kh];B[oa])", format!("--position {start} --for black"), false),
        ("XW[B](;W[gh];B[oo])(;W[kh];B[oa])", String::new(), false),
        (";W[gh];B[oo]", format!("--position {start}g8"), false),
    ] {
        let carpet = format!("(;SZ[15]RU[freestyle];B[hh];W[aa];B[ih];W[ao];B[jh]{rest})");
        let ran = run(&format!("verify - {options}"), &carpet);
        assert!(ran.out.contains("\nhole: "), "{rest} {options}: {}", ran.out);
        assert_eq!(ran.errors.contains("read from its shape"), is_inferred, "{rest} {options}");
    }
}

#[test]
fn the_claim_is_named_and_another_than_the_one_asked_for_is_refused() {
    let four = "(;SZ[15]RU[renju]XP[2]AB[hh][ih][jh][kh]XW[B];B[lh])";
    let named = "black's win in renju from 4 stones set up on 15x15, with black to move";
    assert_eq!(run("verify -", four).errors, format!("claim: {named}\n"));
    assert_eq!(json("verify -", four)[0]["set_up"], 4);
    assert_refused("verify - --position=", four, named);

    let threat = run("solve h8a1i8a3j8 --defences --proof -", "").out;
    assert_refused("verify - --position j8a3i8a1h8", &threat, "leaves some defences out");
    let game = "(;SZ[15]C[no XP[ here];B[hh];W[ao];B[ih];W[am];B[jh];W[ak];B[gh])";
    let check = &json(&format!("verify - --position {OPEN_THREE}"), game)[0];
    assert_eq!((&check["verdict"], &check["position"]), (&json!("valid"), &json!(OPEN_THREE)));
}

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
        (String::new(), "there is no SGF tree"),
        ("(;SZ[15];B[hh])".to_owned(), "it is not a proof"),
        (PROOF.replace("XP[1]", "XP[2]"), "the proof has version 2"),
        (PROOF[..PROOF.len() / 2].to_owned(), "is missing"),
        (with(""), "no first move"),
        (with("AB[gh][kh];B[aa]"), "the game is over"),
        (with(";W[gh]"), "one move by black"),
        (with(";B[gh]AB[aa]"), "no other stone"),
        (with(";B[]"), "the attacker passes"),
        (with("(;B[gh])(;B[kh])"), "a second attack"),
        (with(";B[aa];W[];B[ab];W[];B[gh]"), "what follows a pass"),
        (with(&";B[aa];W[ab]".repeat(50_000)), "more moves than the board holds"),
    ];
    for (text, cause) in cases {
        assert_refused("verify -", &text, cause);
    }
    assert_refused("verify - --rule caro", PROOF, "under the renju rule");
    assert_refused("verify - --size 20", PROOF, "on 15x15");
}

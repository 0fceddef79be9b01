use std::fs;
use std::path::Path;

use serde_json::json;

use super::*;

/// White is to move, and loses in renju; some defences take a quiet move.
const LOST: &str = "h8h9i9a1i10 --rule renju --for black";

fn exists(name: &str) -> bool {
    Path::new(FOLDER).join(name).exists()
}

fn remove(names: &[&str]) {
    names.iter().for_each(|name| drop(fs::remove_file(Path::new(FOLDER).join(name))));
}

#[test]
fn a_run_that_is_cut_short_lists_what_is_open_and_goes_on() {
    remove(&["cut.proof", "cut.proof.progress"]);
    let first = &json(&format!("prove {LOST} --proof cut.proof --nodes 1"), "")[0];
    assert_eq!(
        (&first["verdict"], &first["defences"][0]["standing"]),
        (&json!("unknown"), &json!("open"))
    );
    assert!(!exists("cut.proof") && exists("cut.proof.progress"));
    assert_refused("prove h8 --proof cut.proof", "", "the work on another position");

    let second = &json(&format!("prove {LOST} --proof cut.proof --nodes 1 --jobs 1"), "")[0];
    assert!(second["nodes"].as_u64() > first["nodes"].as_u64());
    assert_eq!(json(&format!("prove {LOST} --proof cut.proof"), "")[0]["verdict"], "proven");
    assert!(!exists("cut.proof.progress") && !exists(".cut.proof.lock"));
    assert_eq!(run("verify cut.proof", "").out, "valid: black wins against every defence\n");
    assert_refused(&format!("prove {LOST} --proof cut.proof"), "", "exists already");
}

#[test]
fn version_1_of_the_progress_goes_on() {
    remove(&["stored.lib", "stored.lib.proof"]);
    let (path, stored) = (format!("{FOLDER}/stored.lib.progress"), include_bytes!("progress-1"));
    fs::write(&path, &stored[..stored.len() - 9]).unwrap();
    assert_refused(&format!("prove {LOST} --proof stored.lib"), "", "the progress is damaged");
    fs::write(&path, stored).unwrap();
    let ran = run(&format!("prove {LOST} --proof stored.lib"), "");
    assert!(
        ran.out.starts_with("proven") && ran.errors.contains("whole proof is in stored.lib.proof")
    );
    assert_eq!(json("verify stored.lib.proof", "")[0]["verdict"], "valid");
}

#[test]
fn a_position_that_is_not_won_lists_the_defences_that_hold() {
    let ran = run("prove a1b1h8c1i8d1j8e1h11o15i11o13j11 --for black", "");
    assert!(
        ran.succeeded && ran.out.starts_with("refuted: black cannot force a win\n"),
        "{}",
        ran.out
    );
    assert!(ran.out.contains("\nholding: f1"), "{}", ran.out);
    assert_eq!(json("prove c3 --size 5", "")[0]["verdict"], "refuted");
}

#[test]
fn a_carpet_gives_the_position_the_winner_and_the_first_moves() {
    let carpet =
        "(;SZ[15];B[hh];W[aa];B[ih];W[ao];B[hg];W[oo](;B[ig](;W[jh])(;W[hf])(;W[gh]))(;B[ab]))";
    let found = &json("prove -", carpet)[0];
    assert_eq!(
        (&found["position"], &found["attacker"]),
        (&json!("h8a15i8a1h9o1"), &json!("black"))
    );
    assert_eq!((&found["verdict"], &found["move"]), (&json!("proven"), &json!("i9")));
    assert_refused("prove -", "h8\nh9\n", "holds 2 games");
}

#[test]
fn a_book_keeps_what_is_proven() {
    remove(&["proving.book"]);
    assert_eq!(json(&format!("prove {LOST} --book proving.book"), "")[0]["verdict"], "proven");
    let shown = run("book show proving.book h8h9i9a1i10", "");
    assert!(shown.out.contains("proven"), "{}{}", shown.out, shown.errors);
}

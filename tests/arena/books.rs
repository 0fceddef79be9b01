//! `shisan book`, and the commands that take `--book`.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_contains, wait_until};

/// Two orders of the same stones, and a mirror image of them.
const GAMES: &str = "(;GM[4]SZ[15]RU[Renju]RE[B+R];B[hh];W[hg];B[ig];W[jf];B[ii])
    (;GM[4]SZ[15]RU[Renju]RE[W+R];B[hh];W[hg];B[ii];W[jf];B[ig])
    (;GM[4]SZ[15]RU[Renju]RE[0];B[hh];W[hg];B[gg];W[ff];B[gi])";
const STUDY: &str =
    "(;GM[4]SZ[15]RU[Renju];B[hh];W[ig]LB[ii:A]C[two\nlines: 浦月](;B[ii])(;B[ff]))";

fn show(folder: &Folder, book: &str, position: &str) -> Value {
    folder.shisan(&format!("book show {book} {position} --json")).json()
}

fn results(page: &Value) -> Value {
    json!([page["wins"], page["draws"], page["losses"]])
}

fn with_book() -> Folder {
    let folder = Folder::new();
    folder.write("games.sgf", GAMES);
    folder.write("study.sgf", STUDY);
    folder.shisan("book add a.book games.sgf study.sgf").printed();
    folder
}

#[track_caller]
fn assert_has_the_study(folder: &Folder, book: &str) {
    let page = show(folder, book, "h8g9 --rule renju");
    assert_eq!(page["comment"], "two\nlines: 浦月", "{book}");
    let labels =
        page["moves"].as_array().unwrap().iter().map(|next| next["label"].as_str().unwrap());
    assert_eq!(labels.clone().count(), 2, "{book}");
    assert_eq!(labels.collect::<String>(), "A", "{book}");
}

#[test]
fn a_position_is_held_once_and_a_game_counted_once() {
    let folder = with_book();
    assert_contains(&folder.shisan("book add a.book games.sgf").printed(), "3 games were known");
    folder.shisan("book add b.book games.sgf").printed();
    folder.shisan("book merge b.book a.book").printed();
    for book in ["a.book", "b.book"] {
        assert_eq!(results(&show(&folder, book, "h8h9i9j10i7")), json!([1, 1, 1]));
        let page = show(&folder, book, "h8h9");
        assert_eq!(results(&page["moves"][0]), json!([1, 1, 0]));
        assert_eq!(page["moves"].as_array().unwrap().len(), 2);
        assert_has_the_study(&folder, book);
    }
}

#[test]
fn every_export_comes_back_with_its_labels_and_comments() {
    let folder = with_book();
    for format in ["sgf", "lib", "db"] {
        folder.shisan(&format!("book export a.book out.{format}")).printed();
        folder.shisan(&format!("book add {format}.book out.{format} --rule renju")).printed();
        assert_has_the_study(&folder, &format!("{format}.book"));
    }
}

#[test]
fn a_book_of_version_1_opens() {
    let folder = Folder::new();
    folder.write("old.book", include_bytes!("fixtures/book-1.book"));
    assert_has_the_study(&folder, "old.book");
    let page = show(&folder, "old.book", "h8h9");
    assert_eq!(results(&page), json!([1, 1, 1]));
    assert!(page["win_rate"].is_f64() && page["depth"].is_u64(), "{page}");
}

#[test]
fn what_is_no_book_is_refused_and_left_alone() {
    let folder = with_book();
    folder.shisan("book add games.sgf study.sgf").is_refused("it is not a Shisan book");
    folder.shisan("book show none.book").is_refused("there is no book none.book");
    folder.shisan("book add b.book a.book").is_refused("`shisan book merge` takes it in");
    folder.shisan("book merge a.book a.book").is_refused("is the book itself");
    folder.shisan("book export a.book a.book").expect_exit(false);
    assert_eq!(folder.read("games.sgf"), GAMES);
    folder.shisan("book export a.book whole.db").printed();
    folder.write("cut.db", &folder.bytes("whole.db")[..60]);
    folder.shisan("book add a.book cut.db").is_refused("cut off or damaged");
    assert_has_the_study(&folder, "a.book");
}

#[test]
fn growing_ends_at_a_proof_and_keeps_comments() {
    let folder = Folder::new();
    folder.write(
        "note.sgf",
        "(;GM[4]SZ[15]RU[Freestyle];B[hh];W[ao];B[ih];W[am];B[jh];W[ak]C[mine])",
    );
    folder.shisan("book add a.book note.sgf").printed();
    let page = folder.shisan("book grow a.book h8a1i8a3j8a5 --nodes 5000 --jobs 2 --json").json();
    assert_eq!(
        json!([page["result"], page["proven"], page["comment"]]),
        json!(["win", true, "mine"])
    );
    assert_eq!(page["moves"][0]["result"], "win");
}

#[test]
fn a_killed_run_keeps_what_it_reported_and_goes_on() {
    let folder = Folder::new();
    let scored =
        |position: &str| show(&folder, "a.book", position)["moves"].as_array().unwrap().len();
    let mut before = 0;
    for _ in 0..2 {
        let log = std::fs::File::create(folder.0.join("log")).unwrap();
        let mut command = folder.shisan("book grow a.book h8i9j6 --nodes 1000 --jobs 1");
        let mut run = command.stdout(Stdio::null()).stderr(log).spawn().unwrap();
        wait_until(|| folder.read("log").contains("positions stored") && scored("h8i9j6") > before);
        run.kill().and(run.wait()).unwrap();
        assert!(scored("h8i9j6") > before);
        before = scored("h8i9j6");
    }
}

#[test]
fn analysis_adds_to_the_book_and_a_shallower_one_changes_nothing() {
    let folder = Folder::new();
    folder.shisan("analyse h8i9j7 --nodes 40000 --book a.book").printed();
    let deep = show(&folder, "a.book", "h8i9j7");
    folder.shisan("analyse h8i9j7 --nodes 2000 --book a.book").printed();
    let after = show(&folder, "a.book", "h8i9j7");
    assert!(deep["depth"].as_u64() > Some(0));
    assert_eq!((&after["depth"], &after["score"]), (&deep["depth"], &deep["score"]));
}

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

pub fn show(folder: &Folder, book: &str, position: &str) -> Value {
    folder.shisan(&format!("book show {book} {position} --json")).json()
}

pub fn results(page: &Value) -> Value {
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
pub fn assert_has_the_study(folder: &Folder, book: &str) {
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
fn scores_and_results_come_back_from_every_export() {
    let folder = with_book();
    folder.shisan("analyse h8h9j10 --rule renju --nodes 20000 --book a.book").printed();
    folder.shisan("book grow a.book h8a1i8a3j8a5 --nodes 5000 --jobs 1").printed();
    let pick = |page: Value, fields: &[&str]| {
        let row = |next: &Value| Value::from_iter(fields.iter().map(|field| next[field].clone()));
        let mut rows = Vec::from_iter(page["moves"].as_array().unwrap().iter().map(row));
        rows.sort_by_key(Value::to_string);
        rows
    };
    for (format, fields) in [
        ("sgf", &["move", "score", "depth", "nodes", "source", "network", "proven", "games"][..]),
        ("db", &["move", "score", "result"]),
        ("lib", &["move", "result"]),
    ] {
        folder.shisan(&format!("book export a.book out.{format}")).printed();
        folder.shisan(&format!("book add {format}.book out.{format} --rule renju")).printed();
        // The book's own games do not count again.
        let added = folder.shisan(&format!("book add a.book out.{format}")).printed();
        assert_contains(&added, "stored 0 games");
        for position in ["h8h9", "h8h9j10", "h8a1i8a3j8a5"] {
            let [old, new] =
                ["a", format].map(|name| show(&folder, &format!("{name}.book"), position));
            assert!(!old["moves"].as_array().unwrap().is_empty());
            assert_eq!(pick(new, fields), pick(old, fields), "{format} {position}");
        }
        assert_eq!(show(&folder, &format!("{format}.book"), "h8a1i8a3j8a5")["proven"], true);
    }
    let rate = |book| show(&folder, book, "h8h9j10")["moves"][0]["win_rate"].as_f64().unwrap();
    assert!((rate("lib.book") - rate("a.book")).abs() < 0.007);
    assert!(!folder.bytes("out.db").starts_with(b"\x04\x22\x4d\x18"), "Yixin reads no LZ4");
}

#[test]
fn an_export_can_begin_at_a_position() {
    let folder = with_book();
    folder.shisan("book export a.book part.lib --from kagetsu").printed();
    assert_eq!(folder.shisan("convert part.lib --to pos").printed(), "h8h9i9j10i7\n");
    folder.shisan("book export a.book --from a1").is_refused("does not have this position");
}

#[test]
fn a_players_games_are_listed_counted_and_written() {
    let folder = Folder::new();
    folder.write(
        "games.sgf",
        "(;RU[Soosyrv-8]PB[Ann Lee]PW[Bo]DT[2020-05-01]EV[Cup]RO[3]RE[B+R];B[hh];W[hg];B[ig];W[gi])
        (;RU[Renju]PB[Bo]PW[Ann Lee]DT[2021-01-01]RE[0];B[hh];W[hg];B[gg];W[ff])
        (;RU[Renju]PB[Cy]PW[Bo]RE[W+];B[hh];W[ig])",
    );
    folder.shisan("book add a.book games.sgf").printed();
    assert_eq!(
        folder.shisan("book games a.book kagetsu --player lee").printed(),
        "2021-01-01  draw    4 moves  Bo - Ann Lee\n\
         2020-05-01  1-0     4 moves  Ann Lee - Bo, Cup, round 3\n2 games\n"
    );
    let page = show(&folder, "a.book", "D4 --player ann --as white");
    assert_eq!((results(&page), &page["moves"][0]["move"]), (json!([0, 1, 0]), &json!("j10")));
    assert_eq!(page["moves"].as_array().unwrap().len(), 1);
    folder.shisan("book games a.book --player bo --as white --out bo.sgf").printed();
    assert_contains(&folder.read("bo.sgf"), "RU[Soosyrv-8]PB[Ann Lee]PW[Bo]RE[B+R]DT[2020-05-01]");
    folder.shisan("convert bo.sgf --to jsonl --out bo.jsonl").printed();
    let added = folder.shisan("book add a.book bo.sgf bo.jsonl").printed();
    assert_eq!(added.matches("stored 0 games and 0 positions of lines; 2 games").count(), 2);
    folder.shisan("book games a.book --out bo.sgf").is_refused("--force");
    folder.shisan("book show a.book --player Dee").is_refused("no player named \"Dee\"");
}

#[test]
fn a_command_that_fails_leaves_no_book() {
    let folder = Folder::new();
    folder.write("bad.sgf", "(;B[hh];W[hh])");
    folder.write("good.sgf", STUDY);
    for command in [
        "book add new.book missing.sgf",
        "book add new.book bad.sgf",
        "book grow new.book h8h8",
        "book merge new.book good.sgf",
        "analyse h8h8 --book new.book",
        "prepare h8a1 --opening-rule rif --book new.book",
        "book add new.db good.sgf",
        "book add new.lib good.sgf",
    ] {
        folder.shisan(command).expect_exit(false);
        assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 2, "{command}");
    }
}

#[test]
fn a_book_keeps_meaning_its_first_rule() {
    let folder = with_book();
    folder.shisan("analyse h8 --rule freestyle --size 20 --nodes 2000 --book a.book").printed();
    let page = show(&folder, "a.book", "h8");
    assert_eq!((&page["rule"], &page["games"]), (&json!("renju"), &json!(3)));
    assert!(show(&folder, "a.book", "h8 --rule freestyle")["depth"].is_u64());
}

#[test]
fn growing_checks_a_claim_and_goes_on() {
    let folder = Folder::new();
    // One entry: black's stone in the corner wins in ten more, at depth 1.
    folder.write("mate.db", b"\x01\0\0\0\x05\0\0\x0f\x0f\0\0\x05\0\xff\xda\x8a\x07\0");
    folder.shisan("book add a.book mate.db").printed();
    let page = show(&folder, "a.book", "");
    assert_eq!(json!([page["score"], page["moves"][0]["result"]]), json!([null, "win"]));
    let mut command = folder.shisan("book grow a.book --nodes 2000 --jobs 1");
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| show(&folder, "a.book", "a1")["source"] == "search");
    assert!(run.try_wait().unwrap().is_none());
    run.kill().and(run.wait()).unwrap();
    let page = show(&folder, "a.book", "");
    assert!(page["result"].is_null() && page["moves"][0]["result"].is_null(), "{page}");
}

#[test]
fn prepare_fills_a_book_and_writes_both_of_taraguchis_branches() {
    let folder = Folder::new();
    let command = "prepare h8h9i9g7 --opening-rule taraguchi-10 --nodes 20000 --book a.book";
    let report = folder.shisan(&format!("{command} --out a.lib --json")).json();
    let rate = |line: &Value| line["win_rate"].as_f64().unwrap();
    let fifths = report["fifths"].as_array().unwrap();
    assert_eq!((fifths.len(), rate(&report)), (10, rate(&fifths[9])));
    assert!(
        fifths.iter().all(|own| (rate(own) - 0.5).abs() >= (rate(&report["placed"]) - 0.5).abs())
    );
    folder.shisan("book add b.book a.lib --rule renju").printed();
    for book in ["a.book", "b.book"] {
        let page = show(&folder, book, "h8h9i9g7");
        assert_eq!((&page["moves"][0]["move"], &page["comment"]), (&fifths[0]["move"], &json!("")));
    }
    folder.shisan(&format!("{command} --out a.lib")).is_refused("--force");
}

#[test]
fn prepare_begins_at_any_step() {
    let folder = Folder::new();
    let report =
        folder.shisan("prepare h8g9 --opening-rule rif --nodes 300 --out a.sgf --json").json();
    let openings = report["openings"].as_array().unwrap();
    assert_eq!(openings.len(), 13);
    let first = format!("{}{}", openings[0]["position"], openings[0]["fourths"][0]["move"]);
    assert!(first.starts_with("\"h8g9"));
    assert!(folder.shisan("convert a.sgf --to pos").printed().starts_with(&first.replace('"', "")));
    let sixths =
        folder.shisan("prepare h8h9i9g7i7 --opening-rule taraguchi-10 --nodes 5000").printed();
    assert_contains(&sixths, "if this fifth was placed and not offered, take ");
    folder.shisan("prepare h8h9i9g7i7i8 --opening-rule rif").is_refused("over after five stones");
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
    folder.write("cut.db", &folder.bytes("whole.db")[..62]);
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

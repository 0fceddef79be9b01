//! No command's output destroys other work.

use std::fs::{self, File};

use crate::support::{Folder, Run, assert_contains};

#[test]
fn a_file_is_replaced_only_by_force() {
    let folder = Folder::with("list", "h8i9");
    folder.shisan("book add book list --rule renju").printed();
    folder.mock_match(&["", ""], "--games 2 --out run").printed();
    for (command, file) in [
        ("solve h8a1i8a3j8a5 --proof", "proof.sgf"),
        ("review h8 --nodes 9 --sgf", "review.sgf"),
        ("convert list --to pos --out", "list.txt"),
        ("convert list --to lib --out", "list.lib"),
        ("book export book", "book.sgf"),
        ("book export book", "book.lib"),
        ("book export book", "book.db"),
        ("results run --pgn", "run.pgn"),
    ] {
        let run = |more: &str| folder.shisan(&format!("{command} {file} {more}"));
        let refusal = format!("cannot write {file}: it exists already");
        folder.write(file, "");
        run("").printed();
        let own = folder.bytes(file);
        for earlier in [&own[..], b"b2 or not b2"] {
            folder.write(file, earlier);
            let (printed, messages) = run("").expect_exit(false);
            assert_contains(&messages, &refusal);
            assert_eq!((&*printed, &*folder.bytes(file)), ("", earlier));
        }
        run("--force").printed();
        assert_eq!(folder.bytes(file), own, "{command}");
    }
    folder.write("mine.net", "SHISANnn");
    for command in ["train a.games", "train --generations 1"] {
        folder
            .shisan(&format!("{command} --out mine.net"))
            .is_refused("mine.net: it exists already");
    }
}

#[test]
fn our_own_report_is_rewritten_and_no_other_file() {
    let folder = Folder::new();
    folder.mock_match(&["", ""], "--games 2 --out run").printed();
    for format in ["html", "csv"] {
        let file = format!("run/report.{format}");
        let run = |more: &str| folder.shisan(&format!("results run --{format} {file} {more}"));
        folder.write(&file, "<!doctype html>");
        run("").is_refused("it exists already");
        run("--force").printed();
        run("").printed();
    }
    folder.shisan("results run --csv run/match.json --force").is_refused("it is the input");
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::new();
    for (command, file) in [
        ("review h8 --sgf", "a.lib"),
        ("solve h8 --proof", "a.psq"),
        ("convert list --to sgf --out", "a.LIB"),
        ("convert list --to sgf --force --out", "a.sgf.gz"),
        ("book export book --to sgf", "a.db"),
        ("results run --pgn", "a.csv"),
        ("train a.games --out", "a.sgf"),
        ("selfplay --out", "a.lib"),
        ("selfplay --format jsonl --out", "a.sgf"),
    ] {
        let refusal = format!("cannot write {file}: it would hold .");
        folder.shisan(&format!("{command} {file}")).is_refused(&refusal);
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
}

#[test]
fn a_proof_named_as_a_library_is_one() {
    let folder = Folder::new();
    let solve = "solve j8h12m9h5m7g6 --rule renju --nodes 1000000 --proof";
    folder.shisan(&format!("{solve} p.lib")).printed();
    assert!(folder.bytes("p.lib").starts_with(b"\xffRenLib"));
    let study = folder.shisan("convert p.lib --to sgf").printed();
    assert_contains(&study, ";B[jh];W[hd];B[mg];W[hk];B[mi];W[gj]C[A win for black in renju.");
    let proof = folder.shisan(&format!("{solve} -")).printed();
    assert_eq!(study.matches(";W[").count(), proof.matches(";W[").count());
    assert_eq!(study.matches("Goes on as after").count(), proof.matches("XR[").count());
    let (verdict, errors) = folder.shisan("solve h8 --size 20 --proof q.lib").expect_exit(false);
    assert_contains(&errors, "a library's board is 15x15, not 20x20");
    assert_eq!(verdict, "");
}

#[test]
fn an_input_is_not_replaced_under_any_name() {
    let folder = Folder::with("game", "(;B[hh])");
    fs::hard_link(folder.0.join("game"), folder.0.join("twin")).unwrap();
    folder.shisan("convert game --to sgf --out twin --force").is_refused("it is the input");
    let input = File::open(folder.0.join("game")).unwrap();
    folder.shisan("review - --sgf game --force").stdin(input).is_refused("it is the input");
    folder.shisan("train a.games --from game --out game --force").is_refused("it is the input");
    assert_eq!(folder.read("game"), "(;B[hh])");
}

#[test]
fn only_a_whole_file_replaces_another() {
    let folder = Folder::new();
    folder.write("out", "a1\n");
    folder.write("list", "h8\nh8h8\n");
    let (_, messages) = folder.shisan("convert list --to pos --out out --force").expect_exit(false);
    assert_eq!(folder.read("out"), "a1\n");
    let part = messages.lines().find_map(|line| line.split_once(" part is in ")).unwrap().1;
    assert_eq!(folder.read(part), "h8\n");
    folder.write("list", "i9\n");
    folder.shisan("convert list --to pos --out out --force").printed();
    assert_eq!(folder.read("out"), "i9\n");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn a_dash_is_standard_output() {
    let folder = Folder::new();
    let selfplay = "selfplay --games 1 --size 9 --nodes 1 --format jsonl --out -";
    assert_eq!(folder.shisan(selfplay).json()["width"], 9);
    let (proof, verdict) = folder.shisan("solve h8a1i8a3j8a5 --proof -").expect_exit(true);
    assert!(proof.starts_with("(;") && proof.ends_with(")\n"), "{proof}");
    assert_contains(&verdict, "proven");
    folder.mock_match(&["", ""], "--out -").is_refused("--out cannot be -");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn an_error_of_standard_output_names_it() {
    let folder = Folder::with("list", "h8");
    for arguments in
        ["convert list --to pos", "solve list", "analyse list --nodes 9", "completions bash"]
    {
        let full = File::options().write(true).open("/dev/full").unwrap();
        folder
            .shisan(arguments)
            .stdout(full)
            .is_refused("error: cannot write to standard output: No space");
    }
}

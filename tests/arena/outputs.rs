//! No command's output destroys other work.

use std::fs::{self, File};

use crate::support::{Folder, Run, assert_contains};

#[test]
fn a_file_of_another_kind_is_not_replaced() {
    let folder = Folder::new();
    folder.shisan("selfplay --games 1 --size 9 --nodes 1 --out a.games").printed();
    folder.shisan("solve h8a1i8a3j8a5 --proof proof.sgf").printed();
    folder.write("notes", "b2 or not b2\n");
    folder.write("game.sgf", "(;B[hh])");
    folder.write("list", "h8");
    for (command, files) in [
        ("train b.games --out", ["a.games", "notes"]),
        ("solve h8a1i8a3j8a5 --proof", ["game.sgf", "notes"]),
        ("review h8 --nodes 9 --sgf", ["proof.sgf", "a.games"]),
        ("convert list --to pos --out", ["game.sgf", "notes"]),
    ] {
        for file in files {
            let before = folder.bytes(file);
            let refusal = format!("cannot write {file}: it holds something other than");
            folder.shisan(&format!("{command} {file}")).is_refused(&refusal);
            assert_eq!(folder.bytes(file), before);
        }
    }
}

#[test]
fn an_input_is_not_replaced_under_any_name() {
    let folder = Folder::new();
    folder.write("game", "(;B[hh])");
    fs::hard_link(folder.0.join("game"), folder.0.join("twin")).unwrap();
    folder.shisan("convert game --to sgf --out twin").is_refused("it is the input");
    let input = File::open(folder.0.join("game")).unwrap();
    folder.shisan("review - --sgf game").stdin(input).is_refused("it is the input");
    folder.shisan("train a.games --from game --out game").is_refused("it is the input");
    assert_eq!(folder.read("game"), "(;B[hh])");
}

#[test]
fn only_a_whole_file_replaces_another() {
    let folder = Folder::new();
    folder.write("out", "a1\n");
    folder.write("list", "h8\nh8h8\n");
    let (_, messages) = folder.shisan("convert list --to pos --out out").expect_exit(false);
    assert_eq!(folder.read("out"), "a1\n");
    let part = messages.lines().find_map(|line| line.split_once(" part is in ")).unwrap().1;
    assert_eq!(folder.read(part), "h8\n");
    folder.write("list", "i9\n");
    folder.shisan("convert list --to pos --out out").printed();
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
    let folder = Folder::new();
    folder.write("list", "h8");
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

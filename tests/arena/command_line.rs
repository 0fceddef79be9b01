//! What every subcommand has in common, and the example script.

use std::io;
use std::process::Command;

use crate::support::{Folder, Run, assert_contains};

fn subcommands(folder: &Folder) -> Vec<String> {
    let help = folder.shisan("--help").printed();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(String::from).collect()
}

#[test]
fn each_subcommand_has_an_example_and_completions() {
    let folder = Folder::new();
    let names = subcommands(&folder);
    assert!(names.contains(&"solve".into()));
    for name in &names {
        let help = folder.shisan(&format!("{name} --help")).printed();
        assert_contains(help.split_once("Example").unwrap().1, &format!("shisan {name} "));
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = folder.shisan(&format!("completions {shell}")).printed();
        names.iter().for_each(|name| assert_contains(&script, name));
    }
    assert_contains(&folder.shisan("--version").printed(), env!("CARGO_PKG_VERSION"));
}

/// A change that should not alter play keeps this count. Any other puts the new one in the manual.
#[test]
fn the_bench_counts_the_nodes_that_the_manual_gives() {
    let manual = include_str!("../../docs/performance.md").replace(',', "");
    let stated = manual.split_once("--depth 10` counts ").unwrap().1.split_whitespace().next();
    let printed = Folder::new().shisan("bench --depth 10").printed();
    assert_eq!(printed.lines().last().unwrap().split_whitespace().next(), stated);
}

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    let folder = Folder::new();
    // The long output fails while it is written, and the short one when it is flushed.
    folder.write("game", "h8i9\n");
    folder.write("games", "h8i9\n".repeat(10_000));
    folder.shisan("solve h8a1i8a3j8a5 --proof proof").printed();
    let closed = || io::pipe().unwrap().1;
    for arguments in [
        "--help",
        "analyse h8 --nodes 100",
        "bench --depth 1",
        "completions bash",
        "convert game --to sgf",
        "convert games --to sgf",
        "openings --count 1 --nodes 100",
        "solve h8a1i8a3j8a5",
        "verify proof",
    ] {
        assert_eq!(folder.shisan(arguments).stdout(closed()).expect_exit(true).1, "");
    }
    for warning in ["solve h8 --proof none", "review h8i9 --nodes 100"] {
        folder.shisan(warning).stdout(closed()).stderr(closed()).printed();
    }
}

#[test]
fn a_closed_pipe_cuts_no_file_short() {
    let folder = Folder::with("list", "h8a1i8a3j8a5\n".repeat(3));
    for arguments in ["solve list --proof out", "review list --nodes 100 --sgf out"] {
        folder.shisan(arguments).stdout(io::pipe().unwrap().1).printed();
        assert_eq!(folder.read("out").matches("SZ[").count(), 3, "{arguments}");
        folder.write("out", "");
    }
}

#[test]
fn the_python_example_plays_games_that_the_toolbox_reads() {
    let games = Command::new(if cfg!(windows) { "python" } else { "python3" })
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/selfplay.py"))
        .args([env!("CARGO_BIN_EXE_pbrain-shisan"), "--games", "2", "--ms", "0"])
        .printed();
    let folder = Folder::new();
    assert_eq!(games.lines().count(), 2);
    for game in games.lines() {
        folder.write("game", game);
        folder.shisan("solve game").is_refused("the game ends at move");
    }
}

//! Writes that fail part of the way. A limit on the size of files stands in for the disk.

use std::fs::File;
use std::process::Command;

use crate::support::{Folder, Run, score};

/// `command`, in which no file can grow past this many blocks, of 512 or 1,024 bytes by the shell.
fn limited(blocks: u32, command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell.current_dir(command.get_current_dir().unwrap());
    shell
}

#[test]
fn an_earlier_file_is_left_as_it_was() {
    let folder = Folder::with("game", "h8");
    for (arguments, earlier) in [
        ("solve h8a1i8a3j8a5 --proof out --force", "(;XP[1])"),
        ("review h8i9i7 --nodes 200 --sgf out --force", "(;B[aa])"),
        ("convert game --to pos --out out --force", "a1"),
    ] {
        folder.write("out", earlier);
        limited(0, &folder.shisan(arguments)).is_refused("cannot write out: File too large");
        assert_eq!(folder.read("out"), earlier);
        assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 2);
    }
}

#[test]
fn training_leaves_an_earlier_network_as_it_was() {
    let folder = Folder::new();
    folder.shisan("selfplay --size 9 --nodes 1 --draw-after 30 --games 150 --out games").printed();
    folder.write("out", "SHISANnn earlier");
    limited(8, &folder.shisan("train games --out out --force")).is_refused("File too large");
    assert_eq!(folder.read("out"), "SHISANnn earlier");
    assert_eq!(
        std::fs::read_dir(&folder.0).unwrap().count(),
        3,
        "the games, their settings, and it"
    );
}

#[test]
fn the_proofs_written_so_far_stay_valid() {
    let folder = Folder::with("list", "h8a1i8a3j8a5\n".repeat(40));
    limited(2, &folder.shisan("solve list --proof out")).is_refused("cannot write out");
    assert!(folder.shisan("verify out").printed().lines().count() > 1);
}

#[test]
fn self_play_keeps_its_whole_games_and_goes_on_later() {
    let folder = Folder::new();
    let run = |out| folder.shisan(&format!("selfplay --games 40 --size 9 --nodes 50 --out {out}"));
    run("whole").printed();
    limited(1, &run("cut")).is_refused("cut");
    let (games, warnings) = folder.shisan("convert cut --to sgf").expect_exit(true);
    assert!(!games.is_empty() && warnings.is_empty(), "{warnings}");
    run("cut").printed();
    assert_eq!(folder.bytes("cut"), folder.bytes("whole"));
}

#[test]
fn a_match_keeps_its_whole_games_and_goes_on_later() {
    let folder = Folder::with("openings", "h8\n");
    let run = || {
        folder.mock_match(
            &["", "weak"],
            "--games 20 --openings openings --keep-going --out run --json",
        )
    };
    limited(6, &run()).is_refused("games.sgf");
    assert!(folder.read("run/games.sgf").ends_with(")\n"));
    assert_eq!(score(&run().json()), [20, 0, 0]);
}

#[test]
fn an_output_that_is_a_link_or_a_stream_stays_one() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("target", folder.0.join("link")).unwrap();
    for _before_and_after_the_target_exists in 0..2 {
        folder.shisan("solve h8a1i8a3j8a5 --proof link").printed();
        assert!(folder.read("target").starts_with("(;"));
        folder.write("target", "");
    }
    std::os::unix::fs::symlink("circle", folder.0.join("circle")).unwrap();
    folder
        .shisan("solve h8a1i8a3j8a5 --proof circle")
        .is_refused("circle: its links lead in a circle");
    assert!(folder.shisan("solve h8a1i8a3j8a5 --proof /dev/stdout").printed().starts_with("(;"));

    folder.write("log", "earlier\n");
    let log = File::options().append(true).open(folder.0.join("log")).unwrap();
    folder.shisan("solve h8a1i8a3j8a5 --proof /dev/stdout --json").stdout(log).printed();
    let log = folder.read("log");
    assert!(log.starts_with("earlier\n(;") && log.contains("\"proven\""), "{log}");
}

//! A book's file: its versions, and places where it cannot be written.

use std::process::Stdio;
use std::time::Instant;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::books::{assert_has_the_study, results, show};
use crate::support::{Folder, Run, assert_contains};

/// Release 0.1.0 made it from games and analysis. It calls the foul a1 a proven win in [`FOUL`],
/// and counts a game that ends in two passes twice.
const UNSOUND: &[u8] = include_bytes!("fixtures/book-1-unsound.book");
const FOUL: &str = "b1f1c1a6d1h8a2h9a3o15a4m8";

#[test]
fn a_book_of_version_1_opens() {
    let folder = Folder::new();
    folder.write("old.book", include_bytes!("fixtures/book-1.book"));
    assert_has_the_study(&folder, "old.book");
    let page = show(&folder, "old.book", "h8h9");
    assert_eq!(results(&page), json!([1, 1, 1]));
    assert!(page["win_rate"].is_f64() && page["depth"].is_u64(), "{page}");
}

#[track_caller]
fn assert_is_whole(show: impl Fn(&str) -> Value) {
    let page = show("h8i9");
    assert_eq!(json!([results(&page), page["comment"]]), json!([[0, 1, 0], "two\nlines: 浦月"]));
    assert_eq!(results(&show("h8h9i9j10i7")), json!([1, 0, 1]));
    assert_eq!(show("h8i9")["moves"].as_array().unwrap().len(), 2);
    assert_eq!(show("h8i9f10")["mark"], "x");
    let page = show("h8h9j10");
    assert_eq!(json!([page["score"], page["depth"], page["source"]]), json!(["-65", 9, "search"]));
    assert_eq!(page["moves"][1]["score"], "-300");
    for (position, score) in [("h8a1i8a3j8a5", "+M3"), ("a1f1b1a6c1h8a2h9a3o15d1m8a4", "-M2")] {
        let page = show(position);
        assert_eq!(json!([page["score"], page["proven"]]), json!([score, true]));
    }
    let page = show(FOUL);
    assert_eq!(json!([page["result"], page["moves"][0]["move"]]), json!([null, "c4"]));
}

#[test]
fn migration_keeps_all_but_what_cannot_be_proven_again() {
    let folder = Folder::new();
    folder.write("old.book", UNSOUND);
    folder.shisan("book merge new.book old.book").printed();
    assert_eq!(folder.bytes("old.book"), UNSOUND, "a book that only gives is left as it is");
    for book in ["old.book", "new.book"] {
        assert_is_whole(|position| show(&folder, book, position));
    }
    // The old book has no names, and its games get them when their file comes again.
    folder.write("a.sgf", "(;RU[Renju]PB[Ann]PW[Bo]RE[B+R];B[hh];W[hg];B[ig];W[jf];B[ii])");
    assert_contains(&folder.shisan("book add old.book a.sgf").printed(), "1 games were known");
    assert_eq!(show(&folder, "old.book", "--player Ann")["games"], 1);
}

#[test]
fn a_book_of_version_2_opens() {
    let folder = Folder::new();
    folder.write("a.book", include_bytes!("fixtures/book-2.book"));
    assert_is_whole(|position| show(&folder, "a.book", position));
    assert_contains(&folder.shisan("book games a.book --player Ann --as white").printed(), "0-1");
}

#[test]
fn a_kill_does_not_harm_a_migration() {
    const GAMES: u16 = 600;
    let folder = Folder::new();
    folder.write("large.book", UNSOUND);
    let open = |name: &str| Connection::open(folder.0.join(name)).unwrap();
    let (old, mut random) = (open("large.book"), fastrand::Rng::with_seed(1));
    old.execute_batch("BEGIN").unwrap();
    for id in 0..GAMES {
        // Each begins on a15, and is far from the fixture's own positions.
        let mut points = Vec::from_iter((1..225u16).map(|index| index / 15 * 32 + index % 15));
        random.shuffle(&mut points);
        let moves = Vec::from_iter([0].iter().chain(&points[..30]).flat_map(|at| at.to_be_bytes()));
        let statement = "INSERT INTO games VALUES (?, x'040f0f00000000', ?, 1)";
        old.execute(statement, rusqlite::params![id, moves]).unwrap();
    }
    old.execute_batch("COMMIT").unwrap();
    drop(old);
    let large = folder.bytes("large.book");
    let start = Instant::now();
    assert_eq!(show(&folder, "large.book", "a15")["games"], GAMES);
    let whole_time = start.elapsed();
    for tenths in [1, 3, 5, 7, 8, 9, 10] {
        let name = format!("{tenths}.book");
        folder.write(&name, &large);
        let mut run =
            folder.shisan(&format!("book show {name}")).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole_time * tenths / 10);
        run.kill().and(run.wait()).unwrap();
        assert_eq!(show(&folder, &name, "a15")["games"], GAMES);
        assert_is_whole(|position| show(&folder, &name, position));
        let health =
            open(&name).query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0));
        assert_eq!(health.unwrap(), "ok");
    }
}

#[cfg(unix)]
#[test]
fn a_book_in_a_read_only_folder_opens() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    /// The superuser may write anywhere, so the program then runs as this user.
    const NOBODY: u32 = 65534;
    let folder = Folder(std::env::temp_dir().join(format!("shisan ?#% {}", std::process::id())));
    fs::create_dir(&folder.0).unwrap();
    fs::copy(env!("CARGO_BIN_EXE_shisan"), folder.0.join("shisan")).unwrap();
    folder.write("1.book", UNSOUND);
    folder.write("2.book", include_bytes!("fixtures/book-2.book"));
    // A program that was killed leaves its last change in the log.
    folder.write("live.book", folder.bytes("2.book"));
    let live = Connection::open(folder.0.join("live.book")).unwrap();
    live.execute("UPDATE players SET name = 'Eve', folded = 'eve' WHERE name = 'Ann'", []).unwrap();
    folder.write("killed.book", folder.bytes("live.book"));
    folder.write("killed.book-wal", folder.bytes("live.book-wal"));
    drop(live);
    fs::set_permissions(&folder.0, Permissions::from_mode(0o555)).unwrap();
    let shisan = |arguments: &str| {
        let mut command = std::process::Command::new(folder.0.join("shisan"));
        command.current_dir(&folder.0).args(arguments.split_whitespace());
        if folder.0.metadata().unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        command
    };
    for book in ["1.book", "2.book", "killed.book"] {
        assert_is_whole(|position| shisan(&format!("book show {book} {position} --json")).json());
        shisan(&format!("book grow {book} h8")).is_refused("it is read-only");
    }
    assert_contains(&shisan("book games killed.book --player eve").printed(), "2 games");
    assert_contains(
        &shisan("analyse h8h9j10 --rule renju --nodes 500 --book 2.book").printed(),
        "41.9%",
    );
    assert_eq!(folder.bytes("1.book"), UNSOUND);
    fs::set_permissions(&folder.0, Permissions::from_mode(0o755)).unwrap();
}

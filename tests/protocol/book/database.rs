//! What needs a build with a book.

use std::fs;
use std::process::Command;

use crate::brain::{Brain, ENGINE};

const YIXIN: &str = "yxshowinfo;info usedatabase 1;start 15;info rule 2";

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn launch(&self, arguments: &[&str]) -> Brain {
        Brain::run_by(Command::new(ENGINE).args(arguments).current_dir(&self.0))
    }

    /// The messages of a session under Yixin-Board, which ends with `commands`.
    fn session(&self, commands: &str) -> String {
        let mut brain = self.launch(&[]);
        brain.ask(YIXIN);
        brain.ask(&format!("{commands};ABOUT"));
        let log = brain.log.join("\n");
        brain.close_input();
        brain.exit();
        log
    }

    fn shisan(&self, arguments: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The engine's move from a book of this SGF.
    fn book_move(&self, sgf: &str, board: &str) -> String {
        let _ = fs::remove_file(self.0.path().join("a.book"));
        fs::write(self.0.path().join("a.sgf"), sgf).unwrap();
        self.shisan("book add a.book a.sgf --rule renju");
        let mut brain = self.launch(&["--book", "a.book"]);
        brain.ask("START 15;INFO rule 4;INFO max_node 3000");
        brain.ask(board)
    }
}

#[test]
fn labels_comments_and_marks_outlast_the_engine() {
    let folder = Folder::new();
    let mut brain = folder.launch(&[]);
    assert_eq!(brain.ask("yxshowinfo;info usedatabase 1;start 15"), "OK");
    brain.write(b"yxedittextdatabase \"one\nEnd \\\"two\\\"\"7,7\n6,8\n5,5\ndone\n");
    brain.send("yxeditlabeldatabase 2,3 A1;7,7;6,8;5,5;done");
    brain.send("yxedittvddatabase 1 33 0 0;7,7;6,8;5,5;2,3;done");
    brain.ask("ABOUT");
    brain.close_input();
    brain.exit();

    let mut brain = folder.launch(&[]);
    brain.ask("yxshowinfo;info usedatabase 1;start 15");
    // The mirror image.
    brain.send("yxquerydatabaseallt;7,7;8,6;5,5;done");
    let shown = [(); 5].map(|()| brain.line().unwrap());
    let messages = ["REFRESH", "3 2 33 0 0 0 0 A1", "DONE", "TEXT \"one"]
        .map(|text| format!("MESSAGE DATABASE {text}"));
    assert_eq!((&shown[..4], &*shown[4]), (&messages[..], r#"End \"two\"""#));

    let mut brain = folder.launch(&["--book", "shisan.book"]);
    brain.ask("START 15;INFO max_node 100");
    assert_eq!(brain.ask("BOARD;7,7,2;6,8,1;5,5,2;DONE"), "2,3");
    assert!(brain.log.contains(&"MESSAGE a move from the book".to_owned()));
}

#[test]
fn a_move_marked_lost_is_avoided_and_a_win_is_played_if_plausible() {
    let folder = Folder::new();
    let board = "BOARD;7,7,1;7,6,2;8,6,1;0,0,2;DONE";
    let line = |label: &str, point: &str| {
        format!("(;B[hh];W[hg];B[ig];W[aa]LB[{point}:{label}];B[{point}])")
    };
    let own = folder.book_move("(;B[aa])", board);
    let (x, y) = own.split_once(',').unwrap();
    let letters = String::from_iter([x, y].map(|n| char::from(b'a' + n.parse::<u8>().unwrap())));
    assert_ne!(folder.book_move(&line("L21", &letters), board), own);
    let opening = "BOARD;7,7,1;8,6,2;DONE";
    let played = folder.book_move("(;B[hh];W[ig]LB[gj:W];B[gj])", opening);
    assert!(played == "6,9" || played == "5,8", "{played} is neither g6 nor its mirror image");
    assert_eq!(folder.book_move("(;LB[aa:W11];B[aa])", "BEGIN"), "7,7");
    assert_eq!(folder.book_move("(;LB[aa:v5000];B[aa])", "BEGIN"), "7,7");
}

#[test]
fn a_real_database_is_opened_unharmed_and_saved_as_one() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("a.sgf"), "(;RU[Renju];B[hh]C[theirs]LB[ig:W];W[ig])").unwrap();
    folder.shisan("book add a.book a.sgf");
    folder.shisan("book export a.book real.db");
    let real = folder.bytes("real.db");
    let log = folder.session("yxsetdatabase;real.db;yxquerydatabaseallt;7,7;done;yxsavedatabase");
    let win = format!("DATABASE 6 8 {} ", i32::from(b'w') << 8 | i32::from(b'*'));
    assert!(
        log.contains("TEXT \"theirs\"") && log.contains(&win) && !log.contains("SAVE"),
        "{log}"
    );
    folder.session("yxsetdatabase;real.db;yxedittextdatabase \"mine\"7,7;6,7;done");
    assert_eq!(folder.bytes("real.db"), real);

    assert!(folder.session("yxsetdatabase;real.db;yxsavedatabase").contains("DATABASE SAVE DONE"));
    assert_eq!(folder.bytes("real.db.bak"), real);
    // A new name, and a book that an earlier release left under such a name, become real ones too.
    folder.session("yxsetdatabase;new.db;yxedittextdatabase \"mine\"7,7;6,7;done");
    fs::rename(folder.0.path().join("real.db.book"), folder.0.path().join("old.db")).unwrap();
    folder.session("yxsetdatabase;old.db");
    for name in ["real", "new", "old"] {
        assert!(!folder.bytes(&format!("{name}.db")).starts_with(b"SQLite"));
        folder.shisan(&format!("book add {name}.book {name}.db"));
        let shown = folder.shisan(&format!("book show {name}.book h8"));
        assert!(shown.contains("mine") && (name == "new" || shown.contains("theirs")), "{shown}");
    }
}

#[cfg(unix)]
#[test]
fn a_backup_that_fails_names_its_cause() {
    let folder = Folder::new();
    folder.session("yxsetdatabase;a.db;yxedittextdatabase \"one\"7,7;done");
    std::os::unix::fs::symlink("missing/a.db.bak", folder.0.path().join("a.db.bak")).unwrap();
    let mut brain = folder.launch(&[]);
    brain.ask(YIXIN);
    let refusal = brain.ask("yxsetdatabase;a.db;yxedittextdatabase \"two\"7,7;done;yxsavedatabase");
    assert!(refusal.contains("cannot write a.db.bak: No such file"), "{refusal}");
}

#[test]
fn a_search_under_yixin_board_keeps_the_order_of_its_moves() {
    let folder = Folder::new();
    folder.session("yxquerydatabaseallt;7,7;done");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0, "there was nothing to keep");
    let mut brain = folder.launch(&[]);
    brain.ask(YIXIN);
    brain.ask("info max_node 12000;yxquerydatabaseall;7,7;8,8;9,5;6,7;done;board;7,7,1;8,8,2;9,5,1;6,7,2;done");
    brain.close_input();
    brain.exit();
    folder.shisan("book export shisan.book a.lib");
    assert!(folder.shisan("convert a.lib --to pos").starts_with("h8i7f6h9"));
}

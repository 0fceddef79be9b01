//! The book under a manager, and Yixin-Board's database commands.

use crate::brain::Brain;

#[test]
fn a_comment_of_any_shape_leaves_the_session_in_step() {
    for comment in [r#""hi""#, "\"one\nEnd of it\ndone\n\\\"two\\\"\""] {
        let mut brain = Brain::started("INFO usedatabase 0;INFO max_node 100");
        brain.write(format!("yxedittextdatabase {comment}done\n").as_bytes());
        assert_eq!(brain.ask("PLAY 7,7"), "7,7");
        assert_eq!(brain.log, ["MESSAGE yxedittextdatabase needs a book"]);
    }
}

#[cfg(feature = "toolbox")]
#[test]
fn labels_comments_and_marks_outlast_the_engine() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join(format!("book-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let launch = |arguments: &[&str]| {
        Brain::run_by(
            std::process::Command::new(crate::brain::ENGINE).args(arguments).current_dir(&folder),
        )
    };
    let mut brain = launch(&[]);
    assert_eq!(brain.ask("yxshowinfo;info usedatabase 1;start 15"), "OK");
    brain.write(b"yxedittextdatabase \"one\nEnd \\\"two\\\"\"7,7\n6,8\n5,5\ndone\n");
    brain.send("yxeditlabeldatabase 2,3 A1;7,7;6,8;5,5;done");
    brain.send("yxedittvddatabase 1 33 0 0;7,7;6,8;5,5;2,3;done");
    brain.ask("ABOUT");
    brain.close_input();
    brain.exit();

    let mut brain = launch(&[]);
    brain.ask("yxshowinfo;info usedatabase 1;start 15");
    // The mirror image.
    brain.send("yxquerydatabaseallt;7,7;8,6;5,5;done");
    let shown = [(); 5].map(|()| brain.line().unwrap());
    let messages = ["REFRESH", "3 2 33 0 0 0 0 A1", "DONE", "TEXT \"one"]
        .map(|text| format!("MESSAGE DATABASE {text}"));
    assert_eq!((&shown[..4], &*shown[4]), (&messages[..], r#"End \"two\"""#));

    let mut brain = launch(&["--book", "shisan.book"]);
    brain.ask("START 15;INFO max_node 100");
    assert_eq!(brain.ask("BOARD;7,7,2;6,8,1;5,5,2;DONE"), "2,3");
    assert!(brain.log.contains(&"MESSAGE a move from the book".to_owned()));
    drop(brain);
    let _ = std::fs::remove_dir_all(&folder);
}

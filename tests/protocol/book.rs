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
mod database;

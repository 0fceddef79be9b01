//! PlayOK's records, all made up here.

use serde_json::json;

use crate::records::convert;
use crate::support::{Folder, Run, assert_contains};

/// Ann opens.
fn record(result: &str, moves: &str) -> String {
    format!(
        "[Event \"?\"]\n[Site \"PlayOK\"]\n[Date \"2025.03.04\"]\n[Round \"-\"]\n[Black \"ann\"]\n\
         [White \"bob\"]\n[Result \"{result}\"]\n[Time \"10:00:00\"]\n[TimeControl \"300\"]\n\
         [GameType \"61,15\"]\n[BlackElo \"1400\"]\n[WhiteElo \"1600\"]\n\n{moves} {result}\n\n"
    )
}

const SWAPPED: &str = "1. h8 i9 2. j8 black 3. i8 i7 4.\ng9";

#[test]
fn a_record_gives_its_header_by_colour() {
    let folder = Folder::new();
    let sgf = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[standard]PB[bob]PW[ann]RE[W+]DT[2025-03-04]\
        XO[1 swap2 h8 i9 j8 SWAP]BR[1600]WR[1400]PC[PlayOK]TM[300]GC[Time: 10:00:00]\
        ;B[hh];W[ig];B[jh];W[ih];B[ii];W[gg])\n";
    let file = record("1-0", SWAPPED);
    for text in [
        file.clone(),
        file.replace('\n', " "),
        file.replace('\n', "\r\n\r\n"),
        file.replace(" \"", " “").replace("\"]", "”]"),
        format!("My game (from today):\n```\n{file}```\nThanks!"),
    ] {
        assert_eq!(convert(&folder, &text, "sgf").expect_exit(true), (sgf.into(), String::new()));
        assert_eq!(convert(&folder, text.repeat(3), "sgf").printed(), sgf.repeat(3));
    }
}

#[test]
fn names_and_results_follow_the_seats_through_every_opening() {
    let folder = Folder::new();
    let (three, five) = ("swap2 h8 i9 j8", "swap2 h8 i9 j8 ADD i8 i7");
    for (moves, stones, black, steps) in [
        ("1. h8 i9 2. j8 i8", "h8i9j8i8", "ann", String::new()),
        ("1. h8 i9 2. j8 white 3. -- i8", "h8i9j8i8", "ann", format!("{three} STAY")),
        ("1. h8 i9 2. j8 white", "h8i9j8", "ann", format!("{three} STAY")),
        ("1. h8 i9 2. j8 black", "h8i9j8", "bob", format!("{three} SWAP")),
        ("1. h8 i9 2. j8 i8 3. i7 black 4. g9", "h8i9j8i8i7g9", "bob", format!("{five} SWAP")),
        ("1. h8 i9 2. j8 i8 3. i7 white 4. -- g9", "h8i9j8i8i7g9", "ann", format!("{five} STAY")),
        ("1. h8 i9 2. j8 i8 3. i7 -- 4. black g9", "h8i9j8i8i7g9", "ann", format!("{five} STAY")),
        (
            "1. h8 i9 2. j8 -- 3. -- i8 4. i7 -- 5. white -- 6. g9",
            "h8i9j8i8i7g9",
            "bob",
            format!("{five} SWAP"),
        ),
        (
            "1. h8 -- 2. h9 -- 3. i9 black 4. g7 i8 5. -- i7 6. i7 -- 7. j6 g9",
            "h8h9i9g7i7j6g9",
            "bob",
            "rif h8 h9 i9 SWAP g7 i8 i7 i7".to_owned(),
        ),
        (
            "1. h8 -- 2. h9 -- 3. i9 white 4. -- g7 5. i8 -- 6. i7 i8 7. -- j6 8. g9",
            "h8h9i9g7i8j6g9",
            "ann",
            "rif h8 h9 i9 STAY g7 i8 i7 i8".to_owned(),
        ),
    ] {
        let rule = if steps.starts_with("rif") { "renju" } else { "standard" };
        for (score, winner) in [("1-0", "ann"), ("0-1", "bob"), ("1/2-1/2", "")] {
            let game = convert(&folder, record(score, moves), "jsonl").json();
            let result = match winner {
                "" => "draw",
                _ if winner == black => "black",
                _ => "white",
            };
            let facts = ["opening", "black", "result", "rule"].map(|key| &game[key]);
            assert_eq!(json!(facts), json!([stones, black, result, rule]), "{moves}");
        }
        let sgf = convert(&folder, record("*", moves), "sgf").printed();
        assert_eq!(sgf.contains(&format!("XO[1 {steps}]")), !steps.is_empty(), "{sgf}");
    }
}

#[test]
fn an_empty_slot_in_play_is_a_pass() {
    let game = record("*", "1. h8 i9 2. j8 black 3. i8 i7 4. -- g9");
    assert_contains(&convert(&Folder::new(), game, "sgf").printed(), ";B[ii];W[];B[gg])");
}

#[test]
fn moves_are_read_without_their_tags() {
    let folder = Folder::new();
    let game = convert(&folder, format!("{SWAPPED} 1-0"), "jsonl").json();
    assert_eq!(json!([game["opening"], game["result"]]), json!(["h8i9j8i8i7g9", "white"]));
    let sheet = "1. h8 i9\n2. j8 white\n3. -- i8\n";
    assert_eq!(convert(&folder, sheet, "pos").printed(), "h8i9j8i8\n");
}

#[test]
fn what_is_damaged_or_of_another_game_is_named() {
    let (folder, game) = (Folder::new(), record("1-0", SWAPPED));
    let untyped = game.replace("[GameType \"61,15\"]", "");
    for (text, message) in [
        (game.replace("61,15", "20,W,10"), "GameType 20,W,10 is another game"),
        (game.replace("61,15", "61,99"), "GameType 61,99: each side"),
        (untyped.replace("1-0", "38-26"), "may be of another game"),
        ("[White \"a\"]\n[Black \"b\"]\n\n1. e4 e5 1-0\n".to_owned(), "no gomoku record"),
        (game.replace("g9", "h8"), "move 6 (h8) is illegal"),
        (game.replace("i8 i7", "i8 7"), "move 5 (7) cannot be read"),
        (game.replace("j8 black", "black j8"), "a colour is chosen after 2 stones"),
        (game.replace("g9 1-0", "g9 0-1"), "differ"),
    ] {
        let (games, errors) =
            convert(&folder, [&*game, &text, &game].concat(), "pos").expect_exit(false);
        assert_eq!(games, "h8i9j8i8i7g9\n".repeat(2));
        assert_contains(&errors, "game 2: line 17: ");
        assert_contains(&errors, message);
    }
    let (_, warning) = convert(&folder, game.replace("\ng9 1-0", ""), "sgf").expect_exit(true);
    assert_contains(&warning, "may be cut off");
}

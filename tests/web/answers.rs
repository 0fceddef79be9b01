//! What the server tells the page.

use serde_json::{Value, json};

use crate::server::{Server, position};

const DOUBLE_THREE_AT_H8: &str = "f8 a1 g8 a3 h9 a5 h10 a7";

fn open(server: &Server, text: &str) -> Value {
    server.post("open/freestyle/15/15", text).next().unwrap()
}

#[test]
fn positions_are_judged() {
    let server = Server::start();
    let view =
        |rule, moves| server.ask("position", json!({ "position": position(rule, 15, moves) }));
    assert_eq!(view("renju", DOUBLE_THREE_AT_H8)["forbidden"], json!({ "h8": "double three" }));
    assert_eq!(view("standard", DOUBLE_THREE_AT_H8)["forbidden"], json!({}));
    let won = view("freestyle", "a1 a2 b1 b2 c1 c2 d1 d2 e1");
    assert_eq!(won["outcome"]["line"], json!(["a1", "b1", "c1", "d1", "e1"]));
    assert_eq!(view("freestyle", "h8 h8")["error"], "move 2 (h8): the point is occupied");
    assert_eq!(view("freestyle", "h8 h08")["error"], "move 2 (h08): write it as h8");
}

#[test]
fn the_heat_map_scores_every_point_that_may_be_played() {
    let server = Server::start();
    let heat = |rule, moves| {
        server.ask("heat", json!({ "position": position(rule, 15, moves) }))["heat"].take()
    };
    let renju = heat("renju", DOUBLE_THREE_AT_H8);
    assert_eq!(renju.as_object().unwrap().len(), 225 - 8 - 1);
    assert!(renju["h8"].is_null());
    let fours = heat("freestyle", "a1 a2 b1 b2 c1 c2 d1 d2");
    assert_eq!(fours["e1"], json!({ "rate": 1.0, "plies": 1 }));
    assert_eq!(fours["o15"], json!({ "rate": 0.0, "plies": 2 }));
}

#[test]
fn a_puzzle_survives_sgf_and_is_refused_by_formats_of_moves() {
    let server = Server::start();
    let mut puzzle = position("caro", 9, "a1 b2");
    puzzle["stones"] = json!({ "e5": "black", "e6": "black", "e7": "black" });
    puzzle["first"] = json!("white");
    let save = |format| {
        server.ask(
            "save",
            json!({ "format": format, "position": puzzle, "comments": { "2": "a]b" } }),
        )
    };
    let sgf = save("sgf")["text"].take();
    assert_eq!(sgf, "(;FF[4]GM[4]CA[UTF-8]SZ[9]RU[caro]AB[ec][ed][ee]PL[W];W[ai];B[bh]C[a\\]b])\n");
    let game = open(&server, sgf.as_str().unwrap())["games"][0].take();
    for (key, value) in puzzle.as_object().unwrap() {
        assert_eq!(&game[key], value, "{key}");
    }
    assert_eq!(game["comments"], json!({ "2": "a]b" }));
    assert!(save("psq")["error"].as_str().unwrap().contains("SGF"));

    puzzle["stones"] = json!({ "e5": "black" });
    assert_eq!(
        server.ask("save", json!({ "format": "pos", "position": puzzle }))["text"],
        "e5a1b2\n"
    );
}

#[test]
fn a_game_that_names_no_rule_gets_one_that_allows_its_moves() {
    let server = Server::start();
    assert_eq!(open(&server, "h8 i9")["games"][0]["rule"], "freestyle");
    let past_an_overline = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1 k3";
    assert_eq!(open(&server, past_an_overline)["games"][0]["rule"], "standard");
}

#[test]
fn a_bad_game_is_named_and_the_others_are_offered() {
    let server = Server::start();
    let opened = open(&server, "h8\nh8h8\ni9\n");
    assert_eq!((&opened["total"], &opened["games"][1]["moves"]), (&json!(2), &json!(["i9"])));
    assert_eq!(opened["warning"], "line 2: move 2 (h8) is illegal: the point is occupied");
}

#[test]
fn the_board_takes_up_a_study_after_its_last_pass_and_says_so() {
    let server = Server::start();
    let game = open(&server, "(;B[hh];W[];B[ii];C[alone](;W[aa])(;W[bb]))")["games"][0].take();
    assert_eq!((&game["stones"], &game["first"]), (&json!({ "h8": "black" }), &json!("black")));
    assert_eq!(
        (&game["moves"], &game["comments"]),
        (&json!(["i7", "a15"]), &json!({ "1": "alone" }))
    );
    let warning = game["warning"].as_str().unwrap();
    assert!(warning.contains("no pass") && warning.contains("variations"), "{warning}");
}

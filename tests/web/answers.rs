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
    assert_eq!(fours["e1"], json!({ "win_rate": 1.0, "score": "+M1", "points": null, "plies": 1 }));
    assert_eq!((&fours["o15"]["win_rate"], &fours["o15"]["plies"]), (&json!(0.0), &json!(-2)));
}

#[test]
fn a_puzzle_survives_sgf_and_is_refused_by_formats_of_moves() {
    let server = Server::start();
    let mut puzzle = position("caro", 9, "a1 b2");
    puzzle["stones"] = json!({ "e5": "black", "e6": "black", "e7": "black" });
    puzzle["first"] = json!("white");
    let save = |format| server.ask("save", json!({ "format": format, "position": puzzle }));
    let sgf = save("sgf")["text"].take();
    assert_eq!(sgf, "(;FF[4]GM[4]CA[UTF-8]SZ[9]RU[caro]AB[ec][ed][ee]PL[W];W[ai];B[bh])\n");
    let game = open(&server, sgf.as_str().unwrap())["games"][0].take();
    for (key, value) in puzzle.as_object().unwrap() {
        assert_eq!(&game[key], value, "{key}");
    }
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
    assert_eq!(
        opened["warnings"][0]["text"],
        "line 2: move 2 (h8) is illegal: the point is occupied"
    );
}

#[test]
fn a_pass_hands_over_the_turn_and_two_draw_the_game() {
    let server = Server::start();
    let view = |moves| server.ask("position", json!({ "position": position("renju", 15, moves) }));
    let passed = view("h8 pass");
    assert_eq!((&passed["turn"], &passed["outcome"]), (&json!("black"), &json!(null)));
    assert_eq!(view("h8 pass i9 pass")["stones"], json!({ "h8": "black", "i9": "black" }));
    assert_eq!(
        view("h8 pass pass")["outcome"],
        json!({ "winner": null, "line": [], "foul": null })
    );
}

#[test]
fn a_line_of_a_study_is_shown_as_far_as_it_is_legal() {
    let question = json!({ "position": position("renju", 15, "h8 i9 h8 a1"), "partial": true });
    let view = Server::start().ask("position", question);
    assert_eq!(view["moves"], json!(["h8", "i9"]));
    assert_eq!(view["fault"]["text"], "move 3 (h8): the point is occupied");
}

#[test]
fn symmetric_moves_are_listed_once() {
    let server = Server::start();
    let question = json!({ "position": position("freestyle", 15, "h8"), "ms": 60_000, "nodes": 5000, "lines": 10 });
    let reports: Vec<Value> = server.post("search", &question.to_string()).collect();
    let lines = reports[reports.len() - 2]["lines"].as_array().unwrap();
    let kind = |line: &Value| {
        let (column, row) = line["move"].as_str().unwrap().split_at(1);
        let (x, y) = (column.as_bytes()[0].abs_diff(b'h'), row.parse::<u8>().unwrap().abs_diff(8));
        (x.min(y), x.max(y))
    };
    let kinds = std::collections::BTreeSet::from_iter(lines.iter().map(kind));
    assert!(lines.len() >= 5 && kinds.len() == lines.len(), "{lines:?}");
}

#[test]
fn a_study_comes_back_from_the_pages_steps_as_it_was() {
    let study = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Soosyrv-8]PB[Ann]RE[W+R]DT[2020]EV[Cup]RO[2]GN[One]\
        AB[aa]PL[B]C[start];B[hh]C[120ms];W[]C[score -66 best e8\nwhy]LB[ii:A][ii:B]CR[aa]SQ[aa]XY[z]\n\
        (;B[ii]C[mine\nblack: a large drop (12%), better g8 (50%)]BM[1]XA[1 0.123 drop 0.5 g8 g7])\n\
        (;C[a remark];B[jj])\n(;AW[bb];W[cc]))\n";
    let server = Server::start();
    let game = server.post("game/caro/9/9/1", study).next().unwrap();
    let steps = &game["steps"];
    assert_eq!(game["guessed"], json!({ "rule": false, "size": false }));
    let mark = json!({ "fault": "drop", "line": ["g8", "g7"], "rate": 0.5 });
    let review = json!({ "rate": 0.123, "mark": mark });
    assert_eq!(steps[3], json!({ "parent": 2, "move": "i7", "comment": "mine", "review": review }));
    let listed = open(&server, study)["games"][0].take();
    let (names, facts) = (&listed["names"], &game["facts"]);
    let question = json!({ "format": "sgf", "position": listed, "names": names, "facts": facts, "steps": steps });
    assert_eq!(server.ask("save", question)["text"], study);
}

#[test]
fn a_file_with_no_size_says_how_its_points_are_counted_and_gets_a_board_that_fits() {
    let server = Server::start();
    for (text, anchor) in [("h8i9", "bottom"), ("(;B[hh])", "top"), ("0,0, 1,1", "centre")] {
        let game = server.post("game/renju/15/15/1", text).next().unwrap();
        assert_eq!(game["guessed"], json!({ "rule": true, "size": true }));
        assert_eq!(game["anchor"], anchor);
    }
    assert_eq!(open(&server, "h8t20")["games"][0]["width"], 20);
}

#[test]
fn a_tree_past_the_limit_is_refused() {
    let huge = format!("(;{})", "(;B[aa])".repeat(500_000));
    let refusal = Server::start().post("game/renju/15/15/1", &huge).next().unwrap();
    assert_eq!(refusal["error"], "the board holds at most 500000 moves");
}

#[test]
fn a_bad_file_is_told_in_codes_and_places() {
    let server = Server::start();
    for (text, code, game, line, point) in [
        ("h8\nh8h8\n", "occupied", None, Some(2), Some("h8")),
        ("(;SZ[15];B[hh])\n(;SZ[15]\n;B[hh];W[hh])", "occupied", Some(2), Some(3), Some("h8")),
        ("(;GM[2]SZ[8])", "other-game", Some(1), None, None),
        ("(;SZ[15]C[never", "cut-off", Some(1), Some(1), None),
        ("(;SZ[15];B[hh]?)", "damaged", Some(1), Some(1), None),
        ("Dear reader,", "unknown-format", None, None, None),
    ] {
        let problem = open(&server, text)["warnings"][0].take();
        let told = [
            &problem["cause"]["code"],
            &problem["game"],
            &problem["line"],
            &problem["move"]["point"],
        ];
        assert_eq!(json!(told), json!([code, game, line, point]), "{problem}");
    }
}

#[test]
fn a_file_may_be_as_large_as_one_that_was_saved() {
    let games = format!("(;SZ[15];B[hh]C[{}])", "x".repeat(1 << 20)).repeat(5);
    assert_eq!(open(&Server::start(), &games)["total"], 5);
}

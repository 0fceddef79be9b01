//! The explorer's routes.

use std::process::Command;

use serde_json::json;

use crate::server::{Server, position};

#[test]
fn the_explorer_gets_the_books_rule_a_players_moves_and_a_game() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let games = "(;RU[Renju]PB[Ann Lee]PW[Bo]DT[2020]RE[B+R];B[hh];W[hg];B[ig])
        (;RU[Renju]PB[Bo]PW[Ann Lee]DT[2021]RE[0];B[hh];W[ig])";
    std::fs::write(folder.join("a.sgf"), games).unwrap();
    let mut add = Command::new(env!("CARGO_BIN_EXE_shisan"));
    add.args(["book", "add", "a.book", "a.sgf"]).current_dir(folder);
    assert!(add.output().unwrap().status.success());
    let server = Server::with(&["--port", "0", "--book", folder.join("a.book").to_str().unwrap()]);

    let main = &server.ask("book/variants", json!({}))["main"];
    assert_eq!(*main, json!({ "rule": "renju", "width": 15, "height": 15 }));
    assert_eq!(server.ask("book/players", json!({ "text": "le" }))["players"], json!(["Ann Lee"]));
    let at = position("renju", 15, "h8");
    let page = server.ask("book", json!({ "position": at, "player": "ann", "as": "white" }));
    let moves = page["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[0]["points"]), (1, &json!(["g9", "g7", "i9", "i7"])));
    let list = server.ask("book/games", json!({ "position": at, "offset": 1 }));
    assert_eq!((&list["total"], &list["games"][0]["date"]), (&json!(2), &json!("2020")));
    let game = server.ask("book/game", json!({ "id": list["games"][0]["id"] }));
    assert!(game["sgf"].as_str().unwrap().contains("PB[Ann Lee]PW[Bo]RE[B+R]DT[2020];B[hh]"));
    assert!(server.ask("book", json!({ "position": at, "player": "Cy" }))["error"].is_string());
}

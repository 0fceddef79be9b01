//! "Is this won?", and the answers by a proof.

use serde_json::{Value, json};

use crate::server::{Server, position};

fn findings(server: &Server, position: Value) -> impl Iterator<Item = Value> + use<> {
    let lines = server.post("solve", &json!({ "position": position }).to_string());
    lines.take_while(|line| line["done"].is_null())
}

#[test]
fn a_loss_to_quiet_moves_is_proven_and_any_defence_is_answered_even_by_another_server() {
    let server = Server::start();
    let last = findings(&server, position("renju", 15, "h8 h9 i9 a1 i10")).last().unwrap();
    assert_eq!((&last["winner"], &last["conclusion"]), (&json!("black"), &json!("proven")));
    for (server, defence) in [(&server, "pass"), (&Server::start(), "o15")] {
        let position = position("renju", 15, &format!("h8 h9 i9 a1 i10 {defence}"));
        let answer = server.ask("answer", json!({ "position": position, "claimed": false }));
        assert!(answer.is_string(), "{answer}");
    }
}

#[test]
fn the_work_is_taken_up_where_it_was_stopped() {
    let (server, open) = (Server::start(), position("freestyle", 15, "h8"));
    let has_defences = |finding: &Value| finding["defences"] != json!({});
    let first = findings(&server, open.clone()).find(has_defences).unwrap();
    assert_eq!(first["conclusion"], "unknown");
    assert!(has_defences(&findings(&server, open).next().unwrap()));
}

#[test]
fn a_drawn_board_is_refuted() {
    let drawn = position(
        "freestyle",
        5,
        "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5",
    );
    assert_eq!(findings(&Server::start(), drawn).last().unwrap()["conclusion"], "refuted");
}

//! The copy of the page's games on disk.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::server::{Server, play};

fn serving(path: &Path) -> Server {
    Server::of(play(&["--port", "0", "--games"]).arg(path))
}

fn game(key: &str, revision: u32) -> Value {
    let text = format!("{key} at {revision}");
    json!({ "key": key, "revision": revision, "summary": { "length": revision }, "game": text })
}

fn removal(key: &str, revision: u32) -> Value {
    json!({ "key": key, "revision": revision, "summary": null, "game": null })
}

fn store(server: &Server, entries: &[Value]) {
    assert_eq!(server.ask("archive/store", json!({ "entries": entries })), json!({ "done": true }));
}

/// All but the last line of the answer.
fn compare(server: &Server, versions: Value) -> Vec<Value> {
    let question = json!({ "versions": versions }).to_string();
    let mut lines: Vec<Value> = server.post("archive/compare", &question).collect();
    assert_eq!(lines.pop(), Some(json!({ "done": true })));
    lines
}

#[test]
fn servers_at_two_ports_share_the_games_in_the_home_folder() {
    let home = tempfile::tempdir().unwrap();
    let variables = ["HOME", "USERPROFILE"].map(|name| (name, home.path()));
    let [first, second] = [(); 2].map(|()| Server::of(play(&[]).envs(variables)));
    assert_eq!(compare(&second, json!({})), [json!({ "wanted": [] })]);
    assert!(!home.path().join(".shisan").exists());
    store(&first, &[game("a", 1)]);
    assert_eq!(compare(&second, json!({})), [game("a", 1), json!({ "wanted": [] })]);
    assert!(home.path().join(".shisan/games.sqlite").exists());
}

#[test]
fn the_later_version_wins_in_whatever_order_they_come() {
    let folder = tempfile::tempdir().unwrap();
    let server = serving(&folder.path().join("games"));
    store(&server, &[removal("gone", 2), game("newer", 3), game("older", 1), game("same", 1)]);
    store(&server, &[game("gone", 2), removal("newer", 2), game("newer", 1)]);
    let at = |revision| json!({ "revision": revision, "removed": false });
    let versions =
        json!({ "gone": at(2), "newer": at(2), "older": at(2), "same": at(1), "unknown": at(1) });
    assert_eq!(
        compare(&server, versions),
        [game("newer", 3), removal("gone", 2), json!({ "wanted": ["older", "unknown"] })]
    );
}

#[test]
fn version_3_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    Connection::open(&path).unwrap().execute_batch(include_str!("games-3.sql")).unwrap();
    let lines = compare(&serving(&path), json!({}));
    assert_eq!(lines, [game("a", 2), removal("b", 1), json!({ "wanted": [] })]);
}

#[test]
fn another_file_is_refused_and_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let [text, other, later] = ["text", "other", "later"].map(|name| folder.path().join(name));
    fs::write(&text, "(;B[hh])").unwrap();
    Connection::open(&other).unwrap().execute_batch("CREATE TABLE games (name)").unwrap();
    let sql = include_str!("games-3.sql").replace("user_version = 3", "user_version = 4");
    Connection::open(&later).unwrap().execute_batch(&sql).unwrap();
    for (path, cause) in [(text, "not a database"), (other, "something else"), (later, "version 4")]
    {
        let before = fs::read(&path).unwrap();
        let output = play(&["--port", "0", "--games"]).arg(&path).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{message}");
        assert_eq!(fs::read(&path).unwrap(), before);
    }
}

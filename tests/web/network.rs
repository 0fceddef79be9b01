//! `shisan play --net`.

use std::process::Command;

use serde_json::json;
use shisan::{Budget, Engine, Method, Network, Position, Stop};

use crate::server::{Server, position};

/// Black wins in many ways, so the network decides which is found.
const WON: &str = "h8 a1 i8 a15 h9 o1";

fn winning_line(network: Network) -> Vec<String> {
    let position: Position = WON.parse().unwrap();
    let (engine, budget) = (Engine::with_network(network), Budget::nodes(300_000));
    let solution = engine.solve(&position, Method::Vct, budget, &Stop::default()).unwrap();
    position.size().labels(&solution.line())
}

#[test]
fn the_solver_gets_the_named_network() {
    let folder = tempfile::tempdir().unwrap();
    for line in [
        "selfplay --size 9 --nodes 1 --draw-after 30 --games 150 --out a.games",
        "train a.games --epochs 1 --out a.net",
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
        command.args(line.split(' ')).current_dir(&folder);
        assert!(command.output().unwrap().status.success());
    }
    let path = folder.path().join("a.net");
    let line = winning_line(Network::load(&path).unwrap());
    assert!(!line.is_empty() && line != winning_line(Network::embedded()));

    let server = Server::with(&["--port", "0", "--net", path.to_str().unwrap()]);
    let answer = server.ask("solve", json!({ "position": position("freestyle", 15, WON) }));
    assert_eq!(answer["line"], json!(line));
}

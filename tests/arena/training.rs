//! From self-play to a network that plays; and the bench.

use std::process::{Command, Stdio};

use crate::support::{Folder, Run, assert_contains};

const SELFPLAY: &str = "selfplay --size 9 --nodes 1 --draw-after 30";

fn engine(folder: &Folder, network: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-shisan"));
    command.current_dir(&folder.0).args(["--net", network]).stdin(Stdio::null());
    command
}

#[test]
fn a_trained_network_loads_and_plays_other_games() {
    let folder = Folder::new();
    folder.shisan(&format!("{SELFPLAY} --games 150 --out a.games")).printed();
    let (_, progress) = folder.shisan("train a.games --epochs 1 --out a.net").expect_exit(true);
    assert_contains(&progress, "held out: value loss");
    let games = folder.bytes("a.games");
    folder.write("cut.games", &games[..games.len() - 1]);
    let mut further = folder.shisan("train cut.games --epochs 1 --from a.net --out b.net");
    assert_contains(&further.expect_exit(true).1, "cut.games: the last game is cut off");
    assert_ne!(folder.bytes("a.net"), folder.bytes("b.net"));

    assert_eq!(engine(&folder, "b.net").printed(), "");
    folder.shisan(&format!("{SELFPLAY} --games 3 --net b.net --out b.games")).printed();
    assert!(!folder.bytes("a.games").starts_with(&folder.bytes("b.games")));

    folder.write("cut.net", &folder.bytes("b.net")[..5000]);
    engine(&folder, "cut.net").is_refused("cut.net: it is cut off");
    engine(&folder, "a.games").is_refused("not a Shisan network");
}

#[test]
fn bad_training_input_is_refused_and_nothing_is_lost() {
    let folder = Folder::new();
    folder.shisan(&format!("{SELFPLAY} --games 1 --out a.games")).printed();
    let games = folder.bytes("a.games");
    folder.write("notes.txt", "h8i9\n");
    folder.shisan("train a.games --out a.net").is_refused("too few");
    folder.shisan("train a.games notes.txt --out a.net").is_refused("notes.txt");
    folder.shisan("train a.games --out a.games").is_refused("would be overwritten");
    folder.shisan("train a.games --from notes.txt --out a.net").is_refused("not a Shisan network");
    assert_eq!((folder.bytes("a.games"), folder.bytes("a.net")), (games, Vec::new()));
}

const GENERATIONS: &str =
    "train --games 200 --nodes 1 --epochs 1 --gate-games 8 --out best.net --generations";

fn generations_file(name: &str) -> String {
    format!("best.net.generations/{name}")
}

#[test]
fn generations_learn_from_all_games_and_go_on_after_a_kill_to_the_same_network() {
    let (folder, file) = (Folder::new(), generations_file);
    let (_, progress) = folder.shisan(&format!("{GENERATIONS} 2 --jobs 2")).expect_exit(true);
    assert_contains(&progress, "Elo in 8 games against the best so far");
    assert!(progress.lines().count() < 30, "{progress}");
    let [first, second] = [1, 2].map(|number| {
        let start = format!("generation {number}: from random weights, epoch 1: ");
        let line = progress.lines().find_map(|line| line.strip_prefix(&start)).unwrap();
        line.split(' ').next().unwrap().parse::<u32>().unwrap()
    });
    assert!(second > first * 3 / 2, "{progress}");
    let names =
        ["0002.games", "0002.sides", "0002.fresh.net", "0002.net", "0002.json", "0002.fresh.json"];
    // The network from random weights takes four epochs, so only the other is learned again.
    let [games, sides, _, results @ ..] = names.map(file);
    let stored = || (names.map(|name| folder.bytes(&file(name))), folder.bytes("best.net"));
    let whole = stored();
    let last_kept = progress.lines().rfind(|line| line.ends_with("; kept"));
    let number = last_kept.map_or("0", |line| &line["generation ".len()..][..1]);
    let kind = if last_kept.is_some_and(|line| line.contains("random")) { ".fresh" } else { "" };
    assert!(whole.1 == folder.bytes(&file(&format!("000{number}{kind}.net"))));
    assert_eq!(engine(&folder, "best.net").printed(), "");

    folder.write(&games, &whole.0[0][..whole.0[0].len() * 9 / 10]);
    folder.write(&sides, &whole.0[1][..whole.0[1].len() * 8 / 10]);
    for name in results.iter().map(String::as_str).chain(["best.net"]) {
        std::fs::remove_file(folder.0.join(name)).unwrap();
    }
    let (_, progress) = folder.shisan(&format!("{GENERATIONS} 2 --jobs 1")).expect_exit(true);
    assert!(!progress.lines().any(|line| line.contains("n 1: ") && line.contains("epoch")));
    assert!(stored() == whole);

    let other = format!("{GENERATIONS} 3 --from {}", results[0]);
    folder.shisan(&other).is_refused("began with another network");
    folder.shisan(&format!("{GENERATIONS} 3 {games}")).is_refused("cannot be used with");
}

#[test]
fn generations_replace_no_network_but_their_own() {
    let folder = Folder::new();
    folder.shisan(&format!("{SELFPLAY} --games 150 --out a.games")).printed();
    folder.shisan("train a.games --epochs 1 --out best.net").expect_exit(true);
    let mine = folder.bytes("best.net");
    folder.shisan(&format!("{GENERATIONS} 1")).is_refused("best.net: it exists already");

    // The folder of an earlier run does not make a later network that run's own.
    std::fs::create_dir(folder.0.join("best.net.generations")).unwrap();
    folder.write(&generations_file("0000.net"), include_bytes!("../../nets/shisan.net"));
    folder.shisan(&format!("{GENERATIONS} 1")).is_refused("best.net: it exists already");
    folder.shisan("train a.games --out best.net").is_refused("best.net: it exists already");
    assert!(folder.bytes("best.net") == mine);
}

#[test]
fn only_exploring_plays_other_moves_than_the_best() {
    let folder = Folder::new();
    let alternatives = |percent: u8| {
        let file = format!("{percent}.jsonl");
        folder.shisan(&format!("{SELFPLAY} --games 4 --explore {percent} --out {file}")).printed();
        let count = |line: &str| {
            let game: serde_json::Value = serde_json::from_str(line).unwrap();
            game["positions"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|at| at["move"] != at["best"])
                .count()
        };
        folder.read(&file).lines().map(count).sum::<usize>()
    };
    assert_eq!(alternatives(0), 0);
    assert!(alternatives(50) > 0);
}

#[test]
fn the_bench_counts_the_same_nodes_on_every_path() {
    let folder = Folder::new();
    let output = folder.shisan("bench --depth 2").printed();
    let last: Vec<&str> = output.lines().last().unwrap().split(' ').collect();
    let [nodes, "nodes", speed, "nps"] = last[..] else { panic!("{output}") };
    assert!(nodes.parse::<u64>().unwrap() > 0 && speed.parse::<u64>().is_ok());

    let paths = folder.shisan("bench --depth 2 --paths").printed();
    assert_contains(&paths, "scalar");
    paths.lines().for_each(|line| assert_contains(line, &format!(" {nodes} nodes")));
}

//! An engine is known by the content of its program and of the files that its arguments name.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{Folder, Run, assert_contains, score, wait_until};

/// Puts a copy of the engine at `name`. Copies of different `build`s differ in content.
fn install(folder: &Folder, name: &str, build: &str) {
    let path = folder.0.join(format!("{name}{EXE_SUFFIX}"));
    let (draft, engine) = (folder.0.join("draft"), env!("CARGO_BIN_EXE_pbrain-shisan"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&draft, [fs::read(engine).unwrap(), build.into()].concat()).unwrap();
    fs::set_permissions(&draft, fs::metadata(engine).unwrap().permissions()).unwrap();
    fs::rename(draft, path).unwrap();
}

fn mock_run(folder: &Folder, habits: &str, options: &str) -> Command {
    folder.write("openings", "h8\ng7\nf6\ne5\n");
    folder.mock_match(&[habits, "weak"], &format!("--openings openings --jobs 1 --json {options}"))
}

#[test]
fn a_program_is_known_by_its_content_and_not_by_its_path() {
    let folder = Folder::new();
    for (name, build) in [("new", "1"), ("host/copy", "1"), ("host/rebuilt", "2"), ("old", "0")] {
        install(&folder, name, build);
    }
    let run = |engines: &str, options: &str| {
        folder.shisan(&format!("match {engines} --nodes 20 --draw-after 12 --json {options}"))
    };
    run("./new ./old", "--games 2 --out run").printed();
    let resumed = run("host/copy ./old", "--games 4 --out run").json();
    assert_eq!((&resumed["played"], &resumed["engines"][0]["name"]), (&json!(4), &json!("new")));

    run("./new ./old", "--games 4 --shard 1/2 --out s1").printed();
    run("copy ./old --dir 1:host", "--games 4 --shard 2/2 --out s2").printed();
    run("host/rebuilt ./old", "--games 4 --shard 2/2 --out other").printed();
    assert_eq!(folder.shisan("results s1 s2 --json").json()["played"], 4);
    folder.shisan("results s1 other").is_refused("engine 1's program ./new is not the one");

    install(&folder, "new", "2");
    let stored = ["run/games.sgf", "run/match.json"].map(|name| folder.read(name));
    run("./new ./old", "--games 6 --out run").is_refused("engine 1's program ./new is not the one");
    assert_eq!(["run/games.sgf", "run/match.json"].map(|name| folder.read(name)), stored);
}

#[test]
fn copies_of_one_program_cannot_change_places() {
    let folder = Folder::new();
    ["a", "b"].iter().for_each(|name| fs::create_dir(folder.0.join(name)).unwrap());
    let run = |dirs: &str| folder.mock_match(&["", ""], &format!("--games 1 --out run {dirs}"));
    run("--dir 1:a --dir 2:b").printed();
    run("--dir 1:b --dir 2:a").is_refused(r#"engine 1's dir is "a", not "b""#);
}

#[test]
fn a_file_that_an_argument_names_is_part_of_the_engine() {
    for (habits, options) in [("my.net", ""), ("net=my.net", ""), ("", "--info 1:net=my.net")] {
        let folder = Folder::new();
        for home in ["here", "there"] {
            fs::create_dir(folder.0.join(home)).unwrap();
            folder.write(&format!("{home}/my.net"), "weights");
        }
        let run = |more: &str| mock_run(&folder, habits, &format!("--out run {options} {more}"));
        run("--games 2 --dir 1:here").printed();
        folder.write("here/my.net", "retrained");
        run("--games 4 --dir 1:here").is_refused("engine 1's file my.net is not the one");
        assert_eq!(run("--games 4 --dir 1:there").json()["played"], 4);
        assert_eq!(run("--games 6 --dir 1:here --writes my.net").json()["played"], 6);
        run("--games 8 --dir 1:here --writes other.net").is_refused("no engine's arguments name");
    }
}

#[test]
fn a_file_that_the_engine_writes_is_not() {
    for habits in ["log=own", "saves-at-start=own", "saves-at-restart=own", "saves-at-end=own"] {
        for is_there in [false, true] {
            let folder = Folder::new();
            if is_there {
                folder.write("own", "from an earlier match");
            }
            let run = |options: &str| mock_run(&folder, habits, options).json()["played"].take();
            assert_eq!(run("--games 4 --shard 1/2 --out s1"), 2, "{habits}");
            assert_eq!(run("--games 4 --shard 2/2 --out s2"), 2, "{habits}");
            assert_eq!(run("--games 8 --shard 1/2 --out s1"), 4, "{habits}");
            assert_eq!(folder.shisan("results s1 s2 --json").json()["played"], 6, "{habits}");
        }
    }
}

#[test]
fn a_file_that_is_replaced_during_a_match_is_never_played_with() {
    // The first engine is launched anew for each game, or else it keeps its process.
    for (habits, played) in [("one-game net=my.bin", 3), ("net=my.bin", 6)] {
        let folder = Folder::new();
        folder.write("my.bin", "weights");
        folder.write("gate", "");
        let run = |games: u32| {
            let arguments = format!("--games {games} --jobs 1 --out run");
            folder.mock_match(&[habits, "weak gate=gate log=heard"], &arguments)
        };
        let runner = run(6).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let is_asked =
            |text: &str| text.split("START").nth(3).is_some_and(|rest| rest.contains("DONE"));
        wait_until(|| is_asked(&folder.read("heard")));
        folder.write("my.bin", "retrained");
        fs::remove_file(folder.0.join("gate")).unwrap();
        let errors = String::from_utf8(runner.wait_with_output().unwrap().stderr).unwrap();
        assert_eq!(errors.contains("engine 1's my.bin has changed"), played < 6, "{errors}");
        assert_eq!(folder.shisan("results run --json").json()["played"], played);
        run(8).is_refused("engine 1's file my.bin is not the one");
    }
}

#[test]
fn a_network_is_never_taken_for_the_engines_own_file() {
    let folder = Folder::with("my.net", "weights");
    let run = |games: u32| {
        mock_run(&folder, "saves-at-start=my.net", &format!("--games {games} --out run"))
    };
    run(1).printed();
    run(2).is_refused("engine 1's file my.net is not the one");
}

#[cfg(unix)]
#[test]
fn a_script_is_part_of_the_engine_that_its_interpreter_runs() {
    let folder = Folder::new();
    let script = format!("exec {}\n", crate::mock::command(""));
    folder.write("bot", &script);
    let run = |games: u32| {
        let mut command = folder.mock_match(&["weak"], &format!("--games {games} --out run"));
        command.arg("sh bot");
        command
    };
    run(1).printed();
    folder.write("bot", script + "# edited");
    run(2).is_refused("engine 2's file bot is not the one");
}

#[test]
fn a_folder_of_version_one_resumes_and_merges_and_then_knows_its_engines() {
    let folder = Folder::new();
    let manifest = include_str!("fixtures/match-v1/match.json").replace("00000000", "984db6dd");
    for (name, games) in [("run", include_str!("fixtures/match-v1/games.sgf")), ("idle", "")] {
        fs::create_dir(folder.0.join(name)).unwrap();
        folder.write(&format!("{name}/match.json"), &manifest);
        folder.write(&format!("{name}/games.sgf"), games);
    }
    ["new", "old", "other"].iter().for_each(|name| install(&folder, name, name));
    folder.write("book", "h8");
    let run = |engines: &str, games: u32| {
        let options = "--rule renju --draw-after 9 --openings book --sprt 0,10 --out run --json";
        folder.shisan(&format!("match {engines} --games {games} {options}"))
    };
    run("./other ./old", 5).is_refused(r#"engine 1's command is "./new", not "./other""#);
    assert_eq!(run("./new ./old", 5).json()["played"], 5);
    assert!(folder.read("run/games.sgf").starts_with(include_str!("fixtures/match-v1/games.sgf")));
    assert_eq!(folder.shisan("results idle run --json").json()["played"], 5);
    install(&folder, "old", "rebuilt");
    run("./new ./old", 6).is_refused("engine 2's program ./old is not the one");
}

#[test]
fn version_two_of_the_folder_still_reads() {
    let folder = Folder::new();
    let manifest = include_str!("fixtures/match-v2/match.json");
    for (name, manifest, games) in [
        ("run", manifest.to_owned(), include_str!("fixtures/match-v1/games.sgf")),
        ("moved", manifest.replace("nets/", "/elsewhere/"), ""),
        ("retrained", manifest.replace("9a1b", "0000"), ""),
    ] {
        fs::create_dir(folder.0.join(name)).unwrap();
        folder.write(&format!("{name}/match.json"), manifest);
        folder.write(&format!("{name}/games.sgf"), games);
    }
    assert_eq!(score(&folder.shisan("results run moved --json").json()), [2, 1, 1]);
    let (_, errors) = folder.shisan("results run retrained").expect_exit(false);
    assert_contains(&errors, "engine 1's file nets/new.net is not the one");
}

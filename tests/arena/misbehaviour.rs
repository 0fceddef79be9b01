//! Engines that break the rules lose that game, and harm nothing else.

use crate::support::{Folder, Run, assert_contains, score};

/// The engine loses both games of a pair, and each record gives the reason.
#[track_caller]
fn assert_forfeits(habits: &str, limits: &str, kind: &str, reason: &str) {
    let folder = Folder::with("book", "h8");
    let arguments = format!("--games 2 --jobs 2 --openings book --out run --json {limits}");
    let results = folder.mock_match(&[habits, "weak"], &arguments).json();
    assert_eq!(score(&results), [0, 2, 0]);
    assert_eq!(results["forfeits"], 2);
    assert_eq!(results["engines"][0]["lost_by"][kind], 2, "{results}");
    assert_eq!(results["engines"][1]["lost_by"][kind], 0);
    assert_eq!(folder.read("run/games.sgf").matches(reason).count(), 2, "{reason}");
    assert_eq!(folder.shisan("convert run/games.sgf --to pos").printed().lines().count(), 2);
}

/// Tight for the first engine alone.
const SHORT_TURN: &str = "--tolerance-ms 0 --turn-ms 60000 --turn-ms 1:300";

#[test]
fn a_crash_loses() {
    assert_forfeits("crash", "", "crash", r#"3, after "out of [cheese\]""#);
}

#[test]
fn a_hang_loses() {
    assert_forfeits("hang", SHORT_TURN, "time", "no move in 300 ms");
}

#[test]
fn silence_after_start_loses() {
    // The test harness's banner is all that it ever prints.
    assert_forfeits("mute", "--start-ms 5000", "output", "and no OK");
}

#[test]
fn starting_up_has_a_limit_of_its_own() {
    let arguments = "--games 1 --tolerance-ms 0 --turn-ms 60000 --json";
    assert_eq!(Folder::new().mock_match(&["loads=6500", "weak"], arguments).json()["forfeits"], 0);
}

#[test]
fn lateness_adds_up_over_a_game() {
    // No one move uses up the tolerance, and the five that would win do.
    let limits = "--tolerance-ms 2000 --turn-ms 60000 --turn-ms 1:50";
    assert_forfeits("slow=500", limits, "time", "ms of lateness in this game");
}

#[test]
fn a_hiccup_is_forgiven_in_every_game() {
    let folder = Folder::with("book", "h8");
    let arguments = "--games 4 --jobs 1 --openings book --tolerance-ms 4000 --turn-ms 50 --json";
    assert_eq!(score(&folder.mock_match(&["hiccup=1200", "weak"], arguments).json()), [4, 0, 0]);
}

#[test]
fn a_spent_clock_loses_though_no_move_is_late() {
    let limits = "--tolerance-ms 0 --turn-ms 60000 --match-ms 1:250";
    assert_forfeits("slow=100", limits, "time", "ran out of time");
}

#[test]
fn a_flood_of_messages_loses() {
    assert_forfeits("'flood=MESSAGE thinking very hard|'", "", "output", "flooded its output");
}

#[test]
fn an_endless_line_loses() {
    assert_forfeits("flood=x", "", "output", "flooded its output");
}

#[test]
fn rubbish_loses() {
    assert_forfeits(
        "say=hello\u{1b}[2J",
        "",
        "output",
        r#"printed "hello [2J" in place of a move"#,
    );
    assert_forfeits("say=1,2,3", "", "output", "in place of a move");
    assert_forfeits("say=1,2|3,4", "", "output", r#"printed "3,4" out of turn"#);
}

#[test]
fn a_move_while_the_opponent_thinks_loses() {
    let folder = Folder::with("book", "h8");
    let arguments = "--games 2 --jobs 2 --turn-ms 60000 --openings book --out run";
    folder.mock_match(&["afterthought=9,9", "slow=1000"], arguments).printed();
    assert_eq!(folder.read("run/games.sgf").matches(r#""9,9" out of turn"#).count(), 2);
}

#[test]
fn an_error_in_place_of_an_answer_loses() {
    let limits = SHORT_TURN.replace("300", "2000");
    assert_forfeits("say=ERROR", &limits, "output", r#"printed "ERROR" and no move"#);
    assert_forfeits("refuse", "", "output", r#"refused the board with "ERROR unsupported size""#);
}

#[test]
fn an_illegal_move_loses() {
    assert_forfeits("say=7,7", "", "illegal_move", "7,7: the point is occupied");
    assert_forfeits("say=15,0", "", "illegal_move", "15,0: the point is off the board");
    assert_forfeits("say=3,-1", "", "illegal_move", "3,-1: the point is off the board");
}

#[test]
fn odd_but_honest_engines_play_on() {
    let folder = Folder::with("book", "h8");
    for habits in
        ["chatty", "one-game", "stubborn", "'say=3 , 3 '", "'say=SUGGEST 9,9'", "'say=suggest 9,9'"]
    {
        let engines = [habits, "weak"];
        let results =
            folder.mock_match(&engines, "--games 3 --jobs 1 --openings book --json").json();
        assert_eq!((score(&results), &results["forfeits"]), ([3, 0, 0], &0.into()), "{habits}");
    }
}

#[test]
fn the_others_play_on_past_a_crash() {
    let folder = Folder::new();
    let arguments = "--games 4 --keep-going --name good --name bad --name weak";
    let (results, log) = folder.mock_match(&["", "crash", "weak"], arguments).expect_exit(true);
    assert_contains(&results, "Games: 12 of 12");
    assert_contains(&results, "bad         0      8             0       0     0");
    assert_contains(&log, "game 2: bad - good 0-1 (black crashed with exit");
}

#[test]
fn an_engine_that_only_forfeits_stops_the_match() {
    let folder = Folder::new();
    let mut run = folder.mock_match(&["", "crash"], "--games 20 --jobs 1 --name good --name bad");
    let (results, errors) = run.expect_exit(false);
    assert_contains(&results, "Games: 4 of 20");
    assert_contains(&errors, "bad has forfeited 4 games and finished none");
    assert_contains(errors.split("--keep-going").nth(1).unwrap(), "! out of [cheese]");
}

#[test]
fn an_exit_is_noticed_though_a_helper_holds_the_pipe() {
    assert_forfeits("deserts=pids", "--turn-ms 100000", "crash", "crashed with exit");
}

#[cfg(unix)]
#[test]
fn a_game_in_which_the_runner_stood_still_is_played_again() {
    use std::process::Stdio;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new();
    folder.write("book", "h8");
    folder.write("gate", "");
    let arguments = "--games 3 --jobs 1 --openings book --turn-ms 2000 --tolerance-ms 0 --json";
    let mut command = folder.mock_match(&["gate=gate log=heard", "weak"], arguments);
    let runner = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let is_asked = |text: &str| text.split("START").nth(3).is_some_and(|t| t.contains("DONE"));
    crate::support::wait_until(|| is_asked(&folder.read("heard")));
    kill_process(Pid::from_child(&runner), Signal::STOP).unwrap();
    std::thread::sleep(Duration::from_millis(2200));
    std::fs::remove_file(folder.0.join("gate")).unwrap();
    kill_process(Pid::from_child(&runner), Signal::CONT).unwrap();
    let output = runner.wait_with_output().unwrap();
    assert_contains(&String::from_utf8_lossy(&output.stderr), "game 3: the runner stood still");
    let results = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((score(&results), &results["forfeits"]), ([3, 0, 0], &0.into()));
}

#[cfg(unix)]
mod orphans {
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use crate::support::{Folder, Run, wait_until};

    /// A zombie is dead too: in a container, nothing may ever reap it.
    fn is_alive(pid: &str) -> bool {
        if cfg!(target_os = "linux") {
            let stat = std::fs::read_to_string(format!("/proc/{pid}/stat"));
            return stat.is_ok_and(|stat| !stat.contains(") Z "));
        }
        Command::new("ps").args(["-p", pid]).output().unwrap().status.success()
    }

    #[test]
    fn no_process_outlives_a_match() {
        let folder = Folder::new();
        folder
            .mock_match(
                &["stubborn family=pids", "crash family=pids"],
                "--games 1 --tolerance-ms 1500",
            )
            .printed();
        assert_eq!(folder.read("pids").lines().count(), 4);
        wait_until(|| !folder.read("pids").lines().any(is_alive));
    }

    #[test]
    fn no_process_outlives_a_killed_match() {
        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            let folder = Folder::new();
            let mut command = folder.mock_match(&["hang stubborn family=pids"; 2], "--jobs 1");
            let mut manager = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            wait_until(|| folder.read("pids").lines().count() == 4);
            assert!(folder.read("pids").lines().all(is_alive));
            kill_process(Pid::from_child(&manager), signal).unwrap();
            assert!(!manager.wait().unwrap().success());
            wait_until(|| !folder.read("pids").lines().any(is_alive));
        }
    }
}

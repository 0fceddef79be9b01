//! Yixin-Board's analysis commands.

use std::collections::HashSet;

use crate::brain::{Brain, QUIET, board, point};

/// The first move and the score of each line in the last report.
fn lines(brain: &Brain) -> Vec<(String, String)> {
    let last = brain.log.iter().rposition(|line| line == "INFO PV 0").unwrap();
    let values = |key| brain.log[last..].iter().filter_map(move |line| line.strip_prefix(key));
    let moves = values("INFO BESTLINE ").map(|line| line.split(' ').next().unwrap().to_owned());
    moves.zip(values("INFO EVAL ").map(String::from)).collect()
}

fn with_position(moves: &str, limit: &str) -> Brain {
    let mut brain = Brain::under_yixin_board();
    brain.send(&format!("{limit};{}", board("yxboard", moves)));
    brain
}

#[test]
fn nbest_shows_distinct_moves_best_first() {
    let mut brain = with_position(QUIET, "INFO max_depth 5");
    let answer = brain.ask("yxnbest 3");
    let lines = lines(&brain);
    assert_eq!(lines.iter().map(|line| &line.0).collect::<HashSet<_>>().len(), 3);
    assert!(lines.iter().rev().is_sorted_by_key(|line| line.1.parse::<i32>().unwrap()));
    assert_eq!((answer.as_str(), brain.score()), (lines[0].0.as_str(), lines[0].1.as_str()));
    assert!(brain.log.contains(&format!("MESSAGE REALTIME BEST {answer}")));
    assert_eq!(brain.ask(&format!("TAKEBACK {answer}")), "OK");
}

#[test]
fn searchdefend_tells_the_defences_from_the_moves_that_lose() {
    let mut brain = with_position("7,6 0,0 7,7 14,14 7,8", "INFO max_depth 3");
    brain.ask("yxsearchdefend");
    let (losing, holding): (Vec<_>, Vec<_>) =
        lines(&brain).into_iter().partition(|line| line.1.starts_with("-M"));
    let holding: HashSet<&str> = holding.iter().map(|line| line.0.as_str()).collect();
    assert_eq!(holding, HashSet::from(["7,5", "7,9"]));
    assert!(!losing.is_empty());
    for (point, _) in losing {
        assert!(brain.log.contains(&format!("MESSAGE REALTIME LOSE {point}")));
    }
}

#[test]
fn labels_match_the_screen_of_yixin_board() {
    let mut brain = Brain::under_yixin_board();
    assert_eq!(brain.ask("start 20 10;INFO max_depth 2"), "OK");
    assert_eq!(brain.ask("board;0,19,1;1,19,1;2,19,1;3,19,1;done"), "4,19");
    assert!(brain.log.last().unwrap().ends_with(" pv t6"), "{:?}", brain.log);
}

#[test]
fn the_original_yixin_board_gets_no_info_lines() {
    let mut brain = with_position(QUIET, "INFO max_depth 3;info show_detail 1");
    point(&brain.ask("yxnbest 2"));
    assert!(brain.log.iter().all(|line| line.starts_with("MESSAGE ")));
    assert!(brain.log.iter().any(|line| line.starts_with("MESSAGE REALTIME BEST ")));
}

#[test]
fn blocked_points_outlive_start_until_they_are_freed() {
    let mut brain = with_position("", "INFO max_depth 2");
    let mut answer_after = |change: &str| {
        assert_eq!(brain.ask(&format!("{change};start 15")), "OK");
        brain.ask("board;1,0,1;2,0,1;3,0,1;4,0,1;done")
    };
    let wins = ["0,0", "5,0"];
    assert_eq!(answer_after("yxblock;0,0;done"), "5,0");
    assert!(!wins.contains(&answer_after("yxblock;5,0;done").as_str()));
    assert_eq!(answer_after("yxblockundo;0,0;done"), "0,0");
    assert!(wins.contains(&answer_after("yxblock;0,0;done;yxblockreset").as_str()));
}

#[test]
fn forbidden_points_are_listed_only_in_renju() {
    let mut brain = with_position("12,3 0,0 12,4 0,2 10,5 0,4 11,5 0,6", "INFO rule 2");
    assert_eq!(brain.ask("yxshowforbid"), "FORBID 1205.");
    assert_eq!(brain.ask("INFO rule 1;yxshowforbid"), "FORBID .");
}

#[test]
fn balance_comes_close_to_the_score_asked_for() {
    for (command, stones) in [("yxbalanceone", 1), ("yxbalancetwo", 2)] {
        let [low, even, high] = [-500, 0, 500].map(|target| {
            // Each side has an open two, so one stone can tip the game either way.
            let mut brain = with_position("7,7 7,9 8,7 8,9", "INFO max_node 150000");
            let answer = brain.ask(&format!("{command} {target}"));
            assert_eq!(answer.split(' ').map(point).collect::<HashSet<_>>().len(), stones);
            brain.score().parse::<i32>().unwrap()
        });
        assert!(low < high && even.abs() <= low.abs().max(high.abs()), "{low} {even} {high}");
        assert!(even.abs() < 200, "{command}: {even}");
    }
}

#[test]
fn balance_blocks_a_four_and_makes_no_five() {
    let mut brain = with_position("0,0 9,0 0,1 9,3 0,2 9,6 0,3", "INFO max_node 50000");
    assert_eq!(brain.ask("yxbalanceone"), "0,4");
    brain.send(&board("yxboard", "0,0 9,0 0,1 9,3 0,2 9,6 0,3 9,9"));
    assert_ne!(point(&brain.ask("yxbalanceone 6000")), point("0,4"));
}

#[test]
fn stop_ends_a_search_whose_moves_yixin_board_has_marked() {
    let mut brain = Brain::under_yixin_board();
    brain.send(&format!("{};yxnbest 1", board("yxboard", QUIET)));
    let mut next = |start: &str| {
        let rest = |line: String| line.strip_prefix(start).map(str::to_owned);
        std::iter::from_fn(|| brain.line()).find_map(rest).unwrap()
    };
    assert_eq!(point(&next("MESSAGE REALTIME POS ")), point(&next("MESSAGE REALTIME DONE ")));
    next("MESSAGE REALTIME REFRESH");
    point(&brain.ask("STOP"));
}

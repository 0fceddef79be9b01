//! A system that withholds memory, or the processor.

use std::thread;
use std::time::Duration;

use crate::brain::{Brain, QUIET, board, point};

/// The depth in the summary of the latest search.
fn depth(brain: &Brain) -> u32 {
    let summary = brain.log.last().unwrap().strip_prefix("MESSAGE depth ").unwrap();
    summary.split('-').next().unwrap().parse().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_that_the_system_refuses_becomes_a_smaller_one() {
    let script = ["-c", "ulimit -v 500000; exec \"$0\"", crate::brain::ENGINE];
    let mut brain = Brain::run_by(std::process::Command::new("sh").args(script));
    brain.ask("START 15;INFO max_memory 64000000000;INFO max_depth 5");
    point(&brain.ask(&board("BOARD", QUIET)));
    assert_eq!(depth(&brain), 5);
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_have_no_room_are_left_out() {
    for kib in [150_000, 400_000, 1_000_000] {
        let script = ["-c", &format!("ulimit -v {kib}; exec \"$0\""), crate::brain::ENGINE];
        let mut brain = Brain::run_by(std::process::Command::new("sh").args(script));
        brain.ask("START 15;INFO max_memory 64000000000;INFO thread_num 256;INFO max_depth 5");
        for _ in 0..3 {
            point(&brain.ask(&board("BOARD", QUIET)));
        }
    }
}

/// With no time left the search would end at its first look at the clock, within 300 nodes.
#[test]
fn being_frozen_for_longer_than_the_game_costs_no_time() {
    let mut brain = Brain::started("INFO timeout_match 4000;INFO timeout_turn 4000");
    brain.ask(&format!("INFO max_node 1;{}", board("BOARD", QUIET)));
    brain.signal("STOP");
    thread::sleep(Duration::from_millis(4100));
    // Not sooner: the signal takes a moment to reach every thread.
    brain.send(&format!("INFO max_node 600;{}", board("BOARD", QUIET)));
    brain.signal("CONT");
    point(&brain.answer());
    let mut summary = brain.log.last().unwrap().split(' ');
    summary.find(|&word| word == "n");
    assert!(summary.next().unwrap().parse::<u64>().unwrap() >= 600, "{:?}", brain.log);
}

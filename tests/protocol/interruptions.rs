//! What waits for a search, and what ends one.

use crate::brain::{AN_HOUR, Brain, QUIET, board, point};

fn searching() -> Brain {
    let mut brain = Brain::started(AN_HOUR);
    brain.send(&board("BOARD", QUIET));
    brain.await_search();
    brain
}

#[test]
fn a_piped_script_gets_all_its_moves_in_full() {
    let requests = ["BEGIN", "TURN 0,0", "TURN 14,0"];
    let mut stepwise = Brain::started("INFO max_node 20000");
    let moves = requests.map(|request| stepwise.ask(request));
    for ending in ["", "\nINFO timeout_turn 0\nEND\nABOUT\n"] {
        let mut brain = Brain::started("INFO max_node 20000");
        brain.write(format!("{}{ending}", requests.join("\n")).as_bytes());
        brain.close_input();
        assert_eq!(brain.exit(), moves);
    }
}

#[test]
fn a_script_longer_than_the_queue_loses_nothing() {
    let mut brain = Brain::started("INFO timeout_turn 50");
    brain.send(&format!("{};{}END", board("BOARD", QUIET), "ABOUT;".repeat(3000)));
    assert_eq!(brain.exit().len(), 3001);
}

#[test]
fn move_now_and_yxstop_bring_the_move() {
    for interruption in ["INFO timeout_turn 0", "yxstop"] {
        let mut brain = searching();
        point(&brain.ask(interruption));
        assert!(brain.ask("yxstop;ABOUT").starts_with("name="));
    }
}

#[test]
fn a_late_end_quits_and_drops_what_was_waiting() {
    let mut brain = searching();
    brain.send("TURN 0,0;END");
    assert!(brain.exit().len() <= 1);

    let mut brain = searching();
    brain.close_input();
    brain.exit();
}

#[test]
fn yxstop_answers_each_earlier_request_and_no_later_one() {
    let request = board("board", QUIET);
    let mut brain = Brain::under_yixin_board();
    point(&brain.ask(&format!("{request};{request};yxstop;{request}")));
    point(&brain.answer());
    brain.await_search();
    point(&brain.ask("yxstop"));
    let millis = brain.log.last().unwrap().split(' ').skip_while(|&word| word != "tm").nth(1);
    assert!(millis.unwrap().parse::<u64>().unwrap() >= 150, "it ran until it was stopped");
    brain.send("end");
    assert!(brain.exit().is_empty());
}

#[test]
fn a_search_without_limits_gives_way_to_the_next_position_and_to_end() {
    let mut brain = Brain::under_yixin_board();
    point(&brain.ask(&format!("{};start 15", board("board", QUIET))));
    assert_eq!(brain.answer(), "OK");
    brain.send("yxnbest 2;end");
    brain.exit();
}

#[test]
fn pondering_gives_way_to_every_command() {
    let mut brain = Brain::started("INFO pondering 1;INFO max_node 2000");
    let first = brain.ask(&board("BOARD", QUIET));
    let pause = || std::thread::sleep(std::time::Duration::from_millis(30));
    pause();
    assert_eq!(
        brain.ask(&format!("TURN {first}")),
        format!("ERROR {first}: the point is occupied")
    );
    assert!(brain.log.is_empty());
    pause();
    point(&brain.ask("INFO time_left 900000;TURN 0,0"));
    pause();
    brain.send("END");
    assert!(brain.exit().is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn the_engine_works_on_the_opponents_time_only_when_asked() {
    let ticks = |brain: &Brain| -> u64 {
        brain.proc_fields("stat")[13..15].iter().map(|field| field.parse::<u64>().unwrap()).sum()
    };
    let works = |brain: &Brain, tenths_of_a_second| {
        let before = ticks(brain);
        (0..tenths_of_a_second).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            ticks(brain) > before + 3
        })
    };
    let mut brain = Brain::started("INFO max_node 2000");
    brain.ask(&board("BOARD", QUIET));
    assert!(!works(&brain, 3));
    for end in ["yxstop;ABOUT", "INFO pondering 0;ABOUT", "RESTART"] {
        brain.ask(&format!("INFO pondering 1;{}", board("BOARD", QUIET)));
        brain.ask("INFO time_left 900000;ABOUT");
        assert!(works(&brain, 600));
        brain.ask(end);
        assert!(!works(&brain, 3), "{end}");
    }
}

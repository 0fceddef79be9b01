//! Bad input gets one line, and the game stands as it was.

use crate::brain::{Brain, board};

/// Sends `input` in the middle of a game, and returns its refusal.
fn refusal(brain: &mut Brain, input: &[u8]) -> String {
    let two_threats = "0,0 14,0 1,0 14,3 2,0 14,6 3,0 14,9 0,14 14,12 1,14 11,1 2,14";
    assert_eq!(brain.ask(&board("BOARD", two_threats)), "4,0");
    brain.write(input);
    let refusal = brain.ask("");
    assert!(refusal.len() < 200 && refusal.is_ascii(), "{refusal}");
    assert_eq!(brain.ask("TURN 3,14"), "4,14", "after {refusal}");
    refusal
}

#[test]
fn a_refusal_names_its_cause() {
    let long_line = "x".repeat(5000);
    let mut brain = Brain::started("INFO max_node 1000");
    for (input, cause) in [
        ("TURN", "expected x,y"),
        ("TURN 1,2,3", "expected x,y"),
        ("TURN 1,,2", "expected x,y"),
        ("TURN -2,3", "off the board"),
        ("TURN 256,0", "off the board"),
        ("TURN 99999999999999999999,1", "off the board"),
        ("PLAY 4,0", "occupied"),
        ("TAKEBACK 15,0", "off the board"),
        ("START 261", "5 to 32"),
        ("RECTSTART 15,-15", "5 to 32"),
        ("BOARD\n7,7,1\n7,7,2\nDONE", "7,7: the point is occupied"),
        ("BOARD\n7,7,1\nseven\n8,8\nDONE", "line 2: expected x,y,field"),
        ("yxboard\n7,7,1\n20,7,2\ndone", "20,7: the point is off the board"),
        ("yxblock\n4,14\n20,7\ndone", "20,7: the point is off the board"),
        ("SWAP2BOARD\n7,7\n8,8\n7,7\nDONE", "occupied"),
        ("yxbalanceone even", "expected a score"),
        ("INFO rule renju\nTURN 7,7\nINFO rule 0", "unknown rule \"renju\""),
        ("INFO max_moves 15\nTURN 7,7\nINFO max_moves 0", "max_moves"),
        (&long_line, "longer than 4096 bytes"),
        (&format!("BOARD\n{long_line}\nDONE"), "line 1: the line is longer"),
        (&format!("BOARD\n{}DONE", "1,1,1\n".repeat(1025)), "BOARD: more than 1024 lines"),
    ] {
        let refusal = refusal(&mut brain, input.as_bytes());
        assert!(refusal.starts_with("ERROR ") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn any_bytes_are_an_unknown_command() {
    let mut brain = Brain::started("INFO max_node 1000");
    for input in [&b"\xff\xfe\x00\x01"[..], b"7,7", b"DONE", &[0xe9; 4000]] {
        assert!(refusal(&mut brain, input).starts_with("UNKNOWN command "));
    }
}

#[test]
fn what_needs_a_board_asks_for_start() {
    let mut brain = Brain::launch();
    let lines = "RESTART BEGIN BOARD;DONE SWAP2BOARD;DONE yxboard;done yxshowforbid yxswap2step1";
    for request in lines.split(' ').chain(["PLAY 1,1", "TAKEBACK 1,1", "yxnbest 2"]) {
        assert_eq!(brain.ask(request), "ERROR there is no board yet; send START first");
    }
}

#[test]
fn info_is_never_answered() {
    let mut brain = Brain::launch();
    brain.write(b"INFO\nINFO evaluate 3,3\nINFO rule 64\nINFO folder C:\\slo\x9eka\nABOUT\n");
    assert!(brain.line().unwrap().starts_with("name="));
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_line_costs_no_memory() {
    let mut brain = Brain::launch();
    brain.write(&vec![b'x'; 24 << 20]);
    assert!(brain.answer().starts_with("ERROR"));
    assert!(brain.ask(";ABOUT").starts_with("name="));
    let status = brain.proc_fields("status");
    let peak_kib = status.iter().skip_while(|&field| field != "VmHWM:").nth(1).unwrap();
    assert!(peak_kib.parse::<u32>().unwrap() < 16 << 10, "{peak_kib}");
}

//! Swap2, in both dialects.

use std::collections::HashSet;

use crate::brain::{Brain, board, point};

const GOOD_FOR_BLACK: [&str; 2] = ["7,7 0,0 8,7", "7,7 0,0 8,7 14,0 7,8"];
const GOOD_FOR_WHITE: [&str; 2] = ["0,0 7,7 14,14", "0,0 7,7 14,14 8,7 14,0"];

#[test]
fn it_takes_the_better_side() {
    let mut brain = Brain::started("INFO rule 1;INFO max_node 20000");
    let mut choice =
        |stones: &str| brain.ask(&format!("SWAP2BOARD;{};DONE", stones.replace(' ', ";")));
    for (black, white) in GOOD_FOR_BLACK.into_iter().zip(GOOD_FOR_WHITE) {
        assert_eq!(choice(black), "SWAP");
        point(&choice(white));
    }
}

#[test]
fn yixin_board_gets_the_colour_and_no_move() {
    let mut brain = Brain::under_yixin_board();
    brain.send("INFO max_node 20000");
    for (openings, word) in [(GOOD_FOR_BLACK, "YES"), (GOOD_FOR_WHITE, "NO")] {
        for (round, stones) in (1..).zip(openings) {
            let step = format!("{};yxswap2step{};ABOUT", board("yxboard", stones), round + 1);
            assert!(brain.ask(&step).starts_with("name="));
            assert_eq!(brain.log.last(), Some(&format!("MESSAGE SWAP2 SWAP{round} {word}")));
        }
    }
}

#[test]
fn offers_vary_and_are_near_even() {
    let mut brain = Brain::started("INFO rule 1");
    let mut offers = HashSet::new();
    let mut margins = Vec::new();
    for _ in 0..5 {
        let offer = brain.ask("INFO max_node 150000;SWAP2BOARD;DONE");
        assert_eq!(offer.split(' ').map(point).collect::<HashSet<_>>().len(), 3);
        assert_eq!(brain.ask("RESTART;INFO max_node 10000"), "OK");
        brain.ask(&board("BOARD", &offer));
        margins.push(brain.score().parse().map_or(i32::MAX, i32::abs));
        offers.insert(offer);
    }
    margins.sort_unstable();
    assert!(offers.len() > 1 && margins[2] < 150, "{offers:?} {margins:?}");
}

#[test]
fn an_offer_comes_with_no_time_and_with_no_limit() {
    assert_eq!(Brain::started("INFO timeout_turn 0").ask("SWAP2BOARD;DONE").split(' ').count(), 3);
    let mut brain = Brain::under_yixin_board();
    assert!(brain.ask("yxswap2step1;ABOUT").starts_with("name="));
    assert!(brain.log.last().unwrap().starts_with("MESSAGE SWAP2 MOVE3 "));
}

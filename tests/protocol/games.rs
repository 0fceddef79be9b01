//! Games, rules and positions.

use shisan::{Outcome, Position, Rule, Size};

use crate::brain::{AN_HOUR, Brain, QUIET, board, point};

const FEW_NODES: &str = "INFO max_node 1000";

#[test]
fn two_engines_finish_a_legal_game_in_every_rule() {
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];
    for (rule, code) in rules.into_iter().zip([0, 1, 4, 8, 9]) {
        let mut brains = [Brain::launch(), Brain::launch()];
        for brain in &mut brains {
            assert_eq!(brain.ask(&format!("RECTSTART 13,9;INFO rule {code};{FEW_NODES}")), "OK");
        }
        let mut referee = Position::new(rule, Size::new(13, 9).unwrap());
        let mut request = String::from("BEGIN");
        while referee.outcome().is_none() {
            let answer = brains[referee.moves().len() % 2].ask(&request);
            referee.play(point(&answer)).unwrap();
            request = format!("TURN {answer}");
        }
        assert!(!matches!(referee.outcome(), Some(Outcome::Foul(_))), "{:?}", referee.moves());
    }
}

#[test]
fn the_rule_value_decides_whether_an_overline_wins() {
    // 4,2 makes six for black; white threatens five at 5,9.
    let six = board("BOARD", "1,2 14,0 2,2 14,3 3,2 1,9 5,2 2,9 6,2 3,9 0,9 4,9");
    let mut brain = Brain::started(FEW_NODES);
    for (codes, wins) in [([0, 2, 8, 10].as_slice(), true), (&[1, 3, 4, 5, 6, 9, 11], false)] {
        for code in codes {
            assert_eq!(brain.ask(&format!("INFO rule {code};{six}")) == "4,2", wins, "rule {code}");
        }
    }
    assert_eq!(brain.ask(&format!("yxshowinfo;INFO rule 2;{six}")), "5,9");
}

#[test]
fn colours_follow_from_a_board_in_any_order() {
    // Only white may make the six at 4,2. The other side threatens five at 5,9.
    let own = "1,2,1;2,2,1;3,2,1;5,2,1;6,2,1;0,9,1";
    let opposing = "1,9,2;2,9,2;3,9,2;4,9,2;14,0,2;14,3,2";
    let mut brain = Brain::started(&format!("INFO rule 4;{FEW_NODES}"));
    for (stones, answer) in [
        (format!("{opposing};{own}"), "5,9"),
        (format!("{own};{opposing};14,6,2"), "4,2"),
        (format!("{own};{opposing};14,6,3"), "4,2"),
        (format!("{own};{opposing};14,6,3;14,9,2"), "5,9"),
        (format!("{own};{opposing};14,6,1"), "5,9"),
        (format!("{opposing};{own};14,6,1"), "4,2"),
    ] {
        assert_eq!(brain.ask(&format!("BOARD;{stones};DONE")), answer, "{stones}");
    }
}

#[test]
fn moves_can_be_taken_back_in_either_order() {
    let mut brain = Brain::started(FEW_NODES);
    for order in [["4,0", "3,0"], ["3,0", "4,0"]] {
        assert_eq!(brain.ask(&board("BOARD", "0,0 9,9 1,0 9,12 2,0 12,9 3,0")), "4,0");
        for point in order {
            assert_eq!(brain.ask(&format!("TAKEBACK {point}")), "OK");
        }
        assert_eq!(brain.ask("TURN 4,0"), "3,0");
    }
}

#[test]
fn the_last_point_is_played_and_a_full_board_refused() {
    let stone = |n: usize| format!("{},{},{};", n % 6, n / 6, 1 + (n % 6 / 2 + n / 6) % 2);
    let from = |first| format!("BOARD;{}DONE", (first..36).map(stone).collect::<String>());
    let mut brain = Brain::launch();
    assert_eq!(brain.ask("START 6"), "OK");
    assert_eq!(brain.ask(&from(1)), "0,0");
    assert_eq!(brain.ask(&from(0)), "ERROR the board is full");
}

/// Such boards hold fives, overlines and fouls that no game could have reached.
#[test]
fn any_heap_of_stones_gets_a_move_on_an_empty_point() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut brain = Brain::launch();
    for _ in 0..200 {
        let size = Size::new(random.usize(5..=16), random.usize(5..=32)).unwrap();
        let rule = random.choice([0, 1, 4, 8, 9]).unwrap();
        let start = format!("RECTSTART {},{};INFO rule {rule}", size.width(), size.height());
        assert_eq!(brain.ask(&format!("{start};INFO max_node 500")), "OK");

        let mut points: Vec<_> = size.points().collect();
        random.shuffle(&mut points);
        let (taken, empty) = points.split_at(random.usize(..points.len()));
        let fields =
            random.choice([[1, 1, 2, 2], [1, 1, 1, 2], [2, 2, 2, 1], [1, 2, 2, 3]]).unwrap();
        let stone = |point| format!("{point},{};", fields[random.usize(..4)]);
        let stones: String = taken.iter().map(stone).collect();
        for request in [format!("BOARD;{stones}DONE"), format!("yxboard;{stones}done;yxnbest 4")] {
            assert!(empty.contains(&point(&brain.ask(&request))), "{start};{request}");
        }
    }
}

#[test]
fn a_win_that_comes_after_max_moves_is_no_win() {
    let open_three = board("BOARD", "6,7 0,0 7,7 14,0 8,7 0,14");
    let mut brain = Brain::started("INFO max_depth 6;INFO max_moves 9");
    brain.ask(&open_three);
    assert_eq!(brain.score(), "+M3");
    brain.ask(&format!("INFO max_moves 8;{open_three}"));
    assert_eq!(brain.score(), "0");
}

#[test]
fn a_new_game_with_a_node_limit_repeats_the_last() {
    let mut brain = Brain::started("INFO max_node 5000");
    let mut play = |new_game| {
        assert_eq!(brain.ask(new_game), "OK");
        let mut moves = String::from(QUIET);
        let mut scores = Vec::new();
        for _ in 0..5 {
            moves = format!("{moves} {}", brain.ask(&board("BOARD", &moves)));
            scores.push(brain.score().to_owned());
        }
        (moves, scores)
    };
    let first = play("START 15");
    assert_eq!(play("RESTART"), first);
    assert_eq!(play("START 15"), first);
}

#[test]
fn the_lowest_strength_overlooks_some_threes_and_full_strength_none() {
    let blocks = |strength: u8| {
        let mut brain = Brain::started(&format!("{FEW_NODES};INFO strength {strength}"));
        let is_blocked = |y: &u8| {
            let answer = brain.ask(&board("BOARD", &format!("7,{y} 0,0 8,{y} 0,14 9,{y}")));
            point(&answer).y == *y
        };
        (0..15).filter(is_blocked).count()
    };
    assert!((1..15).contains(&blocks(0)));
    assert_eq!(blocks(100), 15);
}

#[test]
fn the_game_clock_ends_a_search_that_the_turn_would_not() {
    for clock in ["INFO timeout_match 300", "INFO timeout_match 36000000;INFO time_left -20"] {
        let mut brain = Brain::started(&format!("{AN_HOUR};{clock}"));
        for _ in 0..2 {
            point(&brain.ask(&board("BOARD", QUIET)));
            assert_eq!(brain.ask("RESTART"), "OK");
        }
    }
}

#[test]
fn absurd_settings_do_no_harm() {
    let keys = "timeout_turn timeout_match time_left time_increment max_depth max_moves pondering";
    for value in ["99999999999999999999999", "-99999999999999999999999"] {
        let mut brain = Brain::started(FEW_NODES);
        for key in keys.split(' ').chain(["max_memory", "hash_size", "thread_num"]) {
            brain.send(&format!("INFO {key} {value}"));
        }
        point(&brain.ask(&board("BOARD", QUIET)));
    }
}

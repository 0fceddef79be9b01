use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::game::{Rule, Size};

fn decide(opening: &Opening, limits: &Limits) -> Vec<Action> {
    let (engine, stop) = (&mut Engine::new(), &Stop::default());
    Opener { engine, limits: limits.clone(), stop }.decide(opening).unwrap()
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// The decision after `words`, in words.
fn answer(rule: OpeningRule, words: &str, limits: &Limits) -> String {
    let size = Size::square(15).unwrap();
    let read = |word| Action::read(word, |label| size.parse_label(label)).unwrap();
    let actions: Vec<_> = words.split_whitespace().map(read).collect();
    let opening = Opening::new(rule, rule.usual_rule(), size).unwrap().after(&actions).unwrap();
    let words = decide(&opening, limits).into_iter().map(|action| action.word(|at| size.label(at)));
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn it_has_a_legal_answer_to_anything_with_any_limit() {
    let mut random = fastrand::Rng::with_seed(3);
    let no_time = Limits { turn: Some(Duration::ZERO), ..Limits::default() };
    for rule in OpeningRule::ALL {
        for (side, limits) in [(15, nodes(600)), (9, nodes(1)), (10, no_time.clone())] {
            for _ in 0..3 {
                let mut opening =
                    Opening::new(rule, Rule::Renju, Size::square(side).unwrap()).unwrap();
                while opening.next().is_some() {
                    let own = opening.clone().after(&decide(&opening, &limits)).unwrap();
                    assert!(own.actions().len() > opening.actions().len());
                    opening.act(random.choice(opening.choices()).unwrap()).unwrap();
                }
            }
        }
    }
}

#[test]
fn it_takes_the_better_side_and_keeps_the_worst_offer() {
    use OpeningRule::*;
    for (rule, words, expected) in [
        (Swap, "h8 a1 i8", "SWAP"),
        (Swap, "a1 h8 o15", "STAY"),
        (Swap2, "h8 a1 i8 ADD o1 h9", "STAY"),
        (Rif, "h8 h9 i9", "SWAP"),
        (Rif, "h8 h9 i9 STAY g7 i8 a1", "a1"),
        (Soosyrv8, "h8 h9 i9 STAY a1 2", "STAY"),
        (Soosyrv8, "h8 i9 f6 STAY i7 8", "SWAP"),
        (Taraguchi10, "h8 STAY h9 STAY i9 STAY e11", "10"),
        (Taraguchi10, "h8 STAY i9 STAY f6 STAY i7 STAY d12", "STAY"),
    ] {
        assert_eq!(answer(rule, words, &nodes(30_000)), expected, "{rule} {words}");
    }
}

#[test]
fn it_adds_two_stones_to_level_openings_of_swap2() {
    let adds = |_| {
        let opening = answer(OpeningRule::Swap2, "", &nodes(20_000));
        answer(OpeningRule::Swap2, &opening, &nodes(10_000)).starts_with("ADD ")
    };
    assert!((0..60).any(adds));
}

#[test]
fn it_does_not_always_open_alike() {
    let openings = (0..12).map(|_| answer(OpeningRule::Soosyrv8, "", &nodes(5000)));
    assert!(openings.collect::<HashSet<_>>().len() > 3);
}

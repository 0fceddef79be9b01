mod enumeration;

use super::*;
use crate::engine::Engine;
use crate::engine::board::testing::position;
use crate::engine::search::Stop;
use crate::game::{Rule, Size, Stone};
use crate::study::solver::{Budget, Method};

fn proof(rule: Rule, moves: &str) -> Proof {
    let (position, budget) = (position(rule, moves), Budget::nodes(2_000_000));
    let solution = Engine::new().solve(&position, Method::Vct, budget, &Stop::default()).unwrap();
    solution.verdict.proof().expect("the position is won").clone()
}

fn samples() -> [Proof; 3] {
    [
        proof(Rule::Renju, "j8 h12 m9 h5 m7 g6"),
        proof(Rule::Freestyle, "o9 m8 n8 l10 j8 k7 k6 l9 k10"),
        proof(Rule::Caro, "c12 f13 e12 g9 d10 e10 d12 f12 d13 d9"),
    ]
}

fn flaw(proof: &Proof) -> Flaw {
    match proof.check(&Stop::default()) {
        Check::Invalid(flaw) => flaw,
        other => panic!("{other:?}: {}", proof.to_sgf()),
    }
}

/// A proof on 9×9 in which the side to move plays `moves`, written as SGF.
fn written(rule: &str, stones: &str, moves: &str) -> Proof {
    let text = format!("(;SZ[9]RU[{rule}]XP[1]{stones}{moves})");
    Proof::from_sgf(text.as_bytes()).unwrap().remove(0)
}

#[test]
fn a_proof_reads_back_as_it_was_written() {
    for proof in samples() {
        let read = Proof::from_sgf(proof.to_sgf().as_bytes()).unwrap().remove(0);
        assert_eq!(read.check(&Stop::default()), Check::Valid);
        assert_eq!((read.size(), read.main_line()), (proof.size(), proof.main_line()));
        assert_eq!(read.check(&Stop::when(|| true)), Check::Cancelled);
    }
}

#[test]
fn a_compressed_proof_reads_back_and_any_damage_to_it_is_noticed() {
    for proof in samples() {
        let bytes = proof.to_bytes();
        let read = Proof::read(&bytes[..]).unwrap().remove(0);
        assert_eq!((read.position(), read.to_sgf()), (proof.position(), proof.to_sgf()));
        for index in (0..bytes.len()).step_by(7) {
            assert!(Proof::read(&bytes[..index]).is_err());
            let mut damaged = bytes.clone();
            damaged[index] ^= 4;
            // A few bytes of gzip's header mean nothing.
            let read = Proof::read(&damaged[..]).map(|proofs| proofs[0].to_bytes());
            assert!(read.is_err() || read.unwrap() == bytes, "{index}");
        }
    }
}

#[test]
fn each_rule_gets_its_say() {
    let open_four = "AB[ce][de][ee]AW[ae]PL[B]";
    assert_eq!(written("freestyle", open_four, ";B[fe]").check(&Stop::default()), Check::Valid);
    let cases = [
        (
            "caro",
            open_four,
            ";B[fe]",
            "after f5, the defence g5 escapes: the proof has no answer to it",
        ),
        (
            "standard",
            "AB[ce][de][ee][he]PL[B]",
            ";B[fe]",
            "after f5, the defence b5 escapes: the proof has no answer to it",
        ),
        (
            "renju",
            "AB[be][ce][de][eb][ec][ed]PL[B]",
            ";B[ee]",
            "the attack e5 is a foul (double four)",
        ),
        (
            "freestyle",
            "AB[ce][de][ee]AW[aa][ba][ca][da]PL[B]",
            ";B[fe]",
            "after f5, the defence e9 escapes: it makes five",
        ),
        ("freestyle", "AB[ce][de][ee]PL[B]", ";B[ee]", "the attack e5 is occupied"),
        (
            "freestyle",
            "AB[be][ce][de][ee]AW[ae]PL[B]",
            ";B[aa]",
            "after a9, the defence f5 escapes: the proof has no answer to it",
        ),
    ];
    for (rule, stones, moves, message) in cases {
        assert_eq!(flaw(&written(rule, stones, moves)).to_string(), message);
    }
}

#[test]
fn a_counter_four_far_from_the_attack_must_be_listed() {
    let fork = ";B[ee](;W[fe];B[ef])(;W[be];B[ef])(;W[];B[fe])(;W[ge];B[ef])";
    let stones = "AB[ce][de][ec][ed]PL[B]";
    assert_eq!(written("freestyle", stones, fork).check(&Stop::default()), Check::Valid);
    let with_three = written("freestyle", &format!("{stones}AW[ai][bi][ci]"), fork);
    assert_eq!(
        flaw(&with_three).to_string(),
        "after e5 d1 f5, the defence e1 escapes: it makes five"
    );
}

#[test]
fn a_reference_must_win_in_its_own_position() {
    let stones = "AB[ce][de][ec][ed]PL[B]";
    let fork =
        |other| format!(";B[ee](;W[fe];B[ef]N[1])(;W[be]XR[1])(;W[ge]XR[1]){other}(;W[];B[fe])");
    assert_eq!(written("freestyle", stones, &fork("")).check(&Stop::default()), Check::Valid);
    let flaw = flaw(&written("freestyle", stones, &fork("(;W[eb]XR[1])")));
    assert_eq!(
        flaw.to_string(),
        "after e5 e8 e4, the defence e3 escapes: the proof has no answer to it"
    );
    // Transposed, the open four in the column is the one in the row.
    let turned = written("freestyle", stones, &fork("(;W[eb]XR[1]XY[4])"));
    assert_eq!(turned.check(&Stop::default()), Check::Valid);
}

#[test]
fn in_renju_a_pass_must_be_answered() {
    // Black has two open threes, and the proof answers every stone.
    let walls = |y| (0..6).map(move |x| (Point::new(x, y), Stone::Wall));
    let row = [1, 2, 3].map(|x| (Point::new(x, 0), Stone::Of(Color::Black)));
    for (rule, is_valid) in [(Rule::Standard, true), (Rule::Renju, false)] {
        let others = [1, 2, 4].into_iter().flat_map(walls);
        let twin = row.map(|(point, stone)| (Point::new(point.x, 3), stone));
        let stones = row.into_iter().chain(twin).chain(others);
        let position =
            Position::set_up(rule, Size::new(6, 5).unwrap(), stones, Color::White).unwrap();
        let mut attacks = Attacks::new(position.size());
        let fours = [3, 0].map(|y| attacks.add(Attack::new(Point::new(4, y))));
        let listed =
            position.legal_moves().into_iter().map(|at| (at, fours[usize::from(at.y == 3)]));
        let answers = Attack { listed: listed.collect(), ..Attack::new(Point::new(0, 0)) };
        let proof = Proof::new(position, &attacks, Start::Defence { answers, spared: Vec::new() });
        assert_eq!(proof.check(&Stop::default()) == Check::Valid, is_valid, "{rule}");
    }
}

#[test]
fn a_reference_cannot_go_in_a_circle() {
    let circle = ";B[ee]N[1];W[fe]XR[1]";
    let flaw = flaw(&written("freestyle", "AB[be][ce][de]AW[ae]PL[B]", circle));
    assert!(flaw.to_string().ends_with("the proof has no answer to it"), "{flaw}");
}

#[test]
fn the_five_must_fit_before_a_draw() {
    let mut proof = written("freestyle", "AB[ce][de][ee]PL[B]", ";B[fe]");
    proof.position.set_draw_after(6);
    assert_eq!(proof.check(&Stop::default()), Check::Valid);
    proof.position.set_draw_after(5);
    assert!(flaw(&proof).to_string().ends_with("the game is drawn"));
}

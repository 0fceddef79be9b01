use super::*;
use crate::engine::board::testing::position;
use crate::engine::nnue::Network;
use crate::engine::search::Stop;
use crate::game::Rule;
use crate::study::solver::{Budget, Method, Resources, solve};

fn proof(rule: Rule, moves: &str) -> Proof {
    let budget = Resources {
        budget: Budget::nodes(2_000_000),
        is_cancelled: &|| false,
        network: &Network::embedded(),
    };
    let solution = solve(&position(rule, moves), Method::Vct, budget);
    solution.verdict.proof().expect("the position is won").clone()
}

fn samples() -> [Proof; 3] {
    [
        proof(Rule::Renju, "j8 h12 m9 h5 m7 g6"),
        proof(Rule::Freestyle, "o9 m8 n8 l10 j8 k7 k6 l9 k10"),
        proof(Rule::Caro, "c12 f13 e12 g9 d10 e10 d12 f12 d13 d9"),
    ]
}

fn flaw(proof: &Proof) -> check::Flaw {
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
fn any_attack_changed_to_a_wasted_move_is_rejected() {
    for proof in samples() {
        for id in 0..proof.size() {
            let mut damaged = proof.clone();
            damaged.attacks[id].point = Point::new(0, 14);
            flaw(&damaged);
        }
    }
}

#[test]
fn any_branch_cut_off_is_rejected() {
    for proof in samples() {
        for (id, attack) in proof.attacks.iter().enumerate() {
            for index in 0..attack.listed.len() {
                let mut damaged = proof.clone();
                let (defence, _) = damaged.attacks[id].listed.remove(index);
                let flaw = flaw(&damaged);
                if id == Proof::FIRST {
                    assert_eq!((flaw.line, flaw.defence), (vec![attack.point], Some(defence)));
                }
            }
            if attack.threat.is_some() {
                let mut damaged = proof.clone();
                damaged.attacks[id].threat = None;
                flaw(&damaged);
            }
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
    assert_eq!(flaw(&with_three).defence, Some(Point::new(3, 8)));
}

#[test]
fn a_reference_must_lead_to_the_same_position() {
    let fork = ";B[ee](;W[fe];B[ef]N[1])(;W[be]XR[1])(;W[];B[fe])";
    let flaw = flaw(&written("freestyle", "AB[ce][de][ec][ed]PL[B]", fork));
    assert!(flaw.to_string().ends_with("it refers to a different position"), "{flaw}");
}

#[test]
fn a_reference_cannot_go_in_a_circle() {
    let circle = ";B[ee]N[1];W[fe]XR[1]";
    let flaw = flaw(&written("freestyle", "AB[be][ce][de]AW[ae]PL[B]", circle));
    assert!(flaw.to_string().ends_with("the attack e5 is occupied"), "{flaw}");
}

#[test]
fn the_five_must_fit_before_a_draw() {
    let mut proof = written("freestyle", "AB[ce][de][ee]PL[B]", ";B[fe]");
    proof.position.set_draw_after(6);
    assert_eq!(proof.check(&Stop::default()), Check::Valid);
    proof.position.set_draw_after(5);
    assert!(flaw(&proof).to_string().ends_with("the game is drawn"));
}

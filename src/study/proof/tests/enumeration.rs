//! The checker against plain enumeration, which has no zones, no memo and no list of fives.

use fastrand::Rng;

use super::super::{Answer, Attack, Attacks, Check, Checker, Proof, Start};
use crate::engine::search::Stop;
use crate::game::{Color, Point, Position, Rule, Stone, Symmetry};
use crate::study::prover::tests::small_proofs;

/// Whether `color` has won by the last move.
fn has_won(position: &Position, color: Color) -> bool {
    position.outcome().is_some_and(|outcome| outcome.winner() == Some(color))
}

fn makes_five(position: &mut Position, point: Point) -> bool {
    let mover = position.to_move();
    position.play(point).is_ok() && (has_won(position, mover), position.undo()).0
}

/// The attacker is to move. `fives` has every point that can make five, and perhaps others.
fn attack_wins(
    attacks: &Attacks,
    position: &mut Position,
    answer: Option<Answer>,
    fives: &[Point],
) -> bool {
    if fives.iter().any(|&five| makes_five(position, five)) {
        return true;
    }
    let Some(attack) = answer.map(|answer| attacks.get(answer)) else { return false };
    let attacker = position.to_move();
    if position.play(attack.point).is_err() {
        return false;
    }
    let wins = has_won(position, attacker)
        || (position.outcome().is_none() && defences_lose(attacks, position, &attack));
    position.undo();
    wins
}

fn defences_lose(attacks: &Attacks, position: &mut Position, attack: &Attack) -> bool {
    let (mut passed, attacker) = (position.passed(), !position.to_move());
    let empty = Vec::from_iter(position.size().points().filter(|&at| position.stone(at).is_none()));
    let fives = Vec::from_iter(empty.iter().copied().filter(|&at| makes_five(&mut passed, at)));
    let loses = |&defence: &Point| {
        position.play(defence).unwrap();
        let loses = has_won(position, attacker)
            || attack_wins(attacks, position, attack.answer(Some(defence)), &fives);
        position.undo();
        loses
    };
    empty.iter().all(loses)
        && (passed.rule() != Rule::Renju
            || attack_wins(attacks, &mut passed, attack.default, &fives))
}

fn is_valid(proof: &Proof) -> bool {
    let position = &mut proof.position.clone();
    match &proof.start {
        Start::Attack(first) => attack_wins(&proof.attacks, position, Some(*first), &[]),
        Start::Defence { answers, .. } => defences_lose(&proof.attacks, position, answers),
    }
}

/// The proof with one attack damaged, or else with one or two more stones of the defender, which
/// is what zones are about.
fn damaged(proof: &Proof, rng: &mut Rng) -> Option<Proof> {
    let (position, size) = (&proof.position, proof.position.size());
    let empty = Vec::from_iter(size.points().filter(|&at| position.stone(at).is_none()));
    let (victim, kind) =
        (proof.size() - 1 - rng.usize(..proof.size()).min(rng.usize(..proof.size())), rng.u8(..7));
    if kind >= 5 {
        let extra = rng.choose_multiple(empty, usize::from(kind) - 4);
        let extra = extra.into_iter().map(|at| (at, Stone::Of(!proof.winner())));
        let position = Position::set_up(
            position.rule(),
            size,
            position.stones().chain(extra),
            position.to_move(),
        );
        let position = position.ok().filter(|position| position.standing_five().is_none())?;
        return Some(Proof { position, ..proof.clone() });
    }
    let (mut attacks, mut copies) = (Attacks::new(size), Vec::<Answer>::new());
    for (index, attack) in proof.attacks.iter().enumerate() {
        let mut attack = attack.map(|answer| copies[answer.index()].turned(answer.symmetry()));
        if index == victim {
            let branch = rng.usize(..=attack.listed.len());
            let answer =
                attack.listed.get_mut(branch).map(|(_, answer)| answer).or(attack.default.as_mut());
            match kind {
                0 => attack.point = *rng.choice(&empty)?,
                1 => *answer? = *rng.choice(&copies)?,
                2 => answer.map(|answer| {
                    *answer = answer.turned(rng.choice(Symmetry::of(size)).unwrap())
                })?,
                _ if branch < attack.listed.len() => drop(attack.listed.remove(branch)),
                _ => drop(attack.default.take()?),
            }
        }
        copies.push(attacks.add(attack));
    }
    let start = proof.start.clone().map(|answer| copies[answer.index()].turned(answer.symmetry()));
    Some(Proof::new(position.clone(), &attacks, start))
}

#[test]
fn the_checker_accepts_exactly_what_plain_enumeration_accepts() {
    let (mut rng, mut verdicts) = (Rng::with_seed(1), [0; 2]);
    for proof in small_proofs() {
        assert!(is_valid(proof), "{}", proof.to_sgf());
        // A quiet move multiplies the work of plain enumeration by the size of the board.
        let count = if matches!(proof.start, Start::Attack(_)) { 12 } else { 6 };
        for proof in (0..count).filter_map(|_| damaged(proof, &mut rng)) {
            let check = proof.check(&Stop::default());
            assert_eq!(check == Check::Valid, is_valid(&proof), "{check:?} {}", proof.to_sgf());
            verdicts[usize::from(check == Check::Valid)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 40), "{verdicts:?}");
}

#[test]
fn a_win_stands_after_any_stones_outside_its_zones() {
    let (mut rng, mut tried) = (Rng::with_seed(2), 0);
    for proof in small_proofs() {
        let (mut attacks, mut position) = (Attacks::clone(&proof.attacks), proof.position.passed());
        let first = match proof.start.clone() {
            Start::Attack(first) => first,
            // One of the winner's stones is taken back, and played as a quiet move.
            Start::Defence { answers, .. } => {
                let is_own = |&(_, stone): &(Point, Stone)| stone == Stone::Of(proof.winner());
                let (point, _) = position.stones().find(is_own).unwrap();
                let others = position.stones().filter(|&(at, _)| at != point);
                position =
                    Position::set_up(position.rule(), position.size(), others, !proof.winner())
                        .unwrap();
                attacks.add(Attack { point, ..answers })
            }
        };
        for _ in 0..3 {
            let zone = Checker::new(&position).zone(&attacks, first, &Stop::default());
            let Some(zone) = zone else { break };
            let outside = position.legal_moves().into_iter().filter(|&at| !zone.contains(at));
            let outside = rng.choose_multiple(outside, 2);
            for &point in &outside {
                position.play(point).unwrap();
                assert!(attack_wins(&attacks, &mut position, Some(first), &[]), "{position:?}");
                position.undo();
                tried += 1;
            }
            let Some(&point) = outside.first() else { break };
            position.play(point).unwrap();
            position = position.passed();
        }
    }
    assert!(tried >= 80, "{tried}");
}

pub(crate) mod exhaustive;

use std::sync::LazyLock;

use fastrand::Rng;

use super::*;
use crate::engine::board::testing::{position, random_move, random_start};
use crate::engine::nnue::Network;
use crate::engine::search::Stop;
use crate::game::{Outcome, Point, Rule};
use crate::study::proof::Check;

/// Black wins in renju by threes, against counter-fours among other defences.
const WON_BY_THREATS: &str = "j8 h12 m9 h5 m7 g6 i6 f7 e8 k6";

fn nodes(nodes: u64) -> Resources<'static> {
    static NETWORK: LazyLock<Network> = LazyLock::new(Network::embedded);
    Resources { budget: Budget::nodes(nodes), is_cancelled: &|| false, network: &NETWORK }
}

fn checked(verdict: Verdict) -> Proof {
    let Verdict::Proven(proof) = verdict else { panic!("{}", verdict.name()) };
    assert_eq!(proof.check(&Stop::default()), Check::Valid, "{}", proof.to_sgf());
    proof
}

/// Proofs from the random games of one rule, on boards of every size.
fn random_proofs(rule: Rule, count: usize, rng: &mut Rng) -> Vec<Proof> {
    let mut proofs = Vec::new();
    while proofs.len() < count {
        let mut position = random_start(rule, rng);
        while let Some(point) = random_move(&position, rng).filter(|_| position.moves().len() < 60)
        {
            position.play(point).unwrap();
            let verdict = solve(&position, Method::Vct, nodes(3000)).verdict;
            if let Some(proof) = verdict.proof() {
                proofs.extend((proof.size() > 3).then(|| checked(verdict)));
                break;
            }
        }
    }
    proofs
}

#[test]
fn proofs_pass_the_checker_and_beat_random_defences() {
    let mut rng = Rng::with_seed(1);
    for proof in
        Rule::ALL.into_iter().flat_map(|rule| random_proofs(rule, 6, &mut Rng::with_seed(2)))
    {
        for _ in 0..10 {
            let (mut position, mut played) = (proof.position().clone(), Vec::new());
            let main_line = proof.main_line();
            while position.outcome().is_none() {
                let point = if played.len() % 2 == 0 {
                    proof.answer(&played).expect("every defence has an answer")
                } else {
                    let is_free = |point: &Point| position.stone(*point).is_none();
                    let near: Vec<Point> = main_line.iter().copied().filter(is_free).collect();
                    let any: Vec<Point> = position.size().points().filter(is_free).collect();
                    rng.choice(near).filter(|_| rng.u8(..4) > 0).or(rng.choice(any)).unwrap()
                };
                position.play(point).unwrap();
                played.push(point);
            }
            assert_eq!(position.outcome().unwrap().winner(), Some(proof.position().to_move()));
            assert_eq!(proof.answer(&played), None);
        }
    }
}

#[test]
fn white_wins_by_forcing_a_foul() {
    // Black's only block, h8, makes two threes.
    let moves = "f8 e5 g8 f6 h9 g7 h10 a15 d4";
    let renju = position(Rule::Renju, moves);
    let mut position_after = renju.clone();
    let line = checked(solve(&renju, Method::Vcf, nodes(10_000)).verdict).main_line();
    assert_eq!(renju.size().labels(&line), ["i9"]);
    position_after.play(line[0]).unwrap();
    position_after.play(renju.size().parse_label("h8").unwrap()).unwrap();
    assert!(matches!(position_after.outcome(), Some(Outcome::Foul(_))));

    let standard = solve(&position(Rule::Standard, moves), Method::Vcf, nodes(10_000));
    assert!(matches!(standard.verdict, Verdict::NoForcingWin));
}

#[test]
fn a_forbidden_fork_is_no_win() {
    let moves = "f8 a1 g8 a15 h9 o1 h10 o15";
    let fork = position(Rule::Renju, moves).size().parse_label("h8").ok();
    let proof = checked(solve(&position(Rule::Renju, moves), Method::Vct, nodes(500_000)).verdict);
    assert_ne!(proof.answer(&[]), fork);
}

#[test]
fn a_limit_gives_unknown_and_never_a_denial() {
    let position = position(Rule::Renju, WON_BY_THREATS);
    for limit in [1, 10, 100] {
        let verdict = solve(&position, Method::Vct, nodes(limit)).verdict;
        assert!(matches!(verdict, Verdict::Unknown), "{limit}");
    }
    checked(solve(&position, Method::Vct, nodes(1_000_000)).verdict);
}

#[test]
fn a_tiny_table_still_gives_a_proof() {
    let position = position(Rule::Renju, WON_BY_THREATS);
    let limit = 20_000;
    let mut tables = Tables { threats: ProofTable::new(limit), ..Tables::new() };
    let mut solver = Solver::new(&position, position.to_move(), nodes(5_000_000), &mut tables);
    let proof = checked(solver.verdict(&position, Method::Vct));
    assert!(solver.table.bytes() < 2 * limit);
    let unlimited = solve(proof.position(), Method::Vct, nodes(5_000_000));
    assert_ne!(solver.meter.nodes(), unlimited.nodes, "the table forgot nothing");
}

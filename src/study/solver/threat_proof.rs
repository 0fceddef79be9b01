//! The proof that a threat wins against every move that does not stop it.

use super::{Budget, Defences, Method};
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::game::Position;
use crate::study::proof::{Attack, Attacks, Checker, Proof, Start};

impl Engine {
    /// Proves what [`Engine::defences`] has found in `position`: that its `threat` wins against
    /// every move but the `defences`. Those are the proof's [exceptions](Proof::exceptions), and so
    /// is any move against which `budget` does not last to find the win again.
    ///
    /// ```
    /// use shisan::{Budget, Check, Engine, Method, Stop};
    ///
    /// let (engine, stop, budget) = (Engine::new(), Stop::default(), Budget::default());
    /// let position = "h8 a1 i8 c1 j8".parse()?;
    /// let (threat, defences) = engine.defences(&position, Method::Vcf, budget, &stop)?;
    /// let (threat, defences) = (threat.verdict.proof().unwrap(), defences.unwrap());
    /// let proof = engine.prove_threat(&position, threat, &defences, budget, &stop);
    /// assert_eq!((proof.check(&stop), proof.exceptions()), (Check::Valid, &defences.holding[..]));
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn prove_threat(
        &self,
        position: &Position,
        threat: &Proof,
        defences: &Defences,
        budget: Budget,
        stop: &Stop,
    ) -> Proof {
        let (mut attacks, mut checker) = (Attacks::new(position.size()), Checker::new(position));
        let default = threat.copy_to(&mut attacks);
        let zone = default.and_then(|threat| checker.zone(&attacks, threat, stop));
        let mut answers = Attack { default, ..Attack::new(position.size().center()) };
        let mut spared = [&defences.holding[..], &defences.undecided].concat();
        for point in position.legal_moves() {
            let mut next = position.clone();
            if spared.contains(&point) || next.play(point).is_err() {
                continue;
            }
            let is_lost = match next.outcome() {
                Some(outcome) => outcome.winner() == Some(next.to_move()),
                None => {
                    zone.as_ref().is_some_and(|zone| !zone.contains(point))
                        || checker.refutes(&attacks, Some(point), default, stop)
                }
            };
            if !is_lost {
                let solution = self.solve(&next, Method::Vct, budget, stop).ok();
                match solution.and_then(|solution| solution.verdict.proof()?.copy_to(&mut attacks))
                {
                    Some(answer) => answers.listed.push((point, answer)),
                    None => spared.push(point),
                }
            }
        }
        answers.listed.sort_by_key(|&(_, answer)| std::cmp::Reverse(attacks.extent(answer).plies));
        Proof::new(position.clone(), &attacks, Start::Defence { answers, spared })
    }
}

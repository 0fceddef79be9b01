//! The solver as the library offers it: on an engine, whose network orders the moves.

use anyhow::anyhow;

use super::{Budget, Defences, Method, Resources, Solution};
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::error::Error;
use crate::game::{GameError, Point, Position};
use crate::study::proof::Proof;

impl Engine {
    /// Searches for a forced win by the side to move, and proves it.
    ///
    /// # Errors
    ///
    /// If the game is over, or a five stands among the stones that were set up.
    ///
    /// ```
    /// use shisan::{Budget, Engine, Method, Stop};
    ///
    /// let position = "h8 a1 i8 c1 j8 e1".parse()?;
    /// let solution = Engine::new().solve(&position, Method::Vcf, Budget::nodes(10_000), &Stop::default())?;
    /// assert_eq!((solution.verdict.name(), solution.line().len()), ("proven", 3));
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn solve(
        &self,
        position: &Position,
        method: Method,
        budget: Budget,
        stop: &Stop,
    ) -> Result<Solution, Error> {
        check_is_open(position)?;
        Ok(self.with_resources(budget, stop, |resources| super::solve(position, method, resources)))
    }

    /// Finds the opponent's threat, which is a forced win after a pass. If one is proven, it also
    /// finds the moves that stop it. It fails as [`Engine::solve`] does.
    ///
    /// ```
    /// use shisan::{Budget, Engine, Method, Position, Stop};
    ///
    /// let position: Position = "h8 a1 i8 c1 j8".parse()?;
    /// let (_threat, defences) = Engine::new().defences(&position, Method::Vcf, Budget::default(), &Stop::default())?;
    /// assert_eq!(position.size().labels(&defences.unwrap().holding), ["g8", "k8"]);
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn defences(
        &self,
        position: &Position,
        method: Method,
        budget: Budget,
        stop: &Stop,
    ) -> Result<(Solution, Option<Defences>), Error> {
        check_is_open(position)?;
        let (threat, defences) = self
            .with_resources(budget, stop, |resources| super::defences(position, method, resources));
        let defences = threat.verdict.proof().map(|_| defences);
        Ok((threat, defences))
    }

    pub(crate) fn with_resources<T>(
        &self,
        budget: Budget,
        stop: &Stop,
        run: impl FnOnce(Resources) -> T,
    ) -> T {
        run(Resources { budget, is_cancelled: &|| stop.is_raised(), network: self.network() })
    }
}

impl Solution {
    /// The [main line](Proof::main_line) of the proof. It is empty if there is no proof.
    pub fn line(&self) -> Vec<Point> {
        self.verdict.proof().map(Proof::main_line).unwrap_or_default()
    }
}

pub(crate) fn check_is_open(position: &Position) -> Result<(), Error> {
    if position.outcome().is_some() {
        return Err(GameError::GameOver.into());
    }
    match position.standing_five() {
        Some(_) => Err(anyhow!("a five stands among the stones that are set up").into()),
        None => Ok(()),
    }
}

//! All that makes the engine stronger: self-play, the learner, the loop of generations, the
//! teacher's games, and the tuner of the search.

mod duel;
pub(crate) mod generations;
pub(crate) mod learner;
pub(crate) mod selfplay;
pub(crate) mod teaching;
#[cfg(feature = "tune")]
pub(crate) mod tuner;

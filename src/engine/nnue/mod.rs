//! The value and policy network, in integers.
//!
//! Each empty cell near a stone has a feature, seen from each side: the clipped sum of the
//! embeddings of its four line windows and of both players' shapes there. These are summed over each
//! tile of 3×3 cells, and mixed; each 2×2 tiles make a region, whose feature tells how much comes
//! together there. A small head turns the sums over all cells and all regions into a value, and
//! into queries. A move's policy logit is its cell's and its regions' answer to those, plus what
//! the links through it are worth.

mod evaluator;
mod features;
mod frames;
mod head;
pub(crate) mod inputs;
pub(crate) mod layout;
mod links;
mod network;
mod regions;
mod simd;
#[cfg(test)]
mod tests;
pub(crate) mod tiling;

pub(crate) use evaluator::{Evaluator, LOGIT_ONE};
pub(crate) use head::Value;
pub use network::Network;
pub(crate) use simd::Simd;

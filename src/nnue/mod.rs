//! The value and policy network, in integers.
//!
//! Each empty cell near a stone has a feature, seen from each side: the clipped sum of the
//! embeddings of its four line windows and of both players' shapes there. The features of all
//! cells are summed, and a small head turns that sum into a value and into a query. A move's
//! policy logit is its cell's feature times the query.

mod evaluator;
mod features;
mod head;
pub(crate) mod inputs;
pub(crate) mod layout;
mod network;
mod simd;
#[cfg(test)]
mod tests;

pub(crate) use evaluator::{Evaluator, LOGIT_ONE};
pub(crate) use network::Network;
pub(crate) use simd::Simd;

//! What gomoku is: points, colours, rules, opening rules, positions, scores, and a slow, obvious referee.

mod color;
mod diagram;
mod error;
mod grid;
mod opening;
mod point;
mod position;
pub(crate) mod referee;
mod rule;
mod score;
mod size;
mod symmetry;

pub use color::{Color, Stone};
pub use error::GameError;
pub(crate) use grid::Grid;
pub use opening::{Action, Opening, OpeningRule, Step, Zone};
pub(crate) use opening::{named_openings, turned};
pub use opening::{opening_name, opening_named, opening_numbered};
pub(crate) use point::Direction;
pub use point::Point;
pub use position::{Outcome, Position};
pub use referee::Foul;
pub use rule::Rule;
pub use score::Score;
pub use size::Size;
pub use symmetry::Symmetry;
pub(crate) use symmetry::Twins;

//! Iterative-deepening principal-variation search.

mod chain;
mod claims;
mod clock;
mod depth;
mod effort;
mod evaluation;
mod finish;
mod fours;
mod history;
mod hunt;
mod limits;
mod node;
mod parameters;
mod picker;
mod report;
mod root;
mod searcher;
mod selectivity;
mod stop;
mod symmetric;
mod table;
#[cfg(test)]
mod tests;
mod visits;
mod votes;
mod worker;

pub use crate::game::Score;
pub(crate) use clock::usable_time;
pub(crate) use fours::has_quick_win;
pub use limits::Limits;
#[cfg(feature = "tune")]
pub(crate) use parameters::PARAMETERS;
pub(crate) use report::Event;
pub use report::{Line, Report};
pub(crate) use searcher::{Searcher, Setup};
pub use stop::Stop;
pub(crate) use visits::Visit;

/// No line is followed further than this.
const MAX_PLY: usize = 200;

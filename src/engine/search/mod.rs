//! Iterative-deepening principal-variation search.

mod attack;
mod claims;
mod clock;
mod counters;
mod depth;
mod evaluation;
mod finish;
mod former_pv;
mod full_vcf;
mod helpers;
mod history;
mod limits;
mod move_context;
mod moves;
mod node;
mod parameters;
mod picker;
mod policy_cache;
mod policy_correction;
mod report;
mod root;
mod searcher;
mod selectivity;
mod stop;
mod symmetric;
#[cfg(test)]
mod tests;
mod transposition;
mod vcf;
mod vct;
#[cfg(feature = "toolbox")]
mod visits;
mod votes;
mod worker;

pub use crate::game::Score;
pub(crate) use clock::usable_time;
pub use limits::Limits;
#[cfg(feature = "tune")]
pub(crate) use parameters::PARAMETERS;
pub(crate) use report::Event;
pub use report::{Line, Report};
pub(crate) use searcher::{Searcher, Setup};
pub use stop::Stop;
#[cfg(feature = "toolbox")]
pub(crate) use vcf::has_quick_win;

/// No line is followed further than this.
const MAX_PLY: usize = 200;

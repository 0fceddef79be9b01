//! The parts of a record that a format may have no place for.

use serde::Serialize;

/// In the order of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Loss {
    Comments,
    Events,
    Labels,
    Marks,
    Names,
    Properties,
    Passes,
    Results,
    RuleNames,
    Rules,
    Scores,
    Size,
    MovesAfterPass,
    Times,
    Variations,
    SetUps,
}

impl Loss {
    pub(super) fn name(self) -> &'static str {
        match self {
            Loss::Comments => "comments",
            Loss::Events => "dates and events",
            Loss::Labels => "labels",
            Loss::Marks => "marks",
            Loss::Names => "names",
            Loss::Properties => "other properties",
            Loss::Passes => "passes",
            Loss::Results => "results",
            Loss::RuleNames => "rule names",
            Loss::Rules => "rules",
            Loss::Scores => "scores",
            Loss::Size => "the board's size",
            Loss::MovesAfterPass => "the moves after a pass",
            Loss::Times => "times",
            Loss::Variations => "variations",
            Loss::SetUps => "variations that set up stones",
        }
    }
}

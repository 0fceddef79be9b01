//! The search's tunable numbers. Depths are in hundredths of a ply, margins in score points,
//! and logits in 256ths.
//!
//! They are constants, except in a build with the `tune` feature. There `shisan tune` varies
//! them, and `INFO name value` sets one for the whole process.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

#[cfg(feature = "tune")]
pub(crate) struct Parameter {
    pub(crate) name: &'static str,
    /// A change that is large enough to show in a match.
    #[cfg_attr(not(feature = "toolbox"), expect(dead_code, reason = "only the tuner reads it"))]
    pub(crate) step: i32,
    value: AtomicI32,
}

#[cfg(feature = "tune")]
impl Parameter {
    pub(crate) fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    /// Sets the value, within the range in which none of the search's sums overflows.
    pub(crate) fn set(&self, value: i32) {
        self.value.store(value.clamp(0, 5000), Relaxed);
    }
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        $(
            $(#[$doc])*
            #[inline]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return PARAMETERS[Index::$name as usize].get();
                #[cfg(not(feature = "tune"))]
                return $value;
            }
        )*

        #[cfg(feature = "tune")]
        #[expect(non_camel_case_types, reason = "they are named after their functions")]
        enum Index { $($name),* }

        #[cfg(feature = "tune")]
        pub(crate) static PARAMETERS: [Parameter; [$($step),*].len()] =
            [$(Parameter { name: stringify!($name), step: $step, value: AtomicI32::new($value) }),*];
    };
}

parameters! {
    /// Half the width of the first window around the last depth's score.
    aspiration_window = 22, step 14;
    /// How far above beta the evaluation must be to cut a node, for each ply of depth; and how
    /// much further when the opponent threatens to win.
    futility_margin = 56, step 30;
    threatened_margin = 147, step 90;
    /// How far below alpha the evaluation must be to give a node up: at any depth, and for each
    /// ply squared.
    razor_base = 177, step 70;
    razor_margin = 33, step 25;
    /// The moves searched at any depth, and the further ones for each ply squared, in hundredths.
    move_count_base = 300, step 150;
    move_count_growth = 70, step 40;
    /// How far below the likeliest a move's logit may be, at any depth and for each ply more.
    doubt_base = 820, step 160;
    doubt_growth = 86, step 55;
    /// The reduction for each doubling of the depth times each doubling of the move count.
    reduction_growth = 3, step 8;
    /// The reduction for each whole logit of doubt.
    doubt_reduction = 89, step 24;
    cut_node_reduction = 89, step 55;
    pv_node_relief = 82, step 55;
    /// The logit that the best possible history adds to a move.
    history_weight = 372, step 170;
    /// What a node gives up if the table has no move for it, and if it already stands above beta.
    unknown_node_reduction = 13, step 50;
    fail_high_reduction = 17, step 30;
    /// The depth that a move costs: an open three, a four, an answer to an open three, and a four
    /// that only puts that answer off.
    three_cost = 54, step 35;
    four_cost = 88, step 40;
    defence_cost = 38, step 35;
    delay_cost = 77, step 45;
    /// The hash move is singular if all others stay this far below it, for each ply of depth.
    singular_margin = 8, step 6;
    singular_depth = 789, step 150;
    singular_extension = 115, step 50;
    /// The nodes that a search by fours may take at a leaf, and more for each ply of depth.
    fours_budget = 49, step 22;
    fours_budget_growth = 33, step 25;
}

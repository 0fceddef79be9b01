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
    aspiration_window = 25, step 14;
    /// How far above beta the evaluation must be to cut a node, for each ply of depth; and how
    /// much further when the opponent threatens to win.
    futility_margin = 50, step 30;
    threatened_margin = 153, step 90;
    /// How far below alpha the evaluation must be to give a node up: at any depth, and for each
    /// ply squared.
    razor_base = 180, step 70;
    razor_margin = 38, step 25;
    /// The moves searched at any depth, and the further ones for each ply squared, in hundredths.
    move_count_base = 345, step 150;
    move_count_growth = 72, step 40;
    /// How far below the likeliest a move's logit may be, at any depth and for each ply more.
    doubt_base = 835, step 160;
    doubt_growth = 85, step 55;
    /// The reduction for each doubling of the depth times each doubling of the move count.
    reduction_growth = 2, step 8;
    /// The reduction for each whole logit of doubt.
    doubt_reduction = 88, step 24;
    cut_node_reduction = 80, step 55;
    pv_node_relief = 86, step 55;
    /// The logit that the best possible history adds to a move.
    history_weight = 325, step 170;
    /// The depth that a move costs: an open three, a four, an answer to an open three, and a four
    /// that only puts that answer off.
    three_cost = 47, step 35;
    four_cost = 87, step 40;
    defence_cost = 46, step 35;
    delay_cost = 64, step 45;
    /// The hash move is singular if all others stay this far below it, for each ply of depth.
    singular_margin = 7, step 6;
    singular_depth = 720, step 150;
    singular_extension = 92, step 50;
    /// The nodes that each hunt may take, in percent of those searched so far.
    hunt_share = 4, step 4;
    /// What a threat costs a hunt beyond a ply: for each logit of doubt, and for making no three.
    hunt_doubt_cost = 25, step 15;
    hunt_quiet_cost = 55, step 40;
    /// The nodes that a search by fours may take at a leaf, and more for each ply of depth.
    fours_budget = 48, step 22;
    fours_budget_growth = 40, step 25;
}

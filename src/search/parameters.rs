//! The search's tunable numbers. Depths are in hundredths of a ply, margins in score points,
//! and logits in 256ths.
//!
//! They are constants, except in a build with the `tune` feature. There `INFO name value` sets
//! one for the whole process.

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $(
            $(#[$doc])*
            #[inline]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return tuned::$name.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                return $value;
            }
        )*

        #[cfg(feature = "tune")]
        #[expect(non_upper_case_globals, reason = "they are named after their functions")]
        mod tuned {
            use std::sync::atomic::AtomicI32;
            $(pub(super) static $name: AtomicI32 = AtomicI32::new($value);)*
        }

        /// Sets the parameter called `name`, if there is one.
        #[cfg(feature = "tune")]
        pub(crate) fn set_parameter(name: &str, value: i32) {
            match name {
                $(stringify!($name) => tuned::$name.store(value, std::sync::atomic::Ordering::Relaxed),)*
                _ => {}
            }
        }
    };
}

parameters! {
    /// Half the width of the first window around the last depth's score.
    aspiration_window = 30;
    /// How far above beta the evaluation must be to cut a node, for each ply of depth.
    futility_margin = 55;
    /// How far below alpha the evaluation must be to give a node up, for each ply squared.
    razor_margin = 45;
    /// The moves searched at any depth, and the further ones for each ply squared, in hundredths.
    move_count_base = 3;
    move_count_growth = 70;
    /// How far below the likeliest a move's logit may be, at any depth and for each ply more.
    doubt_base = 400;
    doubt_growth = 120;
    /// The reduction for each doubling of the depth times each doubling of the move count.
    reduction_growth = 12;
    /// The reduction for each whole logit of doubt.
    doubt_reduction = 50;
    cut_node_reduction = 80;
    pv_node_relief = 80;
    /// The logit that the best possible history adds to a move.
    history_weight = 256;
    /// What a node with no move from the hash table gives up.
    unknown_node_reduction = 70;
    /// The depth that an answer to an open three costs, and that a four does.
    defence_cost = 60;
    four_cost = 100;
    /// The hash move is singular if all others stay this far below it, for each ply of depth.
    singular_margin = 5;
    singular_depth = 600;
    singular_extension = 100;
    /// The nodes that a search by fours may take at a leaf, and more for each ply of depth.
    fours_budget = 60;
    fours_budget_growth = 40;
}

//! The search's tunable numbers. Depths are in hundredths of a ply, and margins in score points.

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(super) const fn $name() -> i32 { $value })*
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
    /// The reduction for each doubling of the depth times each doubling of the move count.
    reduction_growth = 22;
    cut_node_reduction = 80;
    pv_node_relief = 80;
    /// The history that is worth a ply of reduction.
    history_per_ply = 6000;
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

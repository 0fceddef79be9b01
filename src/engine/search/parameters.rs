//! The search's tunable numbers. Depths are in hundredths of a ply, margins in score points,
//! and logits in 256ths. A move's policy gap is how far its logit lies below the likeliest move's.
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
    aspiration_window = 28, step 14;
    /// How far above beta the evaluation must be to cut a node: for each ply of depth, in points
    /// and in percent of its spread; at any depth, in percent of its spread; and how much further
    /// when the opponent threatens to win.
    futility_margin = 26, step 20;
    futility_spread = 21, step 16;
    futility_base = 27, step 25;
    threatened_margin = 145, step 90;
    /// How far above beta a leaf that faces an open three must be to end there, in percent of its spread.
    defence_margin = 58, step 35;
    /// The percentage of its lead over beta that a score loses: of a futile node, and of any other.
    futility_blend = 26, step 25;
    cutoff_blend = 16, step 20;
    /// How far below alpha the evaluation must be to give a node up: at any depth, and for each
    /// ply squared; and the percentage of both that follows the spread.
    razor_base = 120, step 70;
    razor_margin = 74, step 25;
    razor_spread = 56, step 40;
    /// The reduction of a node for each spread that its evaluation is above, or below, its window.
    fail_high_reduction = 54, step 45;
    fail_low_reduction = 62, step 35;
    /// The reduction of a node whose hash move is from a much shallower search, or missing.
    stale_move_reduction = 47, step 50;
    no_move_reduction = 69, step 50;
    /// The moves searched at any depth, and the further ones for each ply squared, in hundredths.
    move_count_base = 600, step 150;
    move_count_growth = 74, step 40;
    /// The further ones on the principal variation.
    pv_moves = 76, step 300;
    /// The largest policy gap of a move that is searched, at any depth and for each ply more.
    policy_gap_base = 1195, step 160;
    policy_gap_growth = 151, step 55;
    /// The same at a node with a null window, and how that changes: for each doubling of the moves tried,
    /// for each bit of the policy's entropy, against an open three, after a shallower search has failed low,
    /// and at most by how the evaluation and the best move so far compare with alpha.
    scout_gap_base = 1300, step 160;
    scout_gap_growth = 180, step 60;
    scout_gap_moves = 180, step 90;
    scout_gap_entropy = 120, step 100;
    scout_gap_defence = 160, step 150;
    scout_gap_fail_low = 290, step 200;
    scout_gap_evaluation = 572, step 200;
    scout_gap_best = 226, step 150;
    /// The reduction for each whole logit of a policy gap.
    policy_gap_reduction = 67, step 24;
    cut_node_reduction = 45, step 55;
    pv_node_relief = 135, step 55;
    /// The percentage of that reduction for an answer to an open three, and for a four.
    defence_reduction = 106, step 35;
    four_reduction = 131, step 35;
    /// The limit of a shortfall, and what each whole spread of it adds to the moves searched and to the
    /// largest policy gap, and takes off a reduction.
    max_shortfall = 264, step 100;
    shortfall_moves = 105, step 100;
    shortfall_gap = 88, step 130;
    shortfall_relief = 31, step 40;
    /// How much shallower a reduced move is searched again if it barely beats alpha, and how much
    /// deeper than that for a clear lead.
    research_reduction = 35, step 50;
    lead_extension = 76, step 70;
    /// The logit that the best possible history adds to a move: as a reply to the last move, and as a
    /// follow-up to the one before.
    reply_weight = 300, step 170;
    follow_up_weight = 267, step 170;
    /// What a cutoff adds to a history: at any depth, and for each ply.
    history_base = 312, step 100;
    history_growth = 211, step 90;
    /// How fast the policy's correction learns, and the largest logit that it adds.
    policy_correction_rate = 400, step 150;
    policy_correction_limit = 1100, step 400;
    /// The percentage of its past error that corrects an evaluation, by the last move and by the
    /// one before, and how fast that error is learned.
    last_move_correction = 90, step 70;
    own_move_correction = 34, step 70;
    correction_rate = 90, step 60;
    /// The same for those moves in their contexts: the percentage that corrects, how fast the last
    /// move learns and the one before, and how much faster with all four lines than with one.
    context_correction = 65, step 30;
    context_rate = 110, step 50;
    own_context_rate = 55, step 35;
    star_rate = 320, step 150;
    /// The depth that a move costs: a quiet one, an open three, a four, an answer to an open
    /// three, a four that only puts that answer off, and the least that any costs.
    quiet_cost = 128, step 30;
    three_cost = 62, step 35;
    four_cost = 72, step 40;
    defence_cost = 61, step 35;
    delay_cost = 60, step 45;
    least_cost = 35, step 20;
    /// The depth that the block of a four costs, if there are several.
    block_cost = 60, step 35;
    /// How much less a move costs for each step of the node's spread above a usual one.
    spread_relief = 6, step 6;
    /// How much more it costs for each bit of the policy's entropy: as the hash move, as another
    /// first move, and as a later one.
    hash_entropy_cost = 15, step 25;
    first_entropy_cost = 55, step 25;
    late_entropy_cost = 27, step 25;
    /// The hash move is singular if all others stay this far below it, for each ply of depth.
    singular_margin = 9, step 6;
    singular_depth = 900, step 150;
    singular_extension = 99, step 50;
    /// The nodes that the full VCF and the VCT search may take between depths, in percent of those
    /// searched so far.
    full_vcf_share = 2, step 2;
    vct_share = 4, step 4;
    /// What a move costs a VCT beyond a ply: for each logit of policy gap, and for making no three.
    vct_gap_cost = 20, step 15;
    vct_quiet_cost = 63, step 40;
    /// The fours that a VCF search may try at a leaf, and more for each ply of depth.
    vcf_budget = 48, step 22;
    vcf_budget_growth = 15, step 15;
    /// The threats that a leaf may try in search of an attack, and what one adds to its evaluation: in
    /// points, and in percent of its spread.
    attack_budget = 55, step 25;
    attack_bonus = 160, step 80;
    attack_spread = 75, step 50;
}

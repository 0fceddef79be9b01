//! What a [`Link`] adds to the logits of its cells: the part of the policy that sees one threat
//! prepare the next. It is worth too little to the value for leaves to pay for it.

use super::features::{Feature, both_views, rectified};
use super::layout::*;
use super::simd::Lanes;
use crate::engine::board::Link;
use crate::game::Color;

/// The bias and the weights, by the side to move, the link's owner and its kind.
pub(super) struct LinkLayer([[[[Feature; 2]; Link::KINDS]; 2]; 2]);

impl LinkLayer {
    pub(super) fn new(rows: &[Row<i16>; ROWS]) -> LinkLayer {
        let pair = |us, owner, kind| {
            [LINK_BIAS.start, LINK_WEIGHTS.start].map(|table| {
                let row = table + link_row(owner == us, kind);
                both_views(rows, Color::BOTH.map(|color| row + usize::from(color != owner)))
            })
        };
        let kinds = |us, owner| std::array::from_fn(|kind| pair(us, owner, kind));
        LinkLayer(Color::BOTH.map(|us| Color::BOTH.map(|owner| kinds(us, owner))))
    }

    /// The logit, from the features of the link's `cells`.
    #[inline(always)]
    pub(super) fn logit<L: Lanes>(&self, us: Color, link: Link, [a, b, c]: [&Feature; 3]) -> i32 {
        let [bias, weights] = &self.0[us][link.owner][usize::from(link.kind)];
        let sum = L::load(bias).add_bytes(L::load(a)).add_bytes(L::load(b)).add_bytes(L::load(c));
        let products = rectified(sum).multiply_bytes(L::load(weights));
        products.multiply_pairs(L::repeat([1; 2])).total()
            >> (FEATURE_BITS + BYTE_WEIGHT_BITS - ACTIVATION_BITS)
    }
}

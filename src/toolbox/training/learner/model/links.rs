//! What links add to the logits of their cells.

use super::cells::BYTE_TOP;
use super::{Views, dot};
use crate::engine::nnue::layout::{LINK_BIAS, LINK_WEIGHTS, link_row};
use crate::toolbox::training::learner::samples::LinkInput;
use crate::toolbox::training::learner::vector::{Floats, ZERO};

#[derive(Default)]
pub(super) struct Links {
    /// Each link's feature, with its owner's view first.
    features: Vec<Views>,
}

impl Links {
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        rows: &[Floats],
        links: &[LinkInput],
        cells: &[Views],
        logits: &mut [f32],
    ) {
        self.features.resize(links.len(), [ZERO; 2]);
        for (link, feature) in links.iter().zip(&mut self.features) {
            let row = link_row(link.is_movers, link.kind.into());
            for (view, feature) in feature.iter_mut().enumerate() {
                let mut sum = rows[LINK_BIAS.start + row + view];
                for cell in link.cells {
                    sum.add(&cells[usize::from(cell)][view ^ usize::from(!link.is_movers)]);
                }
                *feature = sum.clipped(0.0, BYTE_TOP);
            }
            let weights = rows[LINK_WEIGHTS.start + row..].first_chunk().expect("both views");
            let logit = dot(feature, weights);
            for cell in link.cells {
                logits[usize::from(cell)] += logit;
            }
        }
    }

    /// From the slopes by the cells' `logits`, adds to those by the `cells`' features.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        rows: &[Floats],
        links: &[LinkInput],
        logits: &[f32],
        cells: &mut [Views],
        gradient: &mut [Floats],
    ) {
        for (link, feature) in links.iter().zip(&self.features) {
            let logit = link.cells.iter().map(|&cell| logits[usize::from(cell)]).sum();
            for (view, feature) in feature.iter().enumerate() {
                let row = link_row(link.is_movers, link.kind.into()) + view;
                gradient[LINK_WEIGHTS.start + row].add_scaled(feature, logit);
                let error = rows[LINK_WEIGHTS.start + row].scaled(logit);
                let error = error.unclipped(feature, 0.0, BYTE_TOP);
                gradient[LINK_BIAS.start + row].add(&error);
                for cell in link.cells {
                    cells[usize::from(cell)][view ^ usize::from(!link.is_movers)].add(&error);
                }
            }
        }
    }
}

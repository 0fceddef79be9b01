//! How much a thread has searched.

#[derive(Default)]
pub(super) struct Counters {
    pub(super) nodes: u64,
    pub(super) selective_depth: usize,
}

impl Counters {
    /// Counts a node.
    #[inline]
    pub(super) fn enter(&mut self, ply: usize) {
        self.nodes += 1;
        self.selective_depth = self.selective_depth.max(ply);
    }
}

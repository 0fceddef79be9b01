//! The positions that have lately been on a thread's principal variation. A line that was the best
//! once often becomes so again, so their evaluation alone does not prune them.

const SLOTS: usize = 1 << 12;

/// The upper halves of their hashes. The latest position of a slot replaces the one before.
pub(super) struct FormerPvNodes(Box<[u32; SLOTS]>);

impl Default for FormerPvNodes {
    fn default() -> FormerPvNodes {
        FormerPvNodes(Box::new([0; _]))
    }
}

impl FormerPvNodes {
    pub(super) fn insert(&mut self, hash: u64) {
        self.0[hash as usize % SLOTS] = (hash >> 32) as u32;
    }

    pub(super) fn contains(&self, hash: u64) -> bool {
        self.0[hash as usize % SLOTS] == (hash >> 32) as u32
    }
}

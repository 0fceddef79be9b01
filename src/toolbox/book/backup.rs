//! Minimax backup: what changes in a position reaches every position that leads to it.

use std::collections::BTreeSet;

use ahash::AHashMap;

use super::Result;
use super::analysis::MoveValue;
use super::entry::Entry;
use super::key::{Diagram, Key};
use super::store::Store;

/// The setting that is there from a large change until its backup, so that a kill cannot skip that.
const UNFINISHED: &str = "needs backup";
/// Looking for a position's children takes about as long as for the parents of this many.
const COST_OF_CHILDREN: usize = 20;
/// The start of a key that holds the variant and the number of stones.
const LAYER_BYTES: usize = 5;

impl Store<'_> {
    /// Brings up to date the positions that are new or have changed, and all that lead to them.
    pub(super) fn back_up(self, changed: impl IntoIterator<Item = Key>) -> Result<()> {
        let changed = BTreeSet::from_iter(changed);
        let mut pending = changed.clone();
        // A position sorts before its children, so it is worked out once.
        while let Some(key) = pending.pop_last() {
            let mut has_changed = changed.contains(&key);
            if let Some(mut entry) = self.get(&key)? {
                let children = self.children(&Diagram::from_key(&key)?.position())?;
                let analysed = children.iter().filter_map(|child| child.entry.analysis.as_ref());
                let moves = Vec::from_iter(analysed.map(|analysis| analysis.as_move()));
                has_changed |= self.settle(&key, &mut entry, &moves)?;
            }
            if has_changed {
                pending.extend(self.parents(&key)?);
            }
        }
        Ok(())
    }

    /// As [`back_up`](Store::back_up), but if that would take longer than a pass over the whole
    /// book, it leaves the work to [`finish_backup`](Store::finish_backup).
    pub(super) fn back_up_many<'k>(
        self,
        changed: impl ExactSizeIterator<Item = &'k Key>,
    ) -> Result<()> {
        let cost = changed.len() * COST_OF_CHILDREN;
        match self.count_analysed(cost + 1)? {
            0 => Ok(()),
            count if count > cost && !self.needs_backup()? => self.back_up(changed.cloned()),
            _ => self.set_once(UNFINISHED, true),
        }
    }

    pub(super) fn needs_backup(self) -> Result<bool> {
        Ok(self.setting::<bool>(UNFINISHED)?.is_some())
    }

    pub(super) fn finish_backup(self) -> Result<()> {
        if self.needs_backup()? { self.back_up_all() } else { Ok(()) }
    }

    /// Works out every position anew, in layers from the most stones to the fewest.
    pub(super) fn back_up_all(self) -> Result<()> {
        let (mut layer, mut done) = (AHashMap::<Key, Vec<MoveValue>>::new(), vec![u8::MAX]);
        loop {
            let last = match layer.keys().next() {
                Some(key) => Some(key.clone()),
                None => self.analysed(&[], &done, 1)?.pop(),
            };
            let Some(last) = last else { return self.unset(UNFINISHED) };
            let prefix = &last[..LAYER_BYTES.min(last.len())];
            for key in self.analysed(prefix, &done, i64::MAX)? {
                layer.entry(key).or_default();
            }
            done = prefix.to_vec();
            let mut positions = Vec::from_iter(layer.drain());
            positions.sort_unstable_by(|a, b| a.0.cmp(&b.0));
            for (key, moves) in positions {
                let mut entry = self.entry(&key)?;
                self.settle(&key, &mut entry, &moves)?;
                let Some(analysis) = entry.analysis else { continue };
                for parent in self.parents(&key)? {
                    layer.entry(parent).or_default().push(analysis.as_move());
                }
            }
        }
    }

    /// Stores what a position's moves make of it, and tells whether that is news.
    fn settle(self, key: &[u8], entry: &mut Entry, moves: &[MoveValue]) -> Result<bool> {
        let old = entry.analysis.clone();
        entry.analysis_mut().back_up(moves);
        entry.tidy();
        let has_changed = entry.analysis != old;
        if has_changed {
            self.put(key, entry)?;
        }
        Ok(has_changed)
    }
}

//! What a person writes into a book, or takes out of it.

use ahash::{AHashMap, AHashSet};

use super::analysis::Analysis;
use super::entry::Entry;
use super::graph::is_legal;
use super::key::{Diagram, Key, key_of, move_code};
use super::store::Store;
use super::{Book, Evaluation, Result, Source, YixinRecord};
use crate::game::{Point, Position, Score};

impl Book {
    fn edit(&self, position: &Position, change: impl FnOnce(&mut Entry)) -> Result<()> {
        self.write(|store| {
            let (new, key) = (store.enter_line(position, false)?, key_of(position));
            store.update(&key, change)?;
            store.back_up(new.into_iter().chain([key]))
        })
    }

    pub(crate) fn set_comment(&self, position: &Position, text: &str) -> Result<()> {
        self.edit(position, |entry| text.clone_into(&mut entry.notes_mut().comment))
    }

    /// An empty text takes the label away.
    pub(crate) fn set_label(&self, position: &Position, point: Point, text: &str) -> Result<()> {
        let code = Diagram::of(position).label_code(point);
        self.edit(position, |entry| {
            let labels = &mut entry.notes_mut().labels;
            labels.insert(code, text.to_owned());
            labels.retain(|_, text| !text.is_empty());
        })
    }

    /// Sets the [mark](super::Facts::mark) of the move that led to the position. A win or a loss
    /// is a claim.
    pub(crate) fn set_mark(&self, position: &Position, mark: Option<char>) -> Result<()> {
        let claimed = mark.and_then(|mark| YixinRecord::claimed(mark, position.moves_left()));
        self.edit(position, |entry| {
            entry.notes_mut().mark = mark.filter(|_| claimed.is_none());
            let claim = &mut entry.analysis_mut().claim;
            // The same verdict again keeps the length that is known.
            if claim.map(|old| old.score.is_win()) != claimed.map(Score::is_win) {
                *claim = claimed.map(|score| Evaluation::new(score, Source::Person));
            }
        })
    }

    /// A person's score, for the side to move, replaces all but a proof.
    pub(crate) fn set_score(&self, position: &Position, score: Score, depth: u32) -> Result<()> {
        self.edit(position, |entry| {
            let analysis = entry.analysis_mut();
            analysis.result.take_if(|result| !result.is_proven());
            analysis.estimate.take_if(|old| !score.is_forced() || old.source == Source::Person);
            analysis.claim.take_if(|old| score.is_forced() || old.source != Source::Person);
            analysis.learn(Evaluation { depth, ..Evaluation::new(score, Source::Person) });
        })
    }

    /// Deletes a position's analysis and notes, and the position too unless games pass through it.
    pub(crate) fn delete(&self, position: &Position) -> Result<()> {
        let key = key_of(position);
        if self.read(|store| store.get(&key))?.is_none() {
            return Ok(());
        }
        self.write(|store| store.erase(vec![key]))
    }

    /// [Deletes](Book::delete) the moves that are `doomed`, with all that follows them and that no
    /// other line reaches. If `is_recursive`, it does the same below the moves that stay.
    pub(crate) fn prune(
        &self,
        position: &Position,
        doomed: impl Fn(YixinRecord) -> bool,
        is_recursive: bool,
    ) -> Result<()> {
        if self.main_variant()?.is_none() {
            return Ok(());
        }
        let root = key_of(position);
        self.write(|store| {
            let (mut cut, mut pending) = (AHashSet::new(), vec![root.clone()]);
            let mut visited = AHashSet::from([root.clone()]);
            while let Some(key) = pending.pop() {
                for next in store.successors(&key)?.into_iter().filter(|next| *next != root) {
                    let entry = store.entry(&next)?;
                    if doomed(YixinRecord::of(&entry, Diagram::from_key(&next)?.empty_count())) {
                        cut.insert((key.clone(), next));
                    } else if is_recursive && visited.insert(next.clone()) {
                        pending.push(next);
                    }
                }
            }
            store.erase(store.cut_off(&root, &cut)?)
        })
    }
}

impl Store<'_> {
    /// The positions after the legal moves, and after fouls and passes that were entered.
    pub(super) fn successors(self, key: &[u8]) -> Result<Vec<Key>> {
        let mut diagram = Diagram::from_key(key)?;
        let children = self.children(&diagram.position())?;
        let mut keys = Vec::from_iter(children.into_iter().map(|child| child.key));
        for point in self.entry(key)?.entered_moves(&diagram) {
            let next = diagram.key_after(point)?;
            if !keys.contains(&next) && self.get(&next)?.is_some() {
                keys.push(next);
            }
        }
        Ok(keys)
    }

    /// The positions that have this one among their [successors](Store::successors).
    fn ways_in(self, key: &[u8]) -> Result<Vec<Key>> {
        let mut keys = self.predecessors(key, |before, point, entry| {
            let is_it = |at: Point| before.stored_point(at) == before.stored_point(point);
            entry.entered_moves(before).into_iter().flatten().any(is_it)
                || is_legal(&before.position(), point)
        })?;
        let passed = Diagram::from_key(key)?.key_after(None)?;
        let has_pass = |entry: Entry| entry.entered.contains(&move_code(None));
        keys.extend(self.get(&passed)?.is_some_and(has_pass).then_some(passed));
        Ok(keys)
    }

    /// The positions that no line reaches once the moves `cut` are gone. `root` stays.
    fn cut_off(self, root: &Key, cut: &AHashSet<(Key, Key)>) -> Result<Vec<Key>> {
        let mut below = AHashMap::<Key, Vec<Key>>::new();
        let mut pending = Vec::from_iter(cut.iter().map(|(_, after)| after.clone()));
        while let Some(key) = pending.pop() {
            if key != *root && !below.contains_key(&key) {
                let successors = self.successors(&key)?;
                pending.extend(successors.iter().cloned());
                below.insert(key, successors);
            }
        }
        let is_cut = |from: &Key, to: &Key| cut.contains(&(from.clone(), to.clone()));
        for key in below.keys() {
            let is_outside = |from: &Key| !below.contains_key(from) && !is_cut(from, key);
            pending.extend(self.ways_in(key)?.iter().any(is_outside).then(|| key.clone()));
        }
        while let Some(reached) = pending.pop() {
            let successors = below.remove(&reached).unwrap_or_default();
            pending.extend(successors.into_iter().filter(|next| !is_cut(&reached, next)));
        }
        Ok(below.into_keys().collect())
    }

    fn erase(self, mut keys: Vec<Key>) -> Result<()> {
        let mut parents = AHashSet::new();
        for key in &keys {
            let Some(entry) = self.get(key)? else { continue };
            if entry.analysis.is_some() {
                parents.extend(self.parents(key)?);
            }
            match entry.games {
                [0, 0, 0] => self.remove(key)?,
                _ => self.put(key, &mut Entry { analysis: None, notes: None, ..entry })?,
            }
        }
        for key in parents {
            // What bounded the moves without a score does not bound the one that has lost its own.
            if let Some(mut entry) = self.get(&key)? {
                let analysis = entry.analysis_mut();
                *analysis = Analysis { rest: None, frontier: None, ..analysis.clone() };
                self.put(&key, &mut entry)?;
                keys.push(key);
            }
        }
        let mut left = Vec::new();
        for key in keys {
            left.extend(self.get(&key)?.map(|_| key));
        }
        self.back_up(left)
    }
}
